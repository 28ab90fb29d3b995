"""`fusefuda serve` as a real process on loopback, and a plain HTTP client for it."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from http.client import HTTPException
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import psutil
import pytest
from bs4 import BeautifulSoup

from tests.support.site import PASSWORD, empty_database
from webapp.settings import DATABASE_FILE
from webapp.worker.processes import BOTS_NICENESS

FUSEFUDA = (sys.executable, "-m", "webapp")


def environment(**settings):
    inherited = {key: value for key, value in os.environ.items() if "FUSEFUDA_" not in key}
    # Or each process of a fresh install would compile every library again.
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)
    return inherited | {f"FUSEFUDA_{key.upper()}": str(value) for key, value in settings.items()}


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_closed(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


def program(name):
    """Find a program that a test needs. Without it the test is skipped, or in CI fails."""
    found = shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"there is no {name}")
    return found


@contextmanager
def listening(command, port, **options):
    """Run another server until the block ends."""
    with subprocess.Popen(command, **options) as process:
        try:
            wait_for(lambda: process.poll() is not None or not is_closed(port))
            assert process.poll() is None
            yield
        finally:
            process.terminate()


def make_certificate(folder):
    """Write fullchain.pem and privkey.pem for 127.0.0.1."""
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -out fullchain.pem"
    certify += " -keyout privkey.pem -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)


def fusefuda(*arguments, cwd=None, **settings):
    command = [*FUSEFUDA, *map(str, arguments)]
    env = environment(**settings)
    return subprocess.run(command, env=env, cwd=cwd, capture_output=True, text=True, timeout=300)


class Server:
    def __init__(self, data, port=0, command=FUSEFUDA, cwd=None, flags=(), log=None, **settings):
        # A folder that is not there yet gets the whole first start, with its migrations.
        is_plain = (command, cwd) == (FUSEFUDA, None) and not settings.get("database_url")
        if is_plain and data.exists() and not any(data.iterdir()):
            (data / DATABASE_FILE).write_bytes(empty_database())
        self.process = subprocess.Popen(
            [*command, "serve", "--port", str(port), "--data", str(data), *flags],
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
            cwd=cwd,
            env=environment(**{"bot_delay": 0, "debriefs": "asked", **settings}),
            start_new_session=True,
        )
        announced = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert announced, "the server did not start"
        self.address, self.port = announced[0], int(announced[1])

    def child(self, kind):
        """The process that serves "pages", or the first in which "bots" think."""

        def find():
            children = psutil.Process(self.process.pid).children()
            with suppress(psutil.Error):
                for one in children:
                    if one.status() == "zombie" or "spawn_main" not in " ".join(one.cmdline()):
                        continue
                    listens = any(held.status == "LISTEN" for held in one.net_connections())
                    is_thinker = one.nice() - psutil.Process().nice() == BOTS_NICENESS
                    if is_thinker if kind == "bots" else listens:
                        return one
            return None

        return wait_for(find)

    def first_host_link(self):
        """The path of the link that a fresh site has printed."""
        return re.search(r"/first-host/\S+", self.process.stdout.readline())[0]

    def kill(self):
        """All of its processes at once, with no warning."""
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.process.stdout.close()
        wait_for(lambda: is_closed(self.port))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(30)
        self.process.stdout.close()


class Client:
    def __init__(self, server, language="en", handlers=()):
        self.address, self.path, self._cookies = server.address, "/", CookieJar()
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self._cookies), *handlers)
        self._opener.addheaders = [("Accept-Language", language), ("Referer", server.address)]

    def fetch(self, path, fields=None, headers=None):
        body = None if fields is None else urlencode(fields).encode()
        with self._opener.open(
            Request(self.address + path, body, headers or {}), timeout=30
        ) as response:
            self.path = response.url.removeprefix(self.address)
            return response.read().decode()

    def status(self, *request):
        try:
            self.fetch(*request)
        except HTTPError as error:
            return error.code
        except (OSError, HTTPException):
            return None
        return 200

    def cookie(self):
        return "; ".join(f"{one.name}={one.value}" for one in self._cookies)

    def token(self):
        return self.page("/login").select_one("[name=csrf_token]")["value"]

    def page(self, path):
        return BeautifulSoup(self.fetch(path), "lxml")

    def submit(self, form, **fields):
        hidden = {field["name"]: field["value"] for field in form.select("[type=hidden]")}
        self.fetch(form["action"], hidden | fields)
        return self.path

    def register(self, name, page="/register"):
        form = self.page(page).select_one("main form")
        self.submit(form, username=name, password=PASSWORD)

    def open_table(self, **fields):
        return self.submit(self.page("/tables/new").select_one("main form"), **fields)

    def turn_or_result(self, table):
        return wait_for(lambda: self.page(table).select_one("[name=move], #result"))

    def finish(self, table):
        """Play against bots to the end, and give the result's page."""
        while (found := self.turn_or_result(table)).get("id") != "result":
            self.submit(found.find_parent("form"), move=found["value"])
        return found
