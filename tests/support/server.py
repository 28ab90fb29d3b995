"""`fusefuda serve` as a real process on loopback, and a plain HTTP client for it."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from bs4 import BeautifulSoup

from tests.support.site import PASSWORD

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


def fusefuda(*arguments, cwd=None, **settings):
    command = [*FUSEFUDA, *map(str, arguments)]
    env = environment(**settings)
    return subprocess.run(command, env=env, cwd=cwd, capture_output=True, text=True, timeout=300)


class Server:
    def __init__(self, data, port=0, command=FUSEFUDA, cwd=None, flags=(), log=None, **settings):
        self.process = subprocess.Popen(
            [*command, "serve", "--port", str(port), "--data", str(data), *flags],
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
            cwd=cwd,
            env=environment(**{"bot_delay": 0, **settings}),
            start_new_session=True,
        )
        announced = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert announced, "the server did not start"
        self.address, self.port = announced[0], int(announced[1])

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
        self.address, self.path = server.address, "/"
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()), *handlers)
        self._opener.addheaders = [("Accept-Language", language), ("Referer", server.address)]

    def fetch(self, path, fields=None, headers=None):
        body = None if fields is None else urlencode(fields).encode()
        with self._opener.open(
            Request(self.address + path, body, headers or {}), timeout=30
        ) as response:
            self.path = response.url.removeprefix(self.address)
            return response.read().decode()

    def page(self, path):
        return BeautifulSoup(self.fetch(path), "lxml")

    def submit(self, form, **fields):
        hidden = {field["name"]: field["value"] for field in form.select("[type=hidden]")}
        self.fetch(form["action"], hidden | fields)
        return self.path

    def register(self, name):
        form = self.page("/register").select_one("main form")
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
