"""Answering a whisper: yes or no, with a reason that is true of the position."""

from dataclasses import replace
from typing import Any

from engine.alliances import Favour
from engine.bots.diplomacy import objection, proposal, refusal
from engine.bots.levels import BOTS
from engine.bots.outlook import Outlook
from engine.bots.play import along
from engine.bots.situation import Remark, Reply, Request, Situation
from engine.core.strategy import Effort
from engine.game import Json

_COURTESIES = {
    "hello": "hello",
    "well_played": "thanks",
    "good_game": "good_game",
    "thanks": "bot_welcome",
    "oops": "bot_happens",
}
_TURNS = 2
"""For how many of its turns a bot hits or spares on request. Its phrases say so."""
_AFFORDABLE = 0.01
"""The chance that it gives up, on average over the die, to make a move that it was asked for."""


def reply(situation: Situation, level: str, request: Request) -> Reply:
    """The answer of a bot of this level. After a yes, `decide` does as it said."""
    state, phrase = situation.state, request.phrase
    if request.typed:
        return _say("bot_no_words")
    if phrase in _COURTESIES and not request.marks:
        return _say(_COURTESIES[phrase])
    if "actor" not in state:
        return _say("bot_no_game")
    if phrase == "your_turn" and not request.marks:
        actor = state["actor"]
        return _say("bot_thinking") if actor == situation.seat else _say("bot_waiting", actor)
    if not situation.rules.neighbours(situation.seats, situation.seat):
        return _say("bot_no_two")
    if request.seat in situation.traitors:
        return _say("bot_grudge", request.seat)
    outlook = Outlook(situation, level)
    if phrase == "ally":
        return _ally(situation, outlook, request.seat, BOTS[level].trusting)
    if phrase == "stop" and request.about in situation.seats:
        return _if_free(
            situation, request.seat, _hit(situation, outlook, request.seat, request.about)
        )
    pointed = (_pointed(situation, outlook, request.seat, mark) for mark in request.marks)
    return _if_free(situation, request.seat, next(filter(None, pointed), _say("bot_no_idea")))


def _if_free(situation: Situation, asker: str, answer: Reply) -> Reply:
    """A yes stands only if it can't clash with an earlier one, a promise or an offer."""
    new, seat, known = answer.favour, situation.seat, situation.known
    if new is None:
        return answer
    if (pact := known.pact_of(seat)) and new.clashes(pact.other(seat), pact.strikes):
        return _say("bot_no_word", pact.other(seat))
    if any(o.source == seat and new.clashes(o.target, o.terms.strikes) for o in known.offers):
        return _say("bot_no_offer")
    for old in known.favours:
        same = (old.kind, old.about, old.way) == (new.kind, new.about, new.way)
        one_move = "spare" not in (old.kind, new.kind)
        if not same and (one_move or (old.about is not None and old.about == new.about)):
            return _say("bot_no_busy")
    # A turn whose move is under way no longer counts.
    spent = situation.state["turn"] == situation.seat and not situation.rules.position(
        situation.imagine()
    )
    return replace(answer, favour=replace(new, turns=new.turns + spent, asker=asker))


def _say(phrase: str, about: str | None = None, favour: Favour | None = None) -> Reply:
    return Reply(Remark(phrase, about), favour=favour)


def _ally(situation: Situation, outlook: Outlook, asker: str, trusting: bool) -> Reply:
    seat, known = situation.seat, situation.known
    if situation.ally == asker:
        return _say("bot_allied")
    if outlook.game.teams:
        return _say("bot_no_taken", situation.ally)
    if asker not in situation.rules.neighbours(situation.seats, seat):
        return _say("bot_no_facing")
    if why := objection(situation, outlook, asker, trusting):
        return Reply(why)
    if known.offer(seat, asker):
        return _say("bot_yes_offer")
    if offer := proposal(situation, outlook, asker, trusting):
        return Reply(Remark("bot_yes_offer"), replace(offer, remark=None))
    return Reply(refusal(outlook, seat, asker))


def _hit(situation: Situation, outlook: Outlook, asker: str, target: str) -> Reply:
    seat, chances, pact = situation.seat, outlook.chances, situation.known.pact_of(situation.seat)
    ally = situation.ally
    if target == seat:
        return _say("bot_no_self")
    if target == ally:
        return _say("bot_no_ally", target)
    rivals = [each for each in situation.seats if each not in (seat, ally)]
    strongest = max(rivals, key=chances.__getitem__)
    promised = dict(pact.strikes).get(seat) if pact else None
    if target != promised and chances[target] < chances[strongest]:
        return _say("bot_no_ahead_of_all" if strongest == asker else "bot_no_target", strongest)
    phrase = "bot_yes_promised" if target == promised else "bot_yes_hit"
    return _say(phrase, target, Favour(seat, "hit", target, turns=_TURNS))


def _spare(situation: Situation, outlook: Outlook, asker: str) -> Reply:
    seat, pact = situation.seat, situation.known.pact_of(situation.seat)
    favour = Favour(seat, "spare", asker, turns=_TURNS)
    if pact and asker in pact.seats:
        return _say("bot_yes_ally", asker, favour)
    if pact and dict(pact.strikes).get(seat) == asker:
        return _say("bot_no_word", pact.other(seat))
    if outlook.chances[asker] >= outlook.chances[seat]:
        return _say("bot_no_ahead", asker)
    return _say("bot_yes_spare", asker, favour)


def _pointed(situation: Situation, outlook: Outlook, asker: str, mark: Json) -> Reply | None:
    """A mark on another's piece asks to hit it, one on the asker's to spare it.

    An arrow from a piece of the bot's to a free spot asks for that move.
    """
    state = situation.imagine()
    owner = outlook.game.owner(state, mark["to"])
    if owner == asker:
        return _spare(situation, outlook, asker)
    if owner not in (None, situation.seat):
        return _hit(situation, outlook, asker, owner)
    if "from" in mark and outlook.game.owner(state, mark["from"]) == situation.seat:
        return _move(situation, outlook, state, (mark["from"], mark["to"]))
    return None


def _move(situation: Situation, outlook: Outlook, state: Any, way: tuple[str, str]) -> Reply:
    strategy, seat, game = outlook.strategy, situation.seat, outlook.game
    own, ally, costs = situation.seats.index(seat), situation.ally, []
    rolls = game.rolls(state, seat)
    for rolled in rolls:
        for action in along(game, rolled, way):
            if ally in game.victims(rolled, action):
                return _say("bot_no_ally", ally)
            best, asked = (
                max(option.chances[own] for option in strategy.options(rolled, Effort.QUICK, only))
                for only in (None, action)
            )
            costs.append(best - asked)
    if not costs:
        return _say("bot_no_reach")
    if sum(costs) / len(rolls) > _AFFORDABLE:
        return _say("bot_no_cost")
    return _say("bot_yes_move", favour=Favour(seat, "move", way=way))
