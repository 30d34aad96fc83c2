"""Positions, and a player good enough to finish a game."""

from engine import bots
from engine.bots.situation import Situation
from engine.registry import GAMES
from tests.support.clients import synced

ROLL = {"type": "roll"}
WINNING_MOVE = {"type": "move", "pawn": "green1", "to": "e11"}
CAPTURE = {"type": "move", "pawn": "green1", "to": "f7"}


def groove(players=2, die=None, turn="green", **pawns):
    """A position with every other pawn on its start line."""
    colours = GAMES["groove"].board()["colours"]
    seats = ("green", "yellow") if players == 2 else tuple(colours)
    starts = {
        pawn: spot
        for seat in seats
        for pawn, spot in zip(colours[seat]["pawns"], colours[seat]["start"], strict=True)
    }
    phase = {"phase": "move", "die": die} if die else {"phase": "roll"}
    return {**phase, "turn": turn, "pawns": {**starts, **pawns}}


def about_to_win(players=2):
    return groove(players, 1, green1="d10", green2="f11", green3="g11", green4="h11")


def about_to_capture(players=4, victim="red1"):
    return groove(players, 1, green1="f6", green2="g4", **{victim: "f7"})


def finished(site, players=2):
    """A table whose host, green, has just won."""
    table = site.playing(position=about_to_win(players))
    table[0].act(WINNING_MOVE)
    return synced(table)


def sensible(view, level="medium"):
    """The fields of an `act` command for the actor whose view this is."""
    seen = Situation(view["game"], tuple(view["order"]), view["you"], view["state"], view["legal"])
    return {"ply": view["state"]["ply"], "action": bots.decide(seen, level).action, "betray": True}


def step(players):
    """Play one action, and wait until every player has seen it."""
    actor = next(player for player in players if player.view["legal"])
    ply = actor.state["ply"]
    actor.do("act", **sensible(actor.view))
    for player in players:
        player.until(lambda p: p.state["ply"] > ply)


def play(players, actions=100_000):
    for _ in range(actions):
        if players[0].view["status"] == "playing":
            step(players)
        else:
            break


def play_against_bots(player, until=lambda player: player.view["status"] == "over"):
    while not until(player.until(lambda p: until(p) or p.view["legal"])):
        player.do("act", **sensible(player.view))


def play_two_turns_each(players):
    """As much as a rating needs."""
    for _ in range(2 * len(players)):
        turn = players[0].state["turn"]
        while players[0].state["turn"] == turn:
            step(players)
