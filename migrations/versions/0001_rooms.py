"""Rooms, their logs, and what processes share."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _room() -> sa.Column[str]:
    return sa.Column(
        "room", sa.Text, sa.ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True
    )


def _sparse_index(name: str, table: str, columns: list[str], where: str) -> None:
    op.create_index(
        name, table, columns, sqlite_where=sa.text(where), postgresql_where=sa.text(where)
    )


def upgrade() -> None:
    op.create_table(
        "rooms",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("visited", sa.BigInteger, nullable=False),
        sa.Column("started", sa.Boolean, nullable=False),
        sa.Column("listed", sa.Boolean, nullable=False),
        sa.Column("due", sa.BigInteger),
    )
    op.create_index("rooms_by_visit", "rooms", ["started", "visited"])
    op.create_index("rooms_listed", "rooms", ["listed", "visited"])
    _sparse_index("rooms_by_due", "rooms", ["due"], "due IS NOT NULL")

    op.create_table(
        "entries",
        _room(),
        sa.Column("seq", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("person", sa.Text, nullable=False),
        sa.Column("command_id", sa.Text),
        sa.Column("channel", sa.Text),
        sa.Column("personal", sa.Boolean, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("entries_once", "entries", ["room", "person", "command_id"], unique=True)
    _sparse_index("entries_chat", "entries", ["room", "channel", "seq"], "channel IS NOT NULL")

    op.create_table(
        "snapshots",
        _room(),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table("devices", _room(), sa.Column("key", sa.Text, primary_key=True))
    op.create_index("devices_by_key", "devices", ["key"])
    op.create_table(
        "analyses",
        _room(),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("body", sa.Text, nullable=False),
    )

    uptime = op.create_table(
        "uptime",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("seen", sa.BigInteger, nullable=False),
        sa.Column("lost", sa.BigInteger, nullable=False),
    )
    op.bulk_insert(uptime, [{"id": 1, "seen": 0, "lost": 0}])
    op.create_table(
        "processes",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("seen", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "presence",
        sa.Column("room", sa.Text, primary_key=True),
        sa.Column(
            "process", sa.Text, sa.ForeignKey("processes.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("body", sa.Text, nullable=False),
    )
