"""Packed games, running totals of results, and what the worker has to tell the host."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("tables", _flag("is_packed"))
    is_due = sa.text("NOT is_packed AND status IN ('finished', 'abandoned')")
    op.create_index(
        "ix_tables_to_pack", "tables", ["id"], sqlite_where=is_due, postgresql_where=is_due
    )
    op.create_table(
        "packs",
        sa.Column(
            "table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("moves", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "tallies",
        _user("user_id"),
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("among_people", sa.Boolean, primary_key=True),
        *_counts("games", "wins", "places"),
    )
    op.create_table(
        "rivalries", _user("user_id"), _user("rival_id"), *_counts("ahead", "level", "behind")
    )
    op.add_column("heartbeat", _flag("is_odd"))
    op.add_column("heartbeat", sa.Column("mail_trouble", sa.Text))
    op.add_column("heartbeat", sa.Column("backup_trouble", sa.Text))


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _user(name: str) -> sa.Column[int]:
    parent = sa.ForeignKey("users.id", ondelete="CASCADE")
    return sa.Column(name, sa.Integer, parent, primary_key=True)


def _counts(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.Integer, nullable=False) for name in names]
