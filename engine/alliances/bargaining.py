"""Offers, counter-offers and their answers."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

from engine.alliances.values import Change, Diplomacy, Offer, Pact, Terms
from engine.core.untrusted import whole
from engine.game import Allying, Game

OPS = ("offer", "withdraw", "accept", "decline", "break")
MOST_ROUNDS = 20
MOST_STEPS = 600
"""The steps of one game's alliances, after which no more are made."""


class AllianceError(ValueError):
    """A command that the alliances don't allow. `code` is the protocol's."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code, self.message = code, message

    def __str__(self) -> str:
        return self.message


def require(holds: object, code: str, message: str) -> None:
    if not holds:
        raise AllianceError(code, message)


def read_terms(
    seats: tuple[str, ...], seat: str, other: str, rounds: object = None, strikes: object = None
) -> Terms:
    """The terms between two of `seats`, from untrusted fields. Raises `AllianceError`."""
    count = whole(rounds, 1, MOST_ROUNDS)
    require(rounds is None or count, "bad_command", f"`rounds` is from 1 to {MOST_ROUNDS}.")
    promises = {} if strikes is None else strikes
    targets = [each for each in seats if each not in (seat, other)]
    sound = isinstance(promises, Mapping) and all(
        who in (seat, other) and whom in targets for who, whom in promises.items()
    )
    require(sound, "bad_command", "`strikes` maps either ally to one of the other seats.")
    return Terms(count, tuple(sorted(cast("Mapping[str, str]", promises).items())))


def check(
    diplomacy: Diplomacy,
    game: Game[Any],
    state: Any,
    seat: str,
    op: str,
    other: str,
    terms: Terms | None = None,
) -> str:
    """The `op` that a command amounts to: an offer back with the same terms is an `accept`.

    `terms` are those offered, or those that whoever accepts has seen. Raises `AllianceError`.
    """
    neighbours = game.neighbours(tuple(game.standing(state)), seat)
    require(neighbours, "no_alliances", "This game has no alliances.")
    require(op in OPS, "bad_command", f"`op` is one of {', '.join(OPS)}.")
    require(state.winner is None, "not_allowed", "Alliances are made during a game.")
    require(not cast("Allying[Any]", game).teams, "not_allowed", "The teams are set for good.")
    require(other in neighbours, "not_neighbour", "You can only ally with a neighbour.")
    allied, received = diplomacy.ally_of(seat) == other, diplomacy.offer(other, seat)
    if op in ("offer", "accept"):
        full = sum(not step.keys() & {"hit", "spare"} for step in diplomacy.history) >= MOST_STEPS
        require(not full, "limit_reached", "This game has had too many alliances.")
        agreed = received.terms if received and op == "accept" else terms or Terms()
        bound = diplomacy.rules_out(seat, other, agreed)
        require(not bound, "not_allowed", "That goes against a promise of yours.")
    if op == "offer":
        terms, pact = terms or Terms(), diplomacy.pact_of(seat)
        if received and received.terms == terms:
            return "accept"
        same = pact and allied and (pact.until, pact.strikes) == (None, terms.strikes)
        require(not same or terms.rounds, "not_allowed", "You are allies on these terms already.")
    elif op == "break":
        require(allied, "no_offer", "You are not allies.")
    elif op == "withdraw":
        require(diplomacy.offer(seat, other), "no_offer", "You have made no such offer.")
    else:
        require(received, "no_offer", "There is no such offer.")
        unchanged = op == "decline" or terms is None or (received and received.terms == terms)
        require(unchanged, "no_offer", "The terms of this offer have changed.")
    return op


def negotiate(
    diplomacy: Diplomacy,
    game: Game[Any],
    state: Any,
    seat: str,
    op: str,
    other: str,
    terms: Terms | None = None,
) -> Change:
    """Carry out the `op` that `check` gave."""
    received, rest = diplomacy.offer(other, seat), diplomacy.without_offers(seat, other)
    if op == "offer":
        offer = Offer(seat, other, terms or Terms(), received.counters + 1 if received else 0)
        return Change(replace(rest, offers=(*rest.offers, offer)))
    if op == "decline":
        earlier = (each for each in rest.refusals if each[:2] != (other, seat))
        return Change(replace(rest, refusals=(*earlier, (other, seat, state.round))))
    if op == "withdraw":
        return Change(rest)
    if op == "break":
        return _leave(Change(rest), state, seat)
    assert received is not None
    change, renewed = Change(rest), diplomacy.ally_of(seat) == other
    former = diplomacy.pact_of(seat) if renewed else None
    change = change.ending(former) if former else _leave(_leave(change, state, seat), state, other)
    first, second = (each for each in game.standing(state) if each in (seat, other))
    agreed = received.terms
    until = state.round + agreed.rounds if agreed.rounds else None
    if until:  # Else a third seat could accept an older offer, and so break one of their words.
        offers = tuple(o for o in change.diplomacy.offers if o.source not in (seat, other))
        change = replace(change, diplomacy=replace(change.diplomacy, offers=offers))
    pact = Pact((first, second), former.since if former else state.round, until, agreed.strikes)
    change = replace(
        change, diplomacy=replace(change.diplomacy, pacts=(*change.diplomacy.pacts, pact))
    )
    return change.telling(state.ply, "accept", seat, other, **agreed.wire())


def _leave(change: Change, state: Any, seat: str) -> Change:
    """`seat` ends its alliance, if it has one. That breaks its word if rounds were left."""
    pact = change.diplomacy.pact_of(seat)
    if pact is None:
        return change
    change = change.ending(pact).telling(state.ply, "break", seat, pact.other(seat))
    return replace(change, broken=(*change.broken, seat)) if pact.until else change
