"""What a restored or rebuilt database has yet to hear afresh."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("authors", sa.Column("unchecked", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("revisions", sa.Column("restored", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("puzzles", sa.Column("superseded_cid", sa.Text()))
    # An earlier release may have restored this database, and not have proved every record yet.
    unproved = "FROM puzzles WHERE objection = 'restored'"
    op.execute(f"UPDATE authors SET unchecked = TRUE WHERE did IN (SELECT author {unproved})")
    op.execute(f"UPDATE revisions SET restored = TRUE WHERE puzzle_id IN (SELECT id {unproved})")
    outputs = '{"recovery": "restored", "unread": ["directory", "pds"]}'
    op.execute(f"INSERT INTO notes (name, value) SELECT 'outputs', '{outputs}' WHERE EXISTS (SELECT 1 {unproved})")
