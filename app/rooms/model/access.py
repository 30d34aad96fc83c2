"""Who may read a room. Every route, page and socket asks this one rule."""

from collections.abc import Collection

from app.platform.refusal import RefusalError
from app.rooms.model.room import Room


def _removed() -> RefusalError:
    return RefusalError("removed", "The host has removed you from this room.")


class Readers:
    """An asker goes by names: the keys of their credentials, and their profile's people here."""

    def __init__(self, room: Room) -> None:
        self._room, people = room, room.people.values()
        self._inside = {name for p in people if not p.gone for name in (p.id, *p.keys)}
        self._barred = {name for p in people if p.removed for name in (p.id, *p.past_keys)}

    def refusal(self, names: Collection[str], game: int | None = None) -> RefusalError | None:
        """With the number of a finished `game`, only that is read: its players always may."""
        room = self._room
        if not self._inside.isdisjoint(names):
            return None
        for result in room.results[game - 1 : game] if game and game > 0 else ():
            players = (room.people[result.player(seat)] for seat in result.seats)
            if any(name in names for p in players if not p.erased for name in (p.id, *p.past_keys)):
                return None
        if not self._barred.isdisjoint(names):
            return _removed()
        if room.hosting.closed:
            return RefusalError("room_closed", "The host has closed this room to spectators.")
        return None

    def require(self, names: Collection[str], game: int | None = None) -> None:
        if refusal := self.refusal(names, game):
            raise refusal

    def require_welcome(self, names: Collection[str]) -> None:
        """To come in as someone new. A closed room still gives away its free seats."""
        if not self._barred.isdisjoint(names):
            raise _removed()
