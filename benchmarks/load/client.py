"""A browser's connection, cut down so that the client takes little of the machine."""

import asyncio
import gzip
import time
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode


@dataclass(frozen=True)
class Answer:
    status: int
    head: str
    body: bytes
    seconds: float
    """From sending the request to the answer's last byte."""

    @cached_property
    def text(self) -> str:
        is_packed = "content-encoding: gzip" in self.head.lower()
        return (gzip.decompress(self.body) if is_packed else self.body).decode()


class Connection:
    def __init__(self, port: int) -> None:
        self._port = port
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(
        self, path: str, cookie: str = "", form: dict[str, object] | None = None, htmx: bool = True
    ) -> Answer:
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
        (reader, writer), body = self._streams, urlencode(form or {})
        lines = [f"{'GET' if form is None else 'POST'} {path} HTTP/1.1", "Host: localhost"]
        lines += [f"Cookie: {cookie}", "Accept-Encoding: gzip", f"HX-Request: {str(htmx).lower()}"]
        if form is not None:
            lines += [
                "Content-Type: application/x-www-form-urlencoded",
                f"Content-Length: {len(body)}",
            ]
        began = time.perf_counter()
        writer.write("\r\n".join([*lines, "", body]).encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        length = head.lower().partition("content-length:")[2].partition("\r")[0]
        content = await reader.readexactly(int(length or 0))
        return Answer(int(head[9:12]), head, content, time.perf_counter() - began)

    async def expect(
        self,
        status: int,
        path: str,
        cookie: str = "",
        form: dict[str, object] | None = None,
        htmx: bool = True,
    ) -> Answer:
        answer = await self.ask(path, cookie, form, htmx)
        if answer.status != status:
            raise RuntimeError(f"{path} answered {answer.status}")
        return answer

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
