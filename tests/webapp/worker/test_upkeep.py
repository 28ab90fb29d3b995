"""The nightly backup, clearing up, and telling of trouble."""

import logging
import shutil
from dataclasses import replace
from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from tests.support.games import example
from tests.support.site import DAY, Inline
from webapp.services.admin import health, nightly_backups
from webapp.services.admin.heartbeat import Heartbeat
from webapp.store import files
from webapp.worker.upkeep import Upkeep


@pytest.fixture
def upkeep(site):
    chores = Upkeep(site.site, Inline())

    def after(seconds):
        site.clock.now += seconds
        Heartbeat(site.site).beat()
        while chores.step():
            pass

    return after


def backups(site):
    return [*nightly_backups.stored(site.settings)]


@pytest.mark.both_databases
def test_there_is_one_backup_a_night_and_none_of_an_empty_site(site, upkeep):
    upkeep(0)
    assert backups(site) == []
    site.sit_down(example("high-4", 5))
    counts = []
    for seconds in (DAY, 60, DAY):
        upkeep(seconds)
        counts.append(len(backups(site)))
    assert (counts, health.troubles(site.site)) == ([1, 1, 2], [])


def test_seven_daily_and_four_weekly_ones_are_kept(site):
    stored, first = set(), date(2027, 1, 4)
    for night in range(70):
        stored = nightly_backups.kept([*stored, first + timedelta(night)], site.settings)
    assert sorted((day - first).days for day in stored) == [35, 42, 49, 56, *range(63, 70)]


@pytest.mark.parametrize(
    ("settings_for_site", "kept"),
    [
        ({"daily_backups": 2, "weekly_backups": 0}, 2),
        ({"daily_backups": 0, "weekly_backups": 0}, 0),
    ],
)
def test_how_many_are_kept_can_be_set_and_the_hosts_own_files_stay(site, aki, upkeep, kept):
    own = site.folder / "backups" / "fusefuda-mine.sqlite3"
    own.parent.mkdir()
    own.touch()
    for _ in range(4):
        upkeep(DAY)
    assert (len(backups(site)), own.exists(), health.troubles(site.site)) == (kept, True, [])


def test_a_backup_never_fills_the_disk_and_the_trouble_is_logged_once(
    site, aki, upkeep, monkeypatch, caplog
):
    caplog.set_level(logging.WARNING)
    with monkeypatch.context() as patch:
        room = SimpleNamespace(free=nightly_backups.RESERVE + 1000)
        patch.setattr(shutil, "disk_usage", lambda _: room)
        for _ in range(4):
            upkeep(3600)
        answer = aki.get("/healthz/worker")
    assert (answer.status_code, backups(site)) == (503, [])
    assert answer.text == "the last backup failed: there is too little free space for it\n"
    assert caplog.text.count("too little free space") == 1
    upkeep(3600)
    assert (aki.get("/healthz/worker").text, len(backups(site))) == ("ok\n", 1)


def test_a_dead_commands_draft_is_cleared_and_a_live_ones_is_not(site, upkeep):
    with files.draft_folder(site.folder) as live:
        dead = site.folder / ".draft-dead"
        dead.mkdir()
        for folder in (live, dead):
            (folder / "copy").touch()
        upkeep(60)
        assert (live.exists(), dead.exists()) == (True, False)


def test_keeping_fewer_makes_room_even_when_no_backup_fits(site, aki, upkeep, monkeypatch):
    for _ in range(3):
        upkeep(DAY)
    *_, newest = backups(site)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    fewer = replace(site.settings, daily_backups=1, weekly_backups=0)
    assert nightly_backups.make(fewer, newest + timedelta(1))
    assert backups(site) == [newest]
