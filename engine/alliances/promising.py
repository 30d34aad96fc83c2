"""Giving one's word to any other seat, outside an alliance."""

from dataclasses import replace
from typing import Any

from engine.alliances.bargaining import MOST_ROUNDS, require
from engine.alliances.values import Change, Diplomacy, Promise
from engine.core.untrusted import whole
from engine.game import Game

MOST_PROMISES = 100
"""Of one seat, in one game."""


def read_promise(
    diplomacy: Diplomacy, game: Game[Any], state: Any, seat: str, other: object, **terms: object
) -> Promise:
    """From untrusted `rounds`, and `hit` or `spare`. Raises `AllianceError`."""
    seats = tuple(game.standing(state))
    others = [each for each in seats if each != seat]
    require(game.neighbours(seats, seat), "no_alliances", "This game has no promises.")
    require(state.winner is None, "not_allowed", "Promises are made during a game.")
    require(other in others, "bad_command", "A promise is made to another seat.")
    rounds = whole(terms.get("rounds"), 1, MOST_ROUNDS) or 0
    require(rounds, "bad_command", f"`rounds` is from 1 to {MOST_ROUNDS}.")
    kinds = [kind for kind in ("hit", "spare") if terms.get(kind) is not None]
    sound = len(kinds) == 1 and terms[kinds[0]] in others and terms.get("hit") != other
    require(sound, "bad_command", "A promise has one of `hit` and `spare`, which names a rival.")
    promise = Promise(seat, str(other), kinds[0], str(terms[kinds[0]]), state.round + rounds)
    require(not diplomacy.contradicts(promise), "not_allowed", "You have promised the opposite.")
    made = sum((step["op"], step["seat"]) == ("promise", seat) for step in diplomacy.history)
    require(made < MOST_PROMISES, "limit_reached", "You have made too many promises in this game.")
    return promise


def give(diplomacy: Diplomacy, state: Any, promise: Promise) -> Change:
    """Make a promise that `read_promise` gave. The same one again can only last longer.

    Its maker's offers that go against it are withdrawn.
    """
    same = [old for old in diplomacy.promises if replace(old, until=promise.until) == promise]
    longest = max(promise, *same, key=lambda each: each.until or 0) if same else promise
    offers = (
        offer
        for offer in diplomacy.offers
        if offer.source != promise.source
        or not any(map(promise.contradicts, offer.terms.words(offer.source, offer.target)))
    )
    pair = (promise.source, promise.target)
    after = replace(
        diplomacy,
        promises=(*(each for each in diplomacy.promises if each not in same), longest),
        offers=tuple(offers),
        promised=(*diplomacy.promised, pair),
    )
    return Change(after).noting(state.ply, "promise", promise, rounds=promise.until - state.round)
