"""A game's ending is worked out once."""

import re

import pytest

from app.results.ratings import Rating, after_game
from app.rooms.model import waiting
from app.rooms.model.commands.assistance import Hinted
from app.rooms.model.commands.identity import Vanish
from engine.registry import GAMES
from engine.verify import FlawError, verify
from tests.support.model import Member
from tests.support.scenes import WINNING_MOVE, about_to_win, groove
from tests.support.servers import ROOT

DAY = 86_400
ALMOST = {"green1": "d10", "green2": "f11", "green3": "g11", "green4": "h11"}


def result(model):
    """The view, the score and the record agree on it."""
    view, record = model.view(), model.record()
    (game,) = view["games"]
    assert all(record[field] == game[field] for field in ("winner", "winners", "places", "seats"))
    assert verify(record).winner == game["winner"]
    assert {seat for seat, who in view["seats"].items() if who.get("wins")} == set(game["winners"])
    return game["winners"], game["places"]


def its_bot_wins(model, leader):
    seat = leader.seat
    leader.do("resign")
    Member(model, model.room.seats[seat]).act(WINNING_MOVE)


def test_the_win_passes_from_a_leader_who_resigned_to_whoever_stands_best(model):
    green, red, *_ = model.playing(position=groove(4, 1, **ALMOST, red1="g6"))
    its_bot_wins(model, green)
    winners, places = result(model)
    assert (red.state["winner"], winners, places["red"], places["green"]) == (
        "green",
        ["red"],
        1,
        4,
    )
    assert red.view["proposers"] == ["red"]
    record = model.record()
    assert record["format"] == 4
    with pytest.raises(FlawError, match="winner"):
        verify(record | {"winner": "blue", "winners": ["blue"]})


def test_a_partner_who_resigned_shares_no_win(model):
    green, *_ = model.playing(position=about_to_win(4), rules={"victory": "teams"})
    its_bot_wins(model, green)
    assert result(model)[0] == ["red"]


def test_when_all_resign_nobody_wins(model):
    for player in model.playing(players=4):
        player.do("resign")
    assert result(model) == ([], dict.fromkeys(model.room.seats, 1))


def test_whoever_resigned_has_their_seat_in_the_rematch(model):
    green, red, *_ = model.playing(position=about_to_win(4))
    red.do("resign")
    green.act(WINNING_MOVE).do("rematch")
    assert (red.seat, red.attempt("ready")) == ("red", "ack")


def test_the_score_keeps_a_winner_who_has_left(model):
    green, yellow = model.finished()
    green.do("leave")
    assert yellow.view["past_winners"] == [
        {"person": green.person, "name": "Zoé", "seat": "green", "wins": 1}
    ]


def test_no_rating_until_each_has_played_twice(model):
    green, yellow = model.playing()
    for player in (green, yellow, green):
        player.play_turn()
    yellow.do("resign")
    assert model.unrated() == {"green": "short", "yellow": "short"}


def test_of_four_someone_who_leaves_at_once_voids_nothing_for_the_others(model):
    green, *others = model.playing(players=4)
    green.do("resign")
    model.play_two_turns_each()
    for player in others:
        player.do("resign")
    assert model.unrated() == {"green": "short"}


@pytest.mark.parametrize(
    ("missed", "loser", "unrated"),
    [(4, "green", {}), (3, "yellow", {}), (4, "yellow", {"green": "stand_in"})],
)
def test_running_out_the_clock_escapes_no_loss_and_earns_no_win(model, missed, loser, unrated):
    _, yellow = model.playing(clock=DAY)
    while model.room.conduct.stood_in.get("green", 0) < missed:
        model.advance(DAY if model.room.actor == "green" else 0)
        while waiting.stood_in(model.room):
            model.bot_moves()
        yellow.play_turn()
    Member(model, model.room.seats[loser]).do("resign")
    assert model.unrated() == unrated


def test_a_hint_voids_the_game_for_its_asker_alone(model):
    green, _ = model.playing()
    model.play_two_turns_each()
    model.submit(green.person, Hinted())
    green.do("resign")
    assert model.unrated() == {"green": "help"}


def test_two_on_one_device_are_not_rated_and_the_others_are(model):
    players = [model.host(players=4, browser="tablet"), model.join(browser="tablet")]
    players += [model.join(), model.join()]
    players[0].do("start")
    model.play_two_turns_each()
    for player in players:
        player.do("resign")
    assert model.unrated() == dict.fromkeys(("green", "red"), "shared_device")


def test_a_seat_that_is_erased_in_mid_game_is_not_rated_as_if_played(model):
    green, yellow = model.playing()
    model.play_two_turns_each()
    model.submit(green.person, Vanish())
    assert (result(model)[0], model.unrated()) == (
        ["yellow"],
        {"green": "erased", "yellow": "erased"},
    )
    assert yellow.view["games"][0]["seats"]["green"].keys() >= {"erased", "resigned"}


def test_partners_are_rated_as_a_team(model):
    green, *_ = model.playing(
        position=groove(4, 1, **ALMOST, blue1="c6"), rules={"victory": "teams"}
    )
    green.act(WINNING_MOVE)
    verdict = model.room.results[0].verdict
    sides = type(verdict)(verdict.places, verdict.winners, partners=verdict.partners).sides()
    after = after_game(dict.fromkeys(sides, Rating()), sides, verdict.places)
    gains = {seat: rating.points - 1500 for seat, rating in after.items()}
    assert verdict.places["blue"] != verdict.places["yellow"]
    assert gains["green"] == gains["red"] == -gains["yellow"] == -gains["blue"] > 0


@pytest.mark.parametrize("game", GAMES)
def test_a_room_with_no_rules_plays_the_standard_preset(model, game):
    assert model.host(game).view["rules"] == GAMES[game].presets["standard"].options != {}


def test_a_temporary_host_can_only_keep_the_game_going(model):
    host, stand_in, slow, _ = model.finished(4)
    pest = model.watch()
    host.do("rematch").close()
    model.advance(60)
    assert (stand_in.view["host"], stand_in.view["temporary_host"]) == (stand_in.seat, True)
    refused = [
        stand_in.attempt("remove", person=host.person),
        stand_in.attempt("remove", person=pest.person),
        stand_in.attempt("configure", closed=True),
        stand_in.attempt("configure", rules={}),
    ]
    assert refused == ["not_allowed"] * 4
    seat = slow.seat
    stand_in.do("remove", seat=seat).do("bot", seat=seat, level="easy").do(
        "configure", bot_speed="fast"
    )
    assert (slow.seat, slow.attempt("chat", text="still here")) == (None, "ack")
    host.connect()
    model.advance(0)
    assert (host.view["host"], "temporary_host" in host.view) == (host.seat, False)


def test_the_offers_of_someone_muted_do_not_show(model):
    green, red, *_ = model.playing(players=4)
    red.do("mute", person=green.person)
    green.do("alliance", op="offer", seat="red")
    assert (red.view["offers"], red.chat, len(green.view["offers"])) == ([], [], 1)
    assert len(red.do("mute", person=green.person, muted=False).view["offers"]) == 1


def test_no_event_of_a_room_has_the_name_of_a_games():
    def events(folder):
        sources = (file.read_text() for file in (ROOT / folder).rglob("*.py"))
        return {name for source in sources for name in re.findall(r'\{"type": "(\w+)"', source)}

    games = events("engine/games")
    assert {"no_show", "forfeit"} - games == {"no_show"} <= events("app/rooms/model")
    assert not games & events("app/rooms/model")
