"""Who starts, getting ready, pauses, guesses, endings seen, and where a rematch came from."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    for name in ("first_sitter", "paused_by"):
        op.add_column("tables", sa.Column(name, sa.Integer))
    op.add_column("tables", sa.Column("paused_until", sa.Double))
    op.add_column("tables", sa.Column("previous_id", sa.Text))
    for table, name, kind, default in (
        ("tables", "awaits_ready", sa.Boolean(), sa.false()),
        ("tables", "shown_on_previous", sa.Boolean(), sa.false()),
        ("seats", "is_ready", sa.Boolean(), sa.false()),
        ("seats", "pauses", sa.Integer(), "0"),
        ("seats", "changes", sa.Text(), ""),
        ("seats", "guesses", sa.Text(), "{}"),
        ("seats", "ending_seen", sa.Integer(), "1000000"),
    ):
        op.add_column(table, sa.Column(name, kind, nullable=False, server_default=default))
    op.execute("UPDATE seats SET ending_seen = 0 WHERE ended_at IS NULL")
    op.execute(
        "UPDATE tables SET previous_id ="
        " (SELECT min(old.id) FROM tables AS old WHERE old.rematch_id = tables.id)"
        " WHERE status = 'waiting' AND id IN (SELECT rematch_id FROM tables)"
    )
