"""The card or lap for which a seat is asked for a plan. A running game asks from its next move."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column("seats", sa.Column("asked_about", sa.Integer))
    for name in ("is_called", "waits_for_turn"):
        op.add_column(
            "seats", sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())
        )
