"""Links, ids and codes, as people type and paste them."""

from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.platform.credentials import ROOM_ID, TOKEN
from app.platform.http.addresses import clean, find

SEEDED = settings(derandomize=True, max_examples=300, deadline=None)
IDS = st.from_regex(ROOM_ID, fullmatch=True)
CODES = IDS.map(lambda name: name[:6].upper())
PAGES = st.builds(
    str.format, st.sampled_from(["/r/{}", "/r/{}/tv", "/r/{}/games/12", "/t/{}", "/t/{}/tv"]), IDS
)
CASES = st.sampled_from([str, str.upper, str.lower, str.title])
HOSTS = st.sampled_from(["", "https://games.example.org", "192.168.1.20:8000", "HTTP://T"])
QUOTES = [("", ""), ('"', '"'), ("<", ">"), ("« ", "\xa0»"), ("(", ")."), ("*", "*"), ("", "…")]
QUOTES += [("", "."), ("\u200e", "\u200f\n"), ("_", "_"), ("", "!?"), ("", "。")]
SENTENCES = st.sampled_from([*QUOTES, ("Come and/or watch: ", ", at 8/9 pm"), ("[Go](", ")")])


@SEEDED
@given(PAGES, CASES, HOSTS, st.sampled_from(["", "/", "//"]), SENTENCES)
def test_a_link_is_found_in_any_sentence(page, case, host, slash, sentence):
    assert clean(f"{case(page)}{slash}{sentence[1]}") == page
    assert find(f"{sentence[0]}{host}{case(page)}{slash}{sentence[1]}") == page


@SEEDED
@given(CODES, CASES, st.sampled_from(["", " ", "-", " – ", ".", "\xa0"]), HOSTS, st.data())
def test_a_code_is_found_alone_or_in_its_link(code, case, gap, host, data):
    typed = case(f"{code[:3]}{gap}{code[3:]}")
    assert find(typed.join(data.draw(st.sampled_from(QUOTES)))) == f"/j/{code}"
    assert find(f"{host}/J/{typed}".join(data.draw(SENTENCES))) == f"/j/{code}"


@SEEDED
@given(IDS, st.from_regex(TOKEN, fullmatch=True), st.sampled_from(["", ".", "> ", "), then"]))
def test_a_token_is_kept_whole(name, token, after):
    for link in (f"/r/{name}#key={token}", f"/me#link={token}", f"/me?install#link={token}"):
        assert find(f"https://games.example.org{link}{after}") == link
    assert clean(f"/MAIL/stop/{token}{after}") == f"/mail/stop/{token}"


@SEEDED
@given(st.text() | st.text("/\\.:?&#=%rtjme \t\nA0"))
def test_no_text_leads_off_the_site(text):
    for path in filter(None, (clean(f"/{text}"), find(text))):
        assert path[0] == "/" and path[1:2] not in ("/", "\\")


def test_a_loose_address_leads_to_its_page(site):
    room = site.create()["room"]
    made = site.post("/api/tournaments", title="Club", name="O", game="loufok", rounds=1).json()
    club = made["url"].rpartition("/")[2]
    for typed, page in {
        f"/R/{room.upper()}/TV": f"/r/{room}/tv",
        f"/T/{club.upper()}": f"/t/{club}",
        f"/t/{club}/tv).": f"/t/{club}/tv",
        f"/r/{room}&utm_source=x": f"/r/{room}?utm_source=x",
        f"/r/{room}%20see%20you": f"/r/{room}",
        "/Rules/Groove.?lang=fr": "/rules/groove?lang=fr",
        "/privacy,": "/privacy",
        "/me.": "/me",
        "/.": "/",
        f"/J/{made['code']}&utm_source=x": f"/t/{club}",
    }.items():
        answer = site.get(typed.replace("/.", "/%2E"))
        assert answer.headers.get("location") == page, typed
        assert site.get(page).status_code == 200
    for wrong in ("/Nowhere.", "/example.org.", f"/r/{room}x"):
        assert site.get(wrong).status_code == 404


def test_the_join_box_takes_whatever_stands_for_a_room_or_a_tournament(site):
    room = site.create()["room"]
    code = site.get(f"/api/rooms/{room}/invitation").json()["code"]
    made = site.post("/api/tournaments", title="Club", name="O", game="loufok", rounds=1).json()
    club = made["url"].rpartition("/")[2]

    def leads(text):
        answer = site.post("/api/destination", text=text).json()
        return answer.get("path") or answer["code"]

    wrapped = f"https://filter.example/?url={quote(f'https://a.example/r/{room}', safe='')}"
    for text in (f"a.example/j/{code[:3]} {code[3:]}", f'"{code}"', f"{code}.", room, wrapped):
        assert leads(text) == f"/r/{room}"
    assert leads(f" {club.upper()}.") == leads(made["code"]) == f"/t/{club}"
    assert [leads(text) for text in ("O0O0O0", "hello", "")] == [
        "no_such_code",
        *["not_a_link"] * 2,
    ]


@pytest.mark.parametrize("title", ["Club\tnight", "Club\r\nnight\t", " Club\xa0 night\n"])
def test_a_pasted_title_gets_plain_spaces(site, title):
    room = site.create(title=title)["room"]
    assert site.get(f"/api/rooms/{room}").json()["title"] == "Club night"


def test_a_private_link_opens_its_seat_with_a_full_stop_after_it(site):
    made = site.create()
    adopt = f"/api/rooms/{made['room']}/adopt"
    assert site.post(adopt, token=f"{made['token']}x").status_code == 401
    assert site.post(adopt, token=f"{made['token']}).").json()["person"] == made["person"]
