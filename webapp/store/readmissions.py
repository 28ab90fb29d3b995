"""Queries on links back in, on requests for one, and on what tables are told of their use."""

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import ColumnElement, delete, insert, select

from webapp.store.database import Transaction
from webapp.store.models import TableRow
from webapp.store.schema import columns_for, let_ins, readmissions, users


class Readmission(Struct, frozen=True):
    """A link that a host has made or, with `token_hash`, a browser's request to be let in."""

    code: str
    user_id: int
    expires_at: float
    host_id: int | None = None
    """Who made the link. None is the command line."""
    token_hash: str | None = None
    """For the sign-in that is asked for, whose token the browser already holds."""
    device: str = ""


class LetIn(Struct, frozen=True):
    """One use of a link back in, as a table tells of it. A deleted account has no name."""

    name: str
    host_name: str | None
    made_at: float


def add(db: Transaction, readmission: Readmission) -> None:
    remove(db, readmission.code)
    db.execute(insert(readmissions), asdict(readmission))


def with_code(db: Transaction, code: str, now: float) -> Readmission | None:
    return next(iter(_unexpired(db, readmissions.c.code == code, now)), None)


def with_token(db: Transaction, token_hash: str, now: float) -> Readmission | None:
    return next(iter(_unexpired(db, readmissions.c.token_hash == token_hash, now)), None)


def of_user(db: Transaction, user_id: int, now: float) -> list[Readmission]:
    return _unexpired(db, readmissions.c.user_id == user_id, now)


def remove(db: Transaction, code: str) -> None:
    db.execute(delete(readmissions).where(readmissions.c.code == code))


def remove_for(db: Transaction, user_id: int) -> None:
    db.execute(delete(readmissions).where(readmissions.c.user_id == user_id))


def withdraw(db: Transaction, token_hash: str) -> None:
    db.execute(delete(readmissions).where(readmissions.c.token_hash == token_hash))


def add_let_in(
    db: Transaction, table: TableRow, user_id: int, host_id: int | None, made_at: float
) -> None:
    """Have a locked table tell of a use, unless it does already."""
    use = {"table_id": table.id, "user_id": user_id, "host_id": host_id, "made_at": made_at}
    if not db.scalar(select(let_ins.c.id).filter_by(**use)):
        db.execute(insert(let_ins), use)
        table.has_let_ins = True
        table.touch()


def let_ins_at(db: Transaction, table_id: str) -> list[LetIn]:
    host = users.alias()
    query = (
        select(users.c.name, host.c.name, let_ins.c.made_at)
        .join_from(let_ins, users, let_ins.c.user_id == users.c.id)
        .outerjoin(host, let_ins.c.host_id == host.c.id)
        .where(let_ins.c.table_id == table_id)
    )
    return [LetIn(*row) for row in db.execute(query.order_by(let_ins.c.id))]


def _unexpired(db: Transaction, wanted: ColumnElement[bool], now: float) -> list[Readmission]:
    query = select(*columns_for(Readmission, readmissions)).order_by(readmissions.c.expires_at)
    found = db.execute(query.where(wanted, readmissions.c.expires_at >= now))
    return [Readmission(*row) for row in found]
