"""What the release rule keeps across restarts, the inbox's queues, and an index for listing by author."""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_TIME = sa.DateTime(timezone=True)


def upgrade() -> None:
    now = datetime.now(UTC)
    _upgrade_authors(now)
    _upgrade_puzzles()
    _upgrade_lists()
    _upgrade_inbox(now)


def _upgrade_authors(now: datetime) -> None:
    op.add_column("authors", sa.Column("gaps", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("authors", sa.Column("relay_takedown", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("authors", sa.Column("added_at", _TIME))
    op.add_column("authors", sa.Column("unproved_rev", sa.Text()))
    op.add_column("authors", sa.Column("absence_rev", sa.Text()))
    # Release 0.1.0 could save a rev past a deletion that it had dropped, so every repo is compared in full once.
    authors = sa.table("authors", sa.column("reconciled_rev"), sa.column("added_at", _TIME))
    op.execute(authors.update().values(reconciled_rev=None, added_at=now))


def _upgrade_puzzles() -> None:
    op.add_column("puzzles", sa.Column("objection", sa.String(32)))
    op.add_column("puzzles", sa.Column("objected_at", _TIME))
    op.add_column("puzzles", sa.Column("held", sa.String(32)))
    op.add_column("puzzles", sa.Column("missing_since", _TIME))
    op.add_column("revisions", sa.Column("default_publish_at", _TIME))
    op.create_index("ix_puzzles_author_state_listed_at_id", "puzzles", ["author", "state", "listed_at", "id"])
    op.drop_index("ix_puzzles_author", "puzzles")


def _upgrade_lists() -> None:
    op.add_column("puzzles", sa.Column("kind", sa.Text()))
    op.add_column("puzzles", sa.Column("updated_at", _TIME))
    op.execute(
        "UPDATE puzzles SET updated_at = changed_at, kind = (SELECT kind FROM revisions WHERE puzzle_id = puzzles.id"
        " AND cid = CASE puzzles.state WHEN 'published' THEN puzzles.published_cid ELSE puzzles.latest_cid END)"
    )
    op.create_index("ix_puzzles_state_kind_listed_at_id", "puzzles", ["state", "kind", "listed_at", "id"])


def _upgrade_inbox(now: datetime) -> None:
    op.add_column("inbox", sa.Column("queue", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("inbox", sa.Column("announced_at", _TIME))
    op.add_column("inbox", sa.Column("unversioned_at", _TIME))
    op.create_index("ix_inbox_queue_retry_at", "inbox", ["queue", "retry_at"])
    times = (sa.column("announced_at", _TIME), sa.column("unversioned_at", _TIME))
    inbox = sa.table("inbox", sa.column("rkey"), sa.column("rev"), sa.column("forced", sa.Boolean()), *times)
    records = inbox.update().where(inbox.c.rkey != "")
    op.execute(records.where(inbox.c.rev != "").values(announced_at=now))
    op.execute(records.where(inbox.c.rev == "", ~inbox.c.forced).values(announced_at=now, unversioned_at=now))
