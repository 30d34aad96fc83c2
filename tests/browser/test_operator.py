import re

import pytest
from playwright.sync_api import expect

from app.admin.tools import Tools
from tests.browser.hands import button, key
from tests.browser.harness import violations
from tests.browser.home import way_in
from tests.support.servers import ThreadServer


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ThreadServer(tmp_path_factory.mktemp("server"), creation_password="sesame") as running:
        yield running


def fits(page):
    return not violations(page) and page.evaluate(
        "document.documentElement.scrollWidth <= innerWidth"
    )


def test_a_password_a_report_and_its_answer_from_a_phone(site, visitors):
    tools = site.server.site[Tools]
    host = visitors.open("/")
    host.get_by_label("Your name").fill("Zoé")
    way_in(host, "Play with friends", "Groove").tap()
    for typed, question in (
        ("guess", "needs this server’s password"),
        ("sesame", "not the password"),
    ):
        host.get_by_label(question).fill(typed)
        host.keyboard.press("Enter")
    room = host.get_by_label("The room’s link").input_value().rpartition("/")[2]
    pest = site.join(room, "W" * 32).do("chat", text="<i>rude</i>")
    site.server.run(tools.announce(5))
    expect(host.locator("#toasts")).to_contain_text("will restart")

    key(host, "menu").click()
    button(host, "Rules and help").click()
    button(host, "Report a problem").click()
    host.get_by_label("<i>rude</i>").check()
    assert fits(host)
    button(host, "Send").click()
    expect(host.get_by_text("has been sent")).to_be_visible()
    host.get_by_role("link", name="Privacy").click()
    expect(host.get_by_role("heading", name="What is stored")).to_be_visible()
    assert fits(host)

    operator = visitors.open(f"/admin/enter/{site.server.run(tools.link())}", language="fr")
    button(operator, "Ouvrir pour une heure").tap()
    expect(operator.locator("blockquote")).to_have_text("<i>rude</i>")
    expect(operator.locator("figcaption").last).to_contain_text(re.compile(r"\d,\d\sMo"))
    operator.get_by_role("link", name=f"Table {room[:6]}").tap()
    card = operator.locator("details details", has_text=pest.person)
    card.locator("summary").tap()
    assert fits(operator)
    card.get_by_label("Définitivement").check()
    button(card, "Effacer cette personne").tap()
    expect(operator.get_by_text("C’est fait.")).to_be_visible()
    assert site.get(f"/api/rooms/{room}").json()["seats"]["yellow"] == {}
