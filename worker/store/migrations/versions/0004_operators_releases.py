"""The operator's releases, how long a fetch has been failing, and which records never held a puzzle."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "release_orders",
        sa.Column("puzzle_id", sa.Text(), nullable=False),
        sa.Column("cid", sa.Text(), nullable=False),
        sa.Column("held", sa.String(32)),
        sa.Column("announced", sa.Text()),
        sa.PrimaryKeyConstraint("puzzle_id", name="pk_release_orders"),
    )
    op.add_column("inbox", sa.Column("failing_since", sa.DateTime(timezone=True)))
    op.drop_column("authors", "unproved_rev")

    op.add_column("puzzles", sa.Column("skipped", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.execute(
        "UPDATE puzzles SET skipped = TRUE WHERE NOT ever_published"
        " AND EXISTS (SELECT 1 FROM revisions WHERE puzzle_id = puzzles.id AND cid = puzzles.latest_cid"
        " AND CAST(problems AS TEXT) LIKE '%record-older-format%')"
        " AND NOT EXISTS (SELECT 1 FROM events WHERE puzzle_id = puzzles.id"
        " AND name IN ('puzzle.draft', 'puzzle.pending', 'puzzle.scheduled', 'puzzle.rejected'))"
    )
