"""A table's alliances as immutable values. Rooms store them: add fields with defaults only."""

from dataclasses import dataclass, replace
from typing import Self

from engine.game import Json, present

Pair = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Promise:
    """The word of `source` to `target`, that it will `hit` or `spare` a seat."""

    source: str
    target: str
    kind: str
    seat: str
    until: int = 0
    """Its last round."""
    allied: bool = False
    """It is part of an alliance, and lasts as long."""

    def contradicts(self, other: "Promise") -> bool:
        return (self.source, self.seat) == (other.source, other.seat) and self.kind != other.kind

    def wire(self) -> Json:
        return {"from": self.source, "to": self.target, self.kind: self.seat, "until": self.until}


@dataclass(frozen=True, slots=True)
class Terms:
    """What an offer proposes. With neither field, it is a plain alliance with no end."""

    rounds: int | None = None
    strikes: tuple[Pair, ...] = ()
    """Who promises to hit whom, in alphabetical order."""

    def wire(self) -> Json:
        """`{rounds?, strikes?}`."""
        return present(rounds=self.rounds, strikes=dict(self.strikes))

    def words(self, seat: str, ally: str) -> list[Promise]:
        """What these terms make one ally promise the other."""
        struck = (("hit", target) for striker, target in self.strikes if striker == seat)
        return [Promise(seat, ally, *each, allied=True) for each in (("spare", ally), *struck)]


@dataclass(frozen=True, slots=True)
class Offer:
    """An offer that waits for its answer. Two seats have one between them at most."""

    source: str
    target: str
    terms: Terms = Terms()
    counters: int = 0
    """How many offers back and forth led to this one."""


@dataclass(frozen=True, slots=True)
class Pact:
    """An alliance."""

    seats: Pair
    """In playing order."""
    since: int = 1
    """The round in which it was made."""
    until: int | None = None
    """Its last round."""
    strikes: tuple[Pair, ...] = ()

    def other(self, seat: str) -> str:
        """The ally of one of its two seats."""
        return self.seats[seat == self.seats[0]]

    def wire(self) -> Json:
        """`{until?, strikes?}`."""
        return present(until=self.until, strikes=dict(self.strikes))


@dataclass(frozen=True, slots=True)
class Diplomacy:
    """All that has been offered, agreed and broken in one game."""

    pacts: tuple[Pact, ...] = ()
    offers: tuple[Offer, ...] = ()
    betrayals: tuple[Pair, ...] = ()
    """Each traitor, with its victim."""
    refusals: tuple[tuple[str, str, int], ...] = ()
    """The latest offer declined from one seat to another, with its round."""
    promises: tuple[Promise, ...] = ()
    promised: tuple[Pair, ...] = ()
    """For each promise ever made, who made it to whom."""
    history: tuple[Json, ...] = ()
    """The record's `diplomacy`."""

    def pact_of(self, seat: str) -> Pact | None:
        """The alliance that a seat is in."""
        for pact in self.pacts:
            if seat in pact.seats:
                return pact
        return None

    def ally_of(self, seat: str) -> str | None:
        """A seat's ally."""
        pact = self.pact_of(seat)
        return pact.other(seat) if pact else None

    def offer(self, source: str, target: str) -> Offer | None:
        """The offer that waits from one seat to another."""
        return next((o for o in self.offers if (o.source, o.target) == (source, target)), None)

    def without_offers(self, *seats: str) -> Self:
        """Less the offers that have all these seats: those of one seat, or the one between two."""
        kept = (offer for offer in self.offers if not {*seats} <= {offer.source, offer.target})
        return replace(self, offers=tuple(kept))

    def seen_by(self, seat: str) -> "Diplomacy":
        """Less the terms, offers and promises that `seat` has no part in, and less the history."""
        return Diplomacy(
            tuple(p if seat in p.seats else Pact(p.seats, p.since) for p in self.pacts),
            tuple(offer for offer in self.offers if seat in (offer.source, offer.target)),
            self.betrayals,
            tuple(refusal for refusal in self.refusals if seat in refusal[:2]),
            tuple(each for each in self.promises if seat in (each.source, each.target)),
            tuple(pair for pair in self.promised if seat in pair),
        )

    def words(self, seat: str) -> list[Promise]:
        """All that a seat is bound to: by its alliance first, then by its promises."""
        pact = self.pact_of(seat)
        allied = Terms(strikes=pact.strikes).words(seat, pact.other(seat)) if pact else []
        return allied + [each for each in self.promises if each.source == seat]

    def contradicts(self, promise: Promise) -> bool:
        return any(map(promise.contradicts, self.words(promise.source)))

    def serves(self, seat: str, kind: str, about: str) -> bool:
        """Whether someone's word to hit or to spare `about` does `seat` any good."""
        return (about in (seat, self.ally_of(seat))) == (kind == "spare")

    def rules_out(self, seat: str, ally: str, terms: Terms) -> bool:
        """Whether an alliance on these terms would go against one of the promises of `seat`."""
        return any(new.contradicts(old) for new in terms.words(seat, ally) for old in self.promises)


@dataclass(frozen=True, slots=True)
class Change:
    """What a command or an action did to the alliances."""

    diplomacy: Diplomacy
    events: tuple[Json, ...] = ()
    """They are public, so they hold no terms."""
    kept: tuple[str, ...] = ()
    """The seats that have just kept their word."""
    broken: tuple[str, ...] = ()

    def telling(self, at: int, op: str, seat: str, other: str, **more: object) -> Self:
        """With one more step, both as an event and in the history."""
        pair = {"seat": seat, "other": other}
        event = {"type": "betrayal"} if op == "betray" else {"type": "alliance", "op": op}
        history = (*self.diplomacy.history, {"at": at, "op": op, **pair, **more})
        diplomacy = replace(self.diplomacy, history=history)
        return replace(self, diplomacy=diplomacy, events=(*self.events, event | pair))

    def noting(self, at: int, op: str, promise: Promise, **more: object) -> Self:
        """With a step of a promise in the history, of which the table is told nothing."""
        pair = {"seat": promise.source, "other": promise.target}
        step = {"at": at, "op": op, **pair, promise.kind: promise.seat, **more}
        left = (each for each in self.diplomacy.promises if op == "promise" or each != promise)
        history = (*self.diplomacy.history, step)
        return replace(
            self, diplomacy=replace(self.diplomacy, promises=tuple(left), history=history)
        )

    def ending(self, pact: Pact) -> Self:
        """Less an alliance, and any new terms that its two seats were discussing."""
        pacts = tuple(each for each in self.diplomacy.pacts if each != pact)
        return replace(
            self, diplomacy=replace(self.diplomacy.without_offers(*pact.seats), pacts=pacts)
        )
