"""What a card says. It reads the verdict, as every page does."""

from msgspec import Struct

from app.platform.texts import Catalogue
from app.rooms.model.room import Result, Room
from app.rooms.views import shown


class Line(Struct, frozen=True):
    seat: str
    name: str
    colour: str
    """Stands for a name that can't be drawn."""
    won: bool
    note: str


class Words(Struct, frozen=True):
    """All that a card says, in its reader's language."""

    game: str
    headline: str
    lines: list[Line]


def words_of(room: Room, result: Result, catalogue: Catalogue) -> Words:
    verdict, players = result.verdict, shown.players_of(room, result)
    if verdict.winners:
        outcome = "shared" if len(verdict.winners) > 1 else "won"
    else:
        outcome = "unplayed" if len(verdict.endings) == len(players) else "draw"
    lines = [
        Line(
            seat=seat,
            name=catalogue.name(who, seat),
            colour=catalogue.say(f"ui.seat.{seat}"),
            won=seat in verdict.winners,
            note=catalogue.say(f"card.{verdict.endings[seat]}") if seat in verdict.endings else "",
        )
        for seat, who in players.items()
    ]
    return Words(
        game=catalogue.say(f"ui.game.{result.game}"),
        headline=catalogue.say(f"card.{outcome}"),
        lines=sorted(lines, key=lambda line: verdict.places[line.seat]),
    )
