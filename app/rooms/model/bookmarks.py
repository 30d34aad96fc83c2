"""Where a game against bots can go back to."""

import dataclasses

from app.rooms.model.parts import Bookmark
from app.rooms.model.room import Room
from engine.alliances import Diplomacy
from engine.game import Action, Json

DEPTH = 10
"""How many moves in a row can be taken back. Replaying a log reads it, so it may only grow."""


def _same(bookmark: Bookmark, dump: Json) -> bool:
    return {**bookmark.state, "ply": dump["ply"]} == dump


def noted(room: Room, action: Action) -> Room:
    """The room with a bookmark, if `action` begins a move of the one person who plays."""
    rules, state = room.rules, room.current
    if not room.against_bots or state.actor not in room.humans() or not rules.position(state):
        return room
    if action["type"] == "roll" and len(rules.legal(state)) == 1:
        return room
    dump, alliances = rules.dump(state), dataclasses.replace(room.alliances.diplomacy, history=())
    holders = filter(None, map(room.holder, room.seats))
    words = {p.id: (p.kept, p.broken) for p in holders if p.kept or p.broken}
    bookmark = Bookmark(dump, None if alliances == Diplomacy() else alliances, words)
    earlier = [
        each for each in room.play.bookmarks[-1:] if not _same(each, dump)
    ]  # After an `undo`.
    return room.with_play(bookmarks=(*room.play.bookmarks[:-1], *earlier, bookmark)[-DEPTH:])


def latest(room: Room) -> Bookmark | None:
    """Where a take-back would lead now."""
    if not room.play.bookmarks or not room.against_bots:
        return None
    dump = room.rules.dump(room.play.state)
    return next((each for each in reversed(room.play.bookmarks) if not _same(each, dump)), None)
