"""schemathesis sends each route sound and unsound requests, and holds the answers to the file."""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.support.clients import Browser, Site
from tests.support.scenes import WINNING_MOVE, about_to_win
from tests.support.servers import FakeTime, ThreadServer, wait_until

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
EXAMPLES = 100 if os.environ.get("SOAK") else 5


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    server = ThreadServer(tmp_path_factory.mktemp("server"), time=FakeTime(frozen=True))
    with server, Site(server) as opened:
        yield opened


def scene(site):
    """A browser with a finished game, a running one and a tournament, and the names of those."""
    browser = Browser(site)
    host = browser.host(position=about_to_win(), bots="easy").do("start").act(WINNING_MOVE)
    host.do("rematch").do("start", first=host.seat).do("chat", text="hello")
    analysis = f"/api/rooms/{host.room}/games/1/analysis"
    wait_until(lambda: site.get(analysis).status_code == 200, "the analysis")
    made = browser.post(
        "/api/tournaments", title="Club", name="Zoé", game="groove", rounds=2
    ).json()
    path = f"/api/tournaments/{made['tournament']}"
    entrant = browser.post(f"{path}/join", name="Zoé").json()["entrant"]
    site.post(f"{path}/join", name="Li")
    browser.post(f"{path}/rounds")
    names = {"room": host.room, "number": 1, "game": "groove", "entrant": entrant}
    names |= {"frame": 1, "puzzle": site.get("/api/puzzles/groove").json()["daily"]}
    circle = browser.post("/api/circles", title="Club", name="Zoé").json()
    names |= {"circle": circle["circle"], "member": circle["member"]}
    return browser, names | {"tournament": made["tournament"], "code": made["code"]}


def test_every_answer_has_a_schema(site):
    for path, methods in site.get("/openapi.json").json()["paths"].items():
        for method, operation in methods.items():
            for status, answer in operation["responses"].items():
                schemas = [each.get("schema") for each in answer.get("content", {}).values()]
                assert status == "204" or (schemas and all(schemas)), (method, path, status)


def test_every_route_answers_as_the_file_says(site):
    browser, names = scene(site)
    schema = schemathesis.openapi.from_dict(site.get("/openapi.json").json())
    operations = [found.ok() for found in schema.get_all_operations()]
    order = {"get": 0, "delete": 2}
    succeeded = set()

    def attempt(case, real):
        known = {name: names[name] for name in case.path_parameters or () if name in names}
        if real and known:
            case.path_parameters = {**case.path_parameters, **known}
        response = case.call(site.url, headers=dict(browser.headers), proxies={"http": ""})
        case.validate_response(response, checks=CHECKS)
        if response.status_code < 300:
            succeeded.add(case.operation.label)

    for operation in sorted(operations, key=lambda each: order.get(each.method.lower(), 1)):
        sound = operation.as_strategy(GenerationMode.POSITIVE)
        unsound = operation.as_strategy(GenerationMode.NEGATIVE) if operation.body else sound

        @settings(
            max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
        )
        @given(sound, unsound, st.booleans())
        def run(good, bad, real):
            attempt(good, real=True)
            attempt(bad, real)

        run()
    reading = {each.label for each in operations if each.method.lower() == "get"}
    assert len(reading & succeeded) > 0.8 * len(reading), reading - succeeded
