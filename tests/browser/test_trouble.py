"""The pages that stand alone: a server that can't answer, and the end of mails."""

from unittest.mock import AsyncMock

from playwright.sync_api import expect

from app.notices.courier import Courier
from app.platform import credentials
from app.platform.refusal import RefusalError
from tests.browser.hands import button
from tests.browser.harness import appears
from tests.browser.looks import flaws


def test_trying_again_keeps_a_private_links_seat(site, visitors, monkeypatch):
    green, _ = site.playing()
    with monkeypatch.context() as outage:
        refusal = RefusalError("unavailable", "The database is away.")
        outage.setattr(type(site.server.registry), "open", AsyncMock(side_effect=refusal))
        page = visitors.open(f"/r/{green.room}#key={green.token}")
    assert visitors.faults.pop().startswith("503")
    assert flaws(page) == []
    page.get_by_role("link", name="Try again").tap()
    appears(page, "body[data-mode]")
    expect(page.locator(".turn.mine")).to_have_text("Your turn")


def test_stopping_mails_says_what_stops_and_leads_to_the_profile(site, visitors, monkeypatch):
    mailboxes = site.server.site[Courier].mailer.store
    monkeypatch.setattr(mailboxes, "stop", AsyncMock(return_value=True))
    page = visitors.open(f"/mail/stop/{credentials.new_token()}", language="fr")
    expect(page.locator("h1")).to_have_text("Les e-mails sur vos parties")
    expect(page.locator("main")).to_contain_text("vos parties continuent")
    button(page, "Ne plus m’en envoyer").tap()
    profile = page.locator("main").get_by_role("link", name="Votre profil")
    expect(profile).to_have_attribute("href", "/me")
    assert flaws(page) == []
