"""A room's socket: a hello, then commands, each answered once."""

import asyncio
import contextlib
import json
import re
from typing import Literal

import msgspec
from fastapi import APIRouter, Request, Response, WebSocket

from app.people.cookies import browser_of, require_unblocked
from app.platform import credentials, metrics
from app.platform.clean_text import clean_message
from app.platform.http.limits import address_of
from app.platform.http.problems import problem
from app.platform.http.set_up_warnings import NO_UPGRADE
from app.platform.http.transport import EXTENSION, SocketProtocol
from app.platform.refusal import RefusalError
from app.platform.site import Site, site
from app.rooms.live.audience import CREDENTIAL_ENDED, NOT_WELCOME, Viewer
from app.rooms.live.registry import NO_SUCH_ROOM, Registry
from app.rooms.live.room import LiveRoom
from app.rooms.model import deals
from app.rooms.model.commands import Sent
from app.rooms.model.commands.account import Revoke
from app.rooms.model.commands.base import Command
from app.rooms.model.commands.hosting import Hold
from app.rooms.model.commands.resigning import Resign
from app.rooms.model.commands.standins import Resume, StandIn, lost_seat
from app.rooms.model.commands.talk import Chat
from app.rooms.model.commands.turns import Act
from app.rooms.model.room import Room
from app.rooms.people import RoomPeople
from app.rooms.views import messages, wire
from app.rooms.web import identity

HELLO_WITHIN = 10.0
ENTRY_BYTES = 250
"""What an entry takes besides its command."""
NO_HELLO, RESTARTING, LATER = 4400, 1012, 1013
CLOSE_CODES = {
    "bad_token": CREDENTIAL_ENDED,
    "room_closed": NOT_WELCOME,
    "removed": NOT_WELCOME,
    "blocked": NOT_WELCOME,
    "no_such_tournament": NO_SUCH_ROOM,
    "no_such_room": NO_SUCH_ROOM,
}
_ID = re.compile("[^\x00\ud800-\udfff]{1,64}")
_UNREADABLE = (msgspec.MsgspecError, RecursionError, UnicodeError)

router = APIRouter()


class Hello(msgspec.Struct):
    type: Literal["hello"]
    token: str | None = None
    person: str | None = None
    guide: bool = False
    nameless: bool = False
    door: bool = False
    hidden: bool = False


class Ping(msgspec.Struct, tag="ping", tag_field="type"):
    hidden: bool | None = None


class Read(msgspec.Struct, tag="read", tag_field="type"):
    """What a line would mean if it were sent. It is not stored."""

    text: str
    id: str | None = None
    to: str | None = None


_hello = msgspec.json.Decoder(Hello).decode
_frame = msgspec.json.Decoder(Sent | Ping | Read).decode


@router.get("/ws/rooms/{room}", include_in_schema=False)
async def not_upgraded(request: Request) -> Response:
    """A handshake arrives here when a proxy drops its `Upgrade` header."""
    if "sec-websocket-key" in request.headers:
        request.app.state.warnings.give(NO_UPGRADE)
    response = problem(RefusalError("no_websocket", "This address is a WebSocket."))
    response.headers["Upgrade"] = "websocket"
    return response


@router.websocket("/ws/rooms/{room}")
async def room_socket(socket: WebSocket, room: str) -> None:
    await socket.accept()
    connection: SocketProtocol = socket.scope["extensions"][EXTENSION]
    try:
        first = socket.query_params.get("hello")
        if first is None:
            async with asyncio.timeout(HELLO_WITHIN):
                message = await connection.next_message()
            if message is None:
                return connection.hang_up(RESTARTING)
            hello = _hello(message if isinstance(message, str) else "")
        elif (hello := _hello(first)).token is not None:  # Proxies write addresses in their logs.
            return connection.hang_up(NO_HELLO)
    except (TimeoutError, *_UNREADABLE):
        return connection.hang_up(NO_HELLO)

    try:
        site(socket).limits.sockets.spend(address_of(socket))
        live = await site(socket)[Registry].open(room)
        if hello.nameless:
            who = None
        elif hello.token is not None:
            who = identity.by_token(live.room, hello.token)
        else:
            who = await identity.by_cookie(live.room, socket, hello.person)
        require_unblocked(socket, who.key if who else None)
        who = who and await identity.keyed(live, socket, who)
        viewer = Viewer(connection, hello.guide, *(who or ()))
        viewer.at_door = hello.door
        viewer.browser, viewer.address = browser_of(socket), address_of(socket)
        if who is None:  # A shared screen stays on for as long as whoever opened it may read.
            token = [credentials.token_key(hello.token)] if hello.token else []
            viewer.names = {*token, *await identity.names(live.room, socket)}
        live = site(socket)[Registry].kept(live)
        live.enter(viewer)
        live.hide(viewer, hello.hidden)
    except RefusalError as refusal:
        metrics.REFUSALS.labels(refusal.code).inc()
        return connection.hang_up(CLOSE_CODES.get(refusal.code, LATER))

    metrics.SOCKETS.inc()
    try:
        # In a task of its own, or each command would wake every middleware's frame twice.
        await asyncio.create_task(_converse(connection, live, viewer, site(socket)))
        # If the line is still open, it is the server that is stopping.
        connection.hang_up(RESTARTING)
    finally:
        metrics.SOCKETS.dec()
        live.leave(viewer)


async def _converse(connection: SocketProtocol, live: LiveRoom, viewer: Viewer, here: Site) -> None:
    while (message := await connection.next_message()) is not None:
        live.audience.answer(viewer, await _answer(message, live, viewer, here))


async def _answer(message: str | bytes, live: LiveRoom, viewer: Viewer, here: Site) -> wire.Frame:
    text, limits = message if isinstance(message, str) else "", here.limits
    command: Command | Ping | Read | None = None
    try:
        command = _frame(text)
    except _UNREADABLE as error:
        detail = ascii(str(error))[1:-1][:200] if text else "Commands are JSON, in text frames."
        refusal = RefusalError("bad_command", detail)
    if isinstance(command, Ping):
        if command.hidden is not None:
            live.hide(viewer, command.hidden)
        await asyncio.sleep(0)
        return wire.Pong()

    name = command.id if command else _id_in(message)
    sender = (live.room.id, viewer.person or id(viewer))
    try:
        limits.commands.spend(sender)
        if command is None:
            raise refusal
        if name is None or not _ID.fullmatch(name):
            raise RefusalError("bad_command", "A command needs an id of 1 to 64 characters.")
        if viewer.person is None:
            raise RefusalError("not_allowed", "Join or watch under a name first.")
        if isinstance(command, Read):
            meaning, pledge = deals.reading(
                live.room, viewer.person, command.to, clean_message(command.text)
            )
            in_full = deals.countering(live.room, viewer.seat, meaning)
            await asyncio.sleep(0)
            return wire.Ack(
                id=name,
                meaning=messages.meaning(meaning),
                in_full=messages.meaning(in_full),
                pledge=messages.pledge(pledge),
            )
        if isinstance(command, Chat):
            limits.chat.spend(sender)
        if not _keeps_a_game_going(live.room, viewer.person, command):
            limits.stored.spend(viewer.address, ENTRY_BYTES + len(text.encode(errors="replace")))
        viewer.asking = True
        lister = viewer.address if getattr(command, "listed", False) else None
        if isinstance(command, Revoke) and viewer.key:
            await here[RoomPeople].revoke(live, viewer.person, viewer.key, command)
        else:
            await live.submit(viewer.person, command, viewer.key, lister=lister)
    except RefusalError as error:
        metrics.REFUSALS.labels(error.code).inc()
        await asyncio.sleep(0)  # A flood of refusals must not hold up other sockets.
        return wire.Error(id=name, code=error.code, detail=error.detail)
    return wire.Ack(id=name)


def _keeps_a_game_going(room: Room, person: str, command: Command) -> bool:
    """These count toward no address's budget, so a neighbour's flood never stops a game."""
    if isinstance(command, Act | Resign | StandIn):
        return True
    if isinstance(command, Resume):
        return room.seat_of(person) in room.seating.standins or lost_seat(room, person) is not None
    return isinstance(command, Hold) and bool(room.timing.held) and not command.held


def _id_in(frame: str | bytes) -> str | None:
    """The id of a frame that is no command, so that its error can be matched."""
    with contextlib.suppress(ValueError, RecursionError):
        fields = json.loads(frame)
        name = fields.get("id") if isinstance(fields, dict) else None
        if isinstance(name, str) and _ID.fullmatch(name):
            return name
    return None
