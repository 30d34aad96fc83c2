"""What the analysis found of each person's own choices, kept with their result."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("results", sa.Column("decisions", sa.Integer()))
    op.add_column("results", sa.Column("best", sa.Integer()))
    op.add_column("results", sa.Column("mistakes", sa.Text()))
    waiting = sa.text("decisions IS NULL AND profile IS NOT NULL")
    op.create_index(
        "results_to_review", "results", ["ended"], sqlite_where=waiting, postgresql_where=waiting
    )
