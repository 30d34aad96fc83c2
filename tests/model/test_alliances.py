import pytest

from tests.support.scenes import CAPTURE, WINNING_MOVE, about_to_capture, about_to_win


def ally(one, other):
    one.do("alliance", op="offer", seat=other.seat)
    other.do("alliance", op="accept", seat=one.seat)


@pytest.mark.parametrize(("who", "op", "seat"), [(0, "withdraw", "red"), (1, "decline", "green")])
def test_an_offer_can_be_withdrawn_or_declined(model, who, op, seat):
    players = model.playing(players=4)
    players[0].do("alliance", op="offer", seat="red")
    assert players[who].do("alliance", op=op, seat=seat).view["offers"] == []
    assert players[who].attempt("alliance", op=op, seat=seat) == "no_offer"
    assert players[1].attempt("alliance", op="accept", seat="green") == "no_offer"


def test_the_flag_alone_betrays_nobody(model):
    green, _, _, blue = model.playing(position=about_to_capture())
    ally(green, blue)
    assert green.act(CAPTURE, betray=True).view["alliances"] == [["green", "blue"]]


def test_alliances_and_offers_end_with_the_game(model):
    green, red, _, blue = model.playing(position=about_to_win(4))
    ally(green, red)
    blue.do("alliance", op="offer", seat="green")
    green.act(WINNING_MOVE)
    assert (green.view["alliances"], green.view["offers"]) == ([], [])
