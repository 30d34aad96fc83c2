"""A table's alliances as immutable values. Rooms store them: add fields with defaults only."""

from dataclasses import dataclass, replace
from typing import Self

from engine.game import Json, present

Pair = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Terms:
    """What an offer proposes. With neither field, it is a plain alliance with no end."""

    rounds: int | None = None
    strikes: tuple[Pair, ...] = ()
    """Who promises to hit whom, in alphabetical order."""

    def wire(self) -> Json:
        """`{rounds?, strikes?}`."""
        return present(rounds=self.rounds, strikes=dict(self.strikes))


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
class Favour:
    """What a bot has said in a whisper that it will do. A bot keeps nothing, so the table does."""

    seat: str
    kind: str
    """`hit` or `spare` the seat `about`, or `move` along `way`."""
    about: str | None = None
    way: Pair | None = None
    turns: int = 1
    """For how many more of the bot's turns it holds."""
    asker: str | None = None
    """The seat that was told so."""

    def clashes(self, partner: str, strikes: tuple[Pair, ...]) -> bool:
        """Whether an alliance with `partner`, with these promises, could make the bot break it."""
        target = dict(strikes).get(self.seat)
        if self.kind == "spare":
            return target == self.about
        return partner == self.about or target not in (None, self.about)


@dataclass(frozen=True, slots=True)
class Diplomacy:
    """All that has been offered, agreed and broken in one game."""

    pacts: tuple[Pact, ...] = ()
    offers: tuple[Offer, ...] = ()
    betrayals: tuple[Pair, ...] = ()
    """Each traitor, with its victim."""
    refusals: tuple[tuple[str, str, int], ...] = ()
    """The latest offer declined from one seat to another, with its round."""
    favours: tuple[Favour, ...] = ()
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
        """Less the terms, offers and favours that `seat` has no part in, and less the history."""
        return Diplomacy(
            tuple(p if seat in p.seats else Pact(p.seats, p.since) for p in self.pacts),
            tuple(offer for offer in self.offers if seat in (offer.source, offer.target)),
            self.betrayals,
            tuple(refusal for refusal in self.refusals if seat in refusal[:2]),
            tuple(favour for favour in self.favours if favour.seat == seat),
        )

    def granting(self, favour: Favour) -> Self:
        """With a bot's new favour, in place of the same one granted earlier."""
        others = (each for each in self.favours if replace(each, turns=favour.turns) != favour)
        return replace(self, favours=(*others, favour))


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

    def ending(self, pact: Pact) -> Self:
        """Less an alliance, and any new terms that its two seats were discussing."""
        pacts = tuple(each for each in self.diplomacy.pacts if each != pact)
        return replace(
            self, diplomacy=replace(self.diplomacy.without_offers(*pact.seats), pacts=pacts)
        )
