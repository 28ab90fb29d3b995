"""Messages to Discord and Slack, by their incoming webhooks."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode, urlsplit

from webapp.channels import Message, Undeliverable, posting

_SUPPRESS_EMBEDS = 1 << 2
# Between two characters, it keeps them from being read as a mention or a link.
_ZERO_WIDTH_SPACE = "\u200b"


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
        if not posting.is_allowed(address, self.hosts):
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
    target = parts._replace(query=urlencode(query)).geturl()
    headers = {"Content-Type": "application/json"}
    status = posting.post(target, json.dumps(payload).encode(), headers)
    if status >= 300:
        raise Undeliverable(f"HTTP {status}")


def _is_discord(url: str) -> bool:
    return re.match(r"/api(/v\d+)?/webhooks/", urlsplit(url).path) is not None
