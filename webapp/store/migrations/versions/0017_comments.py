"""Comments on the positions of a game that is over."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    flag = sa.Column("is_comment", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("chat", flag)
    op.add_column("seats", sa.Column("unread_comment", sa.Integer))
    is_unread = sa.text("unread_comment IS NOT NULL")
    op.create_index(
        "ix_seats_commented",
        "seats",
        ["user_id"],
        sqlite_where=is_unread,
        postgresql_where=is_unread,
    )
