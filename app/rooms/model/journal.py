"""A room is its log: how a command becomes an entry, and entries become a room again."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

import msgspec
from msgspec.structs import replace

from app.platform.refusal import RefusalError, UnavailableError, require
from app.rooms.model import holidays
from app.rooms.model.chat import Message
from app.rooms.model.commands import Logged
from app.rooms.model.commands.account import Erase, Leave
from app.rooms.model.commands.assistance import ActAuto
from app.rooms.model.commands.base import SERVER, CheckContext, Command, Effect
from app.rooms.model.commands.entering import Entering
from app.rooms.model.commands.identity import Imposed
from app.rooms.model.commands.resigning import LeaveToBot, Resign
from app.rooms.model.commands.talk import MAX_PLAYER_MESSAGES
from app.rooms.model.commands.timed import Timed
from app.rooms.model.commands.tournament_table import Call
from app.rooms.model.commands.turns import Act, ActFor
from app.rooms.model.room import Person, Room
from engine.game import Draw, Json
from engine.records.fair import FairDraws
from engine.replay import LoggedDraws

VERSION = 3
DAMAGE = (
    msgspec.MsgspecError,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    AssertionError,
    RecursionError,
)
"""What reading or replaying a damaged entry or snapshot can raise."""
KEPT_STEPS = 120
MAX_COMMANDS = 500_000
"""Of the players, and as many of the spectators."""
MAX_SPECTATOR_COMMANDS = 5000
"""Of one spectator."""


class NewerFormatError(UnavailableError):
    def __init__(self) -> None:
        super().__init__("This room was written by a newer release of Tablée than this server.")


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


class _Versioned(msgspec.Struct):
    v: int


class Snapshot(_Versioned):
    room: Room


class _FlatRoom(msgspec.Struct):
    """What a snapshot before version 3 knows better than its log, which erasing rewrites."""

    seq: int
    people: dict[str, Person]
    player_messages: int = 0


class OldSnapshot(_Versioned):
    room: _FlatRoom


class _Fresh:
    version, checked = VERSION, True

    def __init__(self, seq: int, now: int, new_secret: Callable[[], bytes]) -> None:
        self.seq, self.now, self._new_secret = seq, now, new_secret
        self.fair: FairDraws | None = None
        self.picked: str | None = None

    def draws(self, room: Room) -> Draw:
        self.fair = FairDraws(
            bytes.fromhex(room.play.dice.secret), room.play.dice.nonces, room.play.drawn
        )
        return self.fair

    def secret(self) -> str:
        self.picked = self._new_secret().hex()
        return self.picked


class _Recalled:
    checked = False

    def __init__(self, entry: Entry) -> None:
        self.seq, self.now, self._entry = entry.seq, entry.at - entry.lost, entry
        self.version = entry.v

    def draws(self, room: Room) -> Draw:
        return LoggedDraws(self._entry.draws)

    def secret(self) -> str:
        assert self._entry.secret is not None
        return self._entry.secret


def decide(
    room: Room,
    by: str,
    command: Command,
    context: CheckContext,
    at: int,
    new_secret: Callable[[], bytes],
) -> tuple[Entry, Effect]:
    """Check and apply a new command. Nothing has happened until the entry is stored."""
    if context.key is not None and (
        by not in room.people or context.key not in room.people[by].keys
    ):
        raise RefusalError("not_allowed", "This credential has ended.")
    command = command.check(room, by, context)
    message = command.says(room, by)
    if message and message.about:
        message = replace(message, about_person=room.seats[message.about])
    fresh = _Fresh(room.seq + 1, context.now, new_secret)
    effect = command.apply(room, by, fresh)
    seat = room.seat_of(by) or effect.room.seat_of(by)
    _require_space(room, by, seat, command)
    if seat and room.usage.player_messages >= MAX_PLAYER_MESSAGES:
        message = None
    draws = fresh.fair.made if fresh.fair else []
    entry = Entry(
        VERSION,
        fresh.seq,
        at,
        command.stored(),
        by,
        seat,
        at - context.now,
        draws,
        fresh.picked,
        message,
    )
    return entry, _counted(effect, entry)


def replay(room: Room, entry: Entry) -> Effect:
    """Apply a stored entry."""
    if entry.seq != room.seq + 1:
        raise ValueError(f"entry {room.seq + 1} is missing")
    return _counted(entry.command.apply(room, entry.by, _Recalled(entry)), entry)


def _require_space(room: Room, by: str, seat: str | None, command: Command) -> None:
    crowded = (
        by != SERVER
        and not seat
        and (
            room.usage.spent.get(by, 0) >= MAX_SPECTATOR_COMMANDS
            or room.usage.spectator_commands >= MAX_COMMANDS
        )
    )
    plays_on = room.status == "playing" and isinstance(
        command, Act | Resign | LeaveToBot | Timed | Call
    )
    if crowded or (room.seq - room.usage.spectator_commands >= MAX_COMMANDS and not plays_on):
        last_wish = isinstance(command, Leave | Imposed) or (
            isinstance(command, Erase) and not room.people[by].erased
        )
        require(last_wish, "limit_reached", "This room is full. Open a new one.")


def _counted(effect: Effect, entry: Entry) -> Effect:
    room, events = effect
    steps = room.play.steps
    if events and room.play.state is not None:
        steps = (*steps[1 - KEPT_STEPS :], {"ply": room.current.ply, "events": events})
    room = replace(room, seq=entry.seq).with_play(
        drawn=room.play.drawn + len(entry.draws), steps=steps
    )
    if room.slow and entry.seat and not isinstance(entry.command, ActFor | ActAuto):
        now = entry.at - entry.lost
        unseen = dict.fromkeys(room.humans().values(), now)
        room = room.with_seating(seen=unseen | room.seating.seen | {entry.by: now})
    if room.fixture and entry.by in room.fixture.expected and type(entry.command) is Act:
        expected = tuple(person for person in room.fixture.expected if person != entry.by)
        room = replace(room, fixture=replace(room.fixture, expected=expected))
    if entry.by in room.timing.holidays and type(entry.command) is Act:
        room = holidays.ended(room, entry.by, entry.at - entry.lost)
    if entry.seat is None:
        if entry.by != SERVER:
            room = room.with_usage(spectator_commands=room.usage.spectator_commands + 1)
            if not isinstance(entry.command, Entering):
                room = room.with_usage(
                    spent={**room.usage.spent, entry.by: room.usage.spent.get(entry.by, 0) + 1}
                )
    elif entry.message:
        room = room.with_usage(player_messages=room.usage.player_messages + 1)
    return Effect(room, events)


_encode = msgspec.json.Encoder().encode
_entries = msgspec.json.Decoder(Entry)
_snapshots = msgspec.json.Decoder(Snapshot)
_versions = msgspec.json.Decoder(_Versioned)
V = TypeVar("V", Entry, Snapshot)


def _load(decoder: msgspec.json.Decoder[V], body: str) -> V:
    """A newer format is refused, even where it happens to parse."""
    try:
        loaded = decoder.decode(body)
        if loaded.v <= VERSION:
            return loaded
    except msgspec.ValidationError:
        if _versions.decode(body).v <= VERSION:
            raise
    raise NewerFormatError


def dump_entry(entry: Entry) -> str:
    return _encode(entry).decode()


def load_entry(body: str) -> Entry:
    return _load(_entries, body)


def anonymous(body: str) -> tuple[str, str | None]:
    """A stored entry without its sender's name or words, and the chat channel that it stays in."""
    entry = load_entry(body)
    kept = entry.message if entry.message and entry.message.announced else None
    body = dump_entry(replace(entry, command=entry.command.anonymous(), message=kept))
    return body, kept.channel if kept else None


def silent(body: str) -> str:
    """A stored entry without its message."""
    return dump_entry(replace(load_entry(body), message=None))


def dump_room(room: Room) -> str:
    state: Any = None if room.play.state is None else room.rules.dump(room.play.state)
    return _encode(Snapshot(VERSION, room.with_play(state=state))).decode()


def load_snapshot(body: str) -> Snapshot | OldSnapshot:
    if _versions.decode(body).v < VERSION:
        return msgspec.json.decode(body, type=OldSnapshot)
    snapshot = _load(_snapshots, body)
    room = snapshot.room
    if room.play.state is not None:
        snapshot.room = room.with_play(state=room.rules.load(cast("Json", room.play.state)))
    return snapshot


def rebuild(room_id: str, log: Iterable[Entry]) -> Room:
    room = Room(room_id)
    for entry in log:
        room = replay(room, entry).room
    return room


def upgraded(room_id: str, snapshot: OldSnapshot, log: Iterable[Entry]) -> Room:
    """The room of an older snapshot, worked out again from its log."""
    room, old = rebuild(room_id, log), snapshot.room
    people = {who: replace(p, tag=old.people[who].tag) for who, p in room.people.items()}
    return replace(room, people=people).with_usage(player_messages=old.player_messages)
