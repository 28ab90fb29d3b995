"""`fusefuda serve`: the worker in this process, the pages in one child, the bots in another."""

import logging
import multiprocessing
import os
import socket
import sys
import threading
import time
from argparse import Namespace
from contextlib import closing, suppress
from functools import partial

from flask import Flask
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from engine.game import DEFAULT_LEVEL
from webapp.courier import Courier
from webapp.factory import create_app, create_site
from webapp.games import TITLES
from webapp.paths import default_data_folder
from webapp.processes import ChildProcess, end_with_parent
from webapp.services.site import Site
from webapp.settings import BadSetting, Settings, load_settings
from webapp.store.migrate import CannotMigrate, migrate
from webapp.worker import Worker

THREADS = 4
# Every open tab keeps a connection, and Granian takes no more of them than this.
MOST_CONNECTIONS = 4096
SECONDS_TO_STOP = 5


def serve(arguments: Namespace) -> int:
    _set_up_logging()
    try:
        address, port = _free_address(arguments.host, arguments.port)
        settings = load_settings(
            arguments.data or default_data_folder(), os.environ, _url(address, port)
        )
        site = _open_site(settings)
    except (BadSetting, CannotMigrate) as error:
        print(f"fusefuda: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        print(f"fusefuda: Cannot keep data in {error.filename}: {error.strerror}.", file=sys.stderr)
        return 1

    # A fork would copy the worker's thread and connections in mid-flight.
    multiprocessing.set_start_method("spawn", force=True)
    server = Granian(
        "fusefuda",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        blocking_threads=THREADS,
        backpressure=MOST_CONNECTIONS,
        workers_kill_timeout=SECONDS_TO_STOP,
        log_level=LogLevels.error,
    )
    bot_modules = [game.bots[DEFAULT_LEVEL].__module__ for game in site.games.values()]
    threading.Thread(target=_announce, args=(address, port), daemon=True).start()
    with (
        closing(site.database),
        ChildProcess(bot_modules) as thinkers,
        Worker(site, thinkers).running(),
        Courier(site, TITLES).running(),
    ):
        server.serve(target_loader=partial(_load_app, settings), wrap_loader=False)
    return 0


def _set_up_logging() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")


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


def _open_site(settings: Settings) -> Site:
    try:
        site = create_site(settings, TITLES)
        migrate(site.database)
    except (SQLAlchemyError, ImportError) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        raise BadSetting(f"Cannot open the database: {cause}") from None
    return site


def _load_app(settings: Settings) -> Flask:
    end_with_parent()
    _set_up_logging()
    return create_app(create_site(settings, TITLES), TITLES)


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
