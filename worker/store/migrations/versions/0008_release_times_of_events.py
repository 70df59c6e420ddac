"""The release time of each event's puzzle. Earlier events have none."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("feed", sa.Column("publish_at", sa.DateTime(timezone=True)))
