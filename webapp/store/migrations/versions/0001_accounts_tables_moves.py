"""Accounts, tables, seats, moves and the worker's queue."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "users",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("name_key", sa.Text, nullable=False, unique=True),
        sa.Column("password_hash", sa.Text, nullable=False),
        sa.Column("sign_in_key", sa.Text, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
    )
    op.create_table(
        "tables",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("options", sa.Text, nullable=False),
        sa.Column("seat_count", sa.Integer, nullable=False),
        sa.Column("maker_id", sa.Integer, sa.ForeignKey("users.id"), nullable=False),
        sa.Column("request_key", sa.Text, index=True),
        sa.Column("listed", sa.Boolean, nullable=False),
        sa.Column("quick_bots", sa.Boolean, nullable=False),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("move_count", sa.Integer, nullable=False),
        sa.Column("to_move", sa.Integer),
        sa.Column("rules_version", sa.Integer),
        sa.Column("deal", sa.Text),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False),
        sa.Index("ix_tables_status_listed_created_at", "status", "listed", "created_at"),
    )
    op.create_table(
        "seats",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("table_id", sa.Text, _of_table(), nullable=False),
        sa.Column("number", sa.Integer),
        sa.Column("user_id", sa.Integer, sa.ForeignKey("users.id"), index=True),
        sa.Column("bot_level", sa.Text),
        sa.Column("score", sa.Integer),
        sa.Column("rank", sa.Integer),
        sa.UniqueConstraint("table_id", "user_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "moves",
        sa.Column("table_id", sa.Text, _of_table(), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("seat", sa.Integer),
        sa.Column("move", sa.Text),
        sa.Column("source", sa.String(16)),
        sa.Column("made_at", sa.Double, nullable=False),
        sa.Column("events", sa.Text, nullable=False),
        sa.Column("snapshot", sa.Text, nullable=False),
    )
    op.create_table(
        "jobs",
        sa.Column("table_id", sa.Text, _of_table(), primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("move_count", sa.Integer, nullable=False),
        sa.Column("due_at", sa.Double, nullable=False, index=True),
        sa.Column("leased_until", sa.Double, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
    )


def _of_table() -> sa.ForeignKey:
    return sa.ForeignKey("tables.id", ondelete="CASCADE")
