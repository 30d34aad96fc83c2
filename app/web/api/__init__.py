"""The HTTP routes for programs."""

from app.web.api import (
    entrants,
    entry,
    games,
    health,
    notices,
    practice,
    profile,
    rooms,
    rules,
    tournaments,
)

ROUTERS = [
    module.router
    for module in (
        entry,
        rooms,
        games,
        rules,
        practice,
        profile,
        notices,
        tournaments,
        entrants,
        health,
    )
]
