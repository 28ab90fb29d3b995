"""A running site that holds every scene."""

import time
from contextlib import ExitStack, closing

from tests.support.scenes import MAIL, Scenes
from tests.support.server import Server
from tests.support.site import Harness
from webapp.games import TITLES
from webapp.settings import DATABASE_FILE


class Stage(ExitStack):
    def __init__(self, folder):
        super().__init__()
        with closing(Harness(folder, TITLES, **MAIL)) as site:
            site.clock.now = time.time()
            self.scenes = Scenes(site)
        self.database = folder / DATABASE_FILE
        self.address = self.enter_context(Server(folder, flags=["--no-worker"], **MAIL)).address

    def show(self, name, page):
        path, cookie = self.scenes[name]
        # Or the last page's poll would notice the change of account, and load itself again.
        page.evaluate("addEventListener('htmx:config:request', (event) => event.preventDefault())")
        page.context.clear_cookies()
        for key, value in (cookie or {}).items():
            page.context.add_cookies([{"name": key, "value": value, "url": self.address}])
        page.goto(self.address + path)
