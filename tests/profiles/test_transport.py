"""Addresses, and what relays and push services ask of a sender."""

import re
import sqlite3

import pytest
from aiosmtpd.smtp import AuthResult
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from app.cli import cli
from app.notices import smtp
from app.notices.failures import RejectedError, TryLaterError
from app.notices.mail import clean_address
from app.notices.push import Push, Pusher
from app.notices.values import Subscription
from app.platform.durations import HOUR
from app.platform.refusal import RefusalError
from app.platform.settings import Settings
from tests.support.post import MailServer, PushService
from tests.support.servers import free_port

SEEDED = settings(derandomize=True, max_examples=300, deadline=None)
ADDRESSES = st.from_regex(
    r"[a-z0-9]{1,8}([.+_'-][a-z0-9]{1,5})?@([a-z]{1,8}\.){1,2}(org|fr)", fullmatch=True
)
FORMS = ["{}", "<{}>", "Lee, Ann <{}>", '"Lee, Ann" <{}>', "Zoé (club) <{}>", "{} (Ann)"]
FORMS += ["mailto:{}", "MAILTO:{}?subject=Hello", "{0} <{0}>", "'Ann' <mailto:{}>"]
AROUND = ["{}", "'{}'", '"{}".', "{}.", " {};\r\n", "(“{}”)", "«\xa0{}\xa0»", "\u202a{}\u202c"]
MAIL = smtp.Mail("Your turn", "Come back.", "one")
PUBLIC = "https://games.example.org"


@SEEDED
@given(ADDRESSES, st.sampled_from(FORMS), st.sampled_from(AROUND), st.booleans())
def test_an_address_is_read_however_it_is_pasted(address, form, around, capitals):
    typed = around.format(form.format(address.upper() if capitals else address))
    assert clean_address(typed) == address


@SEEDED
@given(st.text() | st.lists(st.sampled_from([*"()<>\"',;:@\\ \n\0.", "ann", "a.fr"])).map("".join))
def test_any_text_gives_a_plain_address_or_a_refusal(typed):
    try:
        address = clean_address(typed)
    except RefusalError as refusal:
        assert refusal.code == "bad_address"
    else:
        assert re.fullmatch(r"[!-~]+@[a-z0-9.-]+", address)


@pytest.mark.parametrize(
    "typed",
    [
        "(" * 3000,
        "(" * 900,
        "ann,lee@example.org",
        "ann lee@example.org",
        "ann@example.org, lee@example.org",
        "ann@example.org, Lee <lee@example.org>",
        "ann@example.org\nBcc: lee@example.org",
    ],
    ids=lambda typed: typed[:30],
)
def test_no_address_is_guessed(typed):
    with pytest.raises(RefusalError):
        clean_address(typed)


@pytest.fixture
def relay():
    with MailServer() as running:
        yield running


def sending(relay, **changes):
    return Settings(**{"public_url": PUBLIC, **relay.settings, **changes})


@pytest.mark.parametrize("step", ["MAIL", "RCPT", "DATA"])
@pytest.mark.parametrize(("code", "failure"), [(550, RejectedError), (451, TryLaterError)])
async def test_a_5xx_answer_is_final_and_a_4xx_is_not(relay, step, code, failure):
    relay.refusals[step] = f"{code} Not for li@example.org"
    with pytest.raises(failure, match=f"^SMTP answered {code}$"):
        await smtp.send(sending(relay), "li@example.org", MAIL, 0)


@pytest.mark.parametrize(
    ("public", "name"), [(PUBLIC, "games.example.org"), ("http://192.168.1.20", "example.org")]
)
async def test_the_relay_is_greeted_with_a_full_name(relay, public, name):
    await smtp.send(sending(relay, public_url=public), "li@example.org", MAIL, 0)
    assert relay.greetings == [name]


@pytest.mark.parametrize("subject", ["À vous · " + "🎲" * 200, "=?utf-8?q?=0D=0ABcc:_x?= plays"])
async def test_accents_and_long_lines_arrive_as_they_were_written(relay, subject):
    stop = f"{PUBLIC}/mail/stop/{'x' * 43}"
    mail = smtp.Mail(subject, "é" * 2000, "one")
    club = sending(relay, mail_from="Tablée, le club <jeux@société.example>")
    await smtp.send(club, "li@example.org", mail, 0, stop)
    (got,) = relay.mails
    (sender,) = got["From"].addresses
    assert (sender.display_name, sender.domain) == ("Tablée, le club", "xn--socit-esab.example")
    assert (got["Subject"], got.get_content().strip()) == (subject, mail.text)
    assert ("List-Unsubscribe", f"<{stop}>") in got.raw_items()


async def test_a_relay_on_this_machine_takes_a_password_without_starttls():
    def check(server, session, envelope, mechanism, login):
        return AuthResult(success=login.password == b"a/b#c", handled=False)

    with MailServer(authenticator=check, auth_require_tls=False) as relay:
        url = relay.settings["smtp_url"].replace("//", "//me:a%2Fb%23c@")
        await smtp.send(sending(relay, smtp_url=url), "li@example.org", MAIL, 0)
        for wrong, failure in (
            (url.replace("%23", ""), RejectedError),
            (f"{url}?starttls=on", TryLaterError),
        ):
            with pytest.raises(failure):
                await smtp.send(sending(relay, smtp_url=wrong), "li@example.org", MAIL, 0)
    assert len(relay.mails) == 1


def test_a_password_leaves_this_machine_in_the_clear_only_if_the_address_says_so(
    relay, monkeypatch
):
    monkeypatch.setattr(smtp.aiosmtplib, "SMTP", dict)
    for end, start_tls in (("", True), ("?starttls=off", False)):
        options = smtp.client(sending(relay, smtp_url=f"smtp://me:secret@postfix:25{end}"))
        assert options["start_tls"] is start_tls


def test_the_doctor_tries_the_servers_mail_and_names_an_old_sqlite(own_site, relay, monkeypatch):
    url = own_site(**relay.settings).server.url

    def doctor(*arguments, **variables):
        environment = {f"TABLEE_{name.upper()}": value for name, value in variables.items()}
        result = CliRunner().invoke(cli, ["doctor", url, *arguments], env=environment)
        faults = "".join(line for line in result.stdout.splitlines() if line.startswith("wrong"))
        assert result.exit_code == bool(faults)
        return faults

    given = {**relay.settings, "public_url": url}
    assert "SMTP: Not tried" in doctor()
    assert "SMTP" in doctor(**given | {"smtp_url": f"smtp://127.0.0.1:{free_port()}"})
    assert (doctor(**given), relay.mails) == ("", [])
    assert doctor("--mail-to", "li@example.org", **given) == ""
    assert relay.mails[0]["To"] == "li@example.org"
    relay.refusals["RCPT"] = "554 Relay access denied"
    assert "Relay access denied" in doctor(**given)
    relay.refusals["MAIL"] = "553 Not your domain"
    assert "TABLEE_MAIL_FROM" in doctor(**given)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    assert "SQLite 3.31.1" in doctor(**given)


class Facts:
    async def fact(self, name, default):
        return default


async def test_a_push_service_gets_the_same_token_for_hours_and_never_an_old_one():
    with PushService() as service:
        given = service.subscription("li")
        to = Subscription(given["endpoint"], "", *given["keys"].values(), "en", PUBLIC)
        pusher = Pusher(Settings(push_origins=service.origin), Facts())
        for hours in (0, 1, 5, 7, 8):
            await pusher.send(to, Push("Your turn", "", "/", "tag"), HOUR, hours * HOUR)
            assert hours + 1 < service.pushes[-1]["claims"]["exp"] / 3600 <= hours + 24
        await pusher.close()
    tokens = [push["token"] for push in service.pushes]
    assert [tokens.index(token) for token in tokens] == [0, 0, 0, 3, 3]


@pytest.mark.parametrize("endpoint", ["http://xn--/", "https://xn--.push.apple.com/", "https://["])
def test_an_endpoint_that_cannot_be_read_is_refused(endpoint):
    with pytest.raises(RefusalError, match="push service"):
        Pusher(Settings(), Facts()).check(Subscription(endpoint, "", "", "", "en", PUBLIC))
