import pytest
from playwright.sync_api import expect

from tests.browser.hands import come_in

FIRST_VISIT, SECOND_VISIT = 150_000, 6_000


def meter(page):
    """A list that gets the size of each HTTP answer as it crossed the network, headers included."""
    sizes = []
    session = page.context.new_cdp_session(page)
    session.on("Network.loadingFinished", lambda answer: sizes.append(answer["encodedDataLength"]))
    session.send("Network.enable")
    return sizes


@pytest.mark.parametrize("game", ["groove", "loufok"])
def test_a_first_visit_is_light_and_a_second_almost_free(site, visitors, game):
    host = site.host(game, rules=site.get(f"/api/rules/{game}").json()["presets"]["standard"])
    page = visitors.new(language="fr")
    sizes = meter(page)
    with page.expect_request_finished(lambda request: "grain" in request.url):
        page.goto(f"/r/{host.room}", wait_until="networkidle")
        come_in(page, "Li")
        expect(page.locator(".qr")).to_be_visible()
        host.do("start")
    expect(page.locator(".board")).to_be_visible()
    assert SECOND_VISIT < sum(sizes) < FIRST_VISIT

    page.goto("about:blank")
    sizes.clear()
    page.goto(f"/r/{host.room}", wait_until="networkidle")
    expect(page.locator(".board")).to_be_visible()
    assert 0 < sum(sizes) < SECOND_VISIT
