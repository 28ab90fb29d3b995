"""A browser's connection, cut down so that the client takes little of the machine."""

import asyncio
import gzip
from dataclasses import dataclass
from urllib.parse import urlencode


@dataclass(frozen=True)
class Answer:
    status: int
    body: bytes
    is_packed: bool

    @property
    def text(self) -> str:
        return (gzip.decompress(self.body) if self.is_packed else self.body).decode()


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
        writer.write("\r\n".join([*lines, "", body]).encode())
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        length = head.partition(b"content-length:")[2].partition(b"\r")[0]
        content = await reader.readexactly(int(length or 0))
        return Answer(int(head[9:12]), content, b"content-encoding: gzip" in head)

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
