"""What a debrief made of each player, for their profile."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    for name in ("decisions", "given_away"):
        op.add_column("seats", sa.Column(name, sa.Integer, nullable=False, server_default="0"))
    where = sa.text("decisions > 0")
    columns = ["user_id", "ended_at"]
    op.create_index(
        "ix_seats_debriefed", "seats", columns, sqlite_where=where, postgresql_where=where
    )
