"""What has happened in a game, for those who arrive late."""

from collections.abc import Sequence

from app.rooms.model import journal
from app.rooms.model.room import Room
from engine.game import Json

PAGE = 1000


def _cut(steps: Sequence[Json]) -> bool:
    return bool(steps) and steps[0]["events"][0]["type"] != "start"


def from_a_whole_ply(steps: Sequence[Json]) -> tuple[Sequence[Json], int | None]:
    """The steps to show, and their first ply if earlier ones are missing."""
    if not _cut(steps):
        return steps, None
    whole = [step for step in steps if step["ply"] > steps[0]["ply"]] or steps
    return whole, whole[0]["ply"]


def before(room_id: str, bodies: list[str], first: int, ply: int) -> Json:
    """A page of the steps before `ply`, in the game that the entry `first` started."""
    room, steps = Room(room_id), []
    for entry in map(journal.load_entry, bodies):
        room, events = journal.replay(room, entry)
        if entry.seq >= first:
            if room.current.ply >= ply:
                break
            if events:
                steps.append(room.play.steps[-1])
    page, first_ply = from_a_whole_ply(steps[-PAGE:])
    return {"log": page} if first_ply is None else {"log": page, "earlier": True}
