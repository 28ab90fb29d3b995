"""Push subscriptions, links to other devices, absences, tables' names and unread chat."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("users", sa.Column("away_until", sa.Double))
    op.add_column("tables", sa.Column("name", sa.Text, nullable=False, server_default=""))
    op.add_column("tables", sa.Column("newcomers", sa.Integer, nullable=False, server_default="0"))
    op.add_column("seats", sa.Column("unread_chat", sa.Integer))
    is_unread = sa.text("unread_chat IS NOT NULL")
    op.create_index(
        "ix_seats_unread", "seats", ["user_id"], sqlite_where=is_unread, postgresql_where=is_unread
    )
    op.add_column("outbox", sa.Column("push_id", sa.Integer))
    op.create_table(
        "absences",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column(
            "user_id", sa.Integer, sa.ForeignKey("users.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("began_at", sa.Double, nullable=False),
        sa.Column("ends_at", sa.Double, nullable=False),
    )
    op.create_index("ix_absences_user_id", "absences", ["user_id"])
    op.create_table(
        "device_links",
        _sign_in(primary_key=True),
        sa.Column("code", sa.Text, nullable=False, unique=True),
        sa.Column("expires_at", sa.Double, nullable=False),
    )
    op.create_table(
        "pushes",
        sa.Column("id", sa.Integer, primary_key=True),
        _sign_in(primary_key=False),
        sa.Column("endpoint", sa.Text, nullable=False),
        sa.Column("address", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_pushes_sign_in", "pushes", ["sign_in"])


def _sign_in(*, primary_key: bool) -> sa.Column[str]:
    parent = sa.ForeignKey("sign_ins.token", ondelete="CASCADE")
    return sa.Column("sign_in", sa.Text, parent, nullable=False, primary_key=primary_key)
