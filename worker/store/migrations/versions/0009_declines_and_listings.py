"""An editor's note on a revision that they have declined, and when each author's repo was last listed."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("revisions", sa.Column("decline_note", sa.Text()))
    op.add_column("approvals", sa.Column("decline_note", sa.Text()))
    op.add_column("authors", sa.Column("listed_at", sa.DateTime(timezone=True)))
