"""Deleting the rows that are kept only for a time."""

from sqlalchemy import delete

from webapp.store import former_names, host_log, reports, schema
from webapp.store.database import Transaction


def remove_expired(db: Transaction, now: float) -> None:
    for moment, kept_for in (
        (schema.readmissions.c.expires_at, 0),
        (schema.circle_notices.c.due_at, 86_400),
        (schema.reports.c.made_at, reports.KEPT_FOR),
        (schema.former_names.c.changed_at, former_names.COUNTED_FOR),
        (schema.host_log.c.made_at, host_log.KEPT_FOR),
    ):
        db.execute(delete(moment.table).where(moment < now - kept_for))
