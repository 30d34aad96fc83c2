"""An arena's player at a real table. It speaks the public protocol, and nothing else."""

import json
import secrets
import time
from collections.abc import Callable
from typing import Any

import httpx
from websockets.exceptions import ConnectionClosed, InvalidHandshake
from websockets.sync.client import ClientConnection, connect

from app.rooms.views.patch import merge
from engine.alliances import Diplomacy, Offer, Pact, Promise, Terms
from engine.bots.arena import Player
from engine.bots.situation import Decision, Overture, Situation
from engine.game import Json

FIRST_PAUSE, LONGEST_PAUSE = 0.25, 10.0
"""Seconds before it tries again."""
_FINAL = {
    4401: "This seat is no longer the bot's.",
    4403: "The bot is not welcome in this room.",
    4404: "There is no such room.",
}
_PASSING = ("rate_limited", "unavailable")


class StoppedError(Exception):
    """Trying again would not help."""


def join(server: str, room: str, name: str, seat: str | None) -> str:
    """Gives the token."""
    body = {"name": name, "seat": seat, "program": True, "nonce": secrets.token_hex(8)}
    try:
        answer = httpx.post(f"{server}/api/rooms/{room}/join", json=body, timeout=30).json()
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        raise StoppedError(f"No Tablée answers at {server}: {error}") from None
    if "token" not in answer:
        raise StoppedError(f"The bot can't sit. {answer.get('detail', '')}")
    return str(answer["token"])


def _strikes(terms: Json) -> tuple[tuple[str, str], ...]:
    return tuple(sorted(terms.get("strikes", {}).items()))


def _known(view: Json, betrayals: list[tuple[str, str]]) -> Diplomacy:
    pacts = []
    for one, other in view["alliances"]:
        own = view.get("terms", {}) if view["you"] in (one, other) else {}
        pacts.append(Pact((one, other), view["allied_since"][one], own.get("until"), _strikes(own)))
    offers = (
        Offer(o["from"], o["to"], Terms(o.get("rounds"), _strikes(o))) for o in view["offers"]
    )
    promises = (
        Promise(word["from"], word["to"], kind, word[kind], word["until"])
        for word in view.get("promises", ())
        for kind in ("hit", "spare")
        if kind in word
    )
    return Diplomacy(tuple(pacts), tuple(offers), tuple(betrayals), promises=tuple(promises))


class SeatedBot:
    def __init__(self, player: Player, games: int, tell: Callable[[str], object]) -> None:
        self._player, self._games, self._tell = player, games, tell
        self._view: Json = {}
        self._events: list[Json] = []
        self._betrayals: list[tuple[str, str]] = []
        self._number: int | None = None
        """Of the game that it is in."""
        self._negotiated: object = None
        self._pause = FIRST_PAUSE

    def play(self, server: str, room: str, token: str) -> None:
        """Until its games are over, through any cut or restart. Raises `StoppedError`."""
        address = f"ws{server[4:].lower()}/ws/rooms/{room}"
        while self._games:
            try:
                with connect(address, max_size=None) as socket:
                    socket.send(json.dumps({"type": "hello", "token": token}))
                    self._sit(socket)
            except (ConnectionClosed, InvalidHandshake, OSError) as error:
                closed = error.rcvd if isinstance(error, ConnectionClosed) else None
                if closed and closed.code in _FINAL:
                    raise StoppedError(_FINAL[closed.code]) from None
                if self._pause == FIRST_PAUSE:
                    self._tell("The connection is down. Trying again…")
                self._wait()

    def _wait(self) -> None:
        time.sleep(self._pause)
        self._pause = min(2 * self._pause, LONGEST_PAUSE)

    def _receive(self, socket: ClientConnection) -> Json:
        frame: Json = json.loads(socket.recv())
        self._view = frame.get("view") or merge(self._view, frame.get("patch", {}))
        for event in frame.get("events", ()):
            self._events.append(event)
            if event["type"] == "betrayal":
                self._betrayals.append((event["seat"], event["other"]))
        return frame

    def _send(self, socket: ClientConnection, kind: str, **fields: Any) -> Json:
        """Gives its answer, once the view has all that it caused."""
        socket.send(json.dumps({"type": kind, "id": secrets.token_hex(8), **fields}))
        while (answer := self._receive(socket))["type"] not in ("ack", "error"):
            pass
        if answer.get("code") in _PASSING:
            self._wait()
        else:
            self._pause = FIRST_PAUSE
        return answer

    def _sit(self, socket: ClientConnection) -> None:
        self._receive(socket)
        self._pause = FIRST_PAUSE
        while self._games:
            if not self._step(socket):
                self._receive(socket)

    def _step(self, socket: ClientConnection) -> bool:
        """False if there is nothing to do until the table changes."""
        view = self._view
        ended = [game for game in view.get("games", ()) if game["number"] == self._number]
        if ended:
            names = [ended[0]["seats"][seat]["name"] for seat in ended[0]["winners"]]
            self._tell(f"Game {self._number} is over. Winner: {', '.join(names) or 'none'}.")
            self._games, self._number, self._events, self._betrayals = self._games - 1, None, [], []
            return True
        if "you" not in view:
            raise StoppedError("The bot has lost its seat.")
        if not view["seats"][view["you"]].get("program"):
            raise StoppedError("That seat is a person's. Give the room's own link.")
        if view["status"] == "over":
            return False
        self._number, own = view["number"], view["seats"][view["you"]]
        if view["status"] == "waiting":
            full = all(seat.get("ready") for seat in view["seats"].values())
            if own.get("ready") and not (full and view.get("host") == view["you"]):
                return False
            self._send(socket, "start" if own.get("ready") else "ready", nonce=secrets.token_hex(8))
            return True
        if own.get("standin"):
            return bool(self._send(socket, "resume"))
        return self._negotiate(socket) or self._act(socket)

    def _situation(self) -> Situation:
        view = self._view
        words = {seat: who["word"] for seat, who in view["seats"].items() if "word" in who}
        return Situation(
            view["game"],
            tuple(view["order"]),
            view["you"],
            view["state"],
            view["legal"],
            seed=secrets.randbits(32),
            known=_known(view, self._betrayals),
            words={seat: (word["kept"], word["broken"]) for seat, word in words.items()},
            events=tuple(self._events),
        )

    def _negotiate(self, socket: ClientConnection) -> bool:
        """Before each of its turns, and on each offer. With no such function, it declines."""
        view, negotiate = self._view, self._player.negotiate
        offers = [offer for offer in view["offers"] if offer["to"] == view["you"]]
        occasion = view["number"], view.get("round"), offers
        due = offers or (view["legal"] and view["state"]["turn"] == view["you"])
        if len(view["order"]) < 3 or not due or occasion == self._negotiated:
            return False
        self._negotiated = occasion
        refusals = [Overture("decline", offer["from"]) for offer in offers]
        for each in negotiate(self._situation()) if negotiate else refusals:
            terms = each.terms.wire() if each.terms and each.op == "offer" else {}
            self._send(socket, "alliance", op=each.op, seat=each.seat, **terms)
        return True

    def _act(self, socket: ClientConnection) -> bool:
        view = self._view
        if not view["legal"] or view.get("held"):
            return False
        try:
            chosen = self._player.decide(self._situation())
        except OSError as error:  # Or it would pass for a cut.
            raise StoppedError(f"{self._player.name} failed: {error}") from error
        action, self._events = chosen.action if isinstance(chosen, Decision) else chosen, []
        answer = self._send(socket, "act", ply=view["state"]["ply"], action=action, betray=True)
        if answer.get("code") in ("illegal", "bad_command", "limit_reached"):
            raise StoppedError(f"{self._player.name} answered {chosen!r}. {answer['detail']}")
        return True
