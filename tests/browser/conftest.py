import pytest

from tests.browser.harness import Visitors, chromium, whole_chromium
from tests.support.clients import Site
from tests.support.servers import ThreadServer


@pytest.fixture(scope="package")
def browser():
    """For this folder only: while Playwright runs, no other event loop can run in its thread."""
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ThreadServer(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def site(server):
    with Site(server) as opened:
        yield opened


@pytest.fixture
def visitors(browser, server):
    """Every test also proves that no script failed, no file was missing and no other host asked."""
    with Visitors(browser, server.url) as opened:
        yield opened
        assert opened.faults == []


@pytest.fixture
def whole_visitors(browser, server):
    with whole_chromium(browser) as whole, Visitors(whole, server.url) as opened:
        yield opened
        assert opened.faults == []
