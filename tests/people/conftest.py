import pytest

from app.admin.orders import Orders
from app.admin.tools import Tools
from tests.support.post import MailServer, PushService
from tests.support.servers import FakeTime, ThreadServer


@pytest.fixture(scope="module")
def smtp():
    with MailServer() as mails:
        yield mails


@pytest.fixture(scope="module")
def pushes():
    with PushService() as service:
        yield service


@pytest.fixture(scope="module")
def protocol_server(new_database, tmp_path_factory, smtp, pushes):
    settings = {"push_origins": pushes.origin, "database_url": new_database(), **smtp.settings}
    with ThreadServer(
        tmp_path_factory.mktemp("server"), time=FakeTime(frozen=True), **settings
    ) as up:
        yield up


@pytest.fixture
def operate(site):
    """Does one of the operator's acts, and has the server follow it."""
    here = site.server.site

    def act(name, *arguments):
        done = site.server.run(getattr(here[Tools], name)(*arguments))
        site.server.run(here[Orders].poll())
        return done

    return act
