"""Reporting a line or a table's name to the site's hosts, and their answer to it."""

from collections import defaultdict
from dataclasses import dataclass

from engine.refusal import N_
from webapp.services import limits
from webapp.services.admin import hosts, moderation
from webapp.services.circles import access
from webapp.services.notices import queueing
from webapp.services.refusals import Conflict
from webapp.services.site import Site
from webapp.services.tables import chat, lookup
from webapp.services.tables.chat import ChatLine
from webapp.services.tables.info import TableInfo, describe
from webapp.store import chat_lines, circle_chat, reports, users
from webapp.store.database import Transaction
from webapp.store.reports import Report, Reported

MOST_FOR_EACH_PLAYER = 50
"""In the time for which reports are kept."""
MOST_SHOWN = 200
LATEST_LINES = 20


@dataclass(frozen=True)
class Choices:
    """What someone can see of a table that they could report."""

    info: TableInfo
    lines: list[ChatLine]
    """Others' latest lines, and their comments."""
    has_earlier_lines: bool


def choices_at(site: Site, table_id: str, user_id: int) -> Choices:
    with site.database.read() as db:
        table = lookup.find_visible(db, table_id, user_id)
        if not chat.may_chat(table, user_id):
            return Choices(describe(table), [], False)
        latest = chat_lines.latest(db, table_id, LATEST_LINES + 1)
        lines = latest[:LATEST_LINES][::-1] + chat_lines.comments(db, table_id)
    others = [one for one in lines if one.user_id != user_id]
    return Choices(describe(table), others, len(latest) > LATEST_LINES)


def report_line(site: Site, table_id: str, user_id: int, line_id: int) -> None:
    """Report a line of a table's chat or a comment, which only its players can read."""
    with lookup.changing(site, table_id) as (db, table):
        chat.check_may_chat(table, user_id)
        line = _line_at(table.id, chat_lines.find(db, line_id))
        _add(site, db, user_id, Reported(line.text, line.user_id, line_id=line.id))


def report_name(site: Site, table_id: str, user_id: int) -> None:
    with lookup.changing(site, table_id) as (db, table):
        lookup.check_visible(table, user_id)
        if not table.name:
            raise _gone()
        _add(site, db, user_id, Reported(table.name, table.author_id, table_id=table.id))


def report_circle_line(site: Site, link: str, user_id: int, line_id: int | None) -> None:
    with site.database.write() as db:
        circle = access.find_own(db, link, user_id, lock=True)
        line = _line_at(circle.id, circle_chat.find(db, line_id))
        _add(site, db, user_id, Reported(line.text, line.user_id, circle_line_id=line.id))


def made_by(site: Site, user_id: int) -> list[Reported]:
    with site.database.connect() as db:
        return reports.made_by(db, user_id, site.clock())


def count_open(site: Site) -> int:
    with site.database.connect() as db:
        return reports.count_open(db, site.clock())


def list_open(site: Site) -> list[list[Report]]:
    """List the reports that wait for a host, the oldest first. Those of one thing go together."""
    by_thing = defaultdict(list)
    with site.database.connect() as db:
        for report in reports.oldest_open(db, MOST_SHOWN, site.clock()):
            by_thing[report.about].append(report)
    return [*by_thing.values()]


def answer(site: Site, host_id: int, report_id: int | None, *, deletes: bool) -> None:
    """Delete what was reported, or let it stand."""
    with hosts.acting(site, host_id) as host:
        report = reports.find_open(host.db, report_id, site.clock())
        if report is None:
            raise Conflict(N_("That report has already been dealt with."))
        about = report.about
        if not deletes:
            reports.dismiss(host.db, about)
            host.log("dismissed report", about.author_id)
        elif about.line_id:
            moderation.delete_line(host, about.line_id)
        elif about.circle_line_id:
            moderation.delete_circle_line(host, about.circle_line_id)
        elif about.table_id:
            moderation.unname_table(host, about.table_id, about.text)
            reports.remove(host.db, about)


def _line_at(place_id: str, found: tuple[str, ChatLine] | None) -> ChatLine:
    if found is None or found[0] != place_id:
        raise _gone()
    return found[1]


def _gone() -> Conflict:
    return Conflict(N_("That is no longer there."))


def _add(site: Site, db: Transaction, user_id: int, about: Reported) -> None:
    now = site.clock()
    users.lock_caps(db, user_id)
    earlier = reports.made_by(db, user_id, now)
    if about in earlier:
        return
    if len(earlier) >= MOST_FOR_EACH_PLAYER:
        sentence = N_("You have made %(most)s reports within a month, which is the most.")
        raise limits.TooMuch(sentence, most=MOST_FOR_EACH_PLAYER)
    site.spend(limits.REPORTS, user_id)
    # One notice stands for all that come before a host has looked.
    if not reports.count_open(db, now):
        for host in users.hosts(db):
            queueing.tell_of_account(site, db, host, "reported")
    reports.add(db, user_id, about, now)
