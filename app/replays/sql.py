"""Stored analyses."""

from sqlalchemy import Connection, select

from app.platform.db.database import Queries, put, reading, writing
from app.replays.tables import analyses


def _analysis(db: Connection, room: str, number: int) -> str | None:
    query = select(analyses.c.body).where(analyses.c.room == room, analyses.c.number == number)
    body: str | None = db.scalar(query)
    return body


def _keep_analysis(db: Connection, room: str, number: int, body: str) -> None:
    put(db, analyses, [{"room": room, "number": number, "body": body}])


class Analyses(Queries):
    find = reading(_analysis)
    keep = writing(_keep_analysis)
