"""A client of the public protocol, as an outside program would write one."""

import json
import uuid
from http.cookiejar import CookieJar, DefaultCookiePolicy

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.servers import PATIENCE


def merge(target, patch):
    """RFC 7396."""
    if not isinstance(patch, dict):
        return patch
    merged = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        else:
            merged[key] = merge(merged.get(key), value)
    return merged


def open_socket(url, room, **options):
    address = f"{url.replace('http', 'ws', 1)}/ws/rooms/{room}"
    defaults = {"proxy": None, "max_queue": None, "ping_interval": None, "open_timeout": PATIENCE}
    return connect(address, **{**defaults, **options}).__enter__()


def close_code(socket):
    """Read until the server closes."""
    try:
        while True:
            socket.recv(PATIENCE)
    except ConnectionClosed as closed:
        return closed.rcvd and closed.rcvd.code


class Client:
    """One socket, with the view and the chat that its frames add up to."""

    def __init__(self, url, room, token=None, headers=None, **hello):
        self.url, self.room, self.token = url, room, token
        self.frames, self.events, self.chat, self.view = [], [], [], None
        self.socket = open_socket(url, room, additional_headers=headers)
        self.socket.send(
            json.dumps({"type": "hello", **({"token": token} if token else {}), **hello})
        )
        assert self.receive()["type"] == "snapshot"

    @property
    def seat(self):
        return self.view.get("you")

    @property
    def person(self):
        return self.me["person"]

    @property
    def state(self):
        return self.view["state"]

    @property
    def texts(self):
        return [message["text"] for message in self.chat]

    def receive(self, timeout=PATIENCE):
        self.frames.append(self.socket.recv(timeout))
        message = json.loads(self.frames[-1])
        if message["type"] == "snapshot":
            self.view, self.chat = message["view"], list(message["chat"])
            self.me, self.log = message.get("me"), message["log"]
        elif message["type"] == "update":
            self.view = merge(self.view, message["patch"])
            self.events += message["events"]
        elif message["type"] == "chat":
            self.chat.append(message["message"])
        return message

    def until(self, condition):
        while not condition(self):
            self.receive()
        return self

    def answer(self):
        while (message := self.receive())["type"] not in ("ack", "error", "pong"):
            pass
        return message

    def sync(self):
        """Take in all that this socket's process has sent so far."""
        self.socket.send('{"type": "ping"}')
        assert self.answer()["type"] == "pong"
        return self

    def post(self, type, **fields):
        fields.setdefault("id", uuid.uuid4().hex)
        self.socket.send(json.dumps({"type": type, **fields}))
        return fields["id"]

    def attempt(self, type, **fields):
        """The command's error code, or "ack"."""
        sent = self.post(type, **fields)
        answer = self.answer()
        assert answer.get("id") == sent, answer
        return answer.get("code", answer["type"])

    def do(self, type, **fields):
        assert (outcome := self.attempt(type, **fields)) == "ack", outcome
        return self

    def by_hand(self):
        """In a slow room, the server would roll and place for this player."""
        return self.do("autoplay", roll=False, place=False)

    def act(self, action, **fields):
        return self.do("act", ply=self.state["ply"], action=action, **fields)

    def close(self):
        self.socket.close()


class Site:
    """Sets scenes on a server, and closes their sockets afterwards."""

    def __init__(self, server):
        self.server, self.url = server, server.url
        self._clients = []
        no_cookies = CookieJar(DefaultCookiePolicy(allowed_domains=[]))
        self._http = httpx.Client(
            base_url=self.url, trust_env=False, verify=False, timeout=PATIENCE, cookies=no_cookies
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._http.close()
        self.close_sockets()

    def close_sockets(self):
        while self._clients:
            self._clients.pop().close()

    def request(self, method, path, **options):
        """As a new browser: no cookie is kept."""
        return self._http.request(method, path, **options)

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, headers=None, **body):
        return self.request("POST", path, json=body, headers=headers)

    def _place(self, path, **body):
        response = self.post(path, **body)
        assert response.is_success, response.text
        return response.json()

    def create(self, game="groove", name="Zoé", **body):
        return self._place("/api/rooms", game=game, name=name, **body)

    def connect(self, room, token=None, **options):
        self._clients.append(Client(self.url, room, token, **options))
        return self._clients[-1]

    def again(self, client):
        """Another socket of the same person."""
        return self.connect(client.room, client.token)

    def host(self, game="groove", **body):
        place = self.create(game, **body)
        return self.connect(place["room"], place["token"])

    def join(self, room, name="Li", **body):
        return self.connect(
            room, self._place(f"/api/rooms/{room}/join", name=name, **body)["token"]
        )

    def watch(self, room, name="Sam"):
        return self.connect(room, self._place(f"/api/rooms/{room}/watch", name=name)["token"])

    def seated(self, game="groove", **body):
        """A full table that has not started, in playing order."""
        host = self.host(game, **body)
        names = ("Li", "Noor", "Émile")[: len(host.view["seats"]) - 1]
        players = [host, *(self.join(host.room, name) for name in names)]
        return sorted(synced(players), key=lambda player: host.view["order"].index(player.seat))

    def playing(self, game="groove", **body):
        """A table at its first move, which is the host's unless a position says otherwise."""
        players = self.seated(game, **body)
        host = next(player for player in players if player.seat == player.view["host"])
        for player in players if host.view["pace"] == "slow" else ():
            player.by_hand()
        host.do("start", first=host.seat)
        return synced(players)


def synced(clients):
    return [client.sync() for client in clients]


def cookie_of(response):
    return {"Cookie": response.headers["set-cookie"].partition(";")[0]}


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


class Browser:
    """Keeps its cookie, as a browser does."""

    def __init__(self, site, name="Zoé", **headers):
        self.site, self.name, self.headers = site, name, headers

    def request(self, method, path, **options):
        response = self.site.request(method, path, headers=self.headers, **options)
        if "set-cookie" in response.headers:
            self.headers |= cookie_of(response)
        return response

    def get(self, path):
        return self.request("GET", path).json()

    def post(self, path, **body):
        return self.request("POST", path, json=body)

    def open(self, room, **hello):
        return self.site.connect(room, headers=self.headers, **hello)

    def host(self, game="groove", **body):
        return self.open(self.post("/api/rooms", game=game, name=self.name, **body).json()["room"])

    def join(self, room, name=None, **body):
        place = self.post(f"/api/rooms/{room}/join", name=name or self.name, **body).json()
        return self.open(room, person=place["person"])

    def share_with(self, other):
        token = self.post("/api/me/link").json()["token"]
        assert other.post("/api/me/adopt", token=token).status_code == 200
        return other

    @property
    def rooms(self):
        return [room["room"] for room in self.get("/api/me/rooms")["rooms"]]

    @property
    def games(self):
        return self.get("/api/me/games")["games"]
