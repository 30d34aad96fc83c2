import re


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


def test_wrong_guesses_are_limited_for_an_address_and_overall(own_site):
    site = own_site(rate_limits=True, trusted_proxies="127.0.0.1")
    code = code_of(site, site.create()["room"])
    wrong = "AAAAAA" if code != "AAAAAA" else "BBBBBB"

    def guesses(typed, address, count):
        headers = {"X-Forwarded-For": f"203.0.113.{address}"}
        return [site.get(f"/api/codes/{typed}", headers=headers).status_code for _ in range(count)]

    assert guesses(code, 1, 70) == [200] * 70
    assert guesses(wrong, 1, 61) == [404] * 60 + [429]
    assert (guesses(code, 1, 1), guesses(code, 2, 1)) == ([429], [200])
    for address in range(2, 6):
        guesses(wrong, address, 60)
    assert guesses(wrong, 9, 1) == [429]
