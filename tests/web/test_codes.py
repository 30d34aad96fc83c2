import re

import pytest

from tests.support.servers import FakeTime

CLUB = "198.51.100.7"


def code_of(site, room):
    return site.get(f"/api/rooms/{room}/invitation").json()["code"]


def test_a_code_opens_its_room_however_it_is_typed_for_an_hour_after_it_was_last_shown(site):
    room = site.create()["room"]
    code = code_of(site, room)
    assert re.fullmatch("[A-HJKMNP-Z2-9]{6}", code)
    site.server.advance(3000)
    assert code_of(site, room) == code
    site.server.advance(3599)
    for typed in (code, f" {code[:3].lower()}-{code[3:]} ", " ".join(code)):
        assert site.get(f"/j/{typed}").headers["location"] == f"/r/{room}"
    site.server.advance(1)
    assert site.get(f"/j/{code}").status_code == 404
    assert code_of(site, room) != code


def test_a_code_opens_a_tournament(site):
    made = site.post("/api/tournaments", title="Club", name="O", game="loufok", rounds=1).json()
    assert site.get(f"/api/codes/{made['code']}").json() == {"url": made["url"]}


@pytest.fixture
def club(own_site):
    """Gives a right code, a wrong one, and what tries one from an address."""
    site = own_site(rate_limits=True, trusted_proxies="127.0.0.1", time=FakeTime(frozen=True))
    invitation = f"/api/rooms/{site.create()['room']}/invitation"
    code = site.get(invitation, headers={"X-Forwarded-For": CLUB}).json()["code"]

    def tries(typed, address, count=1):
        headers = {"X-Forwarded-For": address}
        return [site.get(f"/api/codes/{typed}", headers=headers).status_code for _ in range(count)]

    return code, "AAAAAA" if code != "AAAAAA" else "BBBBBB", tries


def test_wrong_guesses_are_limited_for_an_address(club):
    code, wrong, tries = club
    assert tries(code, "203.0.113.1", 70) == [200] * 70
    assert tries(wrong, "203.0.113.2", 61) == [404] * 60 + [429]
    assert (tries(code, "203.0.113.2"), tries(code, "203.0.113.3")) == ([429], [200])
    subnets = [tries(wrong, f"2001:db8:0:{n:x}::1")[0] for n in range(61)]
    assert subnets == [404] * 60 + [429]


def test_many_guessers_slow_only_themselves(club):
    code, wrong, tries = club
    for address in range(5):
        assert tries(wrong, f"203.0.113.{address}", 60) == [404] * 60
    assert tries(wrong, "203.0.113.8", 11) == [404] * 10 + [429]
    assert tries(wrong, "203.0.113.9", 3) + tries(code, "203.0.113.9") == [404] * 3 + [200]


def test_a_guesser_on_the_clubs_own_network_does_not_shut_it_out(club):
    code, wrong, tries = club
    assert tries(wrong, CLUB, 61)[-1] == 429
    assert tries(code, CLUB, 30) == [200] * 30
