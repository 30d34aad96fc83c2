"""What each viewer is shown. Nothing of a room reaches anyone but through here and `chat`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from app.rooms.model import waiting
from app.rooms.model.attendance import Attendance
from app.rooms.model.chat import named
from app.rooms.model.commands.absence import lost_seat, open_claim
from app.rooms.model.commands.turns import undos_spent
from app.rooms.model.room import Person, Result, Room, Status
from engine.fair import commitment
from engine.game import Json, is_undo

_MOVING: Json = {
    field: getattr(Room(""), field)
    for field in ("seq", "state", "steps", "timer", "drawn", "played", "seen", "stood_in")
} | {"player_messages": 0, "spectator_commands": 0}


class _Standing(NamedTuple):
    """All that the slow part of a view is built from, and so the key of its cache."""

    room: Room
    """With the fields that each move changes left blank."""
    status: Status
    claimable: tuple[str, ...]
    attendance: int


def hints_open(room: Room) -> bool:
    return room.hints or len(room.humans()) == 1


def players_of(room: Room, result: Result) -> Json:
    return {
        seat: {
            **named(room.people[result.player(seat)]),
            "stood_in": result.stood_in.get(seat, 0),
            **_present({"resigned": seat in result.resigned}),
        }
        for seat in result.seats
    }


def _present(fields: Json) -> Json:
    """The fields that have a value."""
    return {key: value for key, value in fields.items() if value}


def _seat(room: Room, seat: str, attendance: Attendance, standing: _Standing) -> Json:
    person = room.holder(seat)
    if person is None:
        return {}
    formers = [who for who in room.formers if lost_seat(room, who) == seat]
    extras = _present(
        {
            "ready": standing.status == "waiting" and person.id in room.ready,
            "standin": seat in room.standins,
            "wins": person.wins,
            "claimable": seat in standing.claimable,
            "former": formers and named(room.people[formers[-1]]),
        }
    )
    online = {} if person.bot else {"online": person.id in attendance}
    return {**named(person), **online, **extras}


def _setting(standing: _Standing, attendance: Attendance) -> Json:
    """The part of the view that an ordinary move leaves alone."""
    room = standing.room
    claim = open_claim(room)
    games = [
        {"number": r.number, "game": r.game, "winner": r.winner, "seats": players_of(room, r)}
        for r in room.results
    ]
    optional = {
        "host": room.seat_of(room.host),
        "games": games,
        "claim": claim
        and {"seat": claim.seat, **named(room.people[claim.person]), "agreed": claim.agreed},
        "hints": hints_open(room),
        "custom": room.position is not None,
        "listed": room.listed,
        "closed": room.closed,
        "starter": room.seat_of(room.starter),
    }
    return {
        "room": room.id,
        "game": room.game,
        "number": room.number,
        "status": standing.status,
        "pace": "slow" if room.slow else "live",
        "order": list(room.seats),
        "seats": {seat: _seat(room, seat, attendance, standing) for seat in room.seats},
        "spectators": attendance.total - sum(who in attendance for who in room.seats.values()),
        "alliances": room.alliances,
        "offers": [],
        "legal": [],
        "fair": {
            "commitment": commitment(bytes.fromhex(room.dice.secret)),
            "nonces": room.dice.nonces,
        },
        **_present(optional),
    }


def _place(room: Room, seat: str) -> Json:
    """The part of a player's own fields that an ordinary move leaves alone."""
    offers = [{"from": a, "to": b} for a, b in room.offers if seat in (a, b)]
    neighbours = room.rules.neighbours(tuple(room.seats), seat)
    unwanted = (p for p in room.people.values() if p.removed or p.hidden)
    removed = room.seat_of(room.host) == seat and [
        {**named(p), **_present({"hidden": p.hidden, "readmitted": not p.removed})}
        for p in unwanted
    ]
    optional = _present({"neighbours": neighbours, "removed": removed})
    return {"you": seat, "legal": [], "offers": offers, **optional}


def _without_undo(own: Json) -> Json:
    """The actor's own fields once no undo is left. A guide has a preview for each action."""
    kept = [index for index, action in enumerate(own["legal"]) if not is_undo(action)]
    own = {**own, "legal": [own["legal"][index] for index in kept], "undos_spent": True}
    if guide := own.get("guide"):
        own["guide"] = {**guide, "previews": [guide["previews"][index] for index in kept]}
    return own


class Views:
    """Builds one room's views, and keeps the parts that are still true."""

    def __init__(self) -> None:
        self._standing: _Standing | None = None
        self._setting: Json = {}
        self._places: dict[str, Json] = {}
        self._state: Any = None
        self._parts: dict[object, Any] = {}

    def shared(self, room: Room, attendance: Attendance, now: int, lost: int) -> Json:
        """A spectator's view."""
        claimable = waiting.claimable(room, attendance, now)
        standing = _Standing(replace(room, **_MOVING), room.status, claimable, attendance.version)
        if standing != self._standing:
            self._standing, self._setting = standing, _setting(standing, attendance)
            self._places = {seat: _place(standing.room, seat) for seat in room.seats}
        view = self._setting.copy()
        if room.state is not None:
            view["state"] = self._of(room.state, room.rules.view, None)
            if waiting.stalled(room, attendance, now):
                view["stalled"] = True
            if seats := waiting.proposers(room, now):
                view["proposers"] = seats
        if room.clock is not None:
            deadline = None if room.timer.expired else waiting.deadline(room)
            view["clock"] = _present(
                {
                    "seconds": room.clock,
                    "deadline": deadline and deadline + lost,
                    "paused": room.timer.paused,
                }
            )
        return view

    def own(self, room: Room, seat: str, guide: bool) -> Json:
        """The fields in which a player's view differs from the last that `shared` gave."""
        rules, state = room.rules, room.state
        own = self._places[seat].copy()
        if state is None:
            return own
        if state.actor == seat:
            own["legal"] = self._of(state, rules.legal)
        if rules.has_secrets:
            own["state"] = self._of(state, rules.view, seat)
        if guide:
            own["guide"] = self._of(state, rules.guide, seat)
        return _without_undo(own) if state.actor == seat and undos_spent(room) else own

    def _of(self, state: Any, part: Callable[..., Any], *whose: str | None) -> Any:
        """`part(state, *whose)`, computed once for each state."""
        if state is not self._state:
            self._state, self._parts = state, {}
        key = (part, whose)
        if key not in self._parts:
            self._parts[key] = part(state, *whose)
        return self._parts[key]


def me(room: Room, person: str, cookie: str | None) -> Json:
    """Who the viewer is. `cookie` is the key of the cookie that let them in, if one did."""
    viewer = room.people[person]
    device = room.holding(cookie) if cookie else [viewer]
    return {
        **named(viewer),
        **_present({"former": lost_seat(room, person)}),
        "muted": [named(room.people[other]) for other in viewer.muted],
        "device": [{**named(p), **_present({"seat": room.seat_of(p.id)})} for p in device],
    }


def summary(room: Room, view: Json, people: list[Person]) -> Json:
    """A line in a list of rooms, for a browser that holds `people`."""
    seats = [seat for person in people if (seat := room.seat_of(person.id))]
    your_turn = room.actor in seats
    optional = {
        "you": room.actor if your_turn else seats and seats[-1],
        "actor": room.actor,
        "your_turn": your_turn,
        "clock": room.clock,
        "closed": room.closed,
    }
    fields = ("room", "game", "number", "status", "seats", "spectators")
    return {**{field: view[field] for field in fields}, **_present(optional)}
