"""Changes to who is in a room and where they sit, which several commands share."""

from collections.abc import Callable

from msgspec.structs import replace

from app.platform.clean_text import free_tag, look_alike
from app.platform.refusal import RefusalError, require
from app.rooms.model.room import Person, Room
from engine.bots.tempers import CAST

ERASED_NAME = "Anonymous"
"""Replaying a log reads these two names, so they are part of its format."""


def _free_tag(room: Room, person: str, alike: Callable[[str], bool]) -> int:
    others = (other for other in room.people.values() if other.id != person and not other.gone)
    return free_tag({other.tag for other in others if alike(other.name)})


def tag_for(room: Room, name: str, person: str) -> int:
    """0 if nobody's name looks like this one, or else the lowest free number from 2.

    What looks alike follows Unicode's data, so a `check` puts the result into its command.
    """
    return _free_tag(room, person, lambda other: look_alike(other, name))


def plain_tag(room: Room, name: str, person: str) -> int:
    """The tag of a name whose command brings none. Only letter case is ignored, for ever."""
    return _free_tag(room, person, lambda other: other.casefold() == name.casefold())


def with_nonce(room: Room, seat: str, nonce: str | None) -> Room:
    """Set the nonce of `seat`, or remove it."""
    nonces = {other: kept for other, kept in room.play.dice.nonces.items() if other != seat}
    if nonce:
        nonces[seat] = nonce
    return room.with_play(dice=replace(room.play.dice, nonces=nonces))


def seat_person(room: Room, person: str, seat: str) -> Room:
    """Give `seat` to `person`, who is then ready. Whoever held it watches."""
    if room.people[person].watcher:
        room = room.changing(person, watcher=False)
    ready = (*(other for other in room.seating.ready if other != person), person)
    return with_a_host(replace(room, seats={**room.seats, seat: person}).with_seating(ready=ready))


def seat_bot(room: Room, seat: str, level: str, version: int) -> Room:
    """The bot is the first of the cast, from its seat's own, who is not at the table."""
    bot, start = f"bot{len(room.people)}", list(room.seats).index(seat)
    others = (room.holder(other) for other in room.seats if other != seat)
    taken = {who.name for who in others if who and who.bot}  # Erasing rewrites people's names.
    name, temper = next(each for each in (*CAST[start:], *CAST) if each[0] not in taken)
    if version < 3:
        room = room.with_person(Person(bot, "Robot", plain_tag(room, "Robot", bot), level))
    else:
        room = room.with_person(Person(bot, name, bot=level, temper=temper))
    return seat_person(room, bot, seat)


def unseat(room: Room, person: str) -> Room:
    seat = room.seat_of(person)
    if seat is None:
        return room
    if room.status == "waiting":
        room = with_nonce(room, seat, None)
    formers = {former: lost for former, lost in room.seating.formers.items() if lost != seat}
    return with_a_host(
        replace(room, seats={**room.seats, seat: None}).with_seating(formers=formers)
    )


def dismiss(room: Room, person: str) -> Room:
    """End someone's stay. Their name remains, for the chat and the earlier games."""
    past = tuple(room.people[person].keys)
    room = unseat(room, person).changing(person, gone=True, keys={}, muted=(), past_keys=past)
    return with_a_host(room) if person == room.hosting.organiser else room


def with_a_host(room: Room) -> Room:
    """The host is the organiser, or else someone seated. A tournament's table has none."""
    if room.hosting.organiser and room.people[room.hosting.organiser].gone:
        room = room.with_hosting(organiser=None)
    people = (
        [*filter(None, [room.hosting.organiser]), *room.humans().values()]
        if not room.fixture
        else []
    )
    return (
        room
        if room.hosting.host in people
        else room.with_hosting(host=people[0] if people else None)
    )


def require_host(room: Room, person: str) -> None:
    if room.hosting.host != person:
        room.player_seat(person)
        raise RefusalError("not_host", "Only the host can do that.")


def require_real_host(room: Room, person: str) -> None:
    """A temporary host can only keep the game going."""
    require_host(room, person)
    require(not room.host_is_temporary, "not_allowed", "You are host only for a while.")


def require_waiting(room: Room) -> None:
    require(room.status == "waiting", "not_allowed", "That is only possible before the start.")


def require_seat(room: Room, seat: str, code: str = "bad_command") -> None:
    require(seat in room.seats, code, f"The seats are {', '.join(room.seats)}.")


def require_holder(room: Room, seat: str, person: str | None) -> None:
    """What is meant for `person` must not reach whoever has taken their seat."""
    same = person is None or room.seats.get(seat) == person
    require(same, "recipient_changed", f"That person no longer holds the {seat} seat.")


def require_empty(room: Room, seat: str, code: str = "bad_command") -> None:
    require_seat(room, seat, code)
    require(room.seats[seat] is None, "seat_taken", f"Someone has the {seat} seat.")
