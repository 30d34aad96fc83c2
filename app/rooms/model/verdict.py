"""How a game ended. It is worked out once, and whatever tells a result only reads it."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from app.platform.refusal import require
from engine.game import DRAW
from engine.records.results import ranked

Ending = Literal["resigned", "absent", "replaced"]
Unrated = Literal[
    "position",
    "called",
    "program",
    "short",
    "absent",
    "erased",
    "replaced",
    "handover",
    "help",
    "stand_in",
    "shared_device",
    "same_person",  # Only storage can know this one.
    "unknown",  # A game of an earlier release, whose room is gone.
]


class Verdict(Struct, frozen=True, omit_defaults=True):
    places: dict[str, int]
    winners: tuple[str, ...] = ()
    """The seats placed first. A draw has none, nor has a game that nobody played to its end."""
    endings: dict[str, Ending] = {}
    """A seat that is left out was played to the end."""
    partners: bool = False
    """The winners played together, so they are rated as a team, against the others as one."""
    called: bool = False
    corrected: bool = False
    uncounted: dict[str, Unrated] = {}
    """The seats that take no part in the rating, not even as opponents."""
    excused: dict[str, Unrated] = {}
    """The seats whose own rating stays as it is. The others are still rated against them."""
    covered: tuple[str, ...] = ()
    """The seats that a stand-in played too often for a win to be their person's."""

    @property
    def winner(self) -> str:
        return self.winners[0] if self.winners else DRAW

    def sides(self) -> dict[str, str]:
        """The seats that are rated against each other, each with the name of its side."""

        def side(seat: str) -> str:
            if not self.partners or not self.winners or seat in self.endings:
                return seat
            return "winners" if seat in self.winners else "others"

        found = {seat: side(seat) for seat in self.places if seat not in self.uncounted}
        return found if len(set(found.values())) > 1 else {}

    def unrated(self, seat: str) -> Unrated | None:
        """Why this game leaves the rating of a seat's person as it is."""
        if seat not in self.sides():
            return self.uncounted.get(seat) or next(iter(self.uncounted.values()), "short")
        stood_in = seat in self.covered and self.places[seat] == 1
        return self.excused.get(seat) or ("stand_in" if stood_in else None)

    def with_places(self, places: Mapping[str, int]) -> "Verdict":
        """As an organiser corrects it. Whoever is then first has won, unless all are level."""
        seats = list(self.places)
        sound = places.keys() == set(seats) and all(1 <= p <= len(seats) for p in places.values())
        require(sound, "bad_request", f"`places` gives each of {', '.join(seats)} a place from 1.")
        ranks = ranked({seat: places[seat] for seat in seats})
        first, last = tuple(seat for seat in seats if ranks[seat] == 1), max(ranks.values())
        winners = first if last > 1 else ()
        # The organiser knows better than the room who gave up, and who came.
        endings = {seat: how for seat, how in self.endings.items() if ranks[seat] == last > 1}
        return replace(self, places=ranks, winners=winners, endings=endings, corrected=True)
