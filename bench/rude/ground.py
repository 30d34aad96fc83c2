"""What would take a visitor hours under the rate limits, made beforehand without them."""

import random
from typing import Any, NamedTuple

from app.rooms.model.commands.rematch import MAX_GAMES
from tests.support import schema
from tests.support.clients import Site, synced
from tests.support.stored import damage


class Ground(NamedTuple):
    """The server, and rooms on it."""

    url: str
    port: int
    pid: int
    database: str
    longest: str
    rematched: str
    talkative: str


def _longest_game(site: Any) -> str:
    """Four players who take back all that they may, and never try to win."""
    players, chance = site.playing(players=4), random.Random(1)
    while players[0].view["status"] == "playing":
        actor = next(player for player in players if player.view["legal"])
        legal = actor.view["legal"]
        again = () if actor.view.get("undos_spent") else ("undo", "groove")
        plain = [action for action in legal if action["type"] not in ("groove", "bomb")] or legal
        actor.act(next((a for a in legal if a["type"] in again), None) or chance.choice(plain))
        synced(players)
        for player in players:
            player.frames.clear()
    print(f"The longest game has {players[0].state['ply']:,} actions.", flush=True)
    return str(players[0].room)


def _rematched(site: Any) -> str:
    host = site.host(bots="easy")
    for number in range(1, MAX_GAMES + 1):
        host.do("start", first=host.seat).do("resign")
        if number < MAX_GAMES:
            host.do("rematch")
    return str(host.room)


def _talkative(site: Any) -> str:
    host = site.host()
    for _ in range(5000):
        host.do("chat", text="x" * 1000)
    return str(host.room)


def prepare(server: Any) -> Ground:
    """The server comes back with its rate limits on, and one listed room damaged."""
    with Site(server) as site:
        rooms = _longest_game(site), _rematched(site), _talkative(site)
        listed = site.host(listed=True).do("chat", text="hello").room
        server.environment["TABLEE_RATE_LIMITS"] = "on"
        damage(site, schema.entries, listed, seq=2)
    return Ground(server.url, server.port, server.process.pid, server.database_url, *rooms)
