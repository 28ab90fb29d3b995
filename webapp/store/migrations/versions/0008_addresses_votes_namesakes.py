"""Changes of address, votes to play on, namesakes at practice tables, and wider keys for names."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

# A copy of the table in services/accounts/names.py, which a later release may change.
_SWAPPED = str.maketrans("〜−‐–—―∥¥‘’ʼ“”·•یکşţ", "~-----‖\\'''\"\"・・يكșț")


def upgrade() -> None:
    op.add_column("users", _flag("had_email"))
    op.add_column("users", sa.Column("refused_address", sa.Text))
    op.add_column("users", sa.Column("after_reset", sa.Text))
    op.add_column("outbox", sa.Column("address", sa.Text))
    op.add_column("seats", _flag("would_play_on"))
    op.add_column("seats", sa.Column("namesake_id", sa.Integer))
    _widen_name_keys()


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _widen_name_keys() -> None:
    """Give each account its new key. Where two would share one, the later keeps its old key."""
    db = op.get_bind()
    accounts = db.execute(sa.text("SELECT id, name_key FROM users ORDER BY id")).all()
    taken = {key for _, key in accounts}
    for user_id, key in accounts:
        if (wider := key.translate(_SWAPPED)) not in taken:
            taken.add(wider)
            change = sa.text("UPDATE users SET name_key = :key WHERE id = :id")
            db.execute(change, {"key": wider, "id": user_id})
