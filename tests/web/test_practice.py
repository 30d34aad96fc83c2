"""The lessons' route, and what the server writes of the rules, lessons and replay pages."""

import html
import json
import re

import pytest

from app.learning.lesson_routes import MAX_ACTIONS
from app.platform.http.limits import Rate
from app.platform.texts import catalogues
from engine.game import is_undo
from engine.registry import COURSES, GAMES, taught
from engine.teaching.lessons import Practice
from tests.support.clients import Site
from tests.support.scenes import WINNING_MOVE, about_to_win, finished
from tests.support.servers import FakeTime, ThreadServer

ROUTE = "/api/practice"
FRENCH = {"Accept-Language": "fr"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("practice")
    with ThreadServer(folder, time=FakeTime(frozen=True)) as server, Site(server) as opened:
        yield opened


def words(response):
    return html.unescape(re.sub(r"<[^>]*>", "", response.text.partition("<body>")[2]))


def preview(response, name):
    return html.unescape(re.search(rf'"og:{name}" content="([^"]*)"', response.text)[1])


def lesson_texts(game, lesson):
    practice = Practice(taught(game), lesson)
    while task := practice.task:
        view, right = practice.view(), practice.solutions()
        yield task.name
        if any(way not in right and not is_undo(way) for way in view.get("offers", view["legal"])):
            yield f"{task.name}_again"
        practice.play(right[0])
    yield from ("title", "done")


@pytest.mark.parametrize("game", GAMES)
def test_every_lesson_is_played_through_by_its_hints(site, game):
    for lesson in COURSES[game].lessons:
        view = site.post(ROUTE, game=game, lesson=lesson.name).json()
        for task in lesson.tasks:
            assert view["task"] == task.name
            actions = [*view["actions"], view["hint"]]
            view = site.post(ROUTE, game=game, lesson=lesson.name, actions=actions).json()
        assert view["done"]


def test_a_miss_is_told_and_not_kept(site):
    miss = {"type": "roll", "dice": 2}
    view = site.post(ROUTE, game="loufok", lesson="dice", actions=[miss]).json()
    assert (view["missed"], view["actions"], view["state"]["ply"]) == (True, [], 0)


@pytest.mark.parametrize(
    ("fields", "status", "code"),
    [
        ({"game": "chess"}, 422, "bad_request"),
        ({"lesson": "cheating"}, 404, "not_found"),
        ({"lesson": None}, 422, "bad_request"),
        ({"actions": [7]}, 422, "bad_request"),
        ({"actions": [{"type": "roll"}] * (MAX_ACTIONS + 1)}, 422, "bad_request"),
        ({"actions": [{"type": "pass"}]}, 422, "illegal"),
        ({"actions": [{"type": ["\ud800"]}]}, 422, "illegal"),
        ({"lesson": "alliances", "actions": [{"type": "alliance", "seat": {}}]}, 422, "illegal"),
        ({"actions": [{"type": "x" * 17_000}]}, 413, "too_long"),
    ],
)
def test_a_bad_request_is_refused(site, fields, status, code):
    body = json.dumps({"game": "groove", "lesson": "move", **fields})
    response = site.request("POST", ROUTE, content=body)
    assert (response.status_code, response.json()["code"]) == (status, code)


def test_requests_count_toward_their_addresss_rate(own_site, monkeypatch):
    monkeypatch.setattr("app.platform.http.limits.Rate", lambda _, __, now, on: Rate(1, 2, now, on))
    site = own_site(rate_limits=True)
    statuses = [site.post(ROUTE, game="groove", lesson="move").status_code for _ in range(3)]
    assert statuses == [200, 200, 429]


@pytest.mark.parametrize("game", GAMES)
def test_a_course_has_its_texts_and_no_others(game):
    course, wanted = COURSES[game], {f"rules.{game}.source"}
    for lesson in course.lessons:
        wanted |= {f"learn.{game}.{lesson.name}.{part}" for part in lesson_texts(game, lesson)}
    for chapter in course.chapters:
        wanted.add(f"rules.{game}.chapter.{chapter.name}")
        wanted |= {f"rules.{game}.rule.{rule.name}" for rule in chapter.rules}
        wanted |= {f"rules.{game}.figure.{figure.name}" for figure in chapter.figures}
    families = (f"learn.{game}.", f"rules.{game}.")
    wanted |= {f"rules.{game}.option.{option}" for option in GAMES[game].house_rules}
    assert {key for key in catalogues()["en"].texts if key.startswith(families)} == wanted


@pytest.mark.parametrize(
    ("game", "terms"),
    [
        (
            "groove",
            "pion, ligne de départ, ligne d’arrivée, aire, zone centrale, case bombe, "
            "zone d’explosion, zone de secours, case de sortie, faire le groove, sacrifier, "
            "alliance",
        ),
        (
            "loufok",
            "loufok, camp, monde, damier, pioche, réserve, cartes de mouvement, tout droit, "
            "diagonale, attaque, défense, se défausser, passer son tour",
        ),
    ],
)
def test_the_french_rules_use_the_rulebooks_terms(site, game, terms):
    text = words(site.get(f"/rules/{game}", headers=FRENCH)).lower()
    assert [term for term in terms.split(", ") if term not in text] == []
    assert "*" not in text


@pytest.mark.parametrize("path", ["/rules/chess", "/learn/chess", "/r/nowhere/games/1"])
def test_an_unknown_game_or_room_gets_a_page_that_leads_home(site, path):
    response = site.get(path)
    assert response.status_code == 404
    assert "Home page" in words(response)


def test_a_replays_link_preview_names_the_winner_and_the_players(site):
    path = f"/r/{finished(site)[0].room}/games/1"
    assert preview(site.get(path), "title") == "Zoé wins at Groove · Tablée"
    assert preview(site.get(path, headers=FRENCH), "title") == "Zoé gagne au Groove · Tablée"
    assert "Zoé, Li" in preview(site.get(path), "description")


def test_a_replay_escapes_a_name_and_forgets_an_erased_one(site):
    name = '"><script>{game}</script>'
    green, _ = site.playing(name=name, position=about_to_win())
    green.act(WINNING_MOVE)
    response = site.get(f"/r/{green.room}/games/1")
    assert preview(response, "title").startswith(name)
    assert "<script>" not in response.text
    green.do("erase")
    assert preview(site.get(f"/r/{green.room}/games/1"), "title").startswith("Anonymous wins")


@pytest.mark.parametrize(
    ("number", "status", "said"),
    [
        ("1", 409, "isn’t over yet"),
        ("2", 404, "no such game"),
        ("0", 404, "no such game"),
        ("one", 404, "no such game"),
        pytest.param("9" * 5000, 404, "no such game", id="huge"),
    ],
)
def test_a_game_with_no_replay_says_why_and_leads_to_its_room(site, number, status, said):
    room = site.playing()[0].room
    response = site.get(f"/r/{room}/games/{number}")
    assert response.status_code == status
    assert said in words(response)
    assert f'href="/r/{room}"' in response.text
