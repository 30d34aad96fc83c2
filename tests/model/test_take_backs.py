import pytest
from msgspec.structs import replace

from app.rooms.model import bookmarks, journal
from app.rooms.model.commands.turns import Act
from app.rooms.model.room import Fixture
from engine.replay import frames
from engine.teaching.analysis import analyse_steps, summarise
from engine.verify import FlawError, verify
from tests.support.model import Member, Model
from tests.support.scenes import CAPTURE, about_to_capture, sensible


def alone(game="groove", **fields):
    model = Model()
    (player,) = model.playing(game, bots="easy", **fields)
    return model, player


def without_ply(model):
    return model.room.rules.dump(model.room.play.state) | {"ply": None}


def rolled(player):
    while player.state["phase"] in ("roll", "prepare"):
        player.do("act", **sensible(player.view, "easy"))
    return player


def round_of(model, player):
    player.play_turn()
    while not player.view["legal"]:
        model.bot_moves()


def take_back(player):
    return player.do("take_back", to=player.view["take_back"])


@pytest.mark.parametrize("game", ["groove", "loufok"])
def test_a_move_comes_back_with_its_roll_and_cards_and_the_record_verifies(game):
    model, player = alone(game)
    assert "take_back" not in player.view
    rolled(player)
    before, view = without_ply(model), player.view
    round_of(model, player)
    ply, drawn = model.room.current.ply, model.room.play.drawn
    take_back(player)
    assert without_ply(model) == before
    assert (player.view["legal"], player.state["ply"]) == (view["legal"], ply + 1)
    assert model.events[-1] == {
        "type": "take_back",
        "seat": player.seat,
        "to": view["state"]["ply"],
    }
    assert model.room.play.drawn == drawn

    round_of(model, player)
    model.play_two_turns_each()
    room = model.room
    assert journal.load_snapshot(journal.dump_room(room)).room == room
    model.reload()
    assert model.room == room
    player.do("resign")
    record = model.record()
    assert (record["format"], verify(record).draws) == (3, model.room.play.drawn)
    assert frames(record)[ply + 1]["state"] | {"ply": 0} == frames(record)[view["state"]["ply"]][
        "state"
    ] | {"ply": 0}
    assert model.unrated() == {player.seat: "help"}
    analysis = summarise(record, analyse_steps(record, 0, len(record["log"])))
    chosen = [choice["frame"] for choice in analysis["choices"]]
    assert ply + 2 in chosen
    assert not [frame for frame in chosen if view["state"]["ply"] < frame <= ply + 1]


def test_a_game_with_no_take_back_stays_rated_and_of_its_format():
    model, player = alone()
    model.play_two_turns_each()
    player.do("resign")
    assert model.unrated() == {}
    assert (model.record()["format"], player.attempt("take_back", to=1)) == (2, "not_allowed")


def test_two_taps_take_back_one_move_and_a_thinking_bot_is_too_late():
    model, player = alone()
    round_of(model, player)
    player.play_turn()
    bot, to = model.room.holder(model.room.actor).id, player.view["take_back"]
    thought = Act(**sensible(model.view(bot), "easy"))
    assert "take_back" not in model.view(bot)
    assert [player.attempt("take_back", to=to) for _ in range(2)] == ["ack", "stale"]
    assert Member(model, bot).attempt("act", ply=thought.ply, action=thought.action) == "stale"


def test_moves_go_back_one_by_one_up_to_a_limit():
    model, player = alone()
    seen = []
    while len(seen) < bookmarks.DEPTH + 2:
        if rolled(player).state["phase"] == "move":
            seen.append(without_ply(model))
        player.do("act", **sensible(player.view, "easy"))
        while not player.view["legal"]:
            model.bot_moves()
    for state in seen[:1:-1]:
        take_back(player)
        assert without_ply(model) == state
    assert "take_back" not in player.view


def test_after_an_undo_the_move_before_is_taken_back():
    _, player = alone("loufok")
    player.act({"type": "roll", "dice": 1})
    player.act(player.view["legal"][0]).act({"type": "undo"})
    assert take_back(player).state["phase"] == "prepare"


def test_the_clock_starts_again():
    model, player = alone(clock=60)
    round_of(model, player)
    model.advance(60)
    assert model.room.timing.timer.expired
    assert take_back(player).view["clock"]["deadline"] == model.now + 60_000


def test_only_the_one_person_at_a_table_of_bots_may():
    model, player = alone()
    round_of(model, player)
    watcher = model.watch()
    assert watcher.attempt("take_back", to=player.view["take_back"]) == "not_allowed"
    assert "take_back" not in watcher.view

    model = Model()
    green, *others = model.playing(players=4)
    green.play_turn()
    assert green.attempt("take_back", to=1) == "not_allowed"
    for other in others:
        other.do("resign")
    round_of(model, green)
    round_of(model, green)
    assert ("take_back" in green.view, green.attempt("take_back", to=1)) == (False, "not_allowed")


def test_never_at_a_tournaments_table():
    model, player = alone()
    round_of(model, player)
    to = player.view["take_back"]
    model.room = replace(model.room, fixture=Fixture("cup", 1, 1))
    assert ("take_back" in player.view, player.attempt("take_back", to=to)) == (
        False,
        "not_allowed",
    )


def test_alliances_and_words_come_back():
    model, green = alone(position=about_to_capture(4))
    red, yellow, blue = (Member(model, model.room.seats[s]) for s in ("red", "yellow", "blue"))
    green.do("alliance", op="offer", seat="red")
    red.do("alliance", op="accept", seat="green")
    green.act(CAPTURE, betray=True)
    yellow.do("alliance", op="offer", seat="blue")
    blue.do("alliance", op="accept", seat="yellow").do("alliance", op="offer", seat="green")
    assert green.view["seats"]["green"]["word"]["broken"] == 1
    view = take_back(green).view
    assert (view["alliances"], view["offers"]) == ([["green", "red"]], [])
    assert (view["seats"]["green"]["word"]["broken"], model.room.alliances.diplomacy.betrayals) == (
        0,
        (),
    )
    assert green.attempt("act", ply=green.state["ply"], action=CAPTURE) == "would_betray"
    green.do("resign")
    record = model.record()
    verify(record)
    assert [step["op"] for step in record["diplomacy"]][-3:] == ["accept", "undo", "restore"]


@pytest.mark.parametrize(
    ("forge", "flaw"),
    [
        (lambda r: r["seats"]["yellow"].pop("bot"), "only against bots"),
        (lambda r: r.update(format=2), "no take-backs"),
        (lambda r: r["log"][-2].update(seat="yellow"), "earlier choice"),
        *[
            (lambda r, to=to: r["log"][-2]["action"].update(to=to), "earlier choice")
            for to in (2, -1, 99, "1", None, [1], True)
        ],
    ],
)
def test_a_forged_take_back_is_a_flaw(forge, flaw):
    model, player = alone()
    round_of(model, player)
    take_back(player).do("resign")
    record = model.record()
    forge(record)
    with pytest.raises(FlawError, match=flaw):
        verify(record)
