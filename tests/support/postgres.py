"""A PostgreSQL server of the tests' own, on a private socket."""

import os
import shutil
import subprocess
import tempfile
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

import psutil
import psycopg

from webapp.store.database import Database
from webapp.store.migrate import LATEST, migrate
from webapp.store.schema import metadata

# It refuses to run as root.
AS_ITS_USER = {"user": "postgres"} if os.geteuid() == 0 else {}


def programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = shutil.which("initdb") or next(reversed(debian), None)
    return found and Path(found).parent


class Postgres:
    def __init__(self, parent=None):
        self.folder, self._numbers = Path(tempfile.mkdtemp(prefix="pg", dir=parent)), count()
        self._site = None
        if AS_ITS_USER:
            shutil.chown(self.folder, "postgres")
        self._run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-sync")
        self.start()

    def start(self):
        options = f"-k {self.folder} -c listen_addresses='' -c fsync=off -c jit=off"
        self._run("pg_ctl", "start", "--wait", "--options", options, "--log", self.folder / "log")

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def is_running(self):
        with suppress(psycopg.OperationalError):
            self.sql("SELECT 1")
            return True
        return False

    @contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def frozen(self):
        first = psutil.Process(int((self.folder / "data/postmaster.pid").read_text().split()[0]))
        first.suspend()
        processes = [first, *first.children()]
        try:
            for one in processes:
                one.suspend()
            yield
        finally:
            for one in processes:
                with suppress(psutil.NoSuchProcess):
                    one.resume()

    def close(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")
        shutil.rmtree(self.folder)

    def new_database(self):
        """An empty database. Really it is a schema, which is far quicker to make."""
        name = f"site{next(self._numbers)}"
        self.sql(f"CREATE SCHEMA {name}")
        return self._url(name)

    def migrated_database(self):
        """An empty site. One schema is migrated once, and emptied for each test that asks."""
        if self._site is None:
            self._site = self.new_database()
            with closing(Database(self._site)) as database:
                migrate(database)
        with psycopg.connect(self._site) as site:
            for table in reversed(metadata.sorted_tables):
                site.execute(f"DELETE FROM {table.name}")
                if table.autoincrement_column is not None:
                    site.execute(f"SELECT setval('{table.name}_id_seq', 1, false)")
            site.execute("INSERT INTO heartbeat (id, beat_at) VALUES (1, 0)")
            site.execute("INSERT INTO site (identity) VALUES ('0123abcd')")
            site.execute("UPDATE alembic_version SET version_num = %s", [LATEST])
        return self._site

    def _url(self, schema):
        return (
            f"postgresql://postgres@/postgres?host={self.folder}&options=-csearch_path%3D{schema}"
        )

    def sql(self, statement):
        with psycopg.connect(host=str(self.folder), user="postgres", autocommit=True) as admin:
            admin.execute(statement)

    def _run(self, program, *arguments):
        command = [programs() / program, "--pgdata", self.folder / "data", *arguments]
        subprocess.run(command, check=True, cwd="/", stdout=subprocess.DEVNULL, **AS_ITS_USER)
