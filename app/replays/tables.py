"""The tables of replays."""

from sqlalchemy import Column, Integer, Table, Text

from app.platform.db.tables import about, metadata
from app.rooms.tables import room_column

analyses = Table(
    "analyses",
    metadata,
    room_column(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("body", Text, nullable=False),
    info=about("nothing"),
)
