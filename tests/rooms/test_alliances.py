import pytest

from tests.support.clients import synced
from tests.support.scenes import CAPTURE, about_to_capture


def ally(one, other):
    one.do("alliance", op="offer", seat=other.seat)
    other.do("alliance", op="accept", seat=one.seat)


def test_an_offer_is_private_and_an_alliance_is_public(site):
    green, red, yellow, _ = site.playing(players=4)
    spectator = site.watch(green.room)
    green.do("alliance", op="offer", seat="red")
    assert green.view["offers"] == red.sync().view["offers"] == [{"from": "green", "to": "red"}]
    for other in synced([yellow, spectator]):
        assert (other.view["offers"], other.chat, other.events[1:]) == ([], [], [])
    red.do("alliance", op="accept", seat="green")
    assert spectator.sync().view["alliances"] == [["green", "red"]]
    assert [message["line"] for message in spectator.chat] == ["accept"]
    assert red.view["offers"] == []


def test_crossing_offers_make_an_alliance(site):
    green, red, *_ = site.playing(players=4)
    green.post("alliance", op="offer", seat="red")
    red.post("alliance", op="offer", seat="green")
    assert [green.answer()["type"], red.answer()["type"]] == ["ack", "ack"]
    assert (green.sync().view["alliances"], green.view["offers"]) == ([["green", "red"]], [])


def test_a_new_alliance_ends_the_former_ones_of_both(site):
    green, red, yellow, blue = site.playing(players=4)
    ally(green, blue)
    ally(red, yellow)
    ally(green, red)
    assert blue.sync().view["alliances"] == [["green", "red"]]
    assert [event["op"] for event in blue.events[-3:]] == ["break", "break", "accept"]
    assert green.do("alliance", op="break", seat="red").view["alliances"] == []


def test_alliances_are_between_neighbours_among_four(site):
    green = site.playing(players=4)[0]
    for seat in ("yellow", "green", "pink"):
        assert green.attempt("alliance", op="offer", seat=seat) == "not_neighbour"
    assert green.attempt("alliance", op="break", seat="red") == "no_offer"
    assert site.watch(green.room).attempt("alliance", op="offer", seat="red") == "not_allowed"
    for one, other in (site.playing(), site.playing("loufok")):
        assert one.attempt("alliance", op="offer", seat=other.seat) == "no_alliances"


@pytest.mark.parametrize("action", [CAPTURE, {"type": "bomb", "pawn": "green2", "to": "h8"}])
def test_a_betrayal_must_be_meant_and_ends_the_alliance(site, action):
    position = about_to_capture()
    position["pawns"] |= {"green2": "h7", "red2": "i9"}
    green, red, *_ = site.playing(position=position)
    ally(green, red)
    green.post("act", ply=0, action=action)
    refusal = green.answer()
    assert (refusal["code"], "red" in refusal["detail"]) == ("would_betray", True)
    assert (green.state["ply"], green.view["alliances"]) == (0, [["green", "red"]])
    green.act(action, betray=True)
    assert red.sync().view["alliances"] == []
    assert {"type": "betrayal", "seat": "green", "other": "red"} in red.events
    assert (red.chat[-1]["line"], red.chat[-1]["about"]) == ("betray", "red")
    assert red.chat[-1]["about_person"] == {"person": red.person, "name": "Li"}
