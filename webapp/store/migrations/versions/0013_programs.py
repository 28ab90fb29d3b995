"""Programs' accounts."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("users", sa.Column("owner_id", sa.Integer))
    op.add_column("users", sa.Column("owner_name", sa.Text))
    op.add_column("users", sa.Column("token_hash", sa.Text))
    op.create_index("ix_users_owner_id", "users", ["owner_id"])
    op.create_index("ix_users_token_hash", "users", ["token_hash"])
