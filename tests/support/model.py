"""A room as a value, driven as a server would drive it, with no server."""

import itertools
import json
import random

import msgspec

from app.platform.refusal import RefusalError
from app.replays import records
from app.rooms.model import chat, journal, waiting
from app.rooms.model.attendance import Attendance
from app.rooms.model.commands import Sent, entering, timed
from app.rooms.model.commands.assistance import ActAuto
from app.rooms.model.commands.base import SERVER, CheckContext
from app.rooms.model.commands.turns import Act, ActFor
from app.rooms.model.room import Room
from app.rooms.views import messages, shown
from tests.support.scenes import WINNING_MOVE, about_to_win, sensible

NAMES = ("Zoé", "Li", "Noor", "Émile")


def plain(value):
    return json.loads(msgspec.json.encode(value))


class Member:
    """One person. It reads like `clients.Client`, and is always up to date."""

    def __init__(self, model, person):
        self.model, self.person = model, person

    @property
    def seat(self):
        return self.model.room.seat_of(self.person)

    @property
    def view(self):
        return self.model.view(self.person)

    @property
    def state(self):
        return self.view["state"]

    @property
    def me(self):
        return plain(shown.me(self.model.room, self.person, None))

    @property
    def chat(self):
        room = self.model.room
        return plain(messages.page(room, self.model.chat.read(room, self.person)).chat)

    @property
    def texts(self):
        return [message["text"] for message in self.chat]

    def attempt(self, type, **fields):
        """The command's error code, or "ack"."""
        try:
            self.model.submit(self.person, msgspec.convert({"type": type, **fields}, Sent))
        except RefusalError as refusal:
            return refusal.code
        except msgspec.ValidationError:
            return "bad_command"
        return "ack"

    def do(self, type, **fields):
        assert (outcome := self.attempt(type, **fields)) == "ack", outcome
        return self

    def act(self, action, **fields):
        return self.do("act", ply=self.state["ply"], action=action, **fields)

    def play_turn(self):
        while self.view["legal"]:
            self.do("act", **sensible(self.view, "easy"))
        return self

    def close(self):
        self.model.attendance.depart(self.person, self.model.now)
        return self

    def connect(self):
        self.model.attendance.arrive(self.person, self.model.now)
        return self


class Model:
    def __init__(self, seed=1):
        self.room, self.log, self.events = Room("k3tq9xwm2pzd7hbn"), [], []
        self.now = 1_800_000_000_000
        self.attendance, self.chat, self.views = Attendance(self.now), chat.ChatLog(), shown.Views()
        self._dice, self._people = random.Random(seed), itertools.count(1)

    @property
    def context(self):
        return CheckContext(self.attendance, self.now)

    def submit(self, by, command):
        entry, (self.room, events) = journal.decide(
            self.room, by, command, self.context, self.now, lambda: self._dice.randbytes(32)
        )
        self.log.append(journal.dump_entry(entry))
        self.events += plain(events)
        if entry.message:
            self.chat.add(chat.Posted(entry.seq, entry.at, entry.message))
        if entry.command.__struct_config__.tag == "erase":
            self.chat.erase(by)

    def view(self, person=None):
        view = self.views.shared(self.room, self.attendance, self.now, 0).whole()
        seat = self.room.seat_of(person)
        return plain(view | self.views.own(self.room, seat, False) if seat else view)

    def record(self, number=1):
        result = records.result_of(self.room, number)
        return plain(records.record(self.room, result, self.log[result.first - 1 : result.last]))

    def advance(self, seconds):
        """Let time pass, and do what falls due."""
        self.now += int(seconds * 1000)
        while due := timed.due(self.room, self.context):
            self.submit(SERVER, due)

    def reload(self):
        """As after a restart: nobody is connected, and the room comes from its log."""
        self.room = journal.rebuild(self.room.id, map(journal.load_entry, self.log))
        self.attendance, self.views = Attendance(self.now), shown.Views()

    def bot_moves(self):
        """One action by the bot or the stand-in that must act."""
        holder = self.room.holder(self.room.actor)
        kind = Act if holder.bot else ActFor if waiting.stood_in(self.room) else ActAuto
        self.submit(holder.id, kind(**sensible(self.view(holder.id), "easy")))

    def bot_plays_turn(self):
        seat = self.room.actor
        while self.room.actor == seat:
            self.bot_moves()

    def enter(self, kind, browser=None, **fields):
        person = f"p{next(self._people)}"
        self.submit(person, kind(keys=(f"token of {person}", browser or person), **fields))
        return Member(self, person).connect()

    def host(self, game="groove", name=NAMES[0], **fields):
        return self.enter(entering.Create, game=game, name=name, **fields)

    def join(self, name="Li", **fields):
        return self.enter(entering.Join, name=name, **fields)

    def watch(self, name="Sam", **fields):
        return self.enter(entering.Watch, name=name, **fields)

    def seated(self, game="groove", **fields):
        """A full table that has not started, in playing order."""
        players = [self.host(game, **fields)]
        players += [
            self.join(name) for name in NAMES[1 : 1 + [*self.room.seats.values()].count(None)]
        ]
        return sorted(players, key=lambda player: list(self.room.seats).index(player.seat))

    def playing(self, game="groove", **fields):
        """A table at its first move, which is the host's unless a position says otherwise."""
        players = self.seated(game, **fields)
        host = Member(self, self.room.hosting.host)
        host.do("start", first=host.seat)
        return players

    def finished(self, players=2):
        """A table whose host, green, has just won."""
        table = self.playing(position=about_to_win(players))
        table[0].act(WINNING_MOVE)
        return table

    def play_two_turns_each(self):
        """As much as a rating needs."""
        for _ in range(2 * len(self.room.seats)):
            turn = self.room.current.turn
            while self.room.current.turn == turn:
                holder = self.room.holder(self.room.actor)
                self.submit(holder.id, Act(**sensible(self.view(holder.id), "easy")))

    def unrated(self):
        """Why each person's rating is left alone by the last game."""
        seats = self.view()["games"][-1]["seats"]
        return {seat: who["unrated"] for seat, who in seats.items() if "unrated" in who}
