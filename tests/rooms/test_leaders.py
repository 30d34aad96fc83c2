"""Who leads, as anyone who watches is told."""

from tests.browser.positions import loufok_midgame
from tests.support import scenes


def test_nobody_leads_while_all_are_level_nor_once_it_is_over(site):
    green, _ = site.playing(position=scenes.groove(2, 1))
    watcher = site.connect(green.room)
    assert "leaders" not in watcher.view
    green.act({"type": "move", "pawn": "green1", "to": "e2"})
    assert watcher.sync().view["leaders"] == ["green"]
    green.do("resign")
    assert "leaders" not in watcher.sync().view


def test_the_lead_in_loufok_tells_nothing_of_the_hands(site):
    hands = [{"defence": 7}, {"straight": 4, "diagonal": 3}]
    rooms = [site.playing("loufok", position=loufok_midgame(hand=hand))[0].room for hand in hands]
    poor, rich = (site.connect(room).view["leaders"] for room in rooms)
    assert poor == rich == ["north"]
