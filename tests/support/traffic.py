"""Games that go on through faults, and the audit of what is left afterwards."""

import json
import random
import threading
from collections import Counter

from sqlalchemy import func, select
from websockets.exceptions import WebSocketException

from app.platform.db import engines
from app.rooms.model import journal
from app.rooms.model.room import Room
from engine.verify import verify
from tests.support import schema
from tests.support.clients import Client
from tests.support.scenes import sensible
from tests.support.servers import wait_until

RETRY = 0.05
PLAIN = [
    {"game": "groove", "players": 4},
    {"game": "groove", "players": 2},
    {"game": "loufok", "players": 2},
]
EVERY_KIND = [
    {"game": "groove", "players": 4, "rules": {"goal": 2, "victory": "allies"}},
    {"game": "groove", "players": 2, "rules": {"goal": 2}, "clock": 86400},
    {"game": "loufok", "players": 2, "rules": {"forfeit": True}},
    {"game": "groove", "players": 2, "rules": {"goal": 2}, "bots": "expert"},
]
"""With house rules, shared wins, a slow room where the server rolls, and moves taken back."""


class Player(threading.Thread):
    """Plays game after game, or a tournament table's one game.

    Like a browser, it reconnects and repeats what is unanswered.
    """

    def __init__(self, urls, place, seed):
        super().__init__(daemon=True)
        self.urls, self.place, self.random = urls, place, random.Random(seed)
        self.client = self.pending = self.failure = None
        self.acknowledged, self.refused, self.unavailable = [], [], 0
        self.kinds = set()
        """The types of its acknowledged commands."""
        self.seen = {}
        """The public state that it was shown at each (game, ply)."""
        self.resting, self.stopping = threading.Event(), threading.Event()

    def run(self):
        while not self.stopping.is_set():
            try:
                url = self.random.choice(self.urls)
                self.client = Client(url, self.place["room"], self.place["token"])
                self._play(self.client)
                self.client.close()
            except (OSError, EOFError, WebSocketException):
                self.client = None
                self.stopping.wait(RETRY)
            except Exception as error:
                self.failure = error
                return

    def _play(self, client):
        while not self.stopping.is_set():
            self.pending = self.pending or self._next_command(client.view)
            if self.pending:
                self._send(client)
            elif "tournament" in client.view and client.view["status"] == "over":
                self.stopping.set()
            else:
                try:
                    client.receive(RETRY)
                except TimeoutError:
                    continue
            if "state" in client.view:
                self.seen[client.view["number"], client.state["ply"]] = public(client.view)["state"]

    def _send(self, client):
        outcome = client.attempt(**self.pending)
        if outcome == "unavailable":
            self.unavailable += 1
            self.stopping.wait(RETRY)
            return
        (self.acknowledged if outcome == "ack" else self.refused).append(self.pending["id"])
        if outcome == "ack":
            self.kinds.add(self.pending["type"])
        self.pending = None

    def _next_command(self, view):
        if self.resting.is_set():
            return None
        name = {"id": f"c{len(self.acknowledged) + len(self.refused)}"}
        if view["legal"] and self.random.random() < 0.1:
            return {"type": "chat", "text": name["id"], **name}
        if view["legal"] and view.get("neighbours") and self.random.random() < 0.05:
            seat = self.random.choice(view["neighbours"])
            return {"type": "alliance", "op": "offer", "seat": seat, "rounds": 5, **name}
        if view["legal"] and (offers := [o for o in view["offers"] if o["to"] == view["you"]]):
            answer = self.random.choice(["accept", "decline"])
            return {"type": "alliance", "op": answer, "seat": offers[0]["from"], **name}
        if "take_back" in view and view["legal"] and self.random.random() < 0.05:
            return {"type": "take_back", "to": view["take_back"], **name}
        if view["legal"]:
            return {"type": "act", **sensible(view, "easy"), **name}
        if "tournament" in view:
            return None
        if view["you"] in view.get("proposers", ()):
            return {"type": "rematch", **name}
        if view["status"] == "waiting" and "ready" not in view["seats"][view["you"]]:
            return {"type": "ready", **name}
        seats = view["seats"].values()
        if view["you"] == view["host"] and all("ready" in seat or "bot" in seat for seat in seats):
            return {"type": "start", **name}
        return None


def public(view):
    state = {key: value for key, value in view.get("state", {}).items() if key != "hand"}
    return {"number": view["number"], "status": view["status"], "state": state}


class Traffic:
    def __init__(self, site, urls=None, seed=1, tables=PLAIN):
        self.site, self.players = site, []
        for table in tables:
            places = [site.create(**table)]
            path = f"/api/rooms/{places[0]['room']}/join"
            others = () if "bots" in table else range(1, table["players"])
            places += [site.post(path, name=f"P{n}").json() for n in others]
            for place in places:
                self.players.append(
                    Player(urls or [site.url], place, f"{seed}:{len(self.players)}")
                )

    def __enter__(self):
        for player in self.players:
            player.start()
        return self

    def __exit__(self, *_):
        for player in self.players:
            player.stopping.set()

    @property
    def acknowledged(self):
        """By room."""
        counts = Counter()
        for player in self.players:
            if player.failure:
                raise player.failure
            counts[player.place["room"]] += len(player.acknowledged)
        return counts

    def go_on(self, commands, rooms=all):
        """Wait until all the rooms, or `any`, have had this many more commands acknowledged."""
        goals = {room: count + commands for room, count in self.acknowledged.items()}
        wait_until(
            lambda: rooms(self.acknowledged[r] >= n for r, n in goals.items()), "play to go on"
        )

    def meet_unavailable(self):
        before = sum(player.unavailable for player in self.players)
        wait_until(lambda: sum(p.unavailable for p in self.players) > before, "`unavailable`")

    def audit(self, database_url):
        """Stop playing, and check the database against all that the players were told."""
        for player in self.players:
            player.resting.set()
        wait_until(lambda: not any(player.pending for player in self.players), "the last answers")
        wait_until(self._all_agree, "all viewers to agree")
        self.__exit__()
        for player in self.players:
            player.join()
        audit_rooms(self.site, self.players, database_url)

    def _all_agree(self):
        for player in self.players:
            client, fresh = player.client, self.site.get(f"/api/rooms/{player.place['room']}")
            if not (client and fresh.is_success and public(client.view) == public(fresh.json())):
                return False
        return not any(player.pending for player in self.players)


def audit_rooms(site, players, database_url):
    """Check the rooms of players who have stopped against all that they were told."""
    for player in players:
        if player.failure:
            raise player.failure
    engine = engines.connect(database_url)
    for room in {player.place["room"] for player in players}:
        _audit_room(site, players, engine, room)
    engine.dispose()


def _audit_room(site, players, engine, room_id):
    entries = schema.entries
    query = select(entries.c.body).where(entries.c.room == room_id).order_by(entries.c.seq)
    with engine.connect() as db:  # Briefly: PostgreSQL is set to end idle transactions.
        log = [journal.load_entry(body) for body in db.scalars(query)]
    assert [entry.seq for entry in log] == list(range(1, len(log) + 1))
    room, states = Room(room_id), {}
    for entry in log:
        room = journal.replay(room, entry).room
        if (state := room.play.state) is not None:
            states[room.play.number, state.ply] = room.rules.view(state, None)
    stored = Counter((entry.by, entry.command.id) for entry in log)
    for player in (p for p in players if p.place["room"] == room_id):
        person = player.place["person"]
        assert all(stored[person, name] == 1 for name in player.acknowledged), "lost or doubled"
        assert not any(stored[person, name] for name in player.refused), "refused, yet stored"
        for moment, state in player.seen.items():
            assert state == json.loads(json.dumps(states[moment])), "shown, but never stored"
    counted = select(func.count()).where(schema.results.c.room == room_id)
    with engine.connect() as db:
        assert db.scalar(counted) == len(room.results) * len(room.seats), "results lost"
    for result in room.results:
        verify(site.get(f"/api/rooms/{room_id}/games/{result.number}").json())
