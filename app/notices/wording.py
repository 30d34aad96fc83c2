"""A notice in its reader's language. It never holds a whisper's text or a card."""

import hashlib

from app.notices.occasions import Notice
from app.platform.texts import Catalogue, catalogues
from app.rooms.model.room import Room


def catalogue(language: str) -> Catalogue:
    return catalogues().get(language, catalogues()["en"])


def _name(texts: Catalogue, room: Room, person: str) -> str:
    return texts.name(room.people[person], room.seat_of(person))


def _ending(room: Room, person: str) -> str:
    winners = room.results[-1].verdict.winners
    return "drawn" if not winners else "won" if room.seat_of(person) in winners else "end"


def words(texts: Catalogue, room: Room, notice: Notice) -> tuple[str, str]:
    """The title, which says what has happened, and the body, which says in what game."""
    kind = _ending(room, notice.person) if notice.kind == "end" else notice.kind
    sender = _name(texts, room, notice.sender) if notice.sender else ""
    others = [who for who in room.seats.values() if who and who != notice.person]
    names = ", ".join(_name(texts, room, who) for who in others)
    game = texts.say(f"ui.game.{room.play.game}")
    return (
        texts.say(f"notice.title.{kind}", name=sender),
        texts.say("notice.game", game=game, names=names) if names else game,
    )


def tag(path: str) -> str:
    """The same for all the pushes about a page. A push service sees it, so it is not its id."""
    return hashlib.sha256(path.rpartition("/")[2].encode()).hexdigest()[:24]
