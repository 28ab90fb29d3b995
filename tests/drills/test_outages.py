"""Outages in the middle of play, on a real site. scripts/kill-drill runs this."""

import os
import sqlite3
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path

import psutil
import pytest
from sqlalchemy import select, update

from tests.drills.crowd import playing
from tests.support.games import HIGH
from tests.support.postgres import Postgres
from tests.support.server import Client, Server, fusefuda, wait_for
from webapp.settings import DATABASE_FILE
from webapp.store.database import Database, sqlite_url
from webapp.store.schema import jobs, seats, tables

pytestmark = pytest.mark.thorough

SECONDS_LEFT, SECONDS_OUT = 12, 20


@pytest.fixture
def disk():
    """A small disk of the drill's own."""
    with tempfile.TemporaryDirectory() as folder:
        if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=400m", "tmpfs", folder]).returncode:
            pytest.skip("only root can mount a disk to fill")
        yield Path(folder)
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def filled(disk):
    """Keep it full, also of what others free meanwhile."""
    command = "while :; do cat /dev/zero >> ballast; sleep 0.02; done"
    with subprocess.Popen(["sh", "-c", command], cwd=disk, stderr=subprocess.DEVNULL) as filler:
        wait_for(lambda: os.statvfs(disk).f_bavail == 0)
        try:
            yield
        finally:
            filler.kill()
    (disk / "ballast").unlink()


@contextmanager
def held(file):
    with closing(sqlite3.connect(file, timeout=10)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def frozen(process):
    process.suspend()
    try:
        yield
    finally:
        process.resume()


class Thinker:
    """Someone who is to move, at a table whose time will run out during the outage."""

    def __init__(self, friends, database):
        self.table, self._database = friends[0].open_table(game=HIGH, pace="90s", seats=3), database
        for friend in friends[1:]:
            friend.fetch(f"{self.table}/join", {"csrf_token": friend.token()})
        friends[0].fetch(f"{self.table}/ready", {"csrf_token": friends[0].token(), "all": "on"})
        self._id, sooner = self.table.removeprefix("/t/"), 90 - SECONDS_LEFT
        with database.write() as db:
            mine = update(tables).where(tables.c.id == self._id)
            db.execute(mine.values(deadline=tables.c.deadline - sooner))
            due = update(jobs).where(jobs.c.table_id == self._id)
            db.execute(due.values(due_at=jobs.c.due_at - sooner))

    def deadline(self):
        with self._database.read() as db:
            assert not any(db.scalars(select(seats.c.stand_in).where(seats.c.table_id == self._id)))
            return db.scalar(select(tables.c.deadline).where(tables.c.id == self._id))

    def time_given(self, before, least):
        given = self.deadline() - before
        return given >= least and given


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_no_move_is_lost_and_no_time(tmp_path, disk, kind):
    with ExitStack() as stack:
        if kind == "sqlite":
            data, url = disk / "data", sqlite_url(disk / "data" / DATABASE_FILE)
            outages = {"a held database": lambda: held(data / DATABASE_FILE)}
        else:
            postgres = stack.enter_context(closing(Postgres(disk)))
            data, url = tmp_path, postgres.new_database()
            outages = {"a stopped database": postgres.stopped, "a frozen database": postgres.frozen}

        @contextmanager
        def full():
            with filled(disk):
                yield
            # With no room for its log, PostgreSQL stops. A service manager would start it again.
            if kind == "postgresql" and not postgres.is_running():
                with suppress(subprocess.CalledProcessError):
                    postgres.start()

        outages |= {"a full disk": full, "frozen pages": lambda: frozen(server.child("pages"))}
        outages["a frozen worker"] = lambda: frozen(psutil.Process(server.process.pid))
        settings = {"database_url": url, "rate_limits": "off", "log_level": "warning"}
        server = stack.enter_context(Server(data, **settings))
        database = stack.enter_context(closing(Database(url)))
        friends = [Client(server) for _ in range(3)]
        for number, friend in enumerate(friends):
            friend.register(f"thinker{number}")

        def recover():
            wait_for(lambda: friends[0].status("/healthz") == 200)
            goal = answered() + 20
            wait_for(lambda: answered() >= goal)

        with playing(server, pairs=3) as (answered, crowd):
            for name, outage in outages.items():
                recover()
                thinker = Thinker(friends, database)
                before = thinker.deadline()
                with outage():
                    time.sleep(SECONDS_OUT)
                given = wait_for(partial(thinker.time_given, before, SECONDS_OUT - 0.5), 15)
                print(f"{SECONDS_OUT} s of {name}: {given:.1f} s were given back")
            for process in ("pages", "bots", "pages", "pages", "bots"):
                server.child(process).kill()
                recover()
            server.child("bots").suspend()
            recover()

        for pair in crowd:
            # A move that waited through an outage can find that its repeat was made first.
            assert set(pair.faults) <= {409, 503}
            pair.check_records()
        print(f"{answered()} answered moves, {sum(len(one.tables) for one in crowd)} games")
        assert fusefuda("check", "--data", data).returncode == 0
