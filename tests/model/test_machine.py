"""Any mix of commands, absences, time and reloads keeps a room's promises.

A new command belongs in `COMMANDS`, and a new promise among the invariants.
"""

import contextlib
import copy
import os
from typing import get_args

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from app.notices import occasions
from app.platform.refusal import RefusalError
from app.rooms.model import journal, waiting
from app.rooms.model.commands import Sent, timed
from app.rooms.views import shown
from engine.verify import verify
from tests.support.model import Member, Model
from tests.support.scenes import about_to_capture, about_to_win, sensible

MINUTE, DAY = 60_000, 86_400_000
TABLES = [
    {"game": "loufok"},
    {"game": "groove"},
    {"game": "groove", "players": 4},
    {"game": "loufok", "rules": {"forfeit": True, "stall": 6}},
    {"game": "groove", "players": 4, "rules": {"victory": "teams", "goal": 2}},
    {"game": "groove", "position": about_to_win(4), "rules": {"victory": "allies"}},
    {"game": "groove", "position": about_to_capture(4)},
    {"game": "groove", "position": about_to_win(4)},
    {"game": "groove", "position": about_to_win(2)},
    {"game": "loufok", "bots": "easy"},
    {"game": "groove", "position": about_to_capture(4), "bots": "easy"},
]
SEAT, PERSON, FLAG = object(), object(), (True, False)
OPS = ("offer", "offer", "accept", "withdraw", "decline", "break")
MARKS = (None, None, [{"to": "e4"}], [{"from": "d4", "to": "e5"}], [{"to": "z9"}])
STRIKES = (None, None, {"green": "yellow"}, {"red": "blue", "green": "blue"}, {"blue": "red"})
RULES = (None, {}, {"goal": 2, "rounds": 10}, {"victory": "allies"}, {"forfeit": True})
COMMANDS = {
    "start": {},
    "resign": {},
    "promise": {
        "seat": SEAT,
        "rounds": (1, 3),
        "hit": (None, "red", "blue"),
        "spare": (None, "red"),
    },
    "reveal": {"number": (1, 2)},
    "chat": {
        "text": ("hello", "ally?", "red, spare me", "yes", "no"),
        "to": SEAT,
        "person": PERSON,
        "marks": MARKS,
    },
    "alliance": {"op": OPS, "seat": SEAT, "rounds": (None, 1, 3), "strikes": STRIKES},
    "rematch": {"game": (None, "groove", "loufok"), "players": (None, 2, 4), "rules": RULES},
    "decline": {},
    "sit": {"seat": SEAT},
    "stand": {"keep_host": FLAG},
    "hold": {"held": FLAG},
    "replace": {"seat": SEAT},
    "second": {"agree": (True, True, False)},
    "ready": {},
    "bot": {"seat": SEAT, "level": ("easy",)},
    "remove": {"person": PERSON, "hide": FLAG},
    "readmit": {"person": PERSON},
    "hide": {"person": PERSON, "hidden": FLAG},
    "configure": {
        "clock": (None, 0, 120, 7200),
        "pace": (None, None, "live", "slow"),
        "closed": (None, True, False),
        "starter": PERSON,
        "rules": RULES,
    },
    "holiday": {"days": (1, 21, 22)},
    "longer_clock": {"seconds": (60, 86400, 86400), "agree": (True, True, False)},
    "standin": {"seat": SEAT},
    "resume": {},
    "claim": {"seat": SEAT},
    "vote": {"agree": (True, True, False)},
    "rename": {"name": ("Li", "Ann")},
    "autoplay": {"roll": FLAG, "place": FLAG},
    "erase": {},
    "leave": {},
    "mute": {"person": PERSON, "muted": FLAG},
}
TRIED_APART = {"act", "revoke", "take_back"}
RESTARTS_A_CLOCK = {"unpause", "hold", "release", "holiday", "longer_clock"}
HANDS_A_SEAT_OVER = {"grant", "retake", "leave_to_bot", "wind_up", "unseat"}


def test_the_machine_sends_every_command():
    assert {kind.__struct_config__.tag for kind in get_args(Sent)} == {*COMMANDS, *TRIED_APART}


class WatchedModel(Model):
    """Checks each entry against the room before it."""

    def __init__(self, seed):
        super().__init__(seed)
        self.whispers, self.left, self.turn = {}, {}, (None, None)

    def submit(self, by, command):
        before = self.room
        super().submit(by, command)
        entry = journal.load_entry(self.log[-1])
        kind = entry.command.__struct_config__.tag
        if kind in ("chat", "deal") and entry.command.to in before.seats:
            self.whispers[entry.seq] = {by, before.seats[entry.command.to]}
            assert command.person in (None, before.seats[entry.command.to])
        if before.status == "playing" and before.seats != self.room.seats:
            assert kind in HANDS_A_SEAT_OVER or (
                before.conduct.resigned and self.room.status == "over"
            )
        if kind == "grant":
            holder = before.seats[before.seating.claim.seat]
            agreed = by == holder or before.seating.claim.seat in before.seating.claim.agreed
            away = self.now - self.left.get(holder, self.now)
            assert agreed or away >= (2 * DAY if before.slow else MINUTE)
        if kind == "retake":
            assert before.seating.formers[by] == self.room.seat_of(by)
        self._check_deadline(before, kind)
        for notice in occasions.caused(before, self.room, entry, self.attendance):
            assert occasions.still_true(self.room, notice) or notice.kind in ("whisper", "rematch")
            assert notice.person not in self.attendance or notice.kind in ("turn", "reminder")

    def _check_deadline(self, before, kind):
        room = self.room
        turn = room.play.state and (
            room.play.number,
            room.actor,
            room.play.state.turn,
            room.timing.timer.ply,
        )
        deadline = waiting.deadline(room)
        if turn != self.turn[0] or kind in RESTARTS_A_CLOCK:
            assert kind in RESTARTS_A_CLOCK or room.play.state is not before.play.state
            self.turn = (turn, deadline)
        elif deadline is not None:
            assert deadline <= (self.turn[1] or deadline)
            self.turn = (turn, deadline)


class Rooms(RuleBasedStateMachine):
    @initialize(
        table=st.sampled_from(TABLES),
        clock=st.sampled_from([None, 120, 7200]),
        seed=st.integers(0, 99),
        started=st.sampled_from([True, True, False]),
    )
    def open(self, table, clock, seed, started):
        self.model = WatchedModel(seed)
        (self.model.playing if started else self.model.seated)(**table, clock=clock)
        self.model.watch()

    @property
    def members(self):
        people = self.model.room.people.values()
        return [Member(self.model, p.id) for p in people if not p.gone and not p.bot]

    def here(self, member):
        if member.person not in self.model.attendance:
            self.model.left.pop(member.person, None)
            member.connect()
        return member

    @rule(kind=st.sampled_from(sorted(COMMANDS)), chance=st.randoms(use_true_random=True))
    def command(self, kind, chance):
        """Most draws are refused, so try a few. A refusal must change nothing."""
        room = self.model.room
        pools = {id(SEAT): [*room.seats, "table", "spectators"], id(PERSON): [*room.people, None]}
        connected = [member for member in self.members if member.person in self.model.attendance]
        for _ in range(12 if connected else 0):
            fields = {k: chance.choice(pools.get(id(v), v)) for k, v in COMMANDS[kind].items()}
            if chance.choice(connected).attempt(kind, **fields) == "ack":
                return
            assert self.model.room is room

    @precondition(lambda self: self.model.room.actor)
    @rule(actions=st.integers(1, 6), chance=st.randoms(use_true_random=True))
    def play(self, actions, chance):
        model = self.model
        for _ in range(actions):
            holder = model.room.holder(model.room.actor)
            if holder is None or model.room.timing.held:
                return
            if waiting.left_to_bots(model.room):
                model.bot_moves()
            else:
                actor = self.here(Member(model, holder.id))
                view = actor.view
                fields = sensible(view, "easy")
                if chance.random() < 0.3:
                    fields["action"] = chance.choice(view["legal"])
                actor.do("act", **fields)

    @precondition(lambda self: self.model.room.play.bookmarks)
    @rule(times=st.integers(1, 3))
    def take_back(self, times):
        for member in self.members * times:
            room, to = self.model.room, self.here(member).view.get("take_back")
            taken = member.attempt("take_back", to=to or 0) == "ack"
            assert taken == (to is not None and not room.timing.held)
            if taken:
                assert list(room.humans().values()) == [member.person]
                assert (self.model.room.actor, self.model.room.conduct.helped) == (
                    member.seat,
                    {member.seat: "help"},
                )
                assert self.model.room.current.ply == room.current.ply + 1

    @rule(seat=st.booleans(), browser=st.sampled_from([None, "p1", "p2", "p3"]))
    def enter(self, seat, browser):
        with contextlib.suppress(RefusalError):
            (self.model.join if seat else self.model.watch)(browser=browser)
            people = self.model.room.people.values()
            assert not any(p.removed and browser in p.past_keys for p in people)

    @precondition(lambda self: self.members)
    @rule(index=st.integers(0, 7))
    def come_or_go(self, index):
        member = self.members[index % len(self.members)]
        if member.person in self.model.attendance:
            member.close()
            self.model.left[member.person] = self.model.now
        else:
            self.here(member)

    @rule(index=st.integers(0, 3), seconds=st.sampled_from([5, 61, 3 * 86_400]))
    def a_player_drops_and_is_asked_for(self, index, seconds):
        model = self.model
        seat = list(model.room.seats)[index % len(model.room.seats)]
        holder = model.room.seats[seat]
        if holder in model.attendance:
            Member(model, holder).close()
            model.left[holder] = model.now
        model.advance(seconds)
        for kind, fields in (("claim", {"seat": seat}), ("vote", {"agree": True})):
            for member in self.members:
                if member.person in model.attendance:
                    member.attempt(kind, **fields)

    @precondition(lambda self: waiting.awaited(self.model.room))
    @rule(resumes=st.booleans())
    def the_actor_dawdles(self, resumes):
        model = self.model
        seat = model.room.actor
        model.advance(61)
        for member in self.members:
            self.here(member).attempt("standin", seat=seat)
        if resumes:
            Member(model, model.room.seats[seat]).do("resume")

    @precondition(lambda self: self.model.room.actor and len(self.model.room.seats) == 4)
    @rule(rounds=st.sampled_from([None, 1]), strikes=st.sampled_from(STRIKES[1:4]))
    def two_neighbours_agree(self, rounds, strikes):
        green, red = (Member(self.model, self.model.room.seats[s]) for s in ("green", "red"))
        green.attempt("alliance", op="offer", seat="red", rounds=rounds, strikes=strikes)
        red.attempt("alliance", op="accept", seat="green")

    @rule(seconds=st.sampled_from([1, 59, 61, 121, 7200, 3 * 86_400]))
    def time_passes(self, seconds):
        self.model.advance(seconds)

    @rule()
    def restart(self):
        model = self.model
        room, connected = model.room, list(model.attendance.sockets)
        assert journal.load_snapshot(journal.dump_room(room)).room == room
        model.reload()
        assert model.room == room
        for person in connected:
            Member(model, person).connect()

    @invariant()
    def nobody_is_shown_what_is_not_theirs(self):
        model, room = self.model, self.model.room
        for viewer in (*self.members, Member(model, None)):
            view, seat = viewer.view, viewer.seat
            if room.play.state is not None:
                assert view["state"].get("hand") == room.rules.view(room.play.state, seat).get(
                    "hand"
                )
                assert seat or "hand" not in view["state"]
                assert bool(view["legal"]) == (seat is not None and seat == room.actor)
            assert all(seat in (offer["from"], offer["to"]) for offer in view["offers"])
            assert all(seat in (each["from"], each["to"]) for each in view.get("promises", ()))
            assert all(seat in (each["from"], each["with"]) for each in view.get("requests", ()))
            assert ("terms" in view) == any(seat in pair for pair in view["alliances"])
            for message in viewer.chat:
                assert "hand" not in message.get("state", {})
                assert "terms" not in message or "recipient" in message
                assert viewer.person in model.whispers.get(message["seq"], {viewer.person})
                if message["to"] == "spectators" and room.status == "playing":
                    assert (viewer.person and not seat) or message["seq"] <= room.usage.opened

    @invariant()
    def cached_views_are_fresh(self):
        model = self.model
        fresh = shown.Views().shared(model.room, model.attendance, model.now, 0)
        assert model.views.shared(model.room, model.attendance, model.now, 0) == fresh

    @invariant()
    def a_table_at_ease_needs_no_look(self):
        room, attendance, now = self.model.room, self.model.attendance, self.model.now
        if timed.at_ease(room, attendance, now):
            assert timed.due(room, self.model.context) is None
            earlier = shown.Views().shared(room, attendance, room.timing.timer.acted, 0)
            assert shown.Views().shared(room, attendance, now, MINUTE) == earlier

    @invariant()
    def seats_are_sound(self):
        room = self.model.room
        holders = [person for person in room.seats.values() if person]
        assert len(holders) == len(set(holders))
        assert not any(room.people[person].gone for person in holders)
        assert room.status != "playing" or len(holders) == len(room.seats)
        assert room.hosting.host is not None or not room.humans()

    def teardown(self):
        if hasattr(self, "model"):
            self.one_player_can_end_the_game()
            for result in self.model.room.results:
                assert verify(self.model.record(result.number)).winner == result.verdict.winner
                first = {seat for seat, place in result.verdict.places.items() if place == 1}
                assert set(result.verdict.winners) in (first, set())
                assert result.verdict.endings.keys().isdisjoint(result.verdict.winners)

    def one_player_can_end_the_game(self):
        """With everyone else gone. In a slow room with no clock, absence is no fault."""
        model = copy.copy(self.model)
        timeless = model.room.slow and model.room.timing.clock is None
        if model.room.status != "playing" or timeless or not model.room.humans():
            return
        model.log = list(model.log)
        model.reload()
        model.advance(1800 if model.room.timing.held else 0)
        stayer = Member(model, next(iter(model.room.humans().values()))).connect()
        goal = model.room.play.played + (100_000 if os.environ.get("SOAK") else 12)
        while model.room.status == "playing" and model.room.play.played < goal:
            room = model.room
            if waiting.left_to_bots(room):
                model.bot_moves()
            elif room.actor == stayer.seat:
                stayer.do("act", **sensible(stayer.view, "easy"))
            else:
                model.advance(0)
                model.advance(room.timing.clock or 60)
                if not waiting.left_to_bots(model.room):
                    stayer.do("standin", seat=room.actor)


TestRooms = Rooms.TestCase
TestRooms.settings = settings(
    max_examples=3000 if os.environ.get("SOAK") else 100,
    stateful_step_count=100 if os.environ.get("SOAK") else 40,
    suppress_health_check=list(HealthCheck),
    phases=list(Phase) if os.environ.get("SOAK") else [Phase.generate],  # Shrinking takes minutes.
)
