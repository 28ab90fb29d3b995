"""What is well with a site and what is not, for `doctor`, the health checks and the log."""

import os
import shutil
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import urlsplit

from engine.refusal import N_
from webapp.services.admin import nightly_backups
from webapp.services.admin.heartbeat import SLOW_BEAT
from webapp.services.play.turns import BOT_TURN, DAY, DEADLINE, REMINDER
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
    blanks: Mapping[str, object] = field(default_factory=dict)
    """For both sentences. They are kept apart, so that the host's page can translate them."""

    @property
    def in_english(self) -> tuple[str, str]:
        """The sentence and the remedy."""
        if not self.blanks:
            return self.sentence, self.remedy
        return self.sentence % self.blanks, self.remedy % self.blanks


_STOPPED = Finding(
    "worker", "the site is stopped", "note", "Start its service, or `fusefuda serve`."
)


def troubles(site: Site) -> list[Finding]:
    return [finding for finding in findings(site) if finding.state == "trouble"]


def findings(site: Site, *, is_running: bool = True) -> Iterator[Finding]:
    """Look at everything that needs no network but the database's."""
    yield writing(site)
    yield space(site.settings)
    try:
        yield _address(site)
        yield _backup(site)
        yield _worker(site) if is_running else _STOPPED
        yield _mail(site)
        yield _pushes(site)
    except Unavailable:
        return


def writing(site: Site) -> Finding:
    """Find out whether a move could be stored now."""
    topic = N_("database")
    try:
        site.database.check()
    except Unavailable as error:
        remedy = N_("See that it runs, has room and takes writes (%(cause)s).")
        return Finding(topic, N_("a move cannot be stored"), "trouble", remedy, {"cause": error})
    return Finding(topic, N_("it takes writes"))


def lost_database(settings: Settings) -> Finding | None:
    """Explain an empty database, if there are backups to show that it once held a site."""
    backups = [*nightly_backups.stored(settings).values()]
    if not backups:
        return None
    remedy = f"Run `fusefuda restore {backups[-1]}`, or move the backups away to start afresh."
    return Finding("database", "the database is empty, though there are backups", "trouble", remedy)


def space(settings: Settings) -> Finding:
    topic, free = N_("space"), shutil.disk_usage(settings.data).free
    if free < nightly_backups.RESERVE:
        remedy = N_("Free some, or keep fewer backups with FUSEFUDA_DAILY_BACKUPS.")
        return Finding(topic, N_("the disk is nearly full"), "trouble", remedy)
    if not os.access(settings.data, os.W_OK):
        remedy = N_("Check its owner.")
        return Finding(topic, N_("the data folder cannot be written"), "trouble", remedy)
    return Finding(topic, N_("%(size)s GB are free"), blanks={"size": f"{free / 1e9:.1f}"})


def note_proxy(site: Site) -> None:
    """Record, at most once a day, that a visitor has come through a proxy."""
    with site.database.connect() as db:
        is_known = site.clock() - heartbeat.proxied_at(db) < DAY
    if not is_known:
        with site.database.write() as db:
            heartbeat.set_proxied_at(db, site.clock())


def _address(site: Site) -> Finding:
    topic, settings = N_("address"), site.settings
    blanks = {"url": settings.public_url, "proxies": settings.proxies}
    if settings.is_https and not settings.proxies:
        sentence = N_(
            "HTTPS needs a proxy, and none is trusted, so all visitors share one set of limits"
        )
        return Finding(topic, sentence, "trouble", N_("Set FUSEFUDA_PROXIES=1."))
    with site.database.connect() as db:
        has_proxy = settings.proxies or site.clock() - heartbeat.proxied_at(db) < 7 * DAY
    if has_proxy and settings.has_local_links:
        sentence = N_("visitors come through a proxy, but links lead to %(url)s")
        remedy = N_("Set FUSEFUDA_PUBLIC_URL to the site's address, and FUSEFUDA_PROXIES too.")
        return Finding(topic, sentence, "note", remedy, blanks)
    if settings.mail and not settings.public_url_is_set:
        sentence = N_("links in mail lead to %(url)s")
        return Finding(topic, sentence, "note", N_("Set FUSEFUDA_PUBLIC_URL."), blanks)
    return Finding(topic, N_("%(url)s, with FUSEFUDA_PROXIES=%(proxies)s"), blanks=blanks)


def _backup(site: Site) -> Finding:
    topic = N_("backup")
    if not nightly_backups.are_on(site.settings):
        remedy = N_("Run `fusefuda backup` yourself.")
        return Finding(topic, N_("nightly backups are off"), "note", remedy)
    with site.database.connect() as db:
        failure = heartbeat.trouble(db, "backup")
    if failure:
        sentence = N_("the last backup failed: %(cause)s")
        remedy = N_("Mend that, and it is tried again within the hour.")
        return Finding(topic, sentence, "trouble", remedy, {"cause": failure})
    night = nightly_backups.last_night(site.settings, site.clock())
    stored = nightly_backups.stored(site.settings)
    newest = max((day for day in stored if (day - night).days <= 1), default=None)
    if newest is None:
        sentence = N_("none yet; the first is made in the night after someone registers")
        return Finding(topic, sentence)
    age = (night - newest).days
    if age >= OLDEST_BACKUP_IN_DAYS:
        sentence = N_("the last backup is %(days)s days old")
        remedy = N_("A running worker makes one at once.")
        return Finding(topic, sentence, "trouble", remedy, {"days": age})
    return Finding(topic, N_("the last is of %(day)s"), blanks={"day": newest})


def _worker(site: Site) -> Finding:
    topic = N_("worker")
    with site.database.read() as db:
        now, beat_at = site.clock(), heartbeat.last_beat(db)
        # Debriefs may wait as long as they must.
        due_at = jobs.most_overdue(db, (BOT_TURN, DEADLINE, REMINDER))
    if now - beat_at > SLOW_BEAT + GRACE:
        sentence = N_("no worker has run for %(seconds)s s") if beat_at else N_("no worker has run")
        remedy = N_("Restart the site without --no-worker, or run `fusefuda worker`.")
        return Finding(topic, sentence, "trouble", remedy, {"seconds": round(now - beat_at)})
    if due_at is not None and now - due_at > GRACE:
        sentence, remedy = N_("a job has waited for %(seconds)s s"), N_("Restart the site.")
        return Finding(topic, sentence, "trouble", remedy, {"seconds": round(now - due_at)})
    return Finding(topic, N_("it runs, and is on time"))


def _mail(site: Site) -> Finding:
    topic = N_("mail")
    if site.settings.mail is None:
        return Finding(topic, N_("none is set up, and none is needed"))
    with site.database.connect() as db:
        failure = heartbeat.trouble(db, "mail")
    if failure:
        sentence = N_("the last mail was not taken: %(cause)s")
        remedy = N_("Check the mail settings with `fusefuda doctor --test-mail ADDRESS`.")
        return Finding(topic, sentence, "trouble", remedy, {"cause": failure})
    return Finding(topic, N_("no mail has failed since the last one that went out"))


def _pushes(site: Site) -> Finding:
    """Find out whether push services take what the site sends."""
    topic = N_("pushes")
    with site.database.connect() as db:
        outcomes = pushes.outcomes(db, site.clock())
    by_service: dict[str, list[bool]] = defaultdict(list)
    for endpoint, is_refused in outcomes:
        by_service[urlsplit(endpoint).netloc].append(is_refused)
    refusing = {service: refused for service, refused in by_service.items() if any(refused)}
    if not refusing:
        return Finding(topic, N_("none has been refused"))
    sentence = N_("the last push to %(count)s of the devices was refused")
    remedy = N_(
        "Refused by %(services)s. Set FUSEFUDA_PUBLIC_URL to the site's public name. "
        "If the secret key is new, each device mends itself when it next opens the site."
    )
    blanks = {"count": sum(map(sum, refusing.values())), "services": ", ".join(refusing)}
    # One device's subscription can be bad without any fault of the host's.
    is_trouble = any(map(all, refusing.values()))
    return Finding(topic, sentence, "trouble" if is_trouble else "note", remedy, blanks)


def note_mail(site: Site, trouble: str | None) -> None:
    """Record whether the host's mail server took the last mail."""
    with site.database.write() as db:
        heartbeat.set_trouble(db, "mail", trouble)
