import json
import socket
import typing
from urllib.parse import urlencode

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from app import main
from app.platform.http import transport
from app.rooms.model.commands import Logged, Sent
from app.rooms.web import socket as route
from tests.support.clients import Browser, close_code, open_socket
from tests.support.junk import JUNK
from tests.support.scenes import ROLL, about_to_capture
from tests.support.servers import PATIENCE, wait_until

COMMANDS = {kind.__struct_config__.tag: kind for kind in typing.get_args(Sent)}


@pytest.mark.parametrize(
    ("frame", "name"),
    [
        ("", None),
        ("{", None),
        ("[]", None),
        ("null", None),
        ("[" * 16_000, None),
        ('{"type": "act", "id": "a", "ply": 0, "action": ' + '{"a":' * 3000, None),
        (b'{"type": "resign", "id": "a"}', "a"),
        (b"\xff\x00", None),
        ('{"type": "resign"}', None),
        ('{"type": "resign", "id": 7}', None),
        ('{"type": "resign", "id": "\\ud800"}', None),
        ('{"type": "resign", "id": "\\u0000"}', "\x00"),
        ('{"type": "resign", "id": ""}', ""),
        (f'{{"type": "resign", "id": "{"x" * 65}"}}', "x" * 65),
        ('{"type": "dance", "id": "a"}', "a"),
        ('{"type": "hello", "id": "a"}', "a"),
        ('{"type": "act", "id": "a", "ply": false, "action": {"type": "roll"}}', "a"),
        ('{"type": "act", "id": "a", "ply": "0", "action": {"type": "roll"}}', "a"),
        ('{"type": "act", "id": "a", "ply": 0, "action": "roll"}', "a"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_bad_frame_gets_a_coded_refusal_and_changes_nothing(site, frame, name):
    green, _ = site.playing()
    before = green.view
    green.socket.send(frame)
    answer = green.answer()
    assert (answer["code"], answer.get("id")) == ("bad_command", name)
    assert green.sync().view == before


def test_the_servers_own_commands_cannot_be_sent(site):
    green, _ = site.playing()
    own = {kind.__struct_config__.tag for kind in typing.get_args(Logged)} - COMMANDS.keys()
    assert "grant" in own
    assert {green.attempt(name) for name in own} == {"bad_command"}


@st.composite
def commands(draw):
    name = draw(st.sampled_from(sorted(COMMANDS.keys() - {"leave", "remove"})))
    fields = [field for field in COMMANDS[name].__struct_fields__ if field != "id"]
    return name, draw(st.fixed_dictionaries({}, optional=dict.fromkeys(fields, JUNK | st.just(0))))


@settings(
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(st.booleans(), st.lists(st.tuples(st.integers(0, 2), commands()), min_size=10, max_size=30))
def test_any_command_gets_one_answer_and_an_error_changes_nothing(site, started, sent):
    people = site.playing() if started else site.seated()
    people.append(site.watch(people[0].room))
    table = site.server.registry.loaded[people[0].room]
    for who, (name, fields) in sent:
        before = table.room
        outcome = people[who].attempt(name, **fields)
        assert (table.room is before) == (outcome != "ack")
    for person in people:
        assert person.sync().view == site.again(person).view
    site.close_sockets()


def test_unknown_fields_are_ignored_and_not_stored(site):
    green, _ = site.playing()
    green.act({**ROLL, "die": 6}, colour="pink").do("resign")
    assert site.get(f"/api/rooms/{green.room}/games/1").json()["log"][1]["action"] == ROLL


@pytest.mark.parametrize("size", [16_385, 1_000_000])
def test_a_frame_over_16_kib_closes_the_socket(site, size):
    host = site.host()
    host.socket.send('{"type": "ping"}'.ljust(16_384))
    assert host.answer() == {"type": "pong"}
    host.socket.send(" " * size)
    assert close_code(host.socket) == 1009


def test_a_text_frame_that_is_not_utf_8_closes_the_socket(site):
    host = site.host()
    host.socket.send(b"\xed\xa0\x80", text=True)
    assert close_code(host.socket) == 1007


@pytest.mark.parametrize(
    "first", ['{"type": "ping"}', "hi", b"{}", '{"type": "hello", "token": 5}']
)
def test_the_first_frame_must_be_a_hello(site, first):
    opened = open_socket(site.url, site.create()["room"])
    opened.send(first)
    assert close_code(opened) == 4400


def test_a_socket_that_never_says_hello_is_closed(site, monkeypatch):
    monkeypatch.setattr(route, "HELLO_WITHIN", 0)
    assert close_code(open_socket(site.url, site.create()["room"])) == 4400


def test_an_unknown_room_closes_with_4404(site):
    opened = open_socket(site.url, "nowhere")
    opened.send('{"type": "hello"}')
    assert close_code(opened) == 4404


def test_a_quiet_socket_is_pinged(own_site, monkeypatch):
    options = main.server_options(own_site().server.settings)
    assert options["ws_ping_interval"] == 20
    monkeypatch.setattr(main, "server_options", lambda _: {**options, "ws_ping_interval": 0.01})
    site = own_site()
    with raw_socket(site, site.create()["room"]) as raw:
        assert raw.recv(1) == b"\x89"


def raw_socket(site, room):
    """A WebSocket that reads only when told to."""
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    raw.settimeout(PATIENCE)
    raw.connect(("127.0.0.1", site.server.port))
    raw.sendall(
        f"GET /ws/rooms/{room} HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
        "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n".encode()
    )
    head = b""
    while not head.endswith(b"\r\n\r\n"):
        head += raw.recv(1)
    return raw


def test_a_reader_that_never_reads_is_dropped_and_delays_nobody(site, monkeypatch):
    monkeypatch.setattr(transport, "LINGER", 0)
    green, yellow = site.playing()
    with raw_socket(site, green.room) as raw:
        hello = json.dumps({"type": "hello"}).encode()
        raw.sendall(bytes([0x81, 0x80 | len(hello), 0, 0, 0, 0]) + hello)
        green.until(lambda p: p.view["spectators"] == 1)
        everyone = site.server.registry.loaded[green.room].audience.everyone()
        (deaf,) = (viewer.connection for viewer in everyone if viewer.person is None)
        most = sent = 0
        while green.view["spectators"] and sent < 3000:
            green.do("chat", text="🎲" * 1000)
            most, sent = max(most, deaf.transport.get_write_buffer_size()), sent + 1
        assert green.view["spectators"] == 0
        assert most < transport.MAX_UNREAD + 10_000
        wait_until(lambda: deaf.disconnected, "the connection to be cut")
    assert len(yellow.sync().chat) == sent


def test_only_a_socket_that_asks_for_the_guide_is_sent_it(site):
    green, *_ = site.playing(position=about_to_capture())
    guided = site.connect(green.room, green.token, guide=True)
    assert len(guided.view["guide"]["previews"]) == len(green.view["legal"])
    assert "guide" not in green.view
    assert green.attempt("explain") == "bad_command"


def test_a_hello_can_be_in_the_address_but_never_with_a_token(site):
    browser = Browser(site)
    host = browser.host()
    for hello, first in (({}, '"you":"green"'), ({"token": host.token or "x"}, None)):
        query = urlencode({"hello": json.dumps({"type": "hello", **hello})})
        with open_socket(
            site.url, f"{host.room}?{query}", additional_headers=browser.headers
        ) as ws:
            assert first in ws.recv(PATIENCE) if first else close_code(ws) == 4400
