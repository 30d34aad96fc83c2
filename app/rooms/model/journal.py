"""A room is its log: how a command becomes an entry, and entries become a room again."""

from collections.abc import Callable
from typing import Any, cast

import msgspec
from msgspec.structs import replace

from app.refusal import RefusalError, require
from app.rooms.model.chat import Message
from app.rooms.model.commands import Logged
from app.rooms.model.commands.account import Erase, Leave
from app.rooms.model.commands.base import SERVER, Command, Effect, Scene
from app.rooms.model.commands.talk import MAX_PLAYER_MESSAGES
from app.rooms.model.room import Room
from engine.fair import FairDraws
from engine.game import Draw
from engine.replay import LoggedDraws

VERSION = 1
KEPT_STEPS = 120
MAX_COMMANDS = 500_000
MAX_SPECTATOR_COMMANDS = 20_000


class Entry(msgspec.Struct, frozen=True, omit_defaults=True):
    """One row of a log. With what chance gave, it replays without any generator."""

    v: int
    seq: int
    at: int
    command: Logged
    by: str = SERVER
    seat: str | None = None
    lost: int = 0
    """`at` less this is the play time."""
    draws: list[Any] = []
    secret: str | None = None
    message: Message | None = None


class _Snapshot(msgspec.Struct):
    v: int
    room: Room


class _Fresh:
    def __init__(self, seq: int, now: int, new_secret: Callable[[], bytes]) -> None:
        self.seq, self.now, self._new_secret = seq, now, new_secret
        self.fair: FairDraws | None = None
        self.picked: str | None = None

    def draws(self, room: Room) -> Draw:
        self.fair = FairDraws(bytes.fromhex(room.dice.secret), room.dice.nonces, room.drawn)
        return self.fair

    def secret(self) -> str:
        self.picked = self._new_secret().hex()
        return self.picked


class _Recalled:
    def __init__(self, entry: Entry) -> None:
        self.seq, self.now, self._entry = entry.seq, entry.at - entry.lost, entry

    def draws(self, room: Room) -> Draw:
        return LoggedDraws(self._entry.draws)

    def secret(self) -> str:
        assert self._entry.secret is not None
        return self._entry.secret


def decide(
    room: Room, by: str, command: Command, scene: Scene, at: int, new_secret: Callable[[], bytes]
) -> tuple[Entry, Effect]:
    """Check and apply a new command. Nothing has happened until the entry is stored."""
    if scene.key is not None and scene.key not in room.people[by].keys:
        raise RefusalError("not_allowed", "This credential has ended.")
    command = command.check(room, by, scene)
    message = command.says(room, by)
    if message and message.about:
        message = replace(message, about_person=room.seats[message.about])
    moment = _Fresh(room.seq + 1, scene.now, new_secret)
    effect = command.apply(room, by, moment)
    seat = room.seat_of(by) or effect.room.seat_of(by)
    _require_space(room, by, seat, command)
    if seat and room.player_messages >= MAX_PLAYER_MESSAGES:
        message = None
    draws = moment.fair.made if moment.fair else []
    entry = Entry(
        VERSION,
        moment.seq,
        at,
        cast("Logged", command),
        by,
        seat,
        at - scene.now,
        draws,
        moment.picked,
        message,
    )
    return entry, _counted(effect, entry)


def replay(room: Room, entry: Entry) -> Effect:
    """Apply a stored entry."""
    return _counted(entry.command.apply(room, entry.by, _Recalled(entry)), entry)


def _require_space(room: Room, by: str, seat: str | None, command: Command) -> None:
    crowded = by != SERVER and not seat and room.spectator_commands >= MAX_SPECTATOR_COMMANDS
    if crowded or room.seq >= MAX_COMMANDS:
        last_wish = isinstance(command, Leave) or (
            isinstance(command, Erase) and not room.people[by].erased
        )
        require(last_wish, "limit_reached", "This room is full. Open a new one.")


def _counted(effect: Effect, entry: Entry) -> Effect:
    room, events = effect
    steps = room.steps
    if events and room.state is not None:
        steps = (*steps[1 - KEPT_STEPS :], {"ply": room.state.ply, "events": events})
    room = replace(room, seq=entry.seq, drawn=room.drawn + len(entry.draws), steps=steps)
    if entry.seat is None:
        if entry.by != SERVER:
            room = replace(room, spectator_commands=room.spectator_commands + 1)
    elif entry.message:
        room = replace(room, player_messages=room.player_messages + 1)
    return Effect(room, events)


_encode = msgspec.json.Encoder().encode
_entries = msgspec.json.Decoder(Entry)
_snapshots = msgspec.json.Decoder(_Snapshot)


def dump_entry(entry: Entry) -> str:
    return _encode(entry).decode()


def load_entry(body: str) -> Entry:
    return _entries.decode(body)


def anonymous(body: str) -> str:
    """A stored entry without its sender's name or message."""
    entry = load_entry(body)
    return dump_entry(replace(entry, command=entry.command.anonymous(), message=None))


def dump_room(room: Room) -> str:
    state = None if room.state is None else room.rules.dump(room.state)
    return _encode(_Snapshot(VERSION, replace(room, state=state))).decode()


def load_room(body: str) -> Room:
    room = _snapshots.decode(body).room
    return room if room.state is None else replace(room, state=room.rules.load(room.state))
