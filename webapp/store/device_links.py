"""Queries on the links that sign in another browser. A sign-in has at most one."""

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import ColumnElement, delete, insert, select

from webapp.store.database import Transaction
from webapp.store.schema import columns_for, device_links


class DeviceLinkRow(Struct, frozen=True):
    sign_in_id: int
    code: str
    expires_at: float


def made_by(db: Transaction, sign_in_id: int, now: float) -> DeviceLinkRow | None:
    return _unexpired(db, device_links.c.sign_in_id == sign_in_id, now)


def with_code(db: Transaction, code: str, now: float) -> DeviceLinkRow | None:
    return _unexpired(db, device_links.c.code == code, now)


def replace(db: Transaction, link: DeviceLinkRow) -> None:
    remove(db, link.sign_in_id)
    db.execute(insert(device_links), asdict(link))


def remove(db: Transaction, sign_in_id: int) -> None:
    db.execute(delete(device_links).where(device_links.c.sign_in_id == sign_in_id))


def _unexpired(db: Transaction, is_it: ColumnElement[bool], now: float) -> DeviceLinkRow | None:
    query = select(*columns_for(DeviceLinkRow, device_links))
    row = db.execute(query.where(is_it, device_links.c.expires_at >= now)).first()
    return DeviceLinkRow(*row) if row else None
