"""The HTML pages, and the files that they load."""

from fastapi import FastAPI

from app.web.pages import (
    code,
    files,
    home,
    lessons,
    mail,
    operator,
    profile,
    puzzles,
    replay,
    report,
    room,
    rules,
    screen,
    tournament,
)
from app.web.pages.assets import assets
from app.web.pages.trouble import not_found

__all__ = ["install", "not_found"]


def install(app: FastAPI) -> None:
    """Add the pages' routes. A new page is a module with a `router`, named here."""
    assets()  # Read and compress now, so that no visitor waits for it.
    for module in (
        files,
        code,
        home,
        profile,
        room,
        replay,
        rules,
        lessons,
        puzzles,
        mail,
        operator,
        report,
        screen,
        tournament,
    ):
        app.include_router(module.router, include_in_schema=False)
