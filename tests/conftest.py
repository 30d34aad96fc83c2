import contextlib
import logging

import pytest
from hypothesis import HealthCheck, settings

from tests.support.clients import Site
from tests.support.forked import fork_workers
from tests.support.servers import FakeTime, ThreadServer
from tests.support.services import Postgres

fork_workers()
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_errors_in_the_log(caplog):
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def new_database(request, tmp_path_factory):
    """Makes the URL of an empty database. A test that needs it runs on both kinds."""
    if request.param == "postgresql":
        return request.getfixturevalue("postgres").new_database
    return lambda: f"sqlite:///{tmp_path_factory.mktemp('db') / 'tablee.db'}"


@pytest.fixture(scope="module")
def protocol_server(new_database, tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    with ThreadServer(folder, time=FakeTime(frozen=True), database_url=new_database()) as running:
        yield running


@pytest.fixture
def site(protocol_server):
    """On a server that the module shares, whose time moves only by `site.server.advance`."""
    with Site(protocol_server) as opened:
        yield opened


@pytest.fixture
def own_site(tmp_path):
    """Starts a server for this test alone, with the settings given."""
    with contextlib.ExitStack() as stack:

        def start(**settings):
            settings.setdefault("time", FakeTime(frozen=True))
            server = stack.enter_context(ThreadServer(tmp_path, **settings))
            return stack.enter_context(Site(server))

        yield start
