"""Messages to Discord and Slack, by their incoming webhooks. No redirect is followed."""

import json
import re
from collections.abc import Collection
from contextlib import closing
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import parse_qsl, urlencode, urlsplit

from webapp.channels import TIMEOUT, Message, TryLater, Undeliverable

LONGEST_URL = 500
LONGEST_WAIT = 86_400
_SUPPRESS_EMBEDS = 1 << 2
# Between two characters, it keeps them from being read as a mention or a link.
_ZERO_WIDTH_SPACE = "\u200b"


def is_allowed(url: str, hosts: Collection[str]) -> bool:
    """Say whether a URL is on a listed host. Plain HTTP has to be listed as `http://HOST:PORT`."""
    found = re.fullmatch(r"(https?://[A-Za-z0-9.:-]+)/[!-~]*", url)
    origins = {host if "://" in host else f"https://{host}" for host in hosts}
    return found is not None and len(url) <= LONGEST_URL and found[1].lower() in origins


@dataclass(frozen=True)
class Webhook:
    """The channel for webhooks, which posts only to the listed hosts."""

    hosts: Collection[str]

    def escape(self, address: str, text: str) -> str:
        text = re.sub(r"[@.:#]", rf"\g<0>{_ZERO_WIDTH_SPACE}", text)
        if _is_discord(address):
            return re.sub(r"[\\*_~`|<>\[\]]", r"\\\g<0>", text)
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

    def send(self, address: str, message: Message) -> None:
        if not is_allowed(address, self.hosts):
            raise Undeliverable("the host is no longer on the list")
        _post(address, message.body)


def _post(url: str, text: str) -> None:
    parts = urlsplit(url)
    query = dict(parse_qsl(parts.query))
    payload: dict[str, object] = {"text": text, "mrkdwn": False, "unfurl_links": False}
    if _is_discord(url):
        payload = {"content": text, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
        # Otherwise Discord answers before it knows that the message is saved.
        query["wait"] = "true"
    target = parts.path + (f"?{urlencode(query)}" if query else "")
    headers = {"Content-Type": "application/json", "User-Agent": "Fusefuda"}
    connect = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    try:
        with closing(connect(parts.netloc, timeout=TIMEOUT)) as connection:
            connection.request("POST", target, json.dumps(payload).encode(), headers)
            response = connection.getresponse()
            status, retry_after = response.status, response.getheader("Retry-After", "")
    except (OSError, HTTPException) as error:
        raise TryLater(type(error).__name__) from None
    if status >= 500 or status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.REQUEST_TIMEOUT):
        wait = float(retry_after) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after) else 0
        raise TryLater(f"HTTP {status}", min(wait, LONGEST_WAIT))
    if status >= 300:
        raise Undeliverable(f"HTTP {status}")


def _is_discord(url: str) -> bool:
    return re.match(r"/api(/v\d+)?/webhooks/", urlsplit(url).path) is not None
