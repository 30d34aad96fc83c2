"""Short codes, which stand for the link of a room or a tournament."""

from fastapi import Request

from app.durations import HOUR
from app.refusal import RefusalError
from app.rooms.model import credentials
from app.web.context import site
from app.web.limits import address_of
from app.web.links import links_to
from engine.game import Json

LIFE = HOUR


async def code_for(request: Request, path: str) -> str:
    now = site(request).registry.clock.wall()
    return await site(request).codes.code_for(path, now, now + LIFE)


async def invitation(request: Request, path: str) -> Json:
    return {**await links_to(request, path), "code": await code_for(request, path)}


async def path_of(request: Request, typed: str) -> str:
    """Every guess is paid for first, and a right one is paid back. Raises `RefusalError`."""
    here, address, code = site(request), address_of(request), credentials.code_in(typed)
    here.limits.guesses.spend(address)
    if code is not None:
        here.limits.all_guesses.spend(None)
        if path := await here.codes.path_of(code, here.registry.clock.wall()):
            here.limits.guesses.refund(address)
            here.limits.all_guesses.refund(None)
            return path
    raise RefusalError("no_such_code", "This code opens nothing. It may have expired.")
