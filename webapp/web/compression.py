"""Compressing text for browsers that take it."""

import gzip
import zlib
from functools import lru_cache

from flask import Response, request
from werkzeug.http import parse_accept_header

SMALLEST = 500
_LARGEST_PATCH = 30_000
_GZIP_HEADER = 16
_TEXT = ("text/", "image/svg", "application/json")


def compress(response: Response) -> Response:
    """Gzip a text answer. Static files are compressed once, and small answers quickly."""
    is_text = response.headers.get("Content-Type", "").startswith(_TEXT)
    is_whole = response.status_code not in (206, 304)
    if is_text and is_whole and _takes_gzip(request.environ.get("HTTP_ACCEPT_ENCODING", "")):
        is_file, response.direct_passthrough = response.direct_passthrough, False
        if len(data := response.get_data()) >= SMALLEST:
            response.set_data(_pack_once(data) if is_file else _pack(data))
            response.headers.add("Content-Encoding", "gzip")
            if is_file and (tag := response.get_etag()[0]):
                response.set_etag(tag, weak=True)
    return response


@lru_cache(64)
def _takes_gzip(header: str) -> bool:
    return bool(parse_accept_header(header)["gzip"])


@lru_cache(64)
def _pack_once(data: bytes) -> bytes:
    return gzip.compress(data, compresslevel=9, mtime=0)


def _pack(data: bytes) -> bytes:
    if len(data) > _LARGEST_PATCH:
        return gzip.compress(data, compresslevel=6, mtime=0)
    # Setting up the default buffers would take longer than packing a patch.
    packer = zlib.compressobj(level=1, wbits=_GZIP_HEADER + 13, memLevel=6)
    return packer.compress(data) + packer.flush()
