"""Serving pages with Granian, in child processes."""

import atexit
import logging
import multiprocessing
import os
import signal
import time
from collections.abc import Callable
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from typing import Any

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from webapp.games import GAMES, TITLES
from webapp.logs import set_up_logging
from webapp.services.site import create_site
from webapp.settings import Settings
from webapp.worker.processes import allow_open_files, end_with_parent

logger = logging.getLogger(__name__)

# Every open tab keeps a connection, and Granian takes no more of them than this.
MOST_CONNECTIONS = 4096
# The proxies in deploy/ close an idle connection sooner, or they could send into a closing one.
SECONDS_IDLE = 30
SECONDS_TO_STOP = 25
PAUSE_AFTER_CRASHES = 2
PROBE_TIMEOUT = 2
FROZEN_AFTER = 60


def serve_pages(
    ip: str,
    port: int,
    load_app: Callable[[], Any],
    processes: int = 1,
    interface: Interfaces = Interfaces.ASGINL,
) -> None:
    """Serve until SIGINT or SIGTERM, and then until the requests in hand are answered."""
    # A fork would copy the worker's thread and connections in mid-flight.
    multiprocessing.set_start_method("spawn", force=True)
    allow_open_files()
    ignores_hangups = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    while True:
        server = _granian(ip, port, processes, interface)
        if ignores_hangups:
            # Granian has just put its own handler in place of what `nohup` asked for.
            server.on_startup(lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
        # It replaces a process that dies, and exits if the replacement soon dies too.
        with suppress(SystemExit):
            server.serve(target_loader=load_app, wrap_loader=False)
            return
        logger.error("The pages' process died again, and is started after a pause")
        time.sleep(PAUSE_AFTER_CRASHES)
        if server.interrupt_signal:
            return


def _granian(ip: str, port: int, processes: int, interface: Interfaces) -> Any:
    to_stderr = {"formatter": "generic", "class": "logging.StreamHandler"}
    return Granian(
        "fusefuda",
        address=ip,
        port=port,
        interface=interface,
        workers=processes,
        blocking_threads=4 if interface == Interfaces.WSGI else None,
        websockets=False,
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(header_read_timeout=SECONDS_IDLE * 1000),
        backlog=MOST_CONNECTIONS,
        backpressure=MOST_CONNECTIONS,
        workers_kill_timeout=SECONDS_TO_STOP,
        respawn_failed_workers=True,
        log_level=LogLevels.error,
        log_dictconfig={"handlers": {"console": to_stderr, "access": dict(to_stderr)}},
    )


def load_app(settings: Settings) -> object:
    """Make the app, inside a process that serves pages."""
    # Imported here, so that the parent process does not hold Flask in memory too.
    from webapp.factory import create_app
    from webapp.web.gateway import Gateway
    from webapp.web.lanes import time_queued

    # Ctrl-C reaches the whole group. With the parent's SIGTERM on top, Granian can hang.
    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    end_with_parent()
    set_up_logging(settings.log_level)
    app = Gateway(create_app(create_site(settings, GAMES, is_site=True), TITLES, time_queued))
    # Granian's threads can still call into Python as it is taken down, and would then panic.
    atexit.register(os._exit, 0)
    return app


class PageWatch:
    """Tells the worker whether the pages answer, and has them replaced if they are frozen."""

    def __init__(self, ip: str, port: int) -> None:
        self._ip, self._port, self._silent_since = ip, port, 0.0

    def are_up(self) -> bool:
        with (
            suppress(OSError, HTTPException),
            closing(HTTPConnection(self._ip, self._port, timeout=PROBE_TIMEOUT)) as connection,
        ):
            connection.request("HEAD", "/static/icon.svg")
            connection.getresponse()
            self._silent_since = 0
            return True
        self._silent_since = self._silent_since or time.monotonic()
        if time.monotonic() - self._silent_since > FROZEN_AFTER:
            self._silent_since = 0
            logger.error("The pages do not answer, so their process is replaced")
            for child in multiprocessing.active_children():
                if child.name == "granian-worker":
                    child.kill()
        return False
