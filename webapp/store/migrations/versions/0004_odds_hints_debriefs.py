"""The odds panel, hints and debriefs."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("tables", sa.Column("shows_odds", sa.Boolean))
    op.add_column("tables", sa.Column("debriefed_to", sa.Integer))
    op.add_column("seats", sa.Column("hint", sa.Text))
    op.create_table(
        "judgements",
        sa.Column(
            "table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("judgement", sa.Text, nullable=False),
    )
