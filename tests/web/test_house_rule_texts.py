"""The client words every house rule that the engine has."""

import json
import re

import pytest

from app.platform.texts import catalogues
from engine.registry import GAMES, load_game
from tests.support.node import call

WORDING = """async (house, [section, game, players]) => {
    await (await import("./tests/client/fakes.js")).useTexts(section.texts);
    const presets = house.presetsFor(game, players);
    const options = house.optionsFor(game, players);
    const set = options.flatMap(({name, choices, default: first}) =>
        choices.filter(([value]) => value !== first).map(([value]) => ({[name]: value})));
    const names = presets.map(({options}) => house.presetOf(game, options));
    return [names, set, set.map((each) => house.differences(game, each))];
}"""


@pytest.mark.parametrize("game", GAMES)
def test_every_preset_option_and_value_has_its_words(own_site, game):
    rules, page = GAMES[game], own_site().get("/").text
    data = json.loads(re.search(r'id="page-data">(.*?)</script>', page)[1])
    presets, choices, told = call(
        "games/house-rules.js",
        WORDING,
        [catalogues()["fr"].sections()["house"], game, len(rules.seatings[-1])],
        PAGE_DATA=json.dumps(data),
        PAGE_LANGUAGE="fr",
    )
    assert presets == list(rules.presets)
    assert {option for each in choices for option in load_game(game, each).options} == set(
        rules.house_rules
    )
    assert len({sentence for (sentence,) in told}) == len(choices)
