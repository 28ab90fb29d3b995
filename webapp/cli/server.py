"""`fusefuda serve` and `worker`: the worker in this process, pages and bots in children."""

import os
import signal
import socket
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import click

from webapp.cli import running_site, values
from webapp.cli.page_server import PageWatch, load_app, serve_pages
from webapp.cli.site_command import opened, site_command
from webapp.games import TITLES
from webapp.services.admin import hosts, secret_key
from webapp.services.site import Site
from webapp.settings import BadSetting
from webapp.store.database import SIGN_OF_LIFE
from webapp.worker.jobs import Worker
from webapp.worker.processes import LOWEST_PRIORITY, ProcessPool
from webapp.worker.sender import Sender
from webapp.worker.threads import repeating
from webapp.worker.upkeep import Upkeep

MOST_THINKERS = 8
LONGEST_THOUGHT, LONGEST_JUDGING, LONGEST_BACKUP = 10, 120, 6 * 3600


@site_command
@click.option("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in.")
@click.option("--port", type=values.port, default="8000", help="0 picks a free one.")
@click.option("--processes", type=values.count, default="1", help="For pages; up to one a core.")
@click.option("--no-worker", is_flag=True, help="Leave that to `fusefuda worker`.")
def serve(data: Path, host: str, port: int, processes: int, no_worker: bool) -> None:
    """Run the site and its worker."""
    ip, port = _free_ip_and_port(host, port)
    running_site.check_same_database(data, os.environ)
    is_first = not running_site.is_running(data)
    with _started(data, os.environ, _url(ip, port)) as site:
        if is_first or not (data / running_site.SETTINGS_FILE).exists():
            running_site.record(site.settings, os.environ, _url(ip, port))
        facts = ip, port, hosts.first_link(site)
        threading.Thread(target=_announce, args=facts, daemon=True).start()
        alive = repeating("sign of life", site.database.show_life, SIGN_OF_LIFE)
        with alive if no_worker else _working(site, PageWatch(_reachable(ip), port).are_up):
            serve_pages(ip, port, partial(load_app, site.settings), processes)


@site_command
def worker(data: Path) -> None:
    """Run the bots, clocks and notices, with no pages."""
    stopping = threading.Event()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: stopping.set())
    own = running_site.last_started(data)
    running_site.check_same_site(data, os.environ)
    with _started(data, own.variables | dict(os.environ), own.own_url) as site, _working(site):
        click.echo("The worker is running.")
        stopping.wait()


@contextmanager
def _started(data: Path, environment: Mapping[str, str], own_url: str) -> Iterator[Site]:
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    with (
        running_site.running(data),
        opened(data, environment, own_url, create=True, is_site=True) as site,
    ):
        secret_key.record_at_start(site)
        yield site


@contextmanager
def _working(site: Site, are_pages_up: Callable[[], bool] = lambda: True) -> Iterator[None]:
    cores = min(os.cpu_count() or 1, MOST_THINKERS)
    with (
        ProcessPool(LONGEST_THOUGHT, cores) as thinkers,
        ProcessPool(LONGEST_JUDGING, niceness=LOWEST_PRIORITY) as judges,
        ProcessPool(LONGEST_BACKUP, niceness=LOWEST_PRIORITY) as copier,
        Worker(site, thinkers, judges).running(are_pages_up),
        Sender(site, TITLES).running(),
        Upkeep(site, copier).running(),
    ):
        yield


def _free_ip_and_port(host: str, port: int) -> tuple[str, int]:
    # Granian shares ports, so by itself it would split the visitors with an earlier server.
    try:
        family, *_, found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        with socket.create_server(found[:2], family=family) as probe:
            return probe.getsockname()[0], probe.getsockname()[1]
    except OSError as error:
        raise BadSetting(
            f"Cannot listen on {host} port {port}: {error.strerror}. Try another --host or --port."
        ) from None


def _reachable(ip: str) -> str:
    """Give an IP address by which this computer can reach one that it listens on."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(ip, ip)


def _url(ip: str, port: int) -> str:
    host = _reachable(ip)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _announce(ip: str, port: int, first_link: str | None) -> None:
    """Print the address once it answers."""
    while True:
        with suppress(OSError), socket.create_connection((_reachable(ip), port), timeout=1):
            break
        time.sleep(0.05)
    click.echo(f"Fusefuda is at {_url(ip, port)}")
    if _reachable(ip) != ip:
        click.echo(f"Other devices can use this computer's own address, port {port}.")
    if first_link:
        click.echo(f"To become its host, open this link within a day: {first_link}")
