"""From Granian's event loop to the WSGI app. A request gets a thread once it has all arrived."""

import asyncio
import logging
import sys
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from webapp.web.lanes import Lanes
from webapp.web.security import LARGEST_FORM, LARGEST_UPLOAD

logger = logging.getLogger(__name__)

SECONDS_FOR_A_FORM, SECONDS_FOR_AN_UPLOAD = 20, 60
MOST_BYTES_HELD = 64_000_000
UPLOADS = "/records/new"

_Answer = tuple[int, list[tuple[str, str]], bytes]
_TEXT = [("Content-Type", "text/plain; charset=utf-8"), ("Connection", "close")]
# Nothing is known here of the visitor's language.
_TOO_SLOW: _Answer = (
    408,
    _TEXT,
    "That took too long to arrive. 送信に時間がかかりすぎました。".encode(),
)
_TOO_BUSY: _Answer = (
    503,
    [*_TEXT, ("Retry-After", "5")],
    "The site is busy. 混み合っています。".encode(),
)
_FAILED: _Answer = 500, _TEXT, "Something went wrong. 問題が起きました。".encode()


class _Refused(Exception):
    pass


class Gateway:
    """An RSGI app. Granian's own WSGI would read a slow body in one of its few threads."""

    def __init__(self, app: WSGIApplication) -> None:
        self._app, self._lanes, self._bytes_held = app, Lanes(), 0

    async def __rsgi__(self, scope: Any, protocol: Any) -> None:
        request, body = _environment(scope), bytearray()
        try:
            if "CONTENT_LENGTH" in request or request.pop("HTTP_TRANSFER_ENCODING", None):
                await self._read(request, protocol, body)
            await self._answer_in_its_lane(request, protocol)
        except _Refused as refusal:
            protocol.response_bytes(*refusal.args[0])
        finally:
            self._bytes_held -= len(body)

    async def _read(self, request: WSGIEnvironment, protocol: Any, body: bytearray) -> None:
        """Read the body. The app is told only the length of one that is too large."""
        is_upload = request["PATH_INFO"] == UPLOADS
        most = LARGEST_UPLOAD if is_upload else LARGEST_FORM
        promised = int(request.get("CONTENT_LENGTH", 0))
        if promised > LARGEST_UPLOAD * 2:
            return
        try:
            async with asyncio.timeout(SECONDS_FOR_AN_UPLOAD if is_upload else SECONDS_FOR_A_FORM):
                length = await self._receive(protocol, body, most)
        except (TimeoutError, RuntimeError):
            raise _Refused(_TOO_SLOW) from None
        # The connection broke, and half a form must not be acted on.
        if length < promised:
            raise _Refused(_TOO_SLOW)
        request.update({"CONTENT_LENGTH": str(length), "wsgi.input": BytesIO(body)})

    async def _receive(self, protocol: Any, body: bytearray, most: int) -> int:
        """Keep up to `most` bytes, and drain more, so that their sender can read the answer."""
        length = 0
        async for chunk in protocol:
            length += len(chunk)
            if length > LARGEST_UPLOAD * 2:
                break
            if length <= most:
                if length > LARGEST_FORM and self._bytes_held > MOST_BYTES_HELD:
                    raise _Refused(_TOO_BUSY)
                body += chunk
                self._bytes_held += len(chunk)
        return length

    async def _answer_in_its_lane(self, request: WSGIEnvironment, protocol: Any) -> None:
        lane = self._lanes.lane_for(request["REQUEST_METHOD"], request["PATH_INFO"])
        if lane.is_full:
            raise _Refused(_TOO_BUSY)
        answered: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        lane.add(partial(self._answer, request, protocol, answered))
        await answered

    def _answer(
        self, request: WSGIEnvironment, protocol: Any, answered: asyncio.Future[None]
    ) -> None:
        """Send the app's answer from the lane's thread, which saves waiting for the loop."""
        try:
            protocol.response_bytes(*_run(self._app, request))
        except Exception:
            logger.exception("A request failed outside Flask")
            protocol.response_bytes(*_FAILED)
        # The loop is closed if the server has stopped meanwhile.
        with suppress(RuntimeError):
            answered.get_loop().call_soon_threadsafe(_settle, answered)


def _run(app: WSGIApplication, request: WSGIEnvironment) -> _Answer:
    started: list[Any] = []
    content = app(request, lambda *start: started.extend(start))  # type: ignore[arg-type]
    try:
        body = b"".join(content)
    finally:
        if hasattr(content, "close"):
            content.close()
    return int(started[0][:3]), started[1], body


def _settle(answered: asyncio.Future[None]) -> None:
    if not answered.done():
        answered.set_result(None)


def _environment(scope: Any) -> WSGIEnvironment:
    host, _, port = scope.server.rpartition(":")
    request: WSGIEnvironment = {
        "REQUEST_METHOD": scope.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string.encode().decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": port,
        "SERVER_PROTOCOL": f"HTTP/{scope.http_version}",
        "REMOTE_ADDR": scope.client.rpartition(":")[0].strip("[]"),
        "wsgi.url_scheme": scope.scheme,
        "wsgi.input": BytesIO(),
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope.headers.items():
        # With "_" for "-", a visitor could pass a header off as one that the proxy added.
        if "_" not in name:
            key = name.upper().replace("-", "_")
            key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
            joint = "; " if key == "HTTP_COOKIE" else ", "
            request[key] = (
                f"{request[key]}{joint}{value}"
                if key.startswith("HTTP_") and key in request
                else value
            )
    return request
