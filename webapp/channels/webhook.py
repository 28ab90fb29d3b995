"""Messages to Discord and Slack, by their incoming webhooks."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass
from importlib.metadata import version
from urllib.parse import parse_qsl, urlencode, urlsplit

from webapp.channels import Message, Rejected, Undeliverable, posting

_DISCORD = re.compile(r"^/api(/v\d+)?/webhooks/")
# Slack's words, with 403, for a webhook that will never work again.
_SLACK_HAS_ENDED_IT = re.compile(b"invalid_token|no_active_hooks|team_disabled")
_SUPPRESS_EMBEDS = 1 << 2
# Between two characters, it keeps them from being read as a mention or a link.
_ZERO_WIDTH_SPACE = "\u200b"


@dataclass(frozen=True)
class Webhook:
    """The channel for webhooks, which posts only to the listed hosts."""

    hosts: Collection[str]
    site_url: str

    def escape(self, address: str, text: str) -> str:
        text = re.sub(r"[@.:#]", rf"\g<0>{_ZERO_WIDTH_SPACE}", text)
        if _is_discord(address):
            return re.sub(r"[\\*_~`|<>\[\]]", r"\\\g<0>", text)
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

    def send(self, address: str, message: Message) -> None:
        if not posting.is_allowed(address, self.hosts):
            raise Undeliverable("the host is no longer on the list")
        _post(address, message.body, self.site_url)


def _post(url: str, text: str, site_url: str) -> None:
    parts = urlsplit(url)
    query = dict(parse_qsl(parts.query))
    payload: dict[str, object] = {"text": text, "mrkdwn": False, "unfurl_links": False}
    headers = {"Content-Type": "application/json"}
    if _is_discord(url):
        payload = {"content": text, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
        # Otherwise Discord answers before it knows that the message is saved.
        query["wait"] = "true"
        # With no version in the path, Discord uses one that it has deprecated.
        parts = parts._replace(path=parts.path.replace("/api/webhooks/", "/api/v10/webhooks/", 1))
        headers["User-Agent"] = f"DiscordBot ({site_url}, {version('fusefuda')})"
    target = parts._replace(query=urlencode(query)).geturl()
    status, reason = posting.post(target, json.dumps(payload).encode(), headers)
    if status in (401, 404, 410) or _SLACK_HAS_ENDED_IT.search(reason):
        raise Undeliverable(f"HTTP {status}")
    if status >= 300:
        raise Rejected(f"HTTP {status}")


def _is_discord(url: str) -> bool:
    return _DISCORD.match(urlsplit(url).path) is not None
