"""What is particular to PostgreSQL: its pools, and not waiting for a silent server."""

import hashlib
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from sqlalchemy import Connection, Engine, create_engine, event, make_url, text
from sqlalchemy.engine import ExceptionContext

from webapp.store.database import SIGN_OF_LIFE

POOL_SIZE = 4
LONGEST_SILENCE = 5.0
# After one request has waited in vain, others fail at once for this long, so no queue builds up.
GIVE_UP_FOR = 2.0
# A process that is frozen in mid-move must not hold its table for ever.
LONGEST_IDLE_WRITE = 10.0

# The host's URL overrides these.
_DEFAULTS = {"connect_timeout": 4, "tcp_user_timeout": 15_000}
# For one transaction, since PgBouncer lends the session to others afterwards.
_LIMIT_WAITS = text(
    "SELECT set_config('lock_timeout', :lock, true),"
    " set_config('idle_in_transaction_session_timeout', :idle, true)"
)
# Rows that do not fit in so little memory go to a temporary file, which a full disk refuses.
_LITTLE_MEMORY = text("SELECT set_config('work_mem', '64kB', true)")
_SPILL = text("SELECT count(*) FROM generate_series(1, 20000)")
# A pooler's connections keep the name of their last user, so only one that is in use counts.
_ACTIVE_SITES = text(
    "SELECT count(*) FROM pg_stat_activity"
    " WHERE datname = current_database() AND application_name = :name"
    " AND coalesce(state != 'idle' OR state_change > :since, true)"
)


class _TimedConnection(psycopg.Connection[Any]):
    """A connection with a timeout. TCP's never fires, since a frozen server's kernel answers."""

    server: "Postgresql | None" = None
    timeout: float | None = LONGEST_SILENCE

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        began = time.monotonic()
        try:
            if self.server:
                self.server.check_worth_trying()
            return super().wait(gen, interval, self.timeout)
        except psycopg.OperationalError as error:
            if error.sqlstate is None:
                self.pgconn.finish()
                if self.server and time.monotonic() - began >= LONGEST_SILENCE:
                    self.server.give_up()
            raise


class Postgresql:
    """One PostgreSQL database. Each kind of use has a pool, since switching is costly."""

    def __init__(self, url: str, *, is_site: bool) -> None:
        self._url, self._silent_until = make_url(url), 0.0
        # Sites in different schemas of one database differ in their options.
        digest = hashlib.blake2s(str(self._url.query.get("options")).encode(), digest_size=4)
        self._site_name = f"fusefuda site {digest.hexdigest()}"
        self._defaults = _DEFAULTS | {
            "application_name": self._site_name if is_site else "fusefuda"
        }
        self.engine = self._pool()
        # A page is drawn from several queries, which must all see the same moment.
        self.reading = self._pool(isolation_level="REPEATABLE READ")
        self.without_transaction = self._pool(isolation_level="AUTOCOMMIT")
        # A poll whose connection has died goes on to the route, so it needs no check first.
        self.polling = self._pool(isolation_level="AUTOCOMMIT", check=False)
        self.engines = [self.engine, self.reading, self.without_transaction, self.polling]

    @contextmanager
    def writing(self, timeout: float) -> Iterator[Connection]:
        """Begin a write, which waits that many seconds for any one lock."""
        with self.engine.connect() as connection:
            limits = {"lock": f"{timeout * 1000:.0f}", "idle": f"{LONGEST_IDLE_WRITE * 1000:.0f}"}
            connection.execute(_LIMIT_WAITS, limits)
            yield connection

    def lift_timeouts(self, connection: Connection) -> None:
        """Lift the limits on waiting, for the rest of this transaction."""
        driver: Any = connection.connection.driver_connection
        driver.timeout = None
        connection.execute(_LIMIT_WAITS, {"lock": "0", "idle": "0"})

    def check_room(self) -> None:
        """Fail if the disk is full, by forcing a temporary file. A mere update often would not."""
        with self.reading.connect() as connection:
            connection.execute(_LITTLE_MEMORY)
            connection.execute(_SPILL)

    def is_in_use(self) -> bool:
        """Watch for a site or a worker, on any machine. Each runs a query every `SIGN_OF_LIFE`."""
        # In one transaction, or a pooler would lend us the very connections that we watch.
        with self.engine.connect() as connection:
            wanted = {"name": self._site_name, "since": connection.scalar(text("SELECT now()"))}
            deadline = time.monotonic() + 3 * SIGN_OF_LIFE
            while time.monotonic() < deadline:
                if connection.scalar(_ACTIVE_SITES, wanted):
                    return True
                connection.execute(text("SELECT pg_stat_clear_snapshot()"))
                time.sleep(0.05)
        return False

    def check_worth_trying(self) -> None:
        if time.monotonic() < self._silent_until:
            raise psycopg.OperationalError("the server has fallen silent")

    def give_up(self) -> None:
        self._silent_until = time.monotonic() + GIVE_UP_FOR

    def _pool(self, *, check: bool = True, **options: Any) -> Engine:
        engine = create_engine(
            self._url.set(drivername="postgresql+psycopg"),
            hide_parameters=True,
            pool_pre_ping=check,
            pool_size=POOL_SIZE,
            pool_timeout=LONGEST_SILENCE,
            max_overflow=0,
            pool_use_lifo=True,
            **options,
        )
        event.listen(engine, "do_connect", self._connect)
        event.listen(engine, "checkin", _reset_timeout)
        event.listen(engine, "handle_error", _drop_if_read_only)
        return engine

    def _connect(
        self, _dialect: object, _record: object, args: Any, given: Any
    ) -> _TimedConnection:
        self.check_worth_trying()
        try:
            connection = _TimedConnection.connect(*args, **(self._defaults | given))
        except psycopg.errors.ConnectionTimeout:
            self.give_up()
            raise
        connection.server = self
        # A pooler reports a made-up process id, and prepared statements fail behind one.
        answered = connection.execute("SELECT pg_backend_pid()").fetchone()
        if answered != (connection.info.backend_pid,):
            connection.prepare_threshold = None
        connection.commit()
        return connection


def _reset_timeout(connection: Any, _record: object) -> None:
    if connection is not None:
        connection.timeout = LONGEST_SILENCE


def _drop_if_read_only(failure: ExceptionContext) -> None:
    """Connect afresh after a refused write, since the name may now lead to the new primary."""
    if isinstance(failure.original_exception, psycopg.errors.ReadOnlySqlTransaction):
        failure.is_disconnect = True
