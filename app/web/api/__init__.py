"""The HTTP routes for programs."""

from app.web.api import entry, games, health, practice, rooms, rules

ROUTERS = (entry.router, rooms.router, games.router, rules.router, practice.router, health.router)
