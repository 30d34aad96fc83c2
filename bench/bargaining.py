"""What bargaining is worth at a table of four `hard` bots, and how much they talk.

    python -m bench.bargaining pair|traitor [--games 1000] [--seed 0]

`pair` is two neighbours that bargain against two that never ally. `traitor` is one that accepts
every offer and betrays whenever it can, against three that bargain.
"""

import argparse
from collections import Counter
from dataclasses import replace

from bench.presets import share
from engine.alliances import Diplomacy
from engine.bots.arena import BUILT_IN, Player, match
from engine.bots.situation import Decision, Overture, Situation
from engine.game import Action
from engine.registry import GAMES

HARD = BUILT_IN["hard"]


def accept_all(situation: Situation) -> list[Overture]:
    """Whatever the terms."""
    return [Overture("accept", source) for source, to in situation.offers if to == situation.seat]


def betray(situation: Situation) -> Decision | Action:
    """Captures its ally's pawn whenever it can, and otherwise plays as if it had no ally."""
    ally, state = situation.known.ally_of(situation.seat), situation.imagine()
    for action in situation.legal:
        if action["type"] == "move" and ally in situation.rules.victims(state, action):
            return action
    return HARD.decide(replace(situation, known=Diplomacy()))


def counted(tally: Counter[str]) -> Player:
    """A `hard` bot whose lines in the chat are counted: commands and remarks, whispers included."""

    def decide(situation: Situation) -> Decision | Action:
        answer = HARD.decide(situation)
        tally["turns"] += situation.state["phase"] == "roll"
        tally["lines"] += isinstance(answer, Decision) and answer.remark is not None
        return answer

    def negotiate(situation: Situation) -> list[Overture]:
        overtures = HARD.negotiate(situation) if HARD.negotiate else []
        tally["lines"] += sum(1 + (overture.remark is not None) for overture in overtures)
        return overtures

    return Player("bargainer", decide, negotiate)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the bots' bargaining.")
    parser.add_argument("table", choices=("pair", "traitor"))
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    tally = Counter[str]()
    bargainer, loner = counted(tally), HARD._replace(negotiate=None)
    players, measured = {
        "pair": ([bargainer, bargainer, loner, loner], (0, 1)),
        "traitor": ([Player("traitor", betray, accept_all), *[bargainer] * 3], (0,)),
    }[args.table]
    standard = GAMES["groove"].presets["standard"].options
    for games, (winner, _) in enumerate(
        match("groove", players, args.games, args.seed, standard), 1
    ):
        tally["wins"] += winner in measured
        if games % 100 == 0 or games == args.games:
            talk = f"a line every {tally['turns'] / tally['lines']:.1f} of a bargainer's turns"
            print(f"{args.table}, {games} games: {share(tally['wins'], games)}; {talk}", flush=True)


if __name__ == "__main__":
    main()
