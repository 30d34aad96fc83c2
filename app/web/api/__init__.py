"""The HTTP routes for programs."""

from app.web.api import entry, games, health, notices, practice, profile, rooms, rules

ROUTERS = [
    module.router for module in (entry, rooms, games, rules, practice, profile, notices, health)
]
