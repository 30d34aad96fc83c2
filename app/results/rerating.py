"""Ratings, which follow from the results.

A rating is kept on the row of the game that gave it, so a profile's is that of its latest such row,
and two games that end at once never wait for each other. When the past changes, by a merge or a
correction, its games are marked stale. Rating one again marks the later games that built on it.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, exists, select, text, tuple_, update

from app.platform.db.database import put
from app.platform.db.tables import facts
from app.results import ratings
from app.results.ratings import Rating
from app.results.tables import results
from engine.game import Json

GAMES_AT_ONCE = 3
NEGLIGIBLE = 1e-4
"""Of `mu` or `sigma`: three thousandths of a point. A smaller change goes no further."""
ORDER = (results.c.ended, results.c.room, results.c.number)
Result = Mapping[str, Any]
_STALE = text("stale")  # As its index says it.
_WHEN = tuple_(*(bindparam(column.name, type_=column.type) for column in ORDER))


def of(profile: object, game: object) -> list[ColumnElement[bool]]:
    """The rows that hold a profile's ratings in one game."""
    return [results.c.profile == profile, results.c.game == game, results.c.mu.is_not(None)]


_OWN = select(results).where(*of(bindparam("profile"), bindparam("game"))).limit(1)
_PREVIOUS = _OWN.where(tuple_(*ORDER) < _WHEN).order_by(*(column.desc() for column in ORDER))
_NEXT = _OWN.where(tuple_(*ORDER) > _WHEN).order_by(*ORDER)


def _before(db: Connection, row: Result) -> Rating:
    if row["bot"]:
        return ratings.of_bot(row["bot"])
    if row["profile"] is None:
        return Rating() if row["prior_mu"] is None else Rating(row["prior_mu"], row["prior_sigma"])
    previous = db.execute(_PREVIOUS, row).first()
    return Rating(previous.mu, previous.sigma) if previous else Rating()


def rated(db: Connection, rows: Sequence[Result]) -> list[Json]:
    """The columns that rating gives each seat of one game."""
    seats = {row["seat"]: row for row in rows if row["side"]}
    before = {seat: _before(db, row) for seat, row in seats.items()}
    after = ratings.after_game(
        before,
        {seat: row["side"] for seat, row in seats.items()},
        {seat: row["place"] for seat, row in seats.items()},
    )
    owners, found = Counter(row["profile"] for row in rows if row["profile"]), []
    for row in rows:
        seat = row["seat"]
        unrated = None if row["unrated"] == "same_person" else row["unrated"]
        unrated = unrated or ("same_person" if owners[row["profile"]] > 1 else None)
        prior = before.get(seat, (None, None))
        mu, sigma = (
            after[seat] if seat in after and row["profile"] and not unrated else (None, None)
        )
        columns = {"prior_mu": prior[0], "prior_sigma": prior[1], "mu": mu, "sigma": sigma}
        found.append(columns | {"unrated": unrated, "stale": False})
    return found


def outdate_next(db: Connection, row: Result, unless: Rating | None = None) -> None:
    """Mark its profile's next game, `unless` that started from this rating."""
    following = db.execute(_NEXT, row).first()
    if following is None or following.stale:
        return
    prior = (following.prior_mu, following.prior_sigma)
    if unless is None or math.dist(prior, unless) > NEGLIGIBLE:
        its = {column.name: getattr(following, column.name) for column in results.primary_key}
        db.execute(update(results).filter_by(**its).values(stale=True))


def any_stale(db: Connection) -> bool:
    return bool(db.scalar(select(exists().select_from(results).where(_STALE))))


def rate_again(db: Connection) -> bool:
    """Rate a few of the games whose ratings are out of date. True if more may be."""
    if not any_stale(db):
        return False
    put(db, facts, [{"name": "rating", "value": ""}])  # One process at a time.
    earliest = select(results.c.room, results.c.number).where(_STALE).order_by(*ORDER).limit(1)
    for _ in range(GAMES_AT_ONCE):
        if (game := db.execute(earliest).first()) is None:
            return False
        query = select(results).filter_by(**game._asdict()).with_for_update()
        rows = [row._asdict() for row in db.execute(query)]
        for row, new in zip(rows, rated(db, rows), strict=True):
            db.execute(update(results).filter_by(**game._asdict(), seat=row["seat"]).values(new))
            if row["profile"] and new["mu"] is not None:
                outdate_next(db, row, unless=Rating(new["mu"], new["sigma"]))
            elif row["profile"] and row["mu"] is not None:
                outdate_next(db, row)
    return True
