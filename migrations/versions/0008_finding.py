"""Finding people: the pool of rooms that wait, and circles."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def _text(name: str, primary_key: bool = False) -> sa.Column[str]:
    return sa.Column(name, sa.Text(), primary_key=primary_key, nullable=False)


def _reference(name: str, table: str, primary_key: bool = False) -> sa.Column[str]:
    target = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, sa.Text(), target, primary_key=primary_key, nullable=False)


def _pool() -> None:
    op.add_column(
        "rooms", sa.Column("waiting", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    op.execute("UPDATE rooms SET waiting = TRUE WHERE NOT started")
    op.add_column("rooms", sa.Column("pool", sa.Text()))
    for name in ("pooled", "attended"):
        op.add_column("rooms", sa.Column(name, sa.BigInteger()))
    pooled = sa.text("pool IS NOT NULL")
    op.create_index(
        "rooms_by_pool", "rooms", ["pool", "attended"], sqlite_where=pooled, postgresql_where=pooled
    )
    op.create_table("tickets", _text("key", True), _text("pool", True), _reference("room", "rooms"))
    op.create_index("tickets_by_room", "tickets", ["room"])


def _required(name: str, kind: type[sa.types.TypeEngine[Any]]) -> sa.Column[Any]:
    return sa.Column(name, kind(), nullable=False)


def _circles() -> None:
    op.create_table(
        "circles",
        _text("id", True),
        _text("title"),
        sa.Column("profile", sa.Text(), sa.ForeignKey("profiles.id", ondelete="SET NULL")),
        _required("closed", sa.Boolean),
    )
    op.create_index("circles_by_profile", "circles", ["profile"])
    op.create_table(
        "memberships",
        _reference("circle", "circles", True),
        _text("member", True),
        _reference("profile", "profiles"),
        _text("name"),
        _required("tag", sa.Integer),
        _text("role"),
        _required("locked", sa.Boolean),
        _required("joined", sa.BigInteger),
    )
    op.create_index("memberships_by_profile", "memberships", ["profile"])
    op.create_table(
        "circle_rooms", _text("room", True), _reference("circle", "circles"), _text("invited")
    )
    op.create_index("circle_rooms_by_circle", "circle_rooms", ["circle"])
    op.create_table(
        "circle_tournaments",
        _reference("tournament", "tournaments", True),
        _reference("circle", "circles"),
        _required("founding", sa.Boolean),
        _required("held", sa.BigInteger),
    )
    op.create_index("circle_tournaments_by_circle", "circle_tournaments", ["circle", "held"])
    with op.batch_alter_table("reports") as reports:
        reports.add_column(sa.Column("circle", sa.Text()))
        reports.create_foreign_key(
            "reports_circle", "circles", ["circle"], ["id"], ondelete="CASCADE"
        )


def upgrade() -> None:
    _pool()
    _circles()
