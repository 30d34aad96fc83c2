"""Typed deals in a room: what a line means here, and which requests wait for an answer."""

import contextlib

from app.rooms.model.parts import Request
from app.rooms.model.room import Room
from engine import alliances
from engine.chat.deals.meaning import USUAL_ROUNDS, Meaning, Pledge, Reading, Setting
from engine.chat.deals.reader import read
from engine.game import Json

_ROUNDS_OPEN = 3
"""A request lapses once this many more rounds have ended."""


def bargaining(room: Room) -> bool:
    return room.status == "playing" and len(room.seats) > 2


def round_of(room: Room) -> int:
    return getattr(room.play.state, "round", 0)


def promise_of(room: Room, seat: str, pledge: Pledge) -> alliances.Promise | None:
    """What a pledge would be as a promise now, if it can be made."""
    terms: Json = {"rounds": pledge.rounds or USUAL_ROUNDS, pledge.kind: pledge.seat}
    with contextlib.suppress(alliances.AllianceError):
        return alliances.read_promise(
            room.alliances.diplomacy, room.rules, room.play.state, seat, pledge.other, **terms
        )
    return None


def requests(room: Room) -> list[Request]:
    """Those that can still be answered. A bot's must also be one that it can pay for."""

    def stands(request: Request) -> bool:
        seated = tuple(room.seats[seat] for seat in request.seats) == request.people
        seated = seated and not room.people[request.people[0] or ""].erased
        payable = not request.pledge or promise_of(room, request.seat, request.pledge)
        return bool(seated and round_of(room) <= request.round + _ROUNDS_OPEN and payable)

    return list(filter(stands, room.alliances.requests))


def request_between(room: Room, asker: str, asked: str) -> Request | None:
    return next((each for each in requests(room) if each.seats == (asker, asked)), None)


def settled(room: Room, seat: str, other: str, *intents: str) -> Room:
    """Less the requests between two seats, or those of them that have these intents."""
    left = (
        request
        for request in room.alliances.requests
        if {*request.seats} != {seat, other} or (intents and request.meaning.intent not in intents)
    )
    return room.with_alliances(requests=tuple(left))


def noted(room: Room, seat: str, meaning: Meaning, seq: int, pledge: Pledge | None = None) -> Room:
    """The room once a line with this meaning has been sent. A request replaces any earlier one."""
    if meaning.intent == "accept":
        return room
    room = settled(room, seat, meaning.other)
    if meaning.intent in ("decline", "break"):
        return room
    people = (room.seats[seat], room.seats[meaning.other])
    request = Request(seat, meaning, people, seq, round_of(room), pledge)
    return room.with_alliances(requests=(*room.alliances.requests, request))


def countering(room: Room, seat: str | None, meaning: Meaning | None) -> Meaning | None:
    """All the terms of a counter-offer that names only one, as in "make it 5 rounds"."""
    if (
        not (seat and meaning)
        or meaning.intent != "ally"
        or bool(meaning.rounds) == bool(meaning.seat)
    ):
        return None
    request, offer = (
        request_between(room, meaning.other, seat),
        room.alliances.diplomacy.offer(meaning.other, seat),
    )
    if request and request.meaning.intent == "ally":
        target, rounds = request.meaning.seat, request.meaning.rounds
    elif offer:
        target, rounds = dict(offer.terms.strikes).get(seat), offer.terms.rounds
    else:
        return None
    return Meaning("ally", meaning.other, meaning.seat or target, meaning.rounds or rounds)


def reading(room: Room, by: str, to: str | None, text: str) -> Reading:
    """What a person's line means. `to` is a seat, or the table."""
    seat, diplomacy = room.seat_of(by), room.alliances.diplomacy
    if seat is None or to == seat or not bargaining(room):
        return Reading()
    asked = {each.seat: each.meaning.intent for each in requests(room) if each.seats[1] == seat}
    asked = {offer.source: "ally" for offer in diplomacy.offers if offer.target == seat} | asked
    heard = {
        other: intent
        for other, intent in asked.items()
        if room.seats[other] not in room.people[by].muted
    }
    names = {other: room.people[who].name for other, who in room.seats.items() if who}
    return read(
        text, Setting(seat, to if to in names else None, names, diplomacy.ally_of(seat), heard)
    )
