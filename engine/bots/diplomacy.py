"""Making, haggling over and ending alliances."""

from random import Random

from engine.alliances import Offer, Terms
from engine.bots.levels import BOTS
from engine.bots.outlook import Outlook
from engine.bots.situation import Overture, Remark, Situation

_OFFERS = 0.5
"""On what share of its turns a bot with a reason to make an offer makes it."""
_ROUNDS, _FEW_ROUNDS = 15, 4
"""What it asks for; and what it counters with."""
_PATIENCE = 20
"""For how many rounds it doesn't ask again whoever has declined."""
_MOST_COUNTERS = 3
DOUBTFUL = 0.5


def negotiate(situation: Situation, level: str) -> list[Overture]:
    """An answer to each offer received; else, at times, an offer or a parting."""
    seat, known = situation.seat, situation.known
    if not situation.rules.neighbours(situation.seats, seat) or "winner" in situation.state:
        return []
    outlook, ally, trusting = Outlook(situation, level), situation.ally, BOTS[level].trusting
    if outlook.game.teams:
        return []
    if received := [offer for offer in known.offers if offer.target == seat]:
        return _answers(situation, outlook, received, trusting)
    stale = [
        Overture("withdraw", offer.target)
        for offer in known.offers
        if ally not in (None, offer.target) or outlook.worth(offer.target, offer.terms) < 0
    ]
    if ally is not None and not trusting and outlook.runs_away(ally):
        return [*stale, Overture("break", ally, Remark("bot_break", ally))]
    if ally is not None or stale or Random(situation.seed).random() >= _OFFERS:
        return stale
    offers = (
        proposal(situation, outlook, each, trusting) for each in _approachable(situation, outlook)
    )
    return [offer for offer in offers if offer][:1]


def objection(situation: Situation, outlook: Outlook, suitor: str, trusting: bool) -> Remark | None:
    """Why no terms at all would do with this neighbour."""
    ally = situation.ally
    if suitor in situation.resented:
        return Remark("bot_grudge", suitor)
    if situation.known.rules_out(situation.seat, suitor, Terms()):
        return Remark("bot_no_busy")
    if ally not in (None, suitor) and (trusting or not outlook.runs_away(str(ally))):
        return Remark("bot_no_taken", ally)
    if not trusting and outlook.trust(suitor) <= DOUBTFUL:
        return Remark("bot_no_trust", suitor)
    return Remark("bot_no_ahead", suitor) if not trusting and outlook.runs_away(suitor) else None


def proposal(
    situation: Situation, outlook: Outlook, partner: str, trusting: bool
) -> Overture | None:
    """The offer that the bot would make to a neighbour: against the leader, if there is one."""
    rival, shared = outlook.rival(partner), outlook.game.sharing_age is not None
    strikes = _both(situation.seat, partner, rival) if rival == outlook.leader else ()
    if situation.known.rules_out(situation.seat, partner, Terms(strikes=strikes)):
        strikes = ()
    terms = Terms(None if shared else _ROUNDS, strikes)
    if objection(situation, outlook, partner, trusting) or outlook.worth(partner, terms) <= 0:
        return None
    return Overture("offer", partner, Remark("bot_offer", rival) if strikes else None, terms)


def refusal(outlook: Outlook, seat: str, suitor: str) -> Remark:
    """Why an alliance is not worth it, when there is no outright `objection`."""
    if outlook.chances[suitor] > outlook.chances[seat]:
        return Remark("bot_no_ahead", suitor)
    return Remark("bot_no_trust" if outlook.trust(suitor) < 1 else "bot_decline", suitor)


def _both(seat: str, partner: str, target: str) -> tuple[tuple[str, str], ...]:
    return tuple((striker, target) for striker in sorted((seat, partner)))


def _approachable(situation: Situation, outlook: Outlook) -> list[str]:
    """The free neighbours that have no offer waiting and have not just declined, weakest first."""
    known, seat, now = situation.known, situation.seat, situation.state["round"]
    lately = {
        to for source, to, when in known.refusals if source == seat and now - when < _PATIENCE
    }
    free = [
        each
        for each in situation.rules.neighbours(situation.seats, seat)
        if not (known.pact_of(each) or known.offer(seat, each) or each in lately)
    ]
    return sorted(free, key=outlook.chances.__getitem__)


def _answers(
    situation: Situation, outlook: Outlook, offers: list[Offer], trusting: bool
) -> list[Overture]:
    """The best offer is weighed. If it is accepted, any other is declined first."""
    ranked = sorted(offers, key=lambda offer: -outlook.worth(offer.source, offer.terms))
    answers = [answer_to(situation, outlook, offer, trusting) for offer in ranked]
    chosen = next((answer for answer in answers if answer.op == "accept"), None)
    if chosen is None:
        return answers
    others = (answer.seat for answer in answers if answer is not chosen)
    return [*(Overture("decline", s, Remark("bot_no_taken", chosen.seat)) for s in others), chosen]


def answer_to(situation: Situation, outlook: Outlook, offer: Offer, trusting: bool) -> Overture:
    seat, suitor, terms = situation.seat, offer.source, offer.terms
    if why := objection(situation, outlook, suitor, trusting):
        return Overture("decline", suitor, why)
    if situation.known.rules_out(situation.seat, suitor, terms):
        return Overture("decline", suitor, Remark("bot_no_busy"))
    if trusting or outlook.worth(suitor, terms) > 0:
        return Overture("accept", suitor, Remark("bot_accept", suitor), terms)
    rival = outlook.rival(suitor)
    counters = (
        (Terms(terms.rounds, _both(seat, suitor, rival)), "bot_counter_both"),
        (
            Terms(min(terms.rounds or _FEW_ROUNDS, _FEW_ROUNDS), ((suitor, rival),)),
            "bot_counter_you",
        ),
    )
    for counter, phrase in counters if offer.counters < _MOST_COUNTERS else ():
        if outlook.worth(suitor, counter) > 0 and not situation.known.rules_out(
            situation.seat, suitor, counter
        ):
            return Overture("offer", suitor, Remark(phrase, rival), counter)
    target = dict(terms.strikes).get(seat, rival)
    why = refusal(outlook, seat, suitor) if target == rival else Remark("bot_no_target", rival)
    return Overture("decline", suitor, why)
