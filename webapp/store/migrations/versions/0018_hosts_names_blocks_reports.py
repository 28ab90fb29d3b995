"""Hosts and what they do, ways back in, former names, players' blocks, and reports."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def _required(name: str, *details: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, *details, nullable=False, **options)


def _key(name: str, parent: str = "users", **options: Any) -> sa.Column[Any]:
    kind = sa.Text if parent == "tables" else sa.Integer
    return sa.Column(name, kind, sa.ForeignKey(f"{parent}.id", ondelete="CASCADE"), **options)


def _id() -> sa.Column[int]:
    return sa.Column("id", sa.Integer, primary_key=True)


def upgrade() -> None:
    for table, flag in (
        ("users", "is_host"),
        ("sign_ins", "was_let_in"),
        ("tables", "is_kept_off_lobby"),
        ("tables", "has_let_ins"),
    ):
        op.add_column(table, _required(flag, sa.Boolean, server_default=sa.false()))
    op.add_column("users", sa.Column("let_in_at", sa.Double))
    op.add_column("users", sa.Column("let_in_by", sa.Integer))
    op.add_column("tables", sa.Column("named_by", sa.Integer))
    op.add_column("heartbeat", sa.Column("proxied_at", sa.Double))
    op.add_column("invitations", sa.Column("inviter_id", sa.Integer))
    op.execute(
        "UPDATE invitations SET inviter_id = (SELECT maker_id FROM tables WHERE id = table_id)"
    )
    op.create_table(
        "former_names",
        _id(),
        _key("user_id", nullable=False, index=True),
        _required("name", sa.Text),
        _required("name_key", sa.Text, index=True),
        _required("changed_at", sa.Double),
        _required("is_by_host", sa.Boolean),
        _required("is_shown", sa.Boolean),
    )
    op.create_table(
        "blocks", _key("user_id", primary_key=True), _key("blocked_id", primary_key=True)
    )
    op.create_table(
        "readmissions",
        sa.Column("code", sa.Text, primary_key=True),
        _key("user_id", nullable=False, index=True),
        _required("expires_at", sa.Double),
        _key("host_id"),
        sa.Column("token_hash", sa.Text, index=True),
        _required("device", sa.Text),
    )
    op.create_table(
        "host_log",
        _id(),
        _key("host_id"),
        _required("deed", sa.Text),
        _key("user_id"),
        _required("made_at", sa.Double),
    )
    op.create_table(
        "let_ins",
        _id(),
        _key("table_id", "tables", nullable=False, index=True),
        _key("user_id", nullable=False),
        _key("host_id"),
        _required("made_at", sa.Double),
    )
    op.create_table(
        "reports",
        _id(),
        _key("line_id", "chat", index=True),
        _key("circle_line_id", "circle_chat", index=True),
        _key("table_id", "tables", index=True),
        _required("text", sa.Text),
        _key("author_id", nullable=False),
        _key("user_id", nullable=False, index=True),
        _required("made_at", sa.Double),
        _required("is_dismissed", sa.Boolean, server_default=sa.false()),
        sqlite_autoincrement=True,
    )
