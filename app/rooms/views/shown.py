"""What each viewer is shown of a room, apart from its chat."""

import operator
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import msgspec

from app.rooms.model import bookmarks, deals, waiting
from app.rooms.model.attendance import Attendance
from app.rooms.model.commands.hosting import open_motion
from app.rooms.model.commands.more_time import days_left
from app.rooms.model.commands.standins import lost_seat, open_claim
from app.rooms.model.commands.turns import undos_spent
from app.rooms.model.parts import SeatClaim
from app.rooms.model.room import Person, Result, Room, Status
from app.rooms.views import wire
from app.rooms.views.wire import name_of, named
from engine.alliances import breaches, broken_by, due, shares_win
from engine.game import Json, State, present, without_undo
from engine.records.fair import commitment

_still = operator.attrgetter(
    *("people", "seats", "fixture", "results", "hosting", "alliances"),
    *(f"seating.{field}" for field in ("ready", "standins", "claim", "formers")),
    *(f"play.{field}" for field in ("game", "options", "number", "position", "dice")),
    *(f"timing.{field}" for field in ("clock", "pace", "held", "holidays", "longer")),
)
"""The fields that the slow part of a view may read. An ordinary move changes none of them."""


class _Standing(NamedTuple):
    """All that the slow part of a view is built from."""

    room: Room
    status: Status
    claimable: tuple[str, ...]
    attendance: int
    lost: int


def players_of(room: Room, result: Result) -> dict[str, wire.Player]:
    people = {seat: room.people[result.player(seat)] for seat in result.seats}
    return {
        seat: wire.Player(
            **name_of(person),
            **wire.ended(result.verdict.endings.get(seat)),
            stood_in=result.stood_in.get(seat, 0),
            unrated=None if person.bot else result.verdict.unrated(seat),
        )
        for seat, person in people.items()
    }


def _finished(room: Room, result: Result) -> wire.FinishedGame:
    return wire.FinishedGame(
        number=result.number,
        game=result.game,
        winner=result.verdict.winner,
        winners=result.verdict.winners,
        places=result.verdict.places,
        corrected=result.verdict.corrected,
        rules=result.options,
        seats=players_of(room, result),
        word={
            seat: wire.Word(kept=kept, broken=broken)
            for seat in result.seats
            for kept, broken in [result.words.get(result.player(seat), (0, 0))]
            if kept or broken
        },
        revealed=[seat for seat in result.seats if result.player(seat) in result.revealed],
    )


def _past_winners(room: Room) -> list[wire.Scorer]:
    """The part of the score that the seats don't show."""
    won = {result.player(seat): seat for result in room.results for seat in result.verdict.winners}
    return [
        wire.Scorer(**name_of(room.people[person]), seat=seat, wins=room.people[person].wins)
        for person, seat in won.items()
        if room.people[person].wins and not room.seat_of(person)
    ]


def _seat(standing: _Standing, seat: str, attendance: Attendance) -> wire.Seat:
    room = standing.room
    person = room.holder(seat)
    if person is None:
        return wire.Seat()
    formers = [who for who in room.seating.formers if lost_seat(room, who) == seat]
    holiday = room.timing.holidays.get(person.id)
    return wire.Seat(
        **name_of(person),
        online=None if person.bot else person.id in attendance,
        holiday=holiday.ends + standing.lost if holiday else None,
        ready=standing.status == "waiting" and person.id in room.seating.ready,
        standin=seat in room.seating.standins,
        wins=person.wins,
        word=wire.Word(kept=person.kept, broken=person.broken)
        if len(room.seats) > 2 or person.kept or person.broken
        else None,
        claimable=seat in standing.claimable,
        former=named(room.people[formers[-1]]) if formers else None,
    )


def _fixture(standing: _Standing) -> wire.Fixture | None:
    room, fixture = standing.room, standing.room.fixture
    if fixture is None:
        return None
    awaited = fixture.expected if standing.status == "playing" else ()
    return wire.Fixture(
        id=fixture.tournament,
        round=fixture.round,
        table=fixture.table,
        expected=[seat for seat, person in room.seats.items() if person in awaited],
        grace=fixture.grace + standing.lost if awaited else None,
        absent=fixture.absent,
    )


def _claim(room: Room, claim: SeatClaim | None) -> wire.Claim | None:
    if claim is None:
        return None
    return wire.Claim(**name_of(room.people[claim.person]), seat=claim.seat, agreed=claim.agreed)


def _longer_clock(room: Room) -> wire.LongerClock | None:
    proposal = room.timing.longer
    if proposal is None:
        return None
    agreed = [seat for seat, who in room.seats.items() if who in proposal.agreed]
    return wire.LongerClock(seconds=proposal.seconds, agreed=agreed) if agreed else None


def _setting(standing: _Standing, attendance: Attendance) -> wire.View:
    """The part of the view that an ordinary move leaves alone."""
    room = standing.room
    sealed = commitment(bytes.fromhex(room.play.dice.secret))
    return wire.View(
        room=room.id,
        game=room.play.game,
        number=room.play.number,
        status=standing.status,
        pace="slow" if room.slow else "live",
        order=list(room.seats),
        seats={seat: _seat(standing, seat, attendance) for seat in room.seats},
        spectators=attendance.inside - sum(who in attendance for who in room.seats.values()),
        rules=room.play.options,
        alliances=[pact.seats for pact in room.alliances.diplomacy.pacts],
        allied_since={
            seat: pact.since for pact in room.alliances.diplomacy.pacts for seat in pact.seats
        },
        offers=[],
        legal=[],
        fair=wire.Fair(commitment=sealed, nonces=room.play.dice.nonces),
        host=room.seat_of(room.hosting.host),
        temporary_host=room.host_is_temporary,
        past_winners=_past_winners(room),
        starter=room.seat_of(room.hosting.starter),
        claim=_claim(room, open_claim(room)),
        motion=_claim(room, open_motion(room)),
        organiser=named(room.people[room.hosting.host])
        if room.hosting.host and not room.seat_of(room.hosting.host)
        else None,
        title=room.hosting.title,
        tournament=_fixture(standing),
        held=bool(room.timing.held),
        bot_speed=room.hosting.bot_speed,
        hints=room.hints_open,
        custom=room.play.position is not None,
        listed=room.hosting.listed,
        closed=room.hosting.closed,
        matched=room.hosting.matched,
        longer_clock=_longer_clock(room),
    )


def _removed(room: Room) -> list[wire.Removed]:
    return [
        wire.Removed(**name_of(person), hidden=person.hidden, readmitted=not person.removed)
        for person in room.people.values()
        if person.removed or person.hidden
    ]


def _place(room: Room, seat: str) -> wire.Own:
    """The part of a player's own fields that an ordinary move leaves alone."""
    holder = room.holder(seat)
    muted = holder.muted if holder else ()
    offers = (
        offer for offer in room.alliances.diplomacy.offers if seat in (offer.source, offer.target)
    )
    offers = (offer for offer in offers if room.seats[offer.source] not in muted)
    pact = room.alliances.diplomacy.pact_of(seat)
    promises = room.alliances.diplomacy.seen_by(seat).promises
    leisurely = room.slow and room.status == "playing" and not room.fixture
    return wire.Own(
        you=seat,
        holiday_days=days_left(room, holder.id) if holder and leisurely else 0,
        promises=[
            msgspec.convert(each.wire(), wire.Promise)
            for each in promises
            if room.seats[each.source] not in muted
        ],
        legal=[],
        offers=[wire.Offer(by=o.source, to=o.target, **o.terms.wire()) for o in offers],
        autoplay=dict.fromkeys(waiting.automated(room, room.seats[seat]), True),
        terms=pact.wire() if pact else None,
        neighbours=room.rules.neighbours(tuple(room.seats), seat),
        removed=_removed(room) if room.seat_of(room.hosting.host) == seat else [],
    )


def _requests(room: Room, seat: str) -> Json:
    holder = room.holder(seat)
    found = [
        {"from": each.seat, "seq": each.seq, **each.meaning.wire()}
        for each in deals.requests(room)
        if holder
        and seat in each.seats
        and each.people[0] not in holder.muted
        and each.seq > holder.whispers_after
    ]
    return {"requests": found} if found else {}


def _rounds(room: Room) -> Json:
    """The round, and the seats whose alliance is old enough to share a win."""
    state: Any = room.play.state
    shared = (
        pact for pact in room.alliances.diplomacy.pacts if shares_win(room.rules, state, pact)
    )
    sharing = [seat for pact in shared for seat in pact.seats]
    return {"round": state.round, "sharing": sharing} if sharing else {"round": state.round}


def _leaders(room: Room, sharing: Sequence[str]) -> list[str]:
    """The seats nearest their goal, and who would share their win. None if that is everyone."""
    standing, diplomacy = room.rules.standing(room.play.state), room.alliances.diplomacy
    best = min(standing.values())
    ahead = [
        seat
        for seat, left in standing.items()
        if left == best or (seat in sharing and standing[diplomacy.ally_of(seat) or seat] == best)
    ]
    return ahead if len(ahead) < len(standing) else []


def _promises(room: Room, legal: list[Json]) -> Json:
    """Which of the actor's actions betray their ally, and which keep a promise that is due."""
    found = breaches(room.alliances.diplomacy, room.rules, room.play.state, legal)
    betrays = {str(index): how for index, how in enumerate(found) if how}
    promise = due(room.alliances.diplomacy, room.rules, room.play.state)
    keeps = [index for index, how in enumerate(found) if not how] if promise else []
    broken = (
        broken_by(room.alliances.diplomacy, room.rules, room.play.state, legal) if betrays else []
    )
    at_stake = [
        present(to=word.target, allied=word.allied, **{word.kind: word.seat})
        | {"broken_by": [index for index, words in enumerate(broken) if word in words]}
        for word in dict.fromkeys(word for words in broken for word in words)
        if word.kind == "hit" or not word.allied
    ]
    return present(betrays=betrays, keeps=keeps, at_stake=at_stake)


def _moving(room: Room, attendance: Attendance, now: int, lost: int) -> Json:
    """The public fields that a move or the time can change."""
    view: Json = {}
    if (state := room.play.state) is not None:
        view["state"] = room.rules.view(state, None)
        if len(room.seats) > 2:
            view |= _rounds(room)
        if state.winner is None and (ahead := _leaders(room, view.get("sharing", ()))):
            view["leaders"] = ahead
        if waiting.stalled(room, attendance, now):
            view["stalled"] = True
        if state.winner is not None and (seats := waiting.proposers(room, now)):
            view["proposers"] = seats
    if room.timing.clock is not None:
        ends = None if room.timing.timer.expired else waiting.deadline(room)
        view["clock"] = wire.Clock(
            seconds=room.timing.clock,
            deadline=ends and ends + lost,
            paused=room.timing.timer.paused,
        ).plain()
    return view


class Shared(NamedTuple):
    """A spectator's view, as `wire.View` in dictionaries, in two parts."""

    setting: Json
    """The very same dictionary for as long as nothing in it, or in a player's place, changes."""
    moving: Json

    def whole(self) -> Json:
        return self.setting | self.moving


class Views:
    """Builds one room's views, and keeps what is still true."""

    def __init__(self) -> None:
        self._standing: object = None
        self._setting: Json = {}
        self._players: set[str] = set()
        self._games: tuple[object, object, list[Json]] = (None, None, [])
        self._places: dict[str, Json] = {}
        self._state: State | None = None
        self._parts: dict[object, Any] = {}

    def shared(self, room: Room, attendance: Attendance, now: int, lost: int) -> Shared:
        beside = (room.status, waiting.claimable(room, attendance, now), attendance.version, lost)
        if (key := (_still(room), beside)) != self._standing:
            standing = _Standing(room, *beside)
            self._standing, self._setting = key, _setting(standing, attendance).plain()
            if games := self._finished_games(room):
                self._setting["games"] = games
            self._places = {seat: _place(standing.room, seat).plain() for seat in room.seats}
        if room.play.state is not self._state:
            self._state, self._parts = room.play.state, {}
        return Shared(self._setting, _moving(room, attendance, now, lost))

    def _finished_games(self, room: Room) -> list[Json]:
        """Built again only when a game ends or a name changes, not when someone comes or goes."""
        if self._games[0] is not room.results:
            self._players = {r.player(seat) for r in room.results for seat in r.seats}
        names = [name_of(room.people[person]) for person in self._players]
        if self._games[0] is not room.results or self._games[1] != names:
            self._games = (room.results, names, [_finished(room, r).plain() for r in room.results])
        return self._games[2]

    def own(self, room: Room, seat: str, guide: bool) -> Json:
        """The fields in which a player's view differs from the last that `shared` gave.

        If they are only those of its place, they are the very same dictionary as before.
        """
        place, state = self._places[seat], room.play.state
        if state is None:
            return place
        rules, acts, own = room.rules, state.actor == seat, dict[str, Any]()
        if room.alliances.requests:
            own |= _requests(room, seat)
        if rules.has_secrets:
            own["state"] = self._of(rules.view, seat)
        if guide:
            own["guide"] = self._of(rules.guide, seat)
        if room.play.bookmarks and (bookmark := bookmarks.latest(room)) and seat in room.humans():
            own["take_back"] = bookmark.state["ply"]
        if not acts:
            return place | own if own else place
        own = {**place, **own, "legal": self._of(rules.legal)}
        if undos_spent(room):
            own = without_undo(own) | {"undos_spent": True}
        return own | _promises(room, own["legal"]) if "terms" in own or "promises" in own else own

    def _of(self, part: Callable[..., Any], *whose: str | None) -> Any:
        """`part(state, *whose)` for the state that `shared` was last given, computed once."""
        if (found := self._parts.get(key := (part, whose))) is None:
            found = self._parts[key] = part(self._state, *whose)
        return found


def me(room: Room, person: str, cookie: str | None) -> wire.Me:
    """Who the viewer is. `cookie` is the key of the cookie that let them in, if one did."""
    viewer = room.people[person]
    device = room.holding(cookie) if cookie else [viewer]
    return wire.Me(
        **name_of(viewer),
        former=lost_seat(room, person),
        removed=_removed(room) if person == room.hosting.host and not room.seat_of(person) else [],
        muted=[named(room.people[other]) for other in viewer.muted],
        device=[wire.OnDevice(**name_of(p), seat=room.seat_of(p.id)) for p in device],
    )


def door(view: Json, barred: str | None) -> Json:
    """What a stranger is shown of a spectator's view. A closed room still offers its free seats."""
    if barred is None:
        return view
    shown = ["room", "game", "number", "status", "pace", "closed"]
    if barred == "room_closed" and view["status"] == "waiting" and not all(view["seats"].values()):
        shown += ["order", "seats", "host", "organiser", "title", "rules", "fair"]
    blank: Json = {name: [] for name in ("order", "alliances", "offers", "legal")}
    blank |= {"seats": {}, "rules": {}, "allied_since": {}, "spectators": 0, "barred": barred}
    blank["fair"] = {"commitment": "", "nonces": {}}
    return blank | {name: view[name] for name in shown if name in view}


def summary(room: Room, view: Json, people: list[Person]) -> wire.Summary:
    """A line in a list of rooms, for a browser that holds `people`."""
    seats = [seat for person in people if (seat := room.seat_of(person.id))]
    your_turn = room.actor in seats
    return wire.Summary(
        room=room.id,
        title=room.hosting.title,
        tournament=room.fixture.tournament if room.fixture else None,
        game=room.play.game,
        number=room.play.number,
        status=room.status,
        pace=view["pace"],
        rules=room.play.options,
        seats=view["seats"],
        spectators=view["spectators"],
        you=room.actor if your_turn else seats[-1] if seats else None,
        actor=room.actor,
        your_turn=your_turn,
        clock=room.timing.clock,
        closed=room.hosting.closed,
        matched=room.hosting.matched,
    )
