"""Compressing text for browsers that take it."""

import gzip
from functools import lru_cache

from flask import Response, request

SMALLEST = 1000
_TEXT = ("text/", "image/svg", "application/json")


def compress(response: Response) -> Response:
    if not (response.mimetype or "").startswith(_TEXT) or (response.content_length or 0) < SMALLEST:
        return response
    response.vary.add("Accept-Encoding")
    if response.status_code not in (206, 304) and request.accept_encodings["gzip"]:
        response.direct_passthrough = False
        pack = _pack_once if request.endpoint == "static" else _pack_quickly
        response.set_data(pack(response.get_data()))
        response.content_encoding = "gzip"
        if tag := response.get_etag()[0]:
            response.set_etag(tag, weak=True)
    return response


@lru_cache(64)
def _pack_once(data: bytes) -> bytes:
    return gzip.compress(data, compresslevel=9, mtime=0)


def _pack_quickly(data: bytes) -> bytes:
    return gzip.compress(data, compresslevel=1, mtime=0)
