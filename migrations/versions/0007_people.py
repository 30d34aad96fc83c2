"""One profile for each human, and a verdict with each result."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_SAME_GAME = (
    "FROM results AS other WHERE other.room = results.room AND other.number = results.number"
)
# Enough for a game whose room is gone. The others are worked out again from their logs.
_VERDICTS = (
    "UPDATE results SET ending = 'resigned' WHERE resigned",
    "UPDATE results SET unrated = 'unknown' WHERE NOT rated AND bot IS NULL",
    "UPDATE results SET won = TRUE WHERE place = 1 AND NOT resigned"
    f" AND (SELECT count(*) {_SAME_GAME} AND other.place = 1) = 1",
    "UPDATE results SET side = seat WHERE rated",
    "UPDATE results SET side = CASE WHEN won THEN 'winners' ELSE 'others' END"
    f" WHERE rated AND NOT resigned AND (SELECT count(*) {_SAME_GAME} AND other.won) = 2",
    "UPDATE results SET stale = TRUE WHERE rated",
)


def _profile(name: str = "profile") -> sa.Column[str]:
    return sa.Column(
        name, sa.Text(), sa.ForeignKey("profiles.id", ondelete="CASCADE"), nullable=False
    )


def _sparse(name: str, table: str, where: str, *columns: str) -> None:
    clause = sa.text(where)
    op.create_index(name, table, list(columns), sqlite_where=clause, postgresql_where=clause)


def upgrade() -> None:
    op.add_column("profiles", sa.Column("merged_into", sa.Text()))
    _sparse("profiles_merged", "profiles", "merged_into IS NOT NULL", "merged_into")
    op.add_column("links", sa.Column("used_by", sa.Text()))
    op.add_column("rooms", sa.Column("archived", sa.BigInteger()))
    op.drop_index("rooms_by_visit", "rooms")
    _sparse("rooms_by_visit", "rooms", "archived IS NULL", "started", "visited")
    _sparse("rooms_archived", "rooms", "archived IS NOT NULL", "archived")
    op.create_table(
        "partings", _profile(), _profile("former"), sa.PrimaryKeyConstraint("profile", "former")
    )
    op.create_index("partings_by_former", "partings", ["former"])
    op.create_table(
        "learnt",
        _profile(),
        sa.Column("item", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("profile", "item"),
    )

    # A person with no anchor had shut their profile's browsers out. They get their owner anew.
    op.execute("DELETE FROM members WHERE anchor IS NULL")
    op.drop_column("members", "anchor")

    for name in ("ending", "side", "unrated"):
        op.add_column("results", sa.Column(name, sa.Text()))
    for name in ("corrected", "stale"):
        op.add_column(
            "results", sa.Column(name, sa.Boolean(), server_default=sa.false(), nullable=False)
        )
    for statement in _VERDICTS:
        op.execute(statement)
    for name in ("rated", "resigned"):
        op.drop_column("results", name)
    _sparse("results_stale", "results", "stale", "ended", "room", "number")

    with op.batch_alter_table("reports") as reports:
        reports.alter_column("room", existing_type=sa.Text(), nullable=True)
        reports.add_column(sa.Column("place", sa.Text()))
        reports.add_column(sa.Column("profile", sa.Text()))
        reports.create_foreign_key(
            "reports_tournament", "tournaments", ["place"], ["id"], ondelete="CASCADE"
        )
        reports.create_foreign_key(
            "reports_profile", "profiles", ["profile"], ["id"], ondelete="SET NULL"
        )
    _sparse("reports_by_profile", "reports", "profile IS NOT NULL", "profile")

    op.execute("DELETE FROM facts WHERE name = 'backfill_profiles'")
    op.execute("INSERT INTO facts (name, value) VALUES ('backfill_people', '')")
