"""The HTTP routes for programs."""

from app.web.api import entry, games, health, rooms

ROUTERS = (entry.router, rooms.router, games.router, health.router)
