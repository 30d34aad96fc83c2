"""Short codes, which stand for the link of a room, a circle or a tournament."""

from fastapi import Request

from app.invitations.guesses import Guesses
from app.invitations.sql import Codes
from app.platform import credentials
from app.platform.durations import HOUR
from app.platform.http.limits import address_of
from app.platform.http.links import links_to
from app.platform.refusal import RefusalError
from app.platform.site import site
from engine.game import Json

LIFE = HOUR


async def code_for(request: Request, path: str, life: int = LIFE) -> str:
    now = site(request).clock.wall()
    code = await site(request)[Codes].code_for(path, now, now + life)
    site(request)[Guesses].learn(address_of(request), code)
    return code


async def invitation(request: Request, path: str, life: int = LIFE) -> Json:
    return {**await links_to(request, path), "code": await code_for(request, path, life)}


async def path_of(request: Request, typed: str) -> str:
    """Every guess is paid for first, and a right one is paid back. Raises `RefusalError`."""
    here, address, code = site(request), address_of(request), credentials.code_in(typed)
    guesses = here[Guesses]
    here.limits.requests.spend(address)
    refund = None if code and guesses.is_known(address, code) else guesses.spend(address)
    if code and (path := await here[Codes].path_of(code, here.clock.wall())):
        if refund:
            refund()
        guesses.learn(address, code)
        return path
    raise RefusalError("no_such_code", "This code opens nothing. It may have expired.")
