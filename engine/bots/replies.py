"""Answering a person, and asking them for things. Each reason is true of the position."""

from dataclasses import replace

from engine.alliances import Promise
from engine.bots.diplomacy import DOUBTFUL, answer_to, objection, proposal, refusal
from engine.bots.levels import BOTS
from engine.bots.outlook import Outlook
from engine.bots.situation import Remark, Reply, Request, Situation
from engine.chat.deals.meaning import USUAL_ROUNDS, Meaning, Pledge
from engine.game import Json

_COURTESIES = {
    "hello": "hello",
    "well_played": "thanks",
    "good_game": "good_game",
    "thanks": "bot_welcome",
    "oops": "bot_happens",
}
_TRAILING, _HOPELESS = 0.18, 0.08
"""The chances of winning under which a seat is helped at a price, and for nothing."""


def reply(situation: Situation, level: str, request: Request) -> Reply:
    """The answer of a bot of this level. A yes to `hit` or `spare` is a promise."""
    state, phrase, asker = situation.state, request.phrase, request.seat
    if request.typed and not request.meaning:
        return _say("bot_show_me" if request.pledge else "bot_no_words")
    if phrase in _COURTESIES and not request.marks:
        return _say(_COURTESIES[phrase])
    if "actor" not in state:
        return _say("bot_no_game")
    if phrase == "your_turn" and not request.marks:
        actor = state["actor"]
        return _say("bot_thinking") if actor == situation.seat else _say("bot_waiting", actor)
    if not situation.rules.neighbours(situation.seats, situation.seat):
        return _say("bot_no_two")
    outlook, meaning = Outlook(situation, level), request.meaning
    if phrase == "ally" or (meaning and meaning.intent == "ally"):
        return _ally(situation, outlook, asker, BOTS[level].trusting)
    if asker in situation.resented:
        return _say("bot_grudge", asker)
    if phrase == "stop" and request.about in situation.seats:
        meaning = Meaning("hit", situation.seat, request.about)
    pointed = (_pointed(situation, outlook, asker, mark) for mark in request.marks)
    meaning = meaning or next(filter(None, pointed), None)
    if meaning is None or not meaning.seat or (meaning.intent, meaning.seat) == ("hit", asker):
        return _say("bot_no_idea")
    rounds = min(meaning.rounds or USUAL_ROUNDS, USUAL_ROUNDS)
    wanted = Pledge(meaning.intent, asker, meaning.seat, rounds)
    return _weigh(situation, outlook, wanted, request.pledge)


def asks(situation: Situation, level: str) -> list[Reply]:
    """What the bot would like of each other seat now. It pays for help against the leader."""
    outlook, seat, found = Outlook(situation, level), situation.seat, []
    leader, chances = outlook.leader, outlook.chances
    for other in situation.seats:
        if other in (seat, situation.ally, *situation.resented):
            continue
        peace = Pledge("spare", other, other, USUAL_ROUNDS)
        free = leader not in (None, seat, other, situation.ally, situation.known.ally_of(other))
        if free and not (_clash(situation, peace) or _spent(situation, peace)):
            ask = Meaning("hit", other, leader, USUAL_ROUNDS)
            found.append(Reply(Remark("bot_ask_hit", leader), promise=peace, ask=ask))
        elif leader == other and seat == min(chances, key=chances.__getitem__):
            ask = Meaning("spare", other, seat, USUAL_ROUNDS)
            found.append(Reply(Remark("bot_ask_spare", other), ask=ask))
    return found


def _say(phrase: str, about: str | None = None, promise: Pledge | None = None) -> Reply:
    return Reply(Remark(phrase, about), promise=promise)


def _ally(situation: Situation, outlook: Outlook, asker: str, trusting: bool) -> Reply:
    seat, known = situation.seat, situation.known
    if offer := known.offer(asker, seat):
        answer = answer_to(situation, outlook, offer, trusting)
        assert answer.remark is not None
        return Reply(answer.remark, replace(answer, remark=None))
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
    if overture := proposal(situation, outlook, asker, trusting):
        return Reply(Remark("bot_yes_offer"), replace(overture, remark=None))
    return Reply(refusal(outlook, seat, asker))


def _pointed(situation: Situation, outlook: Outlook, asker: str, mark: Json) -> Meaning | None:
    """A mark on another's piece asks to hit it, and one on the asker's to spare it."""
    owner = outlook.game.owner(situation.imagine(), mark["to"])
    if owner in (None, situation.seat):
        return None
    return Meaning("spare" if owner == asker else "hit", situation.seat, owner)


def _clash(situation: Situation, wanted: Pledge) -> Reply | None:
    """Why the bot can't promise this. It tells nobody what it has promised to another."""
    seat, known = situation.seat, situation.known
    promise = Promise(seat, wanted.other, wanted.kind, wanted.seat)
    if wanted.seat == seat:
        return _say("bot_no_self")
    if (wanted.kind, wanted.seat) == ("hit", situation.ally):
        return _say("bot_no_ally", wanted.seat)
    if known.contradicts(promise):
        return _say("bot_no_busy")
    offered = (w for o in known.offers if o.source == seat for w in o.terms.words(seat, o.target))
    return _say("bot_no_offer") if any(map(promise.contradicts, offered)) else None


def _spent(situation: Situation, wanted: Pledge) -> Reply | None:
    """One promise is open at most, and a seat gets one a game. Else whoever asks most would win."""
    seat, known = situation.seat, situation.known
    for word in (word for word in known.promises if word.source == seat):
        same = (word.target, word.kind, word.seat) == (wanted.other, wanted.kind, wanted.seat)
        return _say("bot_agreed" if same else "bot_no_busy")
    spent = (seat, wanted.other) in known.promised
    return _say("bot_decline", wanted.other) if spent else None


def _merits(situation: Situation, outlook: Outlook, wanted: Pledge) -> tuple[bool, Remark]:
    """Whether the bot would do it for its own sake, and why."""
    seat, chances, about = situation.seat, outlook.chances, wanted.seat
    if wanted.kind == "spare":
        behind = chances[about] < chances[seat]
        return behind, Remark("bot_yes_spare" if behind else "bot_no_ahead", about)
    rivals = (each for each in chances if each not in (seat, situation.ally))
    strongest = max(rivals, key=chances.__getitem__)
    if chances[about] >= chances[strongest]:
        return True, Remark("bot_yes_hit", about)
    if about in situation.resented:
        return True, Remark("bot_yes_revenge", about)
    asker = strongest == wanted.other
    return False, Remark("bot_no_ahead_of_all" if asker else "bot_no_target", strongest)


def _weigh(situation: Situation, outlook: Outlook, wanted: Pledge, offered: Pledge | None) -> Reply:
    """A bot helps only a seat behind it: against the leader, or one that trails."""
    if clash := _clash(situation, wanted):
        return clash
    seat, asker, about, chances = situation.seat, wanted.other, wanted.seat, outlook.chances
    hit, spent = wanted.kind == "hit", _spent(situation, wanted)
    if Promise(seat, asker, wanted.kind, about, allied=True) in situation.known.words(seat):
        return _say("bot_yes_promised" if hit else "bot_yes_ally", about, None if spent else wanted)
    willing, why = _merits(situation, outlook, wanted)
    if not willing and not situation.nature.venal:
        return Reply(why)
    if outlook.leader == asker or (outlook.leader == about and not hit):
        return _say("bot_no_leader", outlook.leader)
    if outlook.trust(asker) <= DOUBTFUL:
        return _say("bot_no_trust", asker)
    common = hit and about == outlook.leader
    if chances[asker] >= chances[seat]:
        return _say("bot_no_ahead", asker)
    if not common and chances[asker] >= _TRAILING:
        return _say("bot_decline", asker)
    yes = Reply(why if willing else Remark("bot_yes_deal"), promise=wanted)
    gift = common or chances[asker] < _HOPELESS
    return spent or _priced(situation, yes, wanted, offered, gift)


def _priced(
    situation: Situation, yes: Reply, wanted: Pledge, offered: Pledge | None, gift: bool
) -> Reply:
    """A bot gives its word for a promise in return. Or it is a `gift`."""
    seat, asker, known = situation.seat, wanted.other, situation.known
    if offered and known.serves(seat, offered.kind, offered.seat):
        return replace(yes, taken=replace(offered, rounds=wanted.rounds))
    until = situation.state["round"] + (wanted.rounds or 0)
    paid = (p for p in known.promises if (p.source, p.target) == (asker, seat) and p.until >= until)
    free = gift and not situation.nature.venal
    if free or any(known.serves(seat, p.kind, p.seat) for p in paid):
        return yes
    ask = Meaning("spare", asker, seat, wanted.rounds)
    return Reply(Remark("bot_counter_spare"), promise=wanted, ask=ask)
