"""Circles, with their members, chat, games to come and results, and ratings."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("tables", sa.Column("circle_id", sa.Text))
    op.add_column("tables", _required("is_dealt", sa.Boolean, server_default=sa.false()))
    where, columns = sa.text("circle_id IS NOT NULL"), ["circle_id", "status", "changed_at"]
    op.create_index(
        "ix_tables_of_circles", "tables", columns, sqlite_where=where, postgresql_where=where
    )
    _add_circles()
    _add_circles_games()
    op.create_table(
        "ratings",
        _user("CASCADE", primary_key=True),
        sa.Column("game", sa.Text, primary_key=True),
        _required("games", sa.Integer),
        _required("mu", sa.Double),
        _required("sigma", sa.Double),
    )
    op.create_table(
        "rating_steps",
        _id(),
        _user("CASCADE"),
        *_texts("game", "table_id"),
        _required("mu", sa.Double),
        sa.Index(None, "user_id", "game", "id"),
    )


def _add_circles() -> None:
    op.create_table(
        "circles",
        sa.Column("id", sa.Text, primary_key=True),
        _required("link", sa.Text, unique=True),
        _required("name", sa.Text),
        _required("organiser_id", sa.Integer, sa.ForeignKey("users.id")),
        _required("season", sa.Integer),
        _required("revision", sa.Integer),
        sa.Column("former_link", sa.Text, index=True),
        _required("has_news", sa.Boolean, index=True),
    )
    op.create_table(
        "members",
        _id(),
        _circle(),
        _user("CASCADE", index=True),
        _required("standing", sa.String(16)),
        _required("hand_up", sa.Boolean),
        sa.UniqueConstraint("circle_id", "user_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "applicants",
        _id(),
        _circle(index=True),
        *_texts("name", "password_hash", "device", "token"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "circle_chat",
        _id(),
        _circle(index=True),
        _user(),
        _required("text", sa.Text),
        _required("sent_at", sa.Double),
    )


def _add_circles_games() -> None:
    op.create_table(
        "fixtures",
        _id(),
        _circle(index=True),
        *_texts("players", "settings"),
        _required("at_once", sa.Boolean),
    )
    op.create_table(
        "circle_results",
        _id(),
        _circle(),
        _required("season", sa.Integer),
        *_texts("table_id", "game"),
        _user(),
        _required("place", sa.Integer),
        _required("points", sa.Double),
        sa.Index(None, "circle_id", "season"),
    )
    op.create_table(
        "seasons",
        _circle(primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        _required("name", sa.Text),
    )


def _required(name: str, *details: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, *details, nullable=False, **options)


def _id() -> sa.Column[int]:
    return sa.Column("id", sa.Integer, primary_key=True)


def _texts(*names: str) -> list[sa.Column[str]]:
    return [_required(name, sa.Text) for name in names]


def _circle(**options: Any) -> sa.Column[str]:
    return _required(
        "circle_id", sa.Text, sa.ForeignKey("circles.id", ondelete="CASCADE"), **options
    )


def _user(ondelete: str | None = None, **options: Any) -> sa.Column[int]:
    return _required("user_id", sa.Integer, sa.ForeignKey("users.id", ondelete=ondelete), **options)
