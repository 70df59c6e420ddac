"""Approvals, takedowns and the change feed."""

import secrets
from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_TIME = sa.DateTime(timezone=True)


def upgrade() -> None:
    _add_review()
    _add_takedowns()
    _add_feed()


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def _add_review() -> None:
    op.add_column("revisions", _flag("approved"))
    op.add_column("puzzles", _flag("pending"))
    op.add_column("puzzles", _flag("ever_approved"))
    op.create_index("ix_puzzles_pending_listed_at_id", "puzzles", ["pending", "listed_at", "id"])
    op.create_table(
        "approvals",
        sa.Column("puzzle_id", sa.Text(), nullable=False),
        sa.Column("cid", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("puzzle_id", name="pk_approvals"),
    )


def _add_takedowns() -> None:
    op.create_table(
        "takedowns",
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("down", sa.Boolean(), nullable=False),
        sa.Column("note", sa.Text()),
        sa.Column("at", _TIME, nullable=False),
        sa.Column("unapplied", sa.Text()),
        sa.PrimaryKeyConstraint("subject", name="pk_takedowns"),
    )
    op.create_index("ix_takedowns_author", "takedowns", ["author"])
    op.create_index("ix_takedowns_unapplied", "takedowns", ["unapplied"])


def _add_feed() -> None:
    op.add_column("puzzles", _flag("ever_published"))
    op.execute(
        "UPDATE puzzles SET ever_published = TRUE WHERE published_cid IS NOT NULL"
        " OR id IN (SELECT puzzle_id FROM events WHERE name IN ('puzzle.published', 'puzzle.adopted'))"
    )
    feed = op.create_table(
        "feed",
        sa.Column("seq", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False, autoincrement=False),
        sa.Column("mark", sa.Text(), nullable=False),
        sa.Column("at", _TIME, nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("uri", sa.Text(), nullable=False),
        sa.Column("live", sa.Boolean(), nullable=False),
        sa.Column("cid", sa.Text()),
        sa.Column("reason", sa.Text()),
        sa.Column("first", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("seq", name="pk_feed"),
    )
    start = {"seq": 0, "mark": secrets.token_hex(8), "at": datetime.now(UTC)}
    op.bulk_insert(feed, [start | {"type": "", "uri": "", "live": False, "first": False}])
