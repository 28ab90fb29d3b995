"""Packed games, running totals of results, and what the worker has to tell the host."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_PLACES = """
    WITH places AS (
        SELECT table_id, game, user_id,
            CASE WHEN stand_in = 'for good' THEN seat_count ELSE rank END AS place,
            count(*) OVER (PARTITION BY table_id) > 1 AS among_people
        FROM seats JOIN tables ON tables.id = table_id
        WHERE status = 'finished' AND origin = 'site' AND user_id IS NOT NULL
    )
"""
_TALLIES = f"""
    INSERT INTO tallies {_PLACES}
    SELECT user_id, game, among_people, count(*), count(*) FILTER (WHERE place = 1),
        coalesce(sum(place), 0)
    FROM places GROUP BY user_id, game, among_people
"""
_RIVALRIES = f"""
    INSERT INTO rivalries {_PLACES}
    SELECT own.user_id, other.user_id, count(*) FILTER (WHERE own.place < other.place),
        count(*) FILTER (WHERE own.place = other.place),
        count(*) FILTER (WHERE own.place > other.place)
    FROM places AS own JOIN places AS other
        ON other.table_id = own.table_id AND other.user_id != own.user_id
    GROUP BY own.user_id, other.user_id
"""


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
    op.execute(_TALLIES)
    op.execute(_RIVALRIES)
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
