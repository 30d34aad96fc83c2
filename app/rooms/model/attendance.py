"""Who is connected to a room, on this process and on the others. None of it is in the log."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct


class Presence(Struct, frozen=True):
    """One process's share of a room's attendance."""

    people: frozenset[str] = frozenset()
    nameless: int = 0
    at_door: int = 0
    """Those of the nameless who have yet to come in."""
    hidden: frozenset[str] = frozenset()
    """The people whose pages are all out of sight."""


class Attendance:
    def __init__(self, now: int) -> None:
        self.sockets: Counter[str] = Counter()
        """How many each person has on this process."""
        self.elsewhere: dict[str, Presence] = {}
        """By process."""
        self.total = 0
        """People, plus sockets without a name."""
        self.version = 0
        """Grows with every change."""
        self._nameless = self._at_door = 0
        self._hidden: Counter[str] = Counter()
        self._remote: frozenset[str] = frozenset()
        self._left: dict[str, int] = {}
        self._came: dict[str, int] = {}
        self._since = now

    def __contains__(self, person: object) -> bool:
        return person in self.sockets or person in self._remote

    @property
    def here(self) -> Presence:
        hidden = frozenset(who for who, n in self._hidden.items() if n == self.sockets[who])
        return Presence(frozenset(self.sockets), self._nameless, self._at_door, hidden)

    @property
    def inside(self) -> int:
        """`total`, less the visitors at the door."""
        return self.total - self._at_door - sum(each.at_door for each in self.elsewhere.values())

    def looking(self, person: str) -> bool:
        """They have the room in sight. A phone may keep a hidden page's socket open for hours."""
        return self.sockets[person] > self._hidden[person] or any(
            person in each.people and person not in each.hidden for each in self.elsewhere.values()
        )

    def hide(self, person: str, hidden: bool) -> None:
        """One of their pages has gone out of sight, or is no longer hidden."""
        self._hidden += Counter({person: 1 if hidden else -1})

    @property
    def anyone_here(self) -> bool:
        return bool(self.sockets or self._nameless)

    def all_here(self, people: Iterable[str | None]) -> bool:
        """Whether each has a socket on this process."""
        return self.sockets.keys() >= {*people}

    def gone_for(self, person: str, now: int, left_by: int | None = None) -> int:
        """Milliseconds. `left_by` counts for someone that this process has not seen."""
        unseen = self._since if left_by is None else min(self._since, left_by)
        return 0 if person in self else now - self._left.get(person, unseen)

    def expect(self, person: str, now: int) -> None:
        """They have just been seated, so any absence counts from now."""
        self._left[person] = now

    def here_for(self, person: str, now: int) -> int:
        return now - self._came[person] if person in self else 0

    def arrive(self, person: str | None, now: int, at_door: bool = False) -> None:
        if person is None:
            self._nameless += 1
            self._at_door += at_door
        else:
            if person not in self:
                self._came[person] = now
            self.sockets[person] += 1
        self._count()

    def depart(self, person: str | None, now: int, at_door: bool = False) -> None:
        if person is None:
            self._nameless -= 1
            self._at_door -= at_door
        elif self.sockets[person] > 1:
            self.sockets[person] -= 1
        else:
            del self.sockets[person]
            self._left[person] = now
        self._count()

    def hear(self, elsewhere: dict[str, Presence], now: int) -> bool:
        """Take in what the other processes say. True if it is news."""
        if elsewhere == self.elsewhere:
            return False
        remote = frozenset(who for presence in elsewhere.values() for who in presence.people)
        self._left.update(dict.fromkeys(self._remote - remote, now))
        self._came.update({person: now for person in remote if person not in self})
        self.elsewhere, self._remote = elsewhere, remote
        self._count()
        return True

    def _count(self) -> None:
        only_remote = sum(person not in self.sockets for person in self._remote)
        nameless = self._nameless + sum(other.nameless for other in self.elsewhere.values())
        self.total = len(self.sockets) + only_remote + nameless
        self.version += 1
