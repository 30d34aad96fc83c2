"""Who leads, as anyone who watches is told."""

import pytest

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


@pytest.mark.parametrize(("victory", "partner"), [("teams", "red"), ("other_teams", "blue")])
def test_the_seat_that_stands_best_makes_its_team_lead(site, victory, partner):
    green, *_ = site.playing(position=scenes.groove(4, 1), rules={"victory": victory})
    assert "leaders" not in green.view
    green.act({"type": "move", "pawn": "green1", "to": "e2"})
    assert green.view["leaders"] == ["green", partner]


def test_nobody_leads_while_the_best_of_each_team_are_level(site):
    position = scenes.groove(4, 1, green1="e2", yellow1="e11")
    assert "leaders" not in site.playing(position=position, rules={"victory": "teams"})[0].view
