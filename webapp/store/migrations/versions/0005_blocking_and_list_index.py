"""Blocked accounts, and an index that keeps lists fast among many games."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("users", sa.Column("blocked_at", sa.Double))
    op.add_column("seats", sa.Column("ended_at", sa.Double))
    op.execute(
        """UPDATE seats SET ended_at = (SELECT changed_at FROM tables
        WHERE tables.id = seats.table_id AND status NOT IN ('waiting', 'playing'))"""
    )
    op.create_index("ix_seats_user_id_ended_at", "seats", ["user_id", "ended_at"])
    op.drop_index("ix_seats_user_id", "seats")
    # With the row always there, workers that start together have something to lock.
    op.execute("INSERT INTO heartbeat SELECT 1, 0 WHERE NOT EXISTS (SELECT 1 FROM heartbeat)")
