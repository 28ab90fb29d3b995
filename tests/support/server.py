"""`fusefuda serve` as a real process on loopback, and a plain HTTP client for it."""

import os
import re
import subprocess
import sys
import time
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from bs4 import BeautifulSoup

from tests.support.site import PASSWORD

FUSEFUDA = (sys.executable, "-m", "webapp")


def environment(**settings):
    inherited = {key: value for key, value in os.environ.items() if "FUSEFUDA_" not in key}
    return inherited | {f"FUSEFUDA_{key.upper()}": str(value) for key, value in settings.items()}


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return found


class Server:
    def __init__(self, data, port=0, command=FUSEFUDA, cwd=None, **settings):
        self.process = subprocess.Popen(
            [*command, "serve", "--port", str(port), "--data", str(data)],
            stdout=subprocess.PIPE,
            text=True,
            cwd=cwd,
            env=environment(**{"bot_delay": 0, **settings}),
        )
        announced = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert announced, "the server did not start"
        self.address, self.port = announced[0], int(announced[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(30)
        self.process.stdout.close()


class Client:
    def __init__(self, server, language="en"):
        self.address, self.path = server.address, "/"
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
        self._opener.addheaders = [("Accept-Language", language)]

    def fetch(self, path, fields=None):
        body = None if fields is None else urlencode(fields).encode()
        with self._opener.open(self.address + path, body, timeout=30) as response:
            self.path = response.url.removeprefix(self.address)
            return response.read().decode()

    def page(self, path):
        return BeautifulSoup(self.fetch(path), "html.parser")

    def submit(self, form, **fields):
        hidden = {field["name"]: field["value"] for field in form.select("[type=hidden]")}
        self.fetch(form["action"], hidden | fields)
        return self.path

    def register(self, name):
        form = self.page("/register").select_one("main form")
        self.submit(form, username=name, password=PASSWORD)

    def open_table(self, **fields):
        return self.submit(self.page("/tables/new").select_one("main form"), **fields)

    def finish(self, table):
        """Play against bots to the end, and give the result's page."""
        while True:
            found = wait_for(lambda: self.page(table).select_one("[name=move], #result"))
            if found.get("id") == "result":
                return found
            self.submit(found.find_parent("form"), move=found["value"])
