"""How an organiser reaches a circle: by a pinned note, and by the circle's own webhook."""

from contextlib import suppress
from datetime import datetime, tzinfo

from engine.refusal import N_
from engine.text import normalised, printable
from webapp.services import limits
from webapp.services.circles import access
from webapp.services.notices import circle_news, subscriptions
from webapp.services.refusals import BadField, check_length
from webapp.services.site import Site
from webapp.store import circle_notes, circle_webhooks
from webapp.store.circle_notes import Note
from webapp.store.circle_webhooks import CircleWebhook

__all__ = ["Note"]

LONGEST_NOTE = 500
YEARS = range(2000, 2100)


def pin(
    site: Site, link: str, user_id: int, typed: str, typed_time: str, zone: tzinfo, was: str
) -> None:
    """Pin a note or, with no text, take it down. `was` is the `digest` of the one on the form."""
    with access.as_organiser(site, link, user_id) as (db, circle):
        text = printable(" ".join(typed.split()))
        check_length("note", text, LONGEST_NOTE)
        note = Note(user_id, text, _read_time(typed_time, zone), str(zone)) if text else None
        if note is None and typed_time.strip():
            raise BadField("note", N_("Type a message first."))
        present = digest(circle_notes.find(db, circle.id))
        if digest(note) in (present, was):
            return
        if was not in ("", present):
            raise BadField(
                "note",
                N_("The note has changed since this page was loaded. Send it again to replace it."),
            )
        circle_notes.replace(db, circle.id, note)
        access.log(site, db, circle, "pinned note" if note else "unpinned note")
        if note:
            others = {one.user_id for one in access.members_of(db, circle)} - {user_id}
            circle_news.tell(site, db, circle, "note", others)
            circle_news.post(site, db, circle.id, "post note")


def digest(note: Note | None) -> str:
    """Name a note, or the lack of one, so that an older tab's form undoes nothing."""
    return subscriptions.digest_of(f"{note.starts_at} {note.text}" if note else None)


def set_webhook(site: Site, link: str, user_id: int, typed: str, language: str) -> None:
    """Give the circle a webhook, and send it a first message."""
    with access.as_organiser(site, link, user_id) as (db, circle):
        webhook = CircleWebhook(subscriptions.read_webhook(site, "url", typed), language)
        if webhook != circle_webhooks.find(db, circle.id):
            site.spend(limits.MESSAGES, user_id)
            circle_webhooks.replace(db, circle.id, webhook)
            circle_news.post(site, db, circle.id, "post hello")
            access.log(site, db, circle, "set webhook")


def remove_webhook(site: Site, link: str, user_id: int, was: str) -> None:
    """Remove the webhook, unless it is another than the one that the form showed."""
    with access.as_organiser(site, link, user_id) as (db, circle):
        if webhook := circle_webhooks.find(db, circle.id):
            if was not in ("", subscriptions.digest_of(webhook.url)):
                sentence = N_("This was changed after the page was loaded, so nothing was removed.")
                raise BadField("url", sentence)
            circle_webhooks.replace(db, circle.id, None)
            access.log(site, db, circle, "removed webhook")


def _read_time(typed: str, zone: tzinfo) -> float | None:
    if not typed.strip():
        return None
    with suppress(ValueError):
        time = datetime.fromisoformat(normalised(typed.strip()))
        if time.year in YEARS:
            return time.replace(tzinfo=time.tzinfo or zone).timestamp()
    raise BadField("time", N_("Give a date and a time, such as 2030-01-31 19:00."))
