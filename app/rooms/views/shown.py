"""What each viewer is shown. Nothing of a room reaches anyone but through here and `chat`."""

from collections.abc import Callable
from typing import Any

from app.rooms.model import waiting
from app.rooms.model.attendance import Attendance
from app.rooms.model.chat import named
from app.rooms.model.commands.absence import open_claim
from app.rooms.model.room import Person, Result, Room
from engine.fair import commitment
from engine.game import Json


def hints_open(room: Room) -> bool:
    return room.hints or len(room.humans()) == 1


def players_of(room: Room, result: Result) -> Json:
    return {seat: named(room.people[person]) for seat, person in result.seats.items()}


def _present(fields: Json) -> Json:
    """The fields that have a value."""
    return {key: value for key, value in fields.items() if value}


def _seat(room: Room, seat: str, attendance: Attendance) -> Json:
    person = room.holder(seat)
    if person is None:
        return {}
    ready = room.status == "waiting" and person.id in room.ready
    extras = _present({"ready": ready, "standin": seat in room.standins, "wins": person.wins})
    online = {} if person.bot else {"online": person.id in attendance}
    return {**named(person), **online, **extras}


def _setting(room: Room, attendance: Attendance) -> Json:
    """The part of the view that an ordinary move leaves alone."""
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
    }
    return {
        "room": room.id,
        "game": room.game,
        "number": room.number,
        "status": room.status,
        "order": list(room.seats),
        "seats": {seat: _seat(room, seat, attendance) for seat in room.seats},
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
    return {"you": seat, "legal": [], "offers": offers, **_present({"neighbours": neighbours})}


class Views:
    """Builds one room's views, and keeps the parts that are still true."""

    def __init__(self) -> None:
        self._sources: tuple[Any, ...] = ()
        self._setting: Json = {}
        self._places: dict[str, Json] = {}
        self._state: Any = None
        self._parts: dict[object, Any] = {}

    def shared(self, room: Room, attendance: Attendance, now: int, lost: int) -> Json:
        """A spectator's view."""
        sources = (
            (room.people, room.seats, room.host, room.ready, room.standins, room.claim),
            (room.hints, room.listed, room.closed, room.dice, room.alliances, room.offers),
            (room.number, room.status, attendance.version),
        )
        if sources != self._sources:
            self._sources, self._setting = sources, _setting(room, attendance)
            self._places = {seat: _place(room, seat) for seat in room.seats}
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
        return own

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
