"""Carrying what was revoked after a backup over into the rows that are restored from it.

`db` holds the restored rows, and `later` the same site as it last stood.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from sqlalchemy import Column, Table, delete, func, insert, select, union, update

from webapp.store.circle_results import set_voided_by
from webapp.store.database import Transaction
from webapp.store.schema import (
    applicants,
    blocks,
    chat,
    circle_chat,
    circle_notes,
    circle_results,
    circle_webhooks,
    circles,
    device_links,
    former_names,
    host_log,
    invitations,
    let_ins,
    members,
    outbox,
    pushes,
    readmissions,
    reports,
    sign_ins,
    tables,
    users,
)
from webapp.store.users import rename

# All that lets someone into an account, or receive its notices.
_ACCESS = (
    *("password_hash", "sign_in_key", "blocked_at", "token_hash", "is_host"),
    *("email", "pending_email", "had_email", "email_notices", "mail_trouble", "refused_address"),
    *("webhook", "webhook_trouble", "let_in_at", "let_in_by"),
)


def end_links(db: Transaction, new_key: str) -> None:
    """End every link that works once, since any of them may have been used."""
    db.execute(delete(device_links))
    db.execute(delete(readmissions))
    db.execute(delete(outbox).where(outbox.c.table_id.is_(None)))
    in_use = update(users).where(users.c.deleted_at.is_(None))
    db.execute(in_use.values(sign_in_key=new_key, pending_email=None, token_due_to=None))


def carry_accounts(db: Transaction, later: Transaction) -> list[int]:
    """Give each account its later means of access, and list those that have been deleted."""
    known, deleted = _same_accounts(db, later), []
    for user in later.execute(select(users)).mappings():
        if user["id"] in known and user["deleted_at"] is not None:
            deleted.append(user["id"])
        elif user["id"] in known:
            db.execute(delete(sign_ins).where(sign_ins.c.user_id == user["id"]))
            access = {name: user[name] for name in _ACCESS}
            db.execute(update(users).where(users.c.id == user["id"]), access)
    for sign_in in later.execute(select(sign_ins)).mappings():
        if sign_in["user_id"] in known:
            new_id = _copy(db, sign_ins, sign_in)
            own = select(pushes).where(pushes.c.sign_in_id == sign_in["id"])
            for push in later.execute(own).mappings():
                _copy(db, pushes, {**push, "sign_in_id": new_id})
    return deleted


def carry_names(db: Transaction, later: Transaction) -> None:
    """Give each account its later name, by which its player now signs in, if that is free."""
    known, query = _same_accounts(db, later), select(users.c.id, users.c.name, users.c.name_key)
    for user_id, name, key in sorted(set(later.execute(query)) - set(db.execute(query))):
        holder = db.scalar(select(users.c.id).where(users.c.name_key == key))
        if user_id in known and holder in (None, user_id):
            rename(db, user_id, name, key)


def carry_moderation(db: Transaction, later: Transaction, *, is_branch: bool) -> None:
    """Carry over blocks, former names, and what hosts did. A branch can only add to them."""
    known = {None, *_same_accounts(db, later)}
    table_ids = {None, *db.scalars(select(tables.c.id))}
    if not is_branch:
        db.execute(delete(blocks))
    for rows in (blocks, former_names, host_log, let_ins):
        columns = [column for column in rows.c if column.name != "id"]
        query = select(*columns).order_by(*rows.primary_key)
        present = set(db.execute(query))
        for row in later.execute(query):
            values = row._asdict()
            people = {values.get(name) for name in ("user_id", "host_id", "blocked_id")}
            if row not in present and people <= known and values.get("table_id") in table_ids:
                db.execute(insert(rows), values)
    told = update(tables).where(tables.c.id.in_(select(let_ins.c.table_id)))
    db.execute(told.values(has_let_ins=True))
    for table_id in later.scalars(select(tables.c.id).where(tables.c.is_kept_off_lobby)):
        this = update(tables).where(tables.c.id == table_id)
        db.execute(this.values(listed=False, is_kept_off_lobby=True))


def absences_in(db: Transaction, later: Transaction, now: float) -> list[tuple[int, float]]:
    """List who is away by the later database, and until when."""
    away, known = select(users.c.id, users.c.away_until), _same_accounts(db, later)
    found = later.execute(away.where(users.c.away_until > now))
    return [(user_id, until) for user_id, until in found if user_id in known]


def carry_circles(db: Transaction, later: Transaction) -> list[tuple[str, int, Any]]:
    """Give each circle its later link and organiser, and turn away whom it has turned away.

    Returns the circle, the user and the later standing of each member who has gone.
    """
    known = _same_accounts(db, later)
    for circle_id, link, former_link, organiser_id in later.execute(
        select(circles.c.id, circles.c.link, circles.c.former_link, circles.c.organiser_id)
    ):
        this = update(circles).where(circles.c.id == circle_id)
        db.execute(this.values(link=link, former_link=former_link))
        is_there = select(members.c.id).where(
            members.c.circle_id == circle_id, members.c.user_id == organiser_id
        )
        if organiser_id in known:
            db.execute(this.where(is_there.exists()).values(organiser_id=organiser_id))
    _carry_steering(db, later, known)
    everyone = select(members.c.circle_id, members.c.user_id, members.c.standing)
    before = {(circle, user): standing for circle, user, standing in db.execute(everyone)}
    after = {(circle, user): standing for circle, user, standing in later.execute(everyone)}
    circle_ids = set(db.scalars(select(circles.c.id)))
    for (circle, user), standing in after.items():
        if (
            (circle, user) not in before
            and standing == "removed"
            and user in known
            and circle in circle_ids
        ):
            db.execute(insert(members).values(circle_id=circle, user_id=user, standing=standing))
    changed = ((*key, after.get(key, "left")) for key in before if before[key] != after.get(key))
    return [one for one in changed if one[1] in known and one[2] != "member"]


def _carry_steering(db: Transaction, later: Transaction, known: set[int]) -> None:
    """Give circles their later webhooks and notes, and keep void what was voided."""
    organised = select(circles.c.id, circles.c.organiser_id)
    same = {
        circle_id for circle_id, _ in set(db.execute(organised)) & set(later.execute(organised))
    }
    for rows in (circle_webhooks, circle_notes):
        db.execute(delete(rows))
        for row in later.execute(select(rows)).mappings():
            if row["circle_id"] in same and ("user_id" not in row or row["user_id"] in known):
                db.execute(insert(rows), dict(row))
    void = select(circle_results.c.circle_id, circle_results.c.table_id, circle_results.c.voided_by)
    for circle_id, result_id, user_id in later.execute(void.where(circle_results.c.voided_by > 0)):
        set_voided_by(db, circle_id, result_id, user_id)


def carry_deletions(db: Transaction, later: Transaction) -> None:
    """Delete again the chat, tables' names, reports, uploads and requests to join that went."""
    # Whoever was admitted meanwhile waits again.
    hashes = union(select(applicants.c.token_hash), select(sign_ins.c.token_hash))
    for gone in set(db.scalars(select(applicants.c.token_hash))) - set(later.scalars(hashes)):
        db.execute(delete(applicants).where(applicants.c.token_hash == gone))
    for lines in (chat, circle_chat):
        _drop_missing(db, later, lines.c.id, lines.c.sent_at)
    _drop_missing(db, later, reports.c.id, reports.c.made_at)
    for report_id in later.scalars(select(reports.c.id).where(reports.c.is_dismissed)):
        db.execute(update(reports).where(reports.c.id == report_id).values(is_dismissed=True))
    named = select(tables.c.id).where(tables.c.name != "")
    for table_id in set(db.scalars(named)) - set(later.scalars(named)):
        db.execute(update(tables).where(tables.c.id == table_id).values(name=""))
    uploads = select(tables.c.id).where(tables.c.origin == "upload")
    for table_id in set(db.scalars(uploads)) - set(later.scalars(uploads)):
        db.execute(delete(tables).where(tables.c.id == table_id))


def removed_from_tables(db: Transaction, later: Transaction) -> Iterator[tuple[str, int]]:
    """Yield the table and the user of each removal from a table that is waiting again."""
    waiting, known = _with_status(db, "waiting"), _same_accounts(db, later)
    removed = select(invitations.c.table_id, invitations.c.user_id)
    for table_id, user_id in later.execute(removed.where(invitations.c.answer == "removed")):
        if table_id in waiting and user_id in known:
            yield table_id, user_id


def cancelled_tables(db: Transaction, later: Transaction) -> list[str]:
    """List the ids of the tables that are waiting again, though they have been cancelled."""
    return sorted(_with_status(db, "waiting") & _with_status(later, "cancelled"))


def _with_status(db: Transaction, status: str) -> set[str]:
    return set(db.scalars(select(tables.c.id).where(tables.c.status == status)))


def _same_accounts(db: Transaction, later: Transaction) -> set[int]:
    """Find the accounts that both have. After a restore, an id may have gone to someone else."""
    query = select(users.c.id, users.c.created_at)
    both = set(db.execute(query.where(users.c.deleted_at.is_(None)))) & set(later.execute(query))
    return {user_id for user_id, _ in both}


def _copy(db: Transaction, rows: Table, row: Mapping[Any, Any]) -> int:
    """Insert a row, under a new id if its own is taken, and return the id."""
    row_id: int = row["id"]
    if db.scalar(select(rows.c.id).where(rows.c.id == row_id)):
        row_id = db.execute(select(func.max(rows.c.id))).scalar_one() + 1
    db.execute(insert(rows), {**row, "id": row_id})
    return row_id


def _drop_missing(db: Transaction, later: Transaction, key: Column[Any], mark: Column[Any]) -> None:
    """Delete the rows that `later` lacks. `mark` tells a row from another that has its id."""
    query = select(key, mark)
    for row_id, _ in set(db.execute(query)) - set(later.execute(query)):
        db.execute(delete(key.table).where(key == row_id))
