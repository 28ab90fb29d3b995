"""Queries on a circle's own webhook. Its address is a secret, so no circle's row holds it."""

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import delete, insert, select

from webapp.store.database import Transaction
from webapp.store.models import ChannelTrouble
from webapp.store.schema import circle_webhooks, columns_for


class CircleWebhook(Struct, frozen=True):
    url: str
    """Empty once it has stopped."""
    language: str
    trouble: ChannelTrouble | None = None


def find(db: Transaction, circle_id: str) -> CircleWebhook | None:
    query = select(*columns_for(CircleWebhook, circle_webhooks))
    found = db.execute(query.where(circle_webhooks.c.circle_id == circle_id))
    return next((CircleWebhook(*row) for row in found), None)


def replace(db: Transaction, circle_id: str, webhook: CircleWebhook | None) -> None:
    db.execute(delete(circle_webhooks).where(circle_webhooks.c.circle_id == circle_id))
    if webhook:
        db.execute(insert(circle_webhooks), {"circle_id": circle_id, **asdict(webhook)})
