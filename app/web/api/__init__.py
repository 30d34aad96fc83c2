"""The HTTP routes for programs."""

from app.web.api import entry, games, health, practice, rooms

ROUTERS = (entry.router, rooms.router, games.router, practice.router, health.router)
