"""Serving pages with Granian, in child processes."""

import gc
import multiprocessing
import signal
from collections.abc import Callable
from wsgiref.types import WSGIApplication

from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from webapp.games import GAMES, TITLES
from webapp.logs import set_up_logging
from webapp.services.site import create_site
from webapp.settings import Settings
from webapp.worker.processes import allow_open_files, end_with_parent

THREADS = 4
# Every open tab keeps a connection, and Granian takes no more of them than this.
MOST_CONNECTIONS = 4096
SECONDS_TO_STOP = 25


def serve_pages(
    ip: str, port: int, load_app: Callable[[], WSGIApplication], processes: int = 1
) -> None:
    """Serve until SIGINT or SIGTERM, and then until the requests in hand are answered."""
    # A fork would copy the worker's thread and connections in mid-flight.
    multiprocessing.set_start_method("spawn", force=True)
    allow_open_files()
    Granian(
        "fusefuda",
        address=ip,
        port=port,
        interface=Interfaces.WSGI,
        workers=processes,
        blocking_threads=THREADS,
        backlog=MOST_CONNECTIONS,
        backpressure=MOST_CONNECTIONS,
        workers_kill_timeout=SECONDS_TO_STOP,
        respawn_failed_workers=True,
        log_level=LogLevels.error,
    ).serve(target_loader=load_app, wrap_loader=False)


def load_app(settings: Settings, own_ip: str, port: int) -> WSGIApplication:
    """Make the app, inside a process that serves pages."""
    # Imported here, so that the parent process does not hold Flask in memory too.
    from webapp.factory import create_app
    from webapp.web.overload import QueueProbe

    # Ctrl-C reaches the whole group. With the parent's SIGTERM on top, Granian can hang.
    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    end_with_parent()
    set_up_logging(settings.log_level)
    app = create_app(create_site(settings, GAMES), TITLES, QueueProbe(own_ip, port).waiting_time)
    # Walking all that was imported would stall every request for a tenth of a second, now and then.
    gc.freeze()
    # By default, every request would be interrupted to look for garbage.
    gc.set_threshold(20_000)
    return app
