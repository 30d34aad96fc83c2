"""Which listed rooms are worth showing, and which take whoever asks to play."""

from app.platform.durations import SECOND
from app.rooms.model.attendance import Attendance
from app.rooms.model.room import Room
from engine.registry import GAMES

PRESENT = 10 * SECOND
"""How long someone who has gone, or has just been seated, still counts as there."""
STRANGERS_CLOCK = 60


def pool_name(game: str, players: int) -> str:
    return f"{game} {players}"


def pool_of(room: Room) -> str | None:
    """None unless it is a listed live room, with standard rules, that waits for a player."""
    if not room.hosting.listed or room.status != "waiting" or room.slow or all(room.seats.values()):
        return None
    preset = GAMES[room.play.game].presets["standard"]
    standard = room.play.options == preset.for_players(len(room.seats))
    usual = standard and room.play.position is None and room.hosting.host is not None
    return pool_name(room.play.game, len(room.seats)) if usual else None


def keepers(room: Room) -> list[str]:
    """The people whose being there keeps a room from being abandoned."""
    return [*room.humans().values(), *filter(None, [room.hosting.host])]


def attended(room: Room, attendance: Attendance, now: int, left_by: int | None = None) -> bool:
    return any(attendance.gone_for(who, now, left_by) < PRESENT for who in keepers(room))
