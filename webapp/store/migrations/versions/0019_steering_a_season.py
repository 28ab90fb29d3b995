"""Enrolling, entered and void results, ways to rank, and a circle's note, webhook and log."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def _required(name: str, *details: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, *details, nullable=False, **options)


def _circle_id(**options: Any) -> sa.Column[str]:
    parent = sa.ForeignKey("circles.id", ondelete="CASCADE")
    return _required("circle_id", sa.Text, parent, **options)


def upgrade() -> None:
    for table in ("circles", "seasons"):
        op.add_column(table, _required("ranked_by", sa.String(16), server_default="total"))
        op.add_column(table, _required("ranked_games", sa.Integer, server_default="5"))
    columns: list[tuple[str, sa.Column[Any]]] = [
        ("members", sa.Column("enrolled_until", sa.Double)),
        ("members", sa.Column("unread_chat", sa.Integer)),
        ("fixtures", _required("enrolled", sa.Text, server_default="[]")),
        ("fixtures", _required("withdrawn", sa.Text, server_default="[]")),
        ("circle_results", _required("made_at", sa.Double, server_default="0")),
        ("circle_results", sa.Column("entered_by", sa.Integer)),
        ("circle_results", sa.Column("voided_by", sa.Integer)),
        ("outbox", sa.Column("circle_id", sa.Text)),
        ("outbox", sa.Column("subject", sa.Text)),
    ]
    for table, column in columns:
        op.add_column(table, column)
    op.create_index("ix_outbox_circle_id", "outbox", ["circle_id"])
    op.create_index(
        "ix_circle_results_circle_id_table_id", "circle_results", ["circle_id", "table_id"]
    )
    op.execute(
        "UPDATE circle_results"
        " SET made_at = coalesce((SELECT changed_at FROM tables WHERE tables.id = table_id), 0)"
    )
    op.create_table(
        "circle_notes",
        _circle_id(primary_key=True),
        _required("user_id", sa.Integer, sa.ForeignKey("users.id")),
        _required("text", sa.Text),
        sa.Column("starts_at", sa.Double),
        _required("zone", sa.Text),
    )
    op.create_table(
        "circle_webhooks",
        _circle_id(primary_key=True),
        _required("url", sa.Text),
        _required("language", sa.Text),
        sa.Column("trouble", sa.String(16)),
    )
    op.create_table(
        "circle_notices",
        _circle_id(primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("user_id", sa.Integer, primary_key=True),
        _required("due_at", sa.Double),
    )
    op.create_table(
        "circle_log",
        sa.Column("id", sa.Integer, primary_key=True),
        _circle_id(index=True),
        _required("user_id", sa.Integer, sa.ForeignKey("users.id")),
        _required("deed", sa.Text),
        _required("people", sa.Text),
        _required("number", sa.Integer),
        _required("made_at", sa.Double),
    )
