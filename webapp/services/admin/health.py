"""What is well with a site and what is not, for `doctor`, the health checks and the log."""

import os
import shutil
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

from webapp.services.admin import nightly_backups
from webapp.services.admin.heartbeat import SLOW_BEAT
from webapp.services.play.turns import BOT_TURN, DEADLINE, REMINDER
from webapp.services.refusals import Unavailable
from webapp.services.site import Site
from webapp.settings import Settings
from webapp.store import heartbeat, jobs, pushes

GRACE = 30.0
OLDEST_BACKUP_IN_DAYS = 2


@dataclass(frozen=True)
class Finding:
    """One line of a report. A trouble's sentence is public, so it names no path or address."""

    topic: str
    sentence: str
    state: Literal["ok", "note", "trouble"] = "ok"
    remedy: str = ""


_STOPPED = Finding(
    "worker", "the site is stopped", "note", "Start its service, or `fusefuda serve`."
)


def troubles(site: Site) -> list[Finding]:
    return [finding for finding in findings(site) if finding.state == "trouble"]


def findings(site: Site, *, is_running: bool = True) -> Iterator[Finding]:
    """Look at everything that needs no network but the database's."""
    yield writing(site)
    yield space(site.settings)
    yield address(site.settings)
    try:
        yield _backup(site)
        yield _worker(site) if is_running else _STOPPED
        yield _mail(site)
        yield _pushes(site)
    except Unavailable:
        return


def writing(site: Site) -> Finding:
    """Find out whether a move could be stored now."""
    try:
        site.database.check()
    except Unavailable as error:
        remedy = f"See that it runs, has room and takes writes ({error})."
        return Finding("database", "a move cannot be stored", "trouble", remedy)
    return Finding("database", "it takes writes")


def lost_database(settings: Settings) -> Finding | None:
    """Explain an empty database, if there are backups to show that it once held a site."""
    backups = [*nightly_backups.stored(settings).values()]
    if not backups:
        return None
    remedy = f"Run `fusefuda restore {backups[-1]}`, or move the backups away to start afresh."
    return Finding("database", "the database is empty, though there are backups", "trouble", remedy)


def space(settings: Settings) -> Finding:
    free = shutil.disk_usage(settings.data).free
    if free < nightly_backups.RESERVE:
        remedy = "Free some, or keep fewer backups with FUSEFUDA_DAILY_BACKUPS."
        return Finding("space", "the disk is nearly full", "trouble", remedy)
    if not os.access(settings.data, os.W_OK):
        return Finding("space", "the data folder cannot be written", "trouble", "Check its owner.")
    return Finding("space", f"{free / 1e9:.1f} GB are free")


def address(settings: Settings) -> Finding:
    if settings.is_https and not settings.proxies:
        sentence = (
            "HTTPS needs a proxy, and none is trusted, so all visitors share one set of limits"
        )
        return Finding("address", sentence, "trouble", "Set FUSEFUDA_PROXIES=1.")
    if settings.mail and not settings.public_url_is_set:
        sentence = f"links in mail lead to {settings.public_url}"
        return Finding("address", sentence, "note", "Set FUSEFUDA_PUBLIC_URL.")
    return Finding("address", f"{settings.public_url}, with FUSEFUDA_PROXIES={settings.proxies}")


def _backup(site: Site) -> Finding:
    if not nightly_backups.are_on(site.settings):
        return Finding(
            "backup", "nightly backups are off", "note", "Run `fusefuda backup` yourself."
        )
    with site.database.connect() as db:
        failure = heartbeat.trouble(db, "backup")
    if failure:
        remedy = "Mend that, and it is tried again within the hour."
        return Finding("backup", f"the last backup failed: {failure}", "trouble", remedy)
    night = nightly_backups.last_night(site.settings, site.clock())
    stored = nightly_backups.stored(site.settings)
    newest = max((day for day in stored if (day - night).days <= 1), default=None)
    if newest is None:
        return Finding("backup", "none yet; the first is made in the night after someone registers")
    age = (night - newest).days
    if age >= OLDEST_BACKUP_IN_DAYS:
        remedy = "A running worker makes one at once."
        return Finding("backup", f"the last backup is {age} days old", "trouble", remedy)
    return Finding("backup", f"the last is of {newest}")


def _worker(site: Site) -> Finding:
    with site.database.read() as db:
        now, beat_at = site.clock(), heartbeat.last_beat(db)
        # Debriefs may wait as long as they must.
        due_at = jobs.most_overdue(db, (BOT_TURN, DEADLINE, REMINDER))
    if now - beat_at > SLOW_BEAT + GRACE:
        sentence = (
            f"no worker has run for {now - beat_at:.0f} s" if beat_at else "no worker has run"
        )
        remedy = "Restart the site without --no-worker, or run `fusefuda worker`."
        return Finding("worker", sentence, "trouble", remedy)
    if due_at is not None and now - due_at > GRACE:
        return Finding(
            "worker", f"a job has waited for {now - due_at:.0f} s", "trouble", "Restart the site."
        )
    return Finding("worker", "it runs, and is on time")


def _mail(site: Site) -> Finding:
    if site.settings.mail is None:
        return Finding("mail", "none is set up, and none is needed")
    with site.database.connect() as db:
        failure = heartbeat.trouble(db, "mail")
    if failure:
        remedy = "Check the mail settings with `fusefuda doctor --test-mail ADDRESS`."
        return Finding("mail", f"the last mail was not taken: {failure}", "trouble", remedy)
    return Finding("mail", "no mail has failed since the last one that went out")


def _pushes(site: Site) -> Finding:
    """Find out whether push services take what the site sends."""
    with site.database.connect() as db:
        outcomes = pushes.outcomes(db, site.clock())
    by_service: dict[str, list[bool]] = defaultdict(list)
    for endpoint, is_refused in outcomes:
        by_service[urlsplit(endpoint).netloc].append(is_refused)
    refusing = {service: refused for service, refused in by_service.items() if any(refused)}
    if not refusing:
        return Finding("pushes", "none has been refused")
    sentence = f"the last push to {sum(map(sum, refusing.values()))} of the devices was refused"
    remedy = (
        f"Refused by {', '.join(refusing)}. Set FUSEFUDA_PUBLIC_URL to the site's public name. "
        "If the secret key is new, each device mends itself when it next opens the site."
    )
    # One device's subscription can be bad without any fault of the host's.
    return Finding(
        "pushes", sentence, "trouble" if any(map(all, refusing.values())) else "note", remedy
    )


def note_mail(site: Site, trouble: str | None) -> None:
    """Record whether the host's mail server took the last mail."""
    with site.database.write() as db:
        heartbeat.set_trouble(db, "mail", trouble)
