"""Letting a newcomer into a room, once, however often their request is repeated."""

import hmac
import re
import unicodedata

import msgspec
from fastapi import Request, Response
from msgspec.structs import replace

from app.people.cookies import set_cookie, unknown, with_cookie
from app.people.devices import label_of
from app.platform import credentials
from app.platform.http.limits import address_of
from app.platform.http.problems import answer
from app.platform.refusal import RefusalError, require
from app.platform.site import site
from app.rooms.live.registry import Registry
from app.rooms.live.room import LiveRoom
from app.rooms.model.access import Readers
from app.rooms.model.commands.account import AddKey
from app.rooms.model.commands.entering import Entering
from app.rooms.rows import REMEMBERED, Admission, Also, Arrival
from app.rooms.web import identity
from engine.game import Json

_KEY = re.compile("[ -~]{1,255}")


def place(request: Request, live: LiveRoom, person: str) -> Json:
    room = live.room
    found = {
        "room": room.id,
        "url": f"{site(request).base_url(request)}/r/{room.id}",
        "person": person,
    }
    return {**found, "seat": seat} if (seat := room.seat_of(person)) else found


def require_password(request: Request, typed: str) -> None:
    """To create something, on a server that has a password. Wrong ones count as guesses."""
    here, address = site(request), address_of(request)
    if wanted := here.settings.creation_password:
        forms = [
            unicodedata.normalize("NFC", text.strip()).encode(errors="replace")
            for text in (typed, wanted)
        ]
        if typed:
            here.limits.passwords.spend(address)
        require(
            hmac.compare_digest(*forms), "bad_password", "Creating needs this server's password."
        )
        here.limits.passwords.refund(address)


def request_name(request: Request, where: str, body: msgspec.Struct) -> str | None:
    """What stands for a request with an `Idempotency-Key`: that key, and all that it asks."""
    key = request.headers.get("idempotency-key")
    if key is None:
        return None
    require(_KEY.fullmatch(key), "bad_request", "An Idempotency-Key has 1 to 255 characters.")
    return credentials.request_key(key, where, ascii(msgspec.to_builtins(body, order="sorted")))


class Newcomer:
    """One request to create, join or watch, with the credentials that it will be given."""

    def __init__(
        self,
        request: Request,
        live: LiveRoom,
        command: Entering,
        also: Also | None = None,
        asked: tuple[str, msgspec.Struct] | None = None,
    ) -> None:
        """`also` is stored with the entry. `asked` is what tells the request from another, where
        the room and the command don't say it all."""
        self._also = also
        self._request, self._registry = request, site(request)[Registry]
        self._live, self._command = live, command
        self._person, self._token = credentials.new_id(), credentials.new_token()
        self._cookie = with_cookie(request)[1]
        self._keys = (credentials.token_key(self._token), credentials.cookie_key(self._cookie))
        room = live.room
        self._name = request_name(request, *(asked or (room.id if room.seq else "", command)))

    async def admit(self, unless_here: bool = False, status: int = 200) -> Response:
        if not await self._again():
            try:
                await self._first_time(unless_here)
            except RefusalError:
                if not await self._again():  # The same request may have just overtaken this one.
                    raise
        body = {**place(self._request, self._live, self._person), "token": self._token}
        return set_cookie(self._request, answer(body, status), self._cookie)

    async def _first_time(self, unless_here: bool) -> None:
        live, (token, device) = self._live, self._keys
        expires = self._registry.clock.wall() + REMEMBERED
        admission = self._name and Admission(self._name, live.room.id, self._person, token, expires)
        here = bool(await identity.held(live.room, self._request))
        Readers(live.room).require_welcome(await identity.owned(live.room, self._request))
        require(not (here and unless_here), "already_here", "This browser is in the room already.")
        guest = here or self._command.guest
        command = replace(self._command, id=credentials.new_id(), keys=self._keys)
        command = replace(command, unless_here=unless_here, guest=guest)
        arrival = Arrival(device, label_of(self._request), "guest" if guest else "owner")
        lister = address_of(self._request) if getattr(command, "listed", False) else None
        await live.submit(
            self._person,
            command,
            also=self._also,
            arrival=arrival,
            admission=admission,
            lister=lister,
        )
        self._registry.loaded.setdefault(live.room.id, live)

    async def _again(self) -> bool:
        """If this request has been granted before, let the new credentials open that person."""
        registry, (token, device) = self._registry, self._keys
        now = registry.clock.wall()
        earlier = self._name and await registry.store.logs.admission(self._name, now)
        if not earlier:
            return False
        self._live, self._person = live, person = await registry.open(earlier.room), earlier.person
        await live.catch_up()  # Its entry may be stored, and not yet in the room.
        if not live.room.holding(earlier.key):
            raise unknown()
        await live.submit(person, AddKey(id=credentials.new_id(), key=token), earlier.key)
        if device not in live.room.people[person].keys:
            command = AddKey(id=credentials.new_id(), key=device)
            # The first cookie was lost with the answer, so its profile is nobody's.
            guest = live.room.people[person].guest
            arrival = Arrival(device, label_of(self._request), "link" if guest else "owner")
            await live.submit(person, command, earlier.key, arrival=arrival)
        return True
