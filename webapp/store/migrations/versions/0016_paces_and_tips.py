"""Proposals of another pace, tips for a first game, automatic options, and a new organiser."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column("tables", sa.Column("proposed_pace", sa.Text))
    op.add_column("tables", sa.Column("open_options", sa.Text, nullable=False, server_default=""))
    op.add_column("seats", sa.Column("agreed_to_pace_at", sa.Double))
    for table, flag in (("seats", "gets_tips"), ("circles", "has_new_organiser")):
        op.add_column(table, sa.Column(flag, sa.Boolean, nullable=False, server_default=sa.false()))
    op.execute(
        "UPDATE seats SET gets_tips = true"
        " WHERE table_id IN (SELECT id FROM tables WHERE origin = 'guided')"
    )
