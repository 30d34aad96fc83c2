"""A hand reaches its owner alone, and a credential reaches nobody."""

import json
import logging
import re

from sqlalchemy import select

from app.platform.db import engines
from tests.support import schema
from tests.support.clients import cookie_of, synced
from tests.support.scenes import step

CARDS = {"attack", "defence", "diagonal", "straight"}


def card_mentions(value, path=()):
    """Each place in a frame where a kind of card is named, as a key or as a value."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from [path] if key in CARDS else card_mentions(item, (*path, key))
    elif isinstance(value, list):
        for item in value:
            yield from card_mentions(item, path)
    elif value in CARDS:
        yield path


def hidden_mentions(frames):
    """Cards that are laid, and attacks, are face up."""
    paths = {path for frame in frames for path in card_mentions(json.loads(frame))}
    face_up = (("events", "card"), ("events", "type"))
    return {path for path in paths if "laid" not in path and path[-2:] not in face_up}


def test_a_hand_reaches_its_owner_alone_through_undo_reconnection_and_restart(site, caplog):
    caplog.set_level(logging.INFO)
    players = site.playing("loufok")
    room = players[0].room
    watchers, public, undone = [site.watch(room), site.connect(room)], [], 0
    while players[0].view["status"] == "playing":
        actor = next(player for player in synced(players) if player.view["legal"])
        waiter = next(player for player in players if player is not actor)
        hand, seen = waiter.state["hand"], len(waiter.frames)
        if {"type": "undo"} in actor.view["legal"] and undone < 3:
            undone += 1
            actor.act({"type": "undo"})
        else:
            step(players)
        if waiter.sync().state.get("actor") == actor.seat:
            assert waiter.state["hand"] == hand
            assert hidden_mentions(waiter.frames[seen:]) == set()
        for player in players:
            assert sum(player.state["hand"].values()) == player.state["hands"][player.seat]
        public.append(site.get(f"/api/rooms/{room}").text)
        if actor.state["ply"] == 20:
            public += [frame for watcher in synced(watchers) for frame in watcher.frames]
            hands = [player.state["hand"] for player in players]
            site.server.restart()
            players = [site.again(player) for player in players]
            watchers = [site.again(watcher) for watcher in watchers]
            assert [player.state["hand"] for player in players] == hands
            assert hidden_mentions([players[0].frames[0]]) <= {
                ("view", "state", "hand"),
                ("view", "legal", "type"),
                ("view", "legal", "discard"),
            }
    public += [frame for watcher in synced(watchers) for frame in watcher.frames]
    assert undone == 3
    assert hidden_mentions(public) == set()
    assert hidden_mentions(players[0].frames) >= {("view", "state", "hand")}
    assert not re.search("straight|diagonal|draws", caplog.text)


def test_odds_are_for_the_hands_owner_alone(site):
    south, north = site.playing("loufok")
    guides = [site.connect(p.room, p.token, guide=True).view["guide"] for p in (south, north)]
    assert ["odds" in guide for guide in guides] == [True, False]
    assert "guide" not in site.connect(south.room, guide=True).view


def test_credentials_are_stored_hashed_and_shown_to_nobody(site):
    created = site.post("/api/rooms", game="groove", name="Zoé")
    place, cookie = created.json(), cookie_of(created)["Cookie"].partition("=")[2]
    host = site.connect(place["room"], place["token"]).do("erase")
    engine = engines.connect(site.server.settings.database_url)
    with engine.connect() as db:
        stored = str([db.execute(select(table)).all() for table in schema.lasting()])
    engine.dispose()
    assert place["room"] in stored
    for credential in (place["token"], cookie):
        assert credential not in stored + "".join(host.frames)
