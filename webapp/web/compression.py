"""Compressing text for browsers that take it."""

import gzip
import zlib
from functools import lru_cache

from flask import Response, request
from werkzeug.http import parse_accept_header

SMALLEST = 1000
_GZIP_HEADER = 16
_TEXT = ("text/", "image/svg", "application/json")


def compress(response: Response) -> Response:
    """Gzip a text answer. Static files are compressed once, and pages quickly."""
    headers = response.headers
    is_text = headers.get("Content-Type", "").startswith(_TEXT)
    if not is_text or int(headers.get("Content-Length", 0)) < SMALLEST:
        return response
    headers["Vary"] = ", ".join([*headers.getlist("Vary"), "Accept-Encoding"])
    if response.status_code not in (206, 304) and _takes_gzip(
        request.headers.get("Accept-Encoding", "")
    ):
        is_file, response.direct_passthrough = response.direct_passthrough, False
        pack = _pack_once if is_file else _pack_quickly
        response.set_data(pack(response.get_data()))
        headers["Content-Encoding"] = "gzip"
        if is_file and (tag := response.get_etag()[0]):
            response.set_etag(tag, weak=True)
    return response


@lru_cache(64)
def _takes_gzip(header: str) -> bool:
    return bool(parse_accept_header(header)["gzip"])


@lru_cache(64)
def _pack_once(data: bytes) -> bytes:
    return gzip.compress(data, compresslevel=9, mtime=0)


def _pack_quickly(data: bytes) -> bytes:
    # Setting up the default buffers would take longer than packing a patch.
    packer = zlib.compressobj(level=1, wbits=_GZIP_HEADER + 13, memLevel=6)
    return packer.compress(data) + packer.flush()
