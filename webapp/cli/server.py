"""`fusefuda serve` and `worker`: the worker in this process, pages and bots in children."""

import gc
import multiprocessing
import signal
import socket
import threading
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial

from flask import Flask
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from engine.levels import DEFAULT_LEVEL
from webapp.cli.opening import command, open_site
from webapp.courier import Courier
from webapp.factory import create_app, create_site
from webapp.games import TITLES
from webapp.logs import set_up_logging
from webapp.processes import ChildProcess, allow_open_files, end_with_parent
from webapp.services.site import Site
from webapp.settings import BadSetting, Settings
from webapp.worker import Worker

THREADS = 4
# Every open tab keeps a connection, and Granian takes no more of them than this.
MOST_CONNECTIONS = 4096
SECONDS_TO_STOP = 25


@command
def serve(arguments: Namespace) -> None:
    address, port = _free_address(arguments.host, arguments.port)
    with open_site(arguments, _url(address, port), create=True) as site:
        threading.Thread(target=_announce, args=(address, port), daemon=True).start()
        with nullcontext() if arguments.no_worker else _working(site):
            serve_pages(address, port, partial(_load_app, site.settings), arguments.processes)


@command
def worker(arguments: Namespace) -> None:
    stopping = threading.Event()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: stopping.set())
    with open_site(arguments, create=True) as site, _working(site):
        print("The worker is running.", flush=True)
        stopping.wait()


def serve_pages(address: str, port: int, load_app: Callable[[], Flask], processes: int = 1) -> None:
    """Until SIGINT or SIGTERM, and then until the requests in hand are answered."""
    # A fork would copy the worker's thread and connections in mid-flight.
    multiprocessing.set_start_method("spawn", force=True)
    allow_open_files()
    Granian(
        "fusefuda",
        address=address,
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


@contextmanager
def _working(site: Site) -> Iterator[None]:
    bot_modules = [game.bots[DEFAULT_LEVEL].__module__ for game in site.games.values()]
    with (
        ChildProcess(bot_modules) as thinkers,
        Worker(site, thinkers).running(),
        Courier(site, TITLES).running(),
    ):
        yield


def _free_address(host: str, port: int) -> tuple[str, int]:
    # Granian shares ports, so by itself it would split the visitors with an earlier server.
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        with socket.create_server(address[:2], family=family) as probe:
            return probe.getsockname()[0], probe.getsockname()[1]
    except OSError as error:
        raise BadSetting(
            f"Cannot listen on {host} port {port}: {error.strerror}. Try another --host or --port."
        ) from None


def _load_app(settings: Settings) -> Flask:
    # Ctrl-C reaches the whole group. With the parent's SIGTERM on top, Granian can hang.
    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    end_with_parent()
    set_up_logging(settings.log_level)
    app = create_app(create_site(settings, TITLES), TITLES)
    # Walking all that was imported would stall every request for a tenth of a second, now and then.
    gc.freeze()
    return app


def _reachable(address: str) -> str:
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)


def _url(address: str, port: int) -> str:
    host = _reachable(address)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _announce(address: str, port: int) -> None:
    """Print the address once it answers."""
    while True:
        with suppress(OSError), socket.create_connection((_reachable(address), port), timeout=1):
            break
        time.sleep(0.05)
    print(f"Fusefuda is at {_url(address, port)}", flush=True)
    if _reachable(address) != address:
        print(f"Other devices can use this computer's own address, port {port}.", flush=True)
