"""The HTTP routes for programs."""

from app.web.api import (
    entrants,
    entry,
    exercises,
    games,
    health,
    notices,
    practice,
    profile,
    reports,
    rooms,
    rules,
    tournaments,
)

_OF_ROOMS = (entry, rooms, games, reports, rules, practice, exercises)
ROUTERS = [
    module.router for module in (*_OF_ROOMS, profile, notices, tournaments, entrants, health)
]
