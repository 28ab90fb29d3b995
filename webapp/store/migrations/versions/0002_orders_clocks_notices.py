"""Standing orders, clocks, stand-ins, chat, invitations and notices."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _add(
        "users",
        sa.Column("language", sa.Text, nullable=False, server_default="en"),
        _flag("sound"),
        sa.Column("muted", sa.Text, nullable=False, server_default=""),
        sa.Column("email", sa.Text, index=True),
        sa.Column("pending_email", sa.Text),
        _flag("email_notices"),
        sa.Column("link_mailed_at", sa.Double),
        sa.Column("webhook", sa.Text),
        sa.Column("undeliverable", sa.String(16)),
    )
    _add(
        "tables",
        sa.Column("pace", sa.Integer),
        _flag("pace_is_default"),
        sa.Column("turn_began_at", sa.Double),
        sa.Column("deadline", sa.Double, index=True),
        _flag("overdue"),
        sa.Column("rematch_id", sa.Text),
    )
    _add(
        "seats",
        sa.Column("stand_in", sa.String(16)),
        _flag("would_abandon"),
        sa.Column("revision", sa.Integer, nullable=False, server_default="0"),
        sa.Column("standing_order", sa.Text),
        sa.Column("order_scope", sa.Integer),
        sa.Column("order_draft", sa.Text, nullable=False, server_default="{}"),
        sa.Column("moves_seen", sa.Integer, nullable=False, server_default="0"),
        sa.Column("drawn_in_absence", sa.Text, nullable=False, server_default="[]"),
        sa.Column("notes", sa.Text, nullable=False, server_default=""),
    )
    op.create_table(
        "chat",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("table_id", sa.Text, _of_table(), nullable=False, index=True),
        sa.Column("user_id", sa.Integer, sa.ForeignKey("users.id"), nullable=False),
        sa.Column("move_count", sa.Integer, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("sent_at", sa.Double, nullable=False),
    )
    op.create_table(
        "invitations",
        sa.Column("table_id", sa.Text, _of_table(), primary_key=True),
        sa.Column("user_id", sa.Integer, sa.ForeignKey("users.id"), primary_key=True, index=True),
        sa.Column("answer", sa.String(16), nullable=False),
    )
    op.create_table(
        "outbox",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("user_id", sa.Integer, sa.ForeignKey("users.id"), nullable=False, index=True),
        sa.Column("channel", sa.String(16), nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("table_id", sa.Text, _of_table(), index=True),
        sa.Column("due_at", sa.Double, nullable=False, index=True),
        sa.Column("leased_until", sa.Double, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "heartbeat",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("beat_at", sa.Double, nullable=False),
    )
    _start_the_idle_week()


def _start_the_idle_week() -> None:
    """Running games keep having no limit, but a stand-in can be called after seven idle days."""
    op.execute(
        """UPDATE tables SET turn_began_at = changed_at, deadline = changed_at + 604800
        WHERE status = 'playing' AND id NOT IN (SELECT table_id FROM jobs)
        AND (SELECT count(user_id) FROM seats WHERE table_id = tables.id) > 1"""
    )
    op.execute(
        """INSERT INTO jobs (table_id, kind, move_count, due_at, leased_until, attempts)
        SELECT id, 'deadline', move_count, deadline, 0, 0 FROM tables WHERE deadline IS NOT NULL"""
    )


def _add(table: str, *columns: sa.Column[Any]) -> None:
    for column in columns:
        op.add_column(table, column)


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _of_table() -> sa.ForeignKey:
    return sa.ForeignKey("tables.id", ondelete="CASCADE")
