"""Board files over HTTP, and the client's reading of them."""

import json
from random import Random

import pytest

from app.platform.texts import PLACEHOLDER, catalogues
from engine.games.groove.rules.board_file import FAULTS
from engine.registry import GAMES, boards, house_rules, load_game
from tests.engine.groove.boards import generated
from tests.support.node import call
from tests.support.servers import ROOT

FOLDER = ROOT / "engine/games/groove/boards"
RING = json.loads((FOLDER / "ring.json").read_bytes())
FILES = [json.loads(path.read_bytes()) for path in sorted(FOLDER.glob("*.json"))] + [
    generated(Random(size), size) for size in range(8, 15)
]
GAMES_ON_FILES = [load_game("groove", {"board": file}) for file in FILES]


def read(site, data, game="groove"):
    return site.request("POST", f"/api/rules/{game}/board", content=data)


def test_a_file_is_answered_with_its_plain_form_and_its_geometry(site):
    typed = json.dumps(RING | {"start": "E1, F1, G1, H1"}).encode("utf-16")
    built_in = site.get("/api/rules/groove").json()["boards"]
    assert list(built_in) == ["duel", "near-wide", "long", "ring"]
    assert read(site, typed).json() == {"file": RING, "board": built_in["ring"]}
    assert read(site, typed, "loufok").status_code == 404


@pytest.mark.parametrize(
    ("name", "status"), [("\U0001f468\u200d\U0001f467", 200), ("a\u202eb", 422), ("\ud800", 422)]
)
def test_a_name_may_hold_any_emoji_and_no_control(site, name, status):
    assert read(site, json.dumps(RING | {"name": name})).status_code == status


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b'"long"', {"code": "no_object"}),
        (b"{\n,", {"code": "not_json", "line": 2, "column": 1}),
        (b'{"name": "\xe9"}', {"code": "encoding"}),
        (rb'{"\ud800{}": 1}', {"code": "unknown_field", "word": r'"\ud800{}"'}),
        (json.dumps(RING | {"exit": "e5"}), {"code": "on_exit", "bomb": "e5"}),
        (json.dumps(RING | {"lines": "\ud800-a1"}), {"code": "no_spot", "field": "lines"}),
    ],
)
def test_what_is_wrong_with_a_file_has_a_code(site, data, fault):
    answer = read(site, data)
    assert (answer.status_code, answer.json()["code"]) == (422, "bad_rules")
    assert fault.items() <= answer.json()["fault"].items()


def test_every_fault_has_words_that_use_its_values_alone():
    for code, english in FAULTS.items():
        told = catalogues()["fr"].texts[f"house.fault.{code}"]
        assert set(PLACEHOLDER.findall(told)) <= set(PLACEHOLDER.findall(english))


def test_the_client_unfolds_a_file_as_the_engine_does():
    unfolded = call(
        "games/groove/geometry.js",
        "(module, all) => all.map((rules) => module.geometryOf({}, rules))",
        [game.options for game in GAMES_ON_FILES],
    )
    assert unfolded == [game.board() for game in GAMES_ON_FILES]


PLACES = """({ layoutOf }, geometries) => geometries.flatMap((geometry) =>
  [["green", "yellow"], ["red", "blue"], ["green", "red", "yellow", "blue"]].flatMap((seats) =>
    seats.flatMap((facing) => [[340, 400], [800, 800]].map((space) => {
      const pawns = seats.flatMap((seat) => geometry.colours[seat].pawns);
      const state = { pawns: Object.fromEntries(pawns.map((pawn) => [pawn, "rescue"])) };
      const layout = layoutOf(geometry, { state, facing }, space);
      const places = [...layout.open].map(layout.spot);
      places.push(...pawns.map((pawn) => layout.place(pawn, "rescue")));
      places.push(layout.place(pawns[0], "taken"));
      const gaps = places.flatMap(([x, y], n) =>
        places.slice(0, n).map(([u, v]) => Math.hypot(x - u, y - v)));
      const margins = places.flatMap((at) => at.map((n, i) => layout.size[i] / 2 - Math.abs(n)));
      return [Math.min(...gaps), Math.min(...margins)];
    }))))"""


def test_on_any_board_every_place_of_a_pawn_is_in_sight_and_apart():
    geometries = [*boards("groove").values(), *(game.board() for game in GAMES_ON_FILES[3:])]
    gaps, margins = zip(*call("games/groove/layout.js", PLACES, geometries), strict=True)
    assert min(gaps) >= 76 and min(margins) >= 50


LENGTHS = """async (house, [texts, tables]) => {
    await (await import("./tests/client/fakes.js")).useTexts(texts);
    return tables.map((table) => house.lengthOf("groove", ...table) ?? null);
}"""


def test_a_length_is_told_for_measured_rules_alone_and_bots_are_quick():
    standard, four = map(GAMES["groove"].presets["standard"].for_players, (2, 4))
    measured = {"turns": {"standard": {"2": 50, "4": 75}}, "seconds_a_turn": 12}
    about = house_rules("groove") | measured | {"expert_turns": {"standard": {"2": 60, "4": 76}}}
    changed = [[standard | change, 2] for change in ({"board": "ring"}, {"goal": 3})]
    tables = [[standard, 2], [four, 4], [four, 4, 3], *changed]
    told = call(
        "games/house-rules.js",
        LENGTHS,
        [catalogues()["en"].sections()["house"]["texts"], tables],
        PAGE_DATA=json.dumps({"games": {"groove": about}}),
    )
    assert told == ["10 to 12 min", "about 15 min", "about 7 min", None, None]
