"""Alliances with terms, words kept and broken, shared wins, and pointing."""

import pytest

from engine.verify import verify
from tests.support.scenes import CAPTURE, WINNING_MOVE, about_to_capture, about_to_win, groove

TERMS = {"rounds": 3, "strikes": {"green": "blue", "red": "blue"}}
STEP_ASIDE = {"type": "move", "pawn": "green2", "to": "g5"}


def ally(one, other, **terms):
    one.do("alliance", op="offer", seat=other.seat, **terms)
    other.do("alliance", op="accept", seat=one.seat, terms=terms)


def words(viewer):
    seats = viewer.view["seats"].items()
    return {
        seat: (s["word"]["kept"], s["word"]["broken"])
        for seat, s in seats
        if any(s["word"].values())
    }


def play_rounds(model, players, until):
    """With no capture, and no pawn moved that could win."""
    while players[0].view["round"] < until:
        actor = next(player for player in players if player.view["legal"])
        own = model.views.own(model.room, actor.seat, guide=True)
        calm = zip(own["legal"], own["guide"]["previews"], strict=True)
        moves = [
            a for a, preview in calm if "harms" not in preview and a["type"] in ("roll", "move")
        ]
        actor.act(next((a for a in moves if a.get("pawn") == "green1"), moves[0]))


def test_only_the_two_see_the_terms(model):
    green, red, yellow, _ = model.playing(players=4)
    green.do("alliance", op="offer", seat="red", **TERMS)
    assert red.view["offers"] == [{"from": "green", "to": "red", **TERMS}]
    assert red.chat[0]["terms"] == TERMS
    red.do("alliance", op="accept", seat="green")
    assert green.view["terms"] == red.view["terms"] == {"until": 4, "strikes": TERMS["strikes"]}
    assert yellow.view["allied_since"] == {"green": 1, "red": 1}
    assert "strikes" not in str([yellow.view, yellow.chat, model.view(), model.room.play.steps])


def test_a_counter_offer_replaces_the_first_and_nobody_accepts_what_has_changed(model):
    green, red, *_ = model.playing(players=4)
    green.do("alliance", op="offer", seat="red", rounds=3)
    red.do("alliance", op="offer", seat="green", rounds=5)
    assert green.view["offers"] == [{"from": "red", "to": "green", "rounds": 5}]
    assert green.chat[-1]["counter"] is True
    red.do("alliance", op="offer", seat="green", rounds=6)
    assert green.attempt("alliance", op="accept", seat="red", terms={"rounds": 5}) == "no_offer"
    assert green.do("alliance", op="offer", seat="red", rounds=6).view["terms"] == {"until": 7}


@pytest.mark.parametrize(
    "terms",
    [
        {"rounds": 0},
        {"rounds": 21},
        {"rounds": "3"},
        {"rounds": True},
        {"strikes": {"yellow": "blue"}},
        {"strikes": {"green": "red"}},
        {"strikes": {"green": ["blue"]}},
        {"strikes": ["blue"]},
    ],
)
def test_bad_terms_change_nothing(model, terms):
    green, *_ = model.playing(players=4)
    assert green.attempt("alliance", op="offer", seat="red", **terms) == "bad_command"
    assert (green.view["offers"], green.chat) == ([], [])


def test_an_alliance_that_expires_is_told_and_kept_by_both(model):
    players = green, red, yellow, blue = model.playing(players=4)
    ally(green, red, rounds=1)
    ally(yellow, blue, rounds=1)
    play_rounds(model, players, until=2)
    assert len(green.view["alliances"]) == 2
    play_rounds(model, players, until=3)
    model.advance(0)
    assert (green.view["alliances"], set(words(green).values())) == ([], {(1, 0)})
    assert [message["line"] for message in green.chat[-2:]] == ["expire", "expire"]
    green.do("erase")
    assert [m["seat"] for m in red.chat if m["line"] == "expire"] == ["green", "yellow"]


def test_new_terms_keep_an_alliances_age_and_leaving_early_breaks_ones_word(model):
    players = green, red, *_ = model.playing(players=4)
    ally(green, red)
    play_rounds(model, players, until=2)
    ally(red, green, rounds=2)
    assert (green.view["allied_since"]["red"], green.chat[-1]["line"]) == (1, "renew")
    assert words(red.do("alliance", op="break", seat="green")) == {"red": (0, 1)}


def test_a_promise_that_is_due_shows_the_moves_that_keep_it_and_asks_before_it_is_broken(model):
    green, red, *_ = model.playing(position=about_to_capture(4, "blue1"))
    ally(green, red, **TERMS)
    view = green.view
    assert [view["legal"][index] for index in view["keeps"]] == [CAPTURE]
    assert view["betrays"][str(view["legal"].index(STEP_ASIDE))] == "promise"
    assert green.attempt("act", ply=0, action=STEP_ASIDE) == "would_betray"
    green.act(STEP_ASIDE, betray=True)
    assert (red.chat[-1]["promise"], red.view["alliances"]) == (True, [])
    assert words(red) == {"green": (0, 1)}


def test_a_word_follows_its_person_into_the_next_game(model):
    green, red, *_ = model.playing(position=about_to_win(4))
    ally(green, red)
    green.act(WINNING_MOVE).do("rematch", seat="yellow")
    assert words(green) == {"red": (1, 0), "yellow": (1, 0)}


@pytest.mark.parametrize(("age", "winners"), [(2, 1), (3, 2)])
def test_an_alliance_three_rounds_old_shares_the_win(model, age, winners):
    rules = {"victory": "allies", "rounds": 10, "at_limit": "lead"}
    position = groove(4, green2="f11", green3="g11")
    players = green, red, *_ = model.playing(position=position, rules=rules)
    play_rounds(model, players, until=10 - age)
    ally(green, red)
    play_rounds(model, players, until=10)
    assert green.view.get("sharing", []) == (["green", "red"] if winners == 2 else [])
    while model.room.actor:
        next(player for player in players if player.view["legal"]).play_turn()
    view = green.view
    assert view["games"][0]["winners"] == ["green", "red"][:winners]
    assert (sum("wins" in s for s in view["seats"].values()), view["proposers"]) == (
        winners,
        ["green"],
    )
    assert verify(model.record()).winner == "green"


def test_harming_a_partner_asks_first_and_ends_nothing(model):
    green, red, *_ = model.playing(position=about_to_capture(), rules={"victory": "teams"})
    assert green.attempt("alliance", op="break", seat="red") == "not_allowed"
    assert green.attempt("act", ply=0, action=CAPTURE) == "would_betray"
    green.act(CAPTURE, betray=True)
    assert (len(red.view["alliances"]), red.chat, words(red)) == (2, [], {})


def test_the_record_tells_each_alliance_with_its_terms_and_no_whisper(model):
    green, red, *_ = model.playing(position={**about_to_win(4), "ply": 40})
    ally(green, red, **TERMS)
    green.do("chat", text="psst", to="red").act(WINNING_MOVE)
    record = model.record()
    assert record["diplomacy"] == [
        {"at": 0, "op": "accept", "seat": "red", "other": "green", **TERMS}
    ]
    assert (verify(record).winner, "psst" in str(record)) == ("green", False)


def test_marks_reach_their_own_audience_with_the_public_position(model):
    south, north = model.playing("loufok")
    marks = [{"to": "a3"}, {"from": "a1", "to": "a4"}]
    south.do("chat", marks=marks, to="north").act({"type": "roll", "dice": 1})
    (message,) = north.chat
    assert (message["marks"], message["ply"], message["wordless"]) == (marks, 0, True)
    assert (message["text"], "hand" in message["state"]) == ("points at a3, a1 to a4", False)
    assert model.watch().chat == []


@pytest.mark.parametrize(
    "marks", [[], [{"to": "a1"}], [{"from": "e4"}], [{"to": "e4"}] * 5, "e4", [{"to": 4}], [None]]
)
def test_bad_marks_change_nothing(model, marks):
    green, _ = model.playing()
    assert (green.attempt("chat", text="here", marks=marks), green.chat) == ("bad_command", [])


def test_a_bot_takes_words_and_phrases_during_a_game(model):
    green = model.host(players=4, bots="hard")
    assert green.attempt("chat", text="hello", to="red") == "not_allowed"
    green.do("start", first="green").do("chat", text="hello", to="red")
    green.do("chat", phrase="stop", about="blue", to="red")
    assert [posted.message.phrase for posted in model.chat.questions.values()] == [None, "stop"]


def test_an_offer_left_standing_cannot_break_its_makers_word(model):
    green, red, _, blue = model.playing(players=4)
    green.do("alliance", op="offer", seat="blue", rounds=3)
    ally(green, red, rounds=3)
    assert (blue.attempt("alliance", op="accept", seat="green"), words(green)) == ("no_offer", {})


def test_whoever_ends_the_game_by_resigning_shares_no_win(model):
    position = groove(4, red2="k6", red3="k7")
    players = green, red, yellow, blue = model.playing(
        position=position, rules={"victory": "allies"}
    )
    ally(green, red)
    play_rounds(model, players, until=4)
    for player in (red, yellow, blue, green):
        player.do("resign")
    assert (green.state["winner"], model.room.results[0].winners_on_the_board) == ("red", ("red",))
    assert (green.view["games"][0]["winners"], words(green)) == ([], {})
    assert verify(model.record()).winner == "draw"
