"""The queries behind `app.tournaments.ports`."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, exists, insert, literal, select, update

from app.refusal import OvertakenError
from app.rooms.model import credentials
from app.storage import owners
from app.storage.database import Queries, add, deleting, put, reading, writing
from app.storage.schema import (
    browsers,
    codes,
    entrants,
    members,
    reports,
    results,
    rooms,
    tournaments,
)
from app.tournaments.ports import Owner, Saving

BATCH = 50


def wake(db: Connection, tournament: str | None) -> None:
    """A table has a result. The new version stops a writer who has not seen it."""
    if tournament is not None:
        woken = update(tournaments).where(tournaments.c.id == tournament)
        db.execute(woken.values(due=0, version=tournaments.c.version + 1))


def seat(db: Connection, room: str, person: str, tournament: str, version: int) -> None:
    """Raises `OvertakenError`. The lock keeps that version until the commit."""
    same = select(tournaments.c.id).filter_by(id=tournament, version=version)
    if db.scalar(same.with_for_update(key_share=True)) is None:
        raise OvertakenError
    theirs = select(entrants.c.profile).filter_by(tournament=tournament, entrant=person)
    if profile := db.scalar(theirs):
        owners.move(db, room, person, profile)


def _own(db: Connection, tournament: str, owner: Owner) -> None:
    who = {"tournament": tournament, "entrant": owner.entrant}
    if owner.profile is None:
        db.execute(delete(entrants).filter_by(**who))
        about = update(reports).filter_by(tournament=tournament, person=owner.entrant)
        db.execute(about.values(name=None))
        return
    put(db, entrants, [{**who, "profile": owner.profile}])
    seated = (members.c.room.in_(owner.rooms), members.c.person == owner.entrant)
    others = select(members.c.room).where(*seated, members.c.profile != owner.profile)
    for room in db.scalars(others).all():
        owners.move(db, room, owner.entrant, owner.profile)


def _load(db: Connection, tournament: str) -> tuple[int, str] | None:
    row = db.execute(select(tournaments).where(tournaments.c.id == tournament)).first()
    return None if row is None else (row.version, row.body)


def _save(db: Connection, saving: Saving) -> bool:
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
    return True


def _versions(db: Connection, wanted: Collection[str]) -> dict[str, int]:
    query = select(tournaments.c.id, tournaments.c.version).where(tournaments.c.id.in_(wanted))
    return {row.id: row.version for row in db.execute(query)}


def _due(db: Connection, now: int) -> list[str]:
    query = select(tournaments.c.id).where(tournaments.c.due <= now)
    return list(db.scalars(query.order_by(tournaments.c.due).limit(BATCH)))


def _finished(db: Connection, wanted: Collection[str]) -> set[str]:
    playing = select(rooms.c.id).where(
        rooms.c.id.in_(wanted), ~exists().where(results.c.room == rooms.c.id)
    )
    return set(wanted) - set(db.scalars(playing))


def _owned(db: Connection, tournament: str, browser: str) -> list[str]:
    query = select(entrants.c.entrant).join(browsers, browsers.c.profile == entrants.c.profile)
    return list(
        db.scalars(query.where(entrants.c.tournament == tournament, browsers.c.key == browser))
    )


def _of_profile(db: Connection, profile: str) -> list[tuple[str, str]]:
    query = (
        select(entrants).join(tournaments).where(entrants.c.profile.in_(owners.family(db, profile)))
    )
    return [
        (r.tournament, r.entrant) for r in db.execute(query.order_by(tournaments.c.changed.desc()))
    ]


def _delete(db: Connection, tournament: str) -> bool:
    return bool(db.execute(delete(tournaments).where(tournaments.c.id == tournament)).rowcount)


class SqlTournaments(Queries):
    load = reading(_load)
    save = writing(_save)
    versions = reading(_versions)
    due = reading(_due)
    finished = reading(_finished)
    owned = reading(_owned)
    of_profile = reading(_of_profile)
    delete = writing(_delete)
    forget_unchanged = deleting(tournaments, lambda since: tournaments.c.changed < since, 5)


def _code_for(db: Connection, path: str, now: int, expires: int) -> str:
    db.execute(delete(codes).where(codes.c.path == path, codes.c.expires <= now))
    shown = (
        update(codes).where(codes.c.path == path).values(expires=expires).returning(codes.c.code)
    )
    while (code := db.scalar(shown)) is None:
        add(db, codes, {"code": credentials.new_code(), "path": path, "expires": expires})
    return str(code)


def _path_of(db: Connection, code: str, now: int) -> str | None:
    path: str | None = db.scalar(
        select(codes.c.path).where(codes.c.code == code, codes.c.expires > now)
    )
    return path


class SqlCodes(Queries):
    code_for = writing(_code_for)
    path_of = reading(_path_of)
    forget_expired = deleting(codes, lambda now: codes.c.expires <= now)
