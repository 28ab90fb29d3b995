"""Uploaded records, practice tables and deleted accounts."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column(
        "tables", sa.Column("origin", sa.String(16), nullable=False, server_default="site")
    )
    op.add_column("seats", sa.Column("name", sa.Text))
    op.add_column("users", sa.Column("deleted_at", sa.Double))
    op.create_index("ix_tables_maker_id", "tables", ["maker_id"])
