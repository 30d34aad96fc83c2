"""Changes to who is in a room and where they sit, which several commands share."""

from msgspec.structs import replace

from app.refusal import require
from app.rooms.model.room import Person, Room

BOT_NAME = "Robot"


def tag_for(room: Room, name: str, person: str) -> int:
    """0 if nobody else has this name, or else the lowest free number from 2."""
    folded = name.casefold()
    taken = {
        other.tag
        for other in room.people.values()
        if other.id != person and not other.gone and other.name.casefold() == folded
    }
    return next(tag for tag in (0, *range(2, len(taken) + 2)) if tag not in taken)


def admit(room: Room, person: Person) -> Room:
    return room.with_person(replace(person, tag=tag_for(room, person.name, person.id)))


def with_nonce(room: Room, seat: str, nonce: str | None) -> Room:
    """Set the nonce of `seat`, or remove it."""
    nonces = {other: kept for other, kept in room.dice.nonces.items() if other != seat}
    if nonce:
        nonces[seat] = nonce
    return replace(room, dice=replace(room.dice, nonces=nonces))


def seat_person(room: Room, person: str, seat: str) -> Room:
    """Give `seat` to `person`, who is then ready. Whoever held it watches."""
    ready = (*(other for other in room.ready if other != person), person)
    return with_a_host(replace(room, seats={**room.seats, seat: person}, ready=ready))


def seat_bot(room: Room, seat: str, level: str) -> Room:
    bot = Person(f"bot{len(room.people)}", BOT_NAME, bot=level)
    return seat_person(admit(room, bot), bot.id, seat)


def unseat(room: Room, person: str) -> Room:
    seat = room.seat_of(person)
    if seat is None:
        return room
    if room.status == "waiting":
        room = with_nonce(room, seat, None)
    return with_a_host(replace(room, seats={**room.seats, seat: None}))


def dismiss(room: Room, person: str) -> Room:
    """End someone's stay. Their name remains, for the chat and the earlier games."""
    return unseat(room, person).changing(person, gone=True, keys={}, muted=())


def with_a_host(room: Room) -> Room:
    """The host is always a seated person, if there is one."""
    people = list(room.humans().values())
    return room if room.host in people else replace(room, host=people[0] if people else None)


def require_host(room: Room, person: str) -> None:
    room.player_seat(person)
    require(room.host == person, "not_host", "Only the host can do that.")


def require_waiting(room: Room) -> None:
    require(room.status == "waiting", "not_allowed", "That is only possible before the start.")


def require_seat(room: Room, seat: str, code: str = "bad_command") -> None:
    require(seat in room.seats, code, f"The seats are {', '.join(room.seats)}.")


def require_empty(room: Room, seat: str, code: str = "bad_command") -> None:
    require_seat(room, seat, code)
    require(room.seats[seat] is None, "seat_taken", f"Someone has the {seat} seat.")
