"""The clue ids of deleted puzzles."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "deleted_clues",
        sa.Column("puzzle_id", sa.Text(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("memory", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("puzzle_id", name="pk_deleted_clues"),
    )
    op.create_index("ix_deleted_clues_author", "deleted_clues", ["author"])
