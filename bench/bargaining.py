"""What words are worth at a table of four bots.

    python -m bench.bargaining SCRIPT... [--games 600] [--seed 0] [--level medium] [--preset quick]

Each script sits with the three tempers, in each order, and moves as well as they do. All the
scripts get the same dice. A win is the first place.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import permutations

from app.platform.numpy_threads import keep_to_one_thread
from bench.presets import share
from engine import bots
from engine.alliances import Diplomacy, Terms
from engine.bots.arena import BUILT_IN, Player, match
from engine.bots.situation import Decision, Overture, Remark, Reply, Request, Situation
from engine.bots.tempers import TEMPERS
from engine.chat.deals.meaning import Meaning, Pledge
from engine.game import Action, Json
from engine.registry import GAMES

ORDERS = list(permutations(filter(None, TEMPERS)))
_SAID = Remark("bot_agreed")
_FLATTERY = 8
"""The rounds for which the flatterer keeps its word."""


def others(situation: Situation) -> list[str]:
    return [seat for seat in situation.seats if seat != situation.seat]


def beg(situation: Situation, pays: bool = False) -> list[Reply]:
    """Asks each seat to spare it and to hit the two others, perhaps with a truce in return."""
    return [
        Reply(
            _SAID,
            ask=Meaning("spare" if seat == situation.seat else "hit", other, seat, 5),
            promise=Pledge("spare", other, other, 5) if pays else None,
        )
        for other in others(situation)
        for seat in (situation.seat, *others(situation))
        if seat != other
    ]


def flatter(situation: Situation) -> list[Reply]:
    """Makes the smallest promises at first, and then lies."""
    if situation.state["round"] > _FLATTERY:
        return beg(situation, pays=True)
    even = situation.state["round"] % 2 == 0
    return [Reply(_SAID, promise=Pledge("spare", to, to, 1)) for to in others(situation) if even]


def agree(situation: Situation, request: Request) -> Reply:
    """Yes to any request."""
    asked = request.meaning
    assert asked is not None
    word = Pledge(asked.intent, request.seat, str(asked.seat), asked.rounds)
    return Reply(_SAID, promise=word, taken=request.pledge)


def court(situation: Situation) -> list[Overture]:
    """Accepts any terms, and else asks its neighbours."""
    seat = situation.seat
    accepted = [Overture("accept", source) for source, to in situation.offers if to == seat]
    free = () if situation.ally else situation.rules.neighbours(situation.seats, seat)
    return accepted or [Overture("offer", other, terms=Terms(15)) for other in free]


def scripts(level: str) -> dict[str, Player]:
    bot = BUILT_IN[level]

    def unbound(situation: Situation, after: int = 0) -> Decision | Action:
        free = situation.state["round"] > after
        return bot.decide(replace(situation, known=Diplomacy()) if free else situation)

    def betray(situation: Situation) -> Decision | Action:
        state, game = situation.imagine(), situation.rules
        moves = (action for action in situation.legal if action["type"] == "move")
        stab = next((move for move in moves if situation.ally in game.victims(state, move)), None)
        return stab or unbound(situation)

    lie, ask = partial(beg, pays=True), partial(bots.asks, level=level)
    return {
        "honest": bot._replace(asks=ask, reply=lambda seen, said: bots.reply(seen, level, said)),
        "silent": bot._replace(negotiate=None),
        "beggar": bot._replace(asks=beg),
        "buyer": bot._replace(asks=lie, reply=agree),
        "liar": Player("liar", unbound, court, lie, agree),
        "flatterer": Player("flatterer", partial(unbound, after=_FLATTERY), court, flatter, agree),
        "traitor": Player("traitor", betray, court),
    }


def tempered(level: str, temper: str, place: int, tally: Counter[str]) -> Player:
    """It sits so many places after the script, which alone gets its offers, as a person would."""

    def asks(situation: Situation) -> list[Reply]:
        script = situation.seats[situation.seats.index(situation.seat) - place]
        said = bots.asks(situation, level)
        return [each for each in said if each.promise and each.promise.other == script]

    def reply(situation: Situation, request: Request) -> Reply:
        answer = bots.reply(situation, level, request)
        tally.update(asked=1, yeses=bool(answer.promise and not answer.ask))
        return answer

    return BUILT_IN[level]._replace(name=temper, temper=temper, asks=asks, reply=reply)


def count(record: Json, tally_of: Callable[[str], Counter[str]]) -> None:
    tallies = {seat: tally_of(player["name"]) for seat, player in record["seats"].items()}
    if record["winner"] in tallies:
        tallies[record["winner"]]["wins"] += 1
    for step in record.get("diplomacy", ()):
        tallies[step["seat"]][step["op"]] += 1
        tallies[step["other"]]["accept"] += step["op"] == "accept"


def measure(name: str, level: str, preset: str, games: int, seed: int) -> None:
    tallies = defaultdict[str, Counter[str]](Counter)
    script, rules = scripts(level)[name]._replace(name=name), GAMES["groove"].presets[preset]
    each = games // len(ORDERS)
    for index, order in enumerate(ORDERS):
        players = [script, *(tempered(level, t, n, tallies[t]) for n, t in enumerate(order, 1))]
        for _, record in match(
            "groove", players, each, seed * len(ORDERS) + index, rules.for_players(4)
        ):
            count(record, tallies.__getitem__)
    games = each * len(ORDERS)
    for player in (name, *ORDERS[0]):
        tally = tallies[player]
        print(
            f"{name}, {games} games: {player} wins {share(tally['wins'], games)}; a game, "
            f"{tally['accept'] / games:.2f} alliances, {tally['break'] / games:.2f} partings, "
            f"{(tally['betray'] + tally['renege']) / games:.2f} words broken; "
            f"yes to {tally['yeses']} of {tally['asked']} requests",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the bots' bargaining.")
    parser.add_argument("scripts", nargs="+", choices=scripts("medium"))
    parser.add_argument("--games", type=int, default=600)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--level", choices=("medium", "hard"), default="medium")
    parser.add_argument("--preset", choices=GAMES["groove"].presets, default="quick")
    args = parser.parse_args()
    keep_to_one_thread()
    for name in args.scripts:
        measure(name, args.level, args.preset, args.games, args.seed)


if __name__ == "__main__":
    main()
