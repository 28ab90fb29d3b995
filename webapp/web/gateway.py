"""An ASGI app that runs the WSGI app. A request gets a thread once it has all arrived."""

import asyncio
import logging
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from http import HTTPStatus
from io import BytesIO
from typing import Any, NamedTuple, TypeAlias
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment

from webapp.web.lanes import Lanes
from webapp.web.middleware import ONLY_IF_QUIET
from webapp.web.routing import LARGEST_FORM, LARGEST_UPLOAD, App, Route

logger = logging.getLogger(__name__)

SECONDS_FOR_A_FORM, SECONDS_FOR_AN_UPLOAD = 20, 60
MOST_BYTES_HELD = 64_000_000

Message: TypeAlias = dict[str, Any]
Receive: TypeAlias = Callable[[], Awaitable[Message]]
Send: TypeAlias = Callable[[Message], Awaitable[None]]


class _Answer(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


_TEXT = [("Content-Type", "text/plain; charset=utf-8"), ("Connection", "close")]
# Nothing is known here of the visitor's language.
_INCOMPLETE = _Answer(408, _TEXT, "That did not all arrive. 最後まで届きませんでした。".encode())
_TOO_BUSY = _Answer(
    503, [*_TEXT, ("Retry-After", "5")], "The site is busy. 混み合っています。".encode()
)
_FAILED = _Answer(500, _TEXT, "Something went wrong. 問題が起きました。".encode())


class _Refused(Exception):
    def __init__(self, answer: _Answer) -> None:
        self.answer = answer


class Gateway:
    """Reads each body on the event loop. A WSGI server would read a slow one in a thread."""

    def __init__(self, app: App) -> None:
        self._app, self._lanes, self._bytes_held, self._in_lanes = app, Lanes(), 0, 0
        # A SQLite read never blocks, so it can run on the event loop.
        self._reads_at_once = app.extensions["site"].database.is_sqlite

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        request, body = _environment(scope), bytearray()
        route, _ = self._app.route_for(request["REQUEST_METHOD"], request["PATH_INFO"])
        try:
            if request.pop("HTTP_TRANSFER_ENCODING", None) or "CONTENT_LENGTH" in request:
                await self._read(request, receive, body, route.largest_body)
            answer = self._if_quiet(route, request) or await self._run_in_lane(route, request)
        except _Refused as refusal:
            answer = refusal.answer
        finally:
            self._bytes_held -= len(body)
        headers = [(name.encode(), value.encode("latin-1")) for name, value in answer.headers]
        await send({"type": "http.response.start", "status": answer.status, "headers": headers})
        await send({"type": "http.response.body", "body": answer.body})

    async def _read(
        self, request: WSGIEnvironment, receive: Receive, body: bytearray, most: int
    ) -> None:
        """Read the body. The app is told only the length of one that is too large."""
        if int(request.get("CONTENT_LENGTH", 0)) > LARGEST_UPLOAD * 2:
            return
        is_upload = most > LARGEST_FORM
        try:
            async with asyncio.timeout(SECONDS_FOR_AN_UPLOAD if is_upload else SECONDS_FOR_A_FORM):
                length = await self._receive(receive, body, most)
        except TimeoutError:
            raise _Refused(_INCOMPLETE) from None
        request.update({"CONTENT_LENGTH": str(length), "wsgi.input": BytesIO(body)})

    async def _receive(self, receive: Receive, body: bytearray, most: int) -> int:
        """Keep up to `most` bytes, and return the length. More is drained, so an answer arrives."""
        length, has_more = 0, True
        while has_more and length <= LARGEST_UPLOAD * 2:
            message = await receive()
            # A cut-off body must not be used: "bid 12" could arrive as "bid 1".
            if message["type"] == "http.disconnect":
                raise _Refused(_INCOMPLETE)
            chunk, has_more = message["body"], message["more_body"]
            length += len(chunk)
            if length <= most:
                if length > LARGEST_FORM and self._bytes_held > MOST_BYTES_HELD:
                    raise _Refused(_TOO_BUSY)
                body += chunk
                self._bytes_held += len(chunk)
        return length

    def _if_quiet(self, route: Route, request: WSGIEnvironment) -> _Answer | None:
        """Answer a poll that has no news on the event loop, but only while every lane is idle."""
        if not (route.if_quiet and self._reads_at_once and self._in_lanes == 0):
            return None
        request[ONLY_IF_QUIET] = True
        answer = _run(self._app, request)
        return None if answer.status == HTTPStatus.CONTINUE else answer

    async def _run_in_lane(self, route: Route, request: WSGIEnvironment) -> _Answer:
        lane = self._lanes.lane_for(route, request["REQUEST_METHOD"])
        if lane.is_full:
            raise _Refused(_TOO_BUSY)
        loop = asyncio.get_running_loop()
        answered: asyncio.Future[_Answer] = loop.create_future()

        def run() -> None:
            answer = _run(self._app, request)
            # The loop is closed if the server has stopped meanwhile.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(_settle, answered, answer)

        lane.add(run)
        self._in_lanes += 1
        try:
            return await answered
        finally:
            self._in_lanes -= 1


def _run(app: WSGIApplication, request: WSGIEnvironment) -> _Answer:
    started: list[Any] = []
    try:
        content = app(request, lambda *start: started.extend(start))  # type: ignore[arg-type]
        try:
            body = b"".join(content)
        finally:
            if hasattr(content, "close"):
                content.close()
    except Exception:
        logger.exception("A request failed outside Flask")
        return _FAILED
    return _Answer(int(started[0][:3]), started[1], body)


def _settle(answered: asyncio.Future[_Answer], answer: _Answer) -> None:
    if not answered.cancelled():
        answered.set_result(answer)


def _environment(scope: Message) -> WSGIEnvironment:
    host, port = scope["server"]
    request: WSGIEnvironment = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": BytesIO(),
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for name, value in scope["headers"]:
        # With "_" for "-", a visitor could pass a header off as one that the proxy added.
        if b"_" not in name:
            key, text = name.decode().upper().replace("-", "_"), value.decode("latin-1")
            if key in ("CONTENT_TYPE", "CONTENT_LENGTH"):
                request[key] = text
            elif (key := f"HTTP_{key}") in request:
                request[key] += ("; " if key == "HTTP_COOKIE" else ", ") + text
            else:
                request[key] = text
    return request
