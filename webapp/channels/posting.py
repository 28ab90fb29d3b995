"""Posting over HTTP to the hosts that the operator has listed. No redirect is followed."""

import re
import time
from collections.abc import Collection, Mapping
from contextlib import closing, suppress
from email.utils import parsedate_to_datetime
from fnmatch import fnmatchcase
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlsplit

from webapp.channels import TIMEOUT, TryLater

LONGEST_URL = 2000
LONGEST_WAIT = 86_400
MOST_READ = 1000

_URL = re.compile(r"(https?://[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*(:[0-9]{1,5})?)/[!-~]*")


def is_host(text: str) -> bool:
    """Say whether this can be in a list of hosts."""
    return re.fullmatch(r"(https?://)?[a-z0-9*.-]+(:[0-9*]{1,5})?", text) is not None


def is_allowed(url: str, hosts: Collection[str]) -> bool:
    """Say whether a URL is on a listed host.

    Plain HTTP has to be listed as `http://HOST:PORT`, and `*.HOST` stands for its subdomains.
    """
    found = _URL.fullmatch(url) if len(url) <= LONGEST_URL else None
    origins = (host if "://" in host else f"https://{host}" for host in hosts)
    return found is not None and any(fnmatchcase(found[1].lower(), one) for one in origins)


def post(url: str, body: bytes, headers: Mapping[str, str]) -> tuple[int, bytes]:
    """Post, and return the answer's status and how a refusal starts. Raises TryLater."""
    parts = urlsplit(url)
    target = parts.path + (f"?{parts.query}" if parts.query else "")
    connect = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    try:
        with closing(connect(parts.netloc, timeout=TIMEOUT)) as connection:
            connection.request("POST", target, body, {"User-Agent": "Fusefuda", **headers})
            response = connection.getresponse()
            status, retry_after = response.status, response.getheader("Retry-After", "")
            reason = response.read1(MOST_READ) if 400 <= status < 500 else b""
    except (OSError, HTTPException, UnicodeError) as error:
        raise TryLater(type(error).__name__) from None
    if status >= 500 or status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.REQUEST_TIMEOUT):
        raise TryLater(f"HTTP {status}", min(_seconds(retry_after), LONGEST_WAIT))
    return status, reason


def _seconds(retry_after: str) -> float:
    """Read a Retry-After header, which is a number of seconds or a date."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after):
        return float(retry_after)
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    return 0
