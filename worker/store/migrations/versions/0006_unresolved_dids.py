"""Which fetches last failed because their author's DID did not resolve."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("inbox", sa.Column("unresolved", sa.Boolean(), nullable=False, server_default=sa.false()))
