"""Sign-ins known by a hash, the facts that place a game's players, and restores."""

import hashlib
import secrets
import time
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

_MOVES_BY = """(
    SELECT count(*) FROM moves
    WHERE moves.table_id = seats.table_id AND moves.seat = seats.number AND source IN ({})
)"""
_SEASON = "(SELECT season FROM circles WHERE circles.id = circle_id)"


def upgrade() -> None:
    _add_site()
    _add_wrong_passwords()
    _hash_sign_ins()
    _hash_applicants()
    _change_users()
    _change_tables()
    _change_circles()


def _add_site() -> None:
    site = op.create_table(
        "site", sa.Column("identity", sa.Text, primary_key=True), sa.Column("key_digest", sa.Text)
    )
    # From the first account, so that all of one site's older backups come to the same identity.
    first = op.get_bind().scalar(sa.text("SELECT created_at FROM users ORDER BY id LIMIT 1"))
    op.bulk_insert(site, [{"identity": _hash(repr(first or secrets.token_hex()))[:8]}])
    op.create_table(
        "restores",
        sa.Column("made_at", sa.Double, primary_key=True),
        _required("back_to", sa.Double),
    )


def _add_wrong_passwords() -> None:
    key = sa.Column("key", sa.Text, primary_key=True)
    op.create_table("wrong_passwords", key, _required("clear_at", sa.Double))


def _hash_sign_ins() -> None:
    """Keep the sign-ins that count, with their pushes and links."""
    live = _rows(
        "SELECT token, user_id, device, sign_ins.created_at, used_at FROM sign_ins JOIN users"
        " ON users.id = user_id AND users.sign_in_key = sign_ins.sign_in_key WHERE NOT ended"
    )
    subscribed = _rows("SELECT id, sign_in, endpoint, address FROM pushes ORDER BY id")
    linked = _rows("SELECT sign_in, code, expires_at FROM device_links")
    for table in ("device_links", "pushes", "sign_ins"):
        op.drop_table(table)
    sign_ins, links, pushes = _create_sign_in_tables()
    ids = {}
    for row in live:
        token = row.pop("token")
        added = sign_ins.insert().values(signed_hash=_hash(token), **row).returning(sign_ins.c.id)
        ids[token] = op.get_bind().scalar(added)
    for row in linked:
        if sign_in_id := ids.get(row.pop("sign_in")):
            op.execute(links.insert().values(sign_in_id=sign_in_id, **row))
    # An endpoint is its latest subscriber's.
    latest = {row["endpoint"]: row for row in subscribed if row["sign_in"] in ids}
    op.execute("UPDATE outbox SET push_id = -push_id")
    for row in latest.values():
        old, sign_in_id = row.pop("id"), ids[row.pop("sign_in")]
        added = pushes.insert().values(sign_in_id=sign_in_id, **row).returning(pushes.c.id)
        op.execute(
            f"UPDATE outbox SET push_id = {op.get_bind().scalar(added)} WHERE push_id = {-old}"
        )
    op.execute("DELETE FROM outbox WHERE push_id < 0")


def _create_sign_in_tables() -> tuple[sa.Table, ...]:
    def sign_in_id(**options: Any) -> sa.Column[int]:
        parent = sa.ForeignKey("sign_ins.id", ondelete="CASCADE")
        return _required("sign_in_id", sa.Integer, parent, **options)

    sign_ins = op.create_table(
        "sign_ins",
        sa.Column("id", sa.Integer, primary_key=True),
        *_token_hashes(),
        _required("user_id", sa.Integer, sa.ForeignKey("users.id", ondelete="CASCADE"), index=True),
        _required("device", sa.Text),
        _required("created_at", sa.Double),
        _required("used_at", sa.Double),
        sqlite_autoincrement=True,
    )
    links = op.create_table(
        "device_links",
        sign_in_id(primary_key=True, autoincrement=False),
        _required("code", sa.Text, unique=True),
        _required("expires_at", sa.Double),
    )
    pushes = op.create_table(
        "pushes",
        sa.Column("id", sa.Integer, primary_key=True),
        sign_in_id(index=True),
        _required("endpoint", sa.Text, index=True),
        _required("address", sa.Text),
        sa.Column("trouble", sa.String(16)),
        sqlite_autoincrement=True,
    )
    return sign_ins, links, pushes


def _hash_applicants() -> None:
    _add("applicants", *_token_hashes())
    for row in _rows("SELECT id, token FROM applicants"):
        hashed = sa.text("UPDATE applicants SET signed_hash = :hash WHERE id = :id")
        op.execute(hashed.bindparams(hash=_hash(row["token"]), id=row["id"]))
    op.drop_column("applicants", "token")


def _change_users() -> None:
    troubles = [sa.Column(name, sa.String(16)) for name in ("mail_trouble", "webhook_trouble")]
    _add("users", *troubles, sa.Column("token_due_to", sa.Integer))
    op.execute("UPDATE users SET webhook_trouble = 'stopped' WHERE undeliverable = 'webhook'")
    op.execute("UPDATE users SET mail_trouble = 'stopped' WHERE undeliverable = 'email'")
    op.execute("UPDATE users SET mail_trouble = 'refused' WHERE undeliverable = 'one email'")
    op.drop_column("users", "undeliverable")
    op.execute("UPDATE users SET pending_email = NULL WHERE pending_email = email")
    op.create_index("ix_chat_user_id", "chat", ["user_id"])


def _change_tables() -> None:
    times = [
        sa.Column(name, sa.Double) for name in ("started_at", "went_back_to", "credited_until")
    ]
    _add("tables", sa.Column("season", sa.Integer), *times)
    op.execute("UPDATE tables SET started_at = changed_at WHERE status = 'playing'")
    op.execute(f"UPDATE tables SET season = {_SEASON} WHERE status = 'playing'")
    _add(
        "seats",
        _required("own_moves", sa.Integer, server_default="0"),
        _required("stand_in_moves", sa.Integer, server_default="0"),
        _required("is_removed", sa.Boolean, server_default=sa.false()),
        _required("may_call_off", sa.Boolean, server_default=sa.false()),
        sa.Column("proposal_ended_by", sa.Integer),
    )
    own, stood_in = _MOVES_BY.format("'player', 'order'"), _MOVES_BY.format("'stand-in'")
    op.execute(
        f"UPDATE seats SET own_moves = {own}, stand_in_moves = {stood_in} WHERE ended_at IS NULL"
    )
    # A game that is over keeps its result, whoever made its moves.
    op.execute("UPDATE seats SET own_moves = 1 WHERE ended_at IS NOT NULL")


def _change_circles() -> None:
    _add("circles", sa.Column("check_at", sa.Double, index=True))
    op.execute("UPDATE circles SET check_at = 0")
    op.drop_index("ix_circles_has_news", "circles")
    op.drop_column("circles", "has_news")
    _add("members", sa.Column("hand_up_until", sa.Double))
    op.execute(f"UPDATE members SET hand_up_until = {time.time() + 12 * 3600} WHERE hand_up")
    op.drop_column("members", "hand_up")
    _add("fixtures", _required("season", sa.Integer, server_default="1"))
    op.execute(f"UPDATE fixtures SET season = {_SEASON}")


def _add(table: str, *columns: sa.Column[Any]) -> None:
    for column in columns:
        op.add_column(table, column)


def _required(name: str, *details: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, *details, nullable=False, **options)


def _token_hashes() -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, index=True) for name in ("token_hash", "signed_hash")]


def _rows(query: str) -> list[dict[str, Any]]:
    return [dict(row) for row in op.get_bind().execute(sa.text(query)).mappings()]


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
