"""The queries on tournaments."""

from collections.abc import Collection
from functools import partial

from sqlalchemy import Connection, delete, exists, insert, literal, select, update

from app.admin.tables import reports
from app.circles import games
from app.people import owners
from app.people.holding import Claim, claim
from app.people.tables import browsers
from app.platform.db.database import Queries, add, deleting, put, reading, writing
from app.platform.refusal import OvertakenError
from app.results.tables import results
from app.rooms.live import writes
from app.rooms.sql.members import move
from app.rooms.tables import members, rooms
from app.tournaments.stored import Owner, Saving
from app.tournaments.tables import circle_tournaments, entrants, tournaments

BATCH = 50


claim(entrants, Claim(keeps=True, reaches=True, held=True))


@writes.committing.add
def _with_an_entry(change: writes.Change) -> partial[None] | None:
    fixture = change.room.fixture
    return partial(_wake, fixture.tournament) if fixture and change.decides_a_game else None


def _wake(tournament: str, db: Connection) -> None:
    """A table has a result. The new version stops a writer who has not seen it."""
    woken = update(tournaments).where(tournaments.c.id == tournament)
    db.execute(woken.values(due=0, version=tournaments.c.version + 1))


def profile_of(db: Connection, tournament: str, person: str) -> str | None:
    found = db.scalar(select(entrants.c.profile).filter_by(tournament=tournament, entrant=person))
    return found and owners.current(db, found)


def _starting_with(db: Connection, prefix: str) -> list[str]:
    query = select(tournaments.c.id).where(tournaments.c.id.startswith(prefix, autoescape=True))
    return list(db.scalars(query.limit(2)))


def seat(tournament: str, version: int, room: str, person: str, db: Connection) -> None:
    """With an entry of a table, while the tournament has this version. Raises `OvertakenError`."""
    same = select(tournaments.c.id).filter_by(id=tournament, version=version)
    if db.scalar(same.with_for_update(key_share=True)) is None:
        raise OvertakenError
    if profile := profile_of(db, tournament, person):
        move(db, room, person, profile)
    if circle := db.scalar(select(circle_tournaments.c.circle).filter_by(tournament=tournament)):
        games.hold(db, circle, room)


def _own(db: Connection, tournament: str, owner: Owner) -> None:
    who = {"tournament": tournament, "entrant": owner.entrant}
    if owner.profile is None:
        db.execute(delete(entrants).filter_by(**who))
        about = update(reports).filter_by(place=tournament, person=owner.entrant)
        db.execute(about.values(name=None))
        return
    put(db, entrants, [{**who, "profile": owner.profile}])
    seated = (members.c.room.in_(owner.rooms), members.c.person == owner.entrant)
    others = select(members.c.room).where(*seated, members.c.profile != owner.profile)
    for room in db.scalars(others).all():
        move(db, room, owner.entrant, owner.profile)


def _load(db: Connection, tournament: str) -> tuple[int, str] | None:
    """Its version and its body."""
    row = db.execute(select(tournaments).where(tournaments.c.id == tournament)).first()
    return None if row is None else (row.version, row.body)


def _save(db: Connection, saving: Saving) -> bool:
    """False if it has changed since it was read."""
    row = {
        "version": saving.version + 1,
        "body": saving.body,
        "changed": saving.now,
        "due": saving.due,
    }
    if saving.version:
        same = (tournaments.c.id == saving.id, tournaments.c.version == saving.version)
        if not db.execute(update(tournaments).where(*same).values(row)).rowcount:
            return False
    elif not add(db, tournaments, {"id": saving.id, **row}):
        return False
    if saving.following:
        name, body = saving.following
        db.execute(
            insert(tournaments), {"id": name, "version": 1, "body": body, "changed": saving.now}
        )
        same_people = select(literal(name), entrants.c.entrant, entrants.c.profile)
        same_people = same_people.where(entrants.c.tournament == saving.id)
        db.execute(insert(entrants).from_select(list(entrants.c), same_people))
    if saving.owner:
        _own(db, saving.id, saving.owner)
    if saving.also:
        saving.also(db)
    return True


def _versions(db: Connection, wanted: Collection[str]) -> dict[str, int]:
    query = select(tournaments.c.id, tournaments.c.version).where(tournaments.c.id.in_(wanted))
    return {row.id: row.version for row in db.execute(query)}


def _due(db: Connection, now: int) -> list[str]:
    query = select(tournaments.c.id).where(tournaments.c.due <= now)
    return list(db.scalars(query.order_by(tournaments.c.due).limit(BATCH)))


def _finished(db: Connection, wanted: Collection[str]) -> set[str]:
    """Those of these rooms that have a result, or have been deleted."""
    playing = select(rooms.c.id).where(
        rooms.c.id.in_(wanted), ~exists().where(results.c.room == rooms.c.id)
    )
    return set(wanted) - set(db.scalars(playing))


def _owned(db: Connection, tournament: str, browser: str) -> list[str]:
    """The people of a tournament that a browser's profile owns."""
    query = select(entrants.c.entrant).join(browsers, browsers.c.profile == entrants.c.profile)
    return list(
        db.scalars(query.where(entrants.c.tournament == tournament, browsers.c.key == browser))
    )


def _of_profile(db: Connection, profile: str) -> list[tuple[str, str]]:
    """Each tournament with a person of this profile, the latest first."""
    query = (
        select(entrants).join(tournaments).where(entrants.c.profile.in_(owners.family(db, profile)))
    )
    return [
        (r.tournament, r.entrant) for r in db.execute(query.order_by(tournaments.c.changed.desc()))
    ]


def _delete(db: Connection, tournament: str) -> bool:
    return bool(db.execute(delete(tournaments).where(tournaments.c.id == tournament)).rowcount)


class TournamentStore(Queries):
    load = reading(_load)
    save = writing(_save)
    versions = reading(_versions)
    due = reading(_due)
    finished = reading(_finished)
    owned = reading(_owned)
    of_profile = reading(_of_profile)
    profile_of = reading(profile_of)
    starting_with = reading(_starting_with)
    delete = writing(_delete)
    forget_unchanged = deleting(tournaments, lambda since: tournaments.c.changed < since, 5)
