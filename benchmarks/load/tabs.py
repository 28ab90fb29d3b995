"""One open tab: its cookie, and the address that it polls."""

import re
from dataclasses import dataclass

from benchmarks.load.client import Answer, Connection
from benchmarks.load.stock import Decision

_POLL = re.compile(r'<div id="table"[^>]* hx-get="([^"]+)"')
_COOKIE = re.compile(r"(fusefuda[\w-]*)=([^;]+)")


@dataclass
class Tab:
    path: str
    cookie: str = ""
    token: str = ""
    """For the CSRF check."""
    poll_url: str | None = None
    """None once the game is over."""

    async def open(self, connection: Connection) -> None:
        answer = await connection.expect(200, self.path, self.cookie, htmx=False)
        self.token = re.findall('name="csrf_token" value="(.*?)"', answer.text)[0]
        self._take_cookie(answer)
        self._show(answer)

    async def submit(self, connection: Connection, path: str, **fields: object) -> Answer:
        """Send a form without htmx."""
        form = {"csrf_token": self.token, **fields}
        answer = await connection.expect(303, path, self.cookie, form, htmx=False)
        self._take_cookie(answer)
        return answer

    async def move(self, connection: Connection, decision: Decision) -> Answer:
        form = {
            "csrf_token": self.token,
            "version": decision.version,
            "move": decision.move,
            "panels": (self.poll_url or "").partition("seen=")[2],
        }
        return self._show(await connection.expect(200, f"{self.path}/move", self.cookie, form))

    async def poll(self, connection: Connection) -> Answer:
        answer = await connection.ask(self.poll_url or f"{self.path}/poll", self.cookie)
        return self._show(answer) if answer.status == 200 else answer

    def _show(self, answer: Answer) -> Answer:
        found = _POLL.search(answer.text)
        self.poll_url = found[1] if found else None
        return answer

    def _take_cookie(self, answer: Answer) -> None:
        cookies = dict(_COOKIE.findall(f"{self.cookie}; {answer.head}"))
        self.cookie = "; ".join(map("=".join, cookies.items()))
