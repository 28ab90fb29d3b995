"""Web push (RFC 8030), encrypted for one browser (RFC 8291) and signed by the site (RFC 8292)."""

import hashlib
import hmac
import re
from base64 import b64decode
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from http import HTTPStatus
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import msgspec
from itsdangerous import base64_encode

from engine.lazy import lazy
from webapp.channels import Channel, Message, Rejected, Undeliverable, posting

if TYPE_CHECKING:
    import http_ece
    import jwt
    from cryptography.hazmat.primitives import serialization
    from cryptography.hazmat.primitives.asymmetric import ec
else:
    http_ece, jwt = lazy("http_ece:"), lazy("jwt:")
    serialization = lazy("cryptography.hazmat.primitives.serialization:")
    ec = lazy("cryptography.hazmat.primitives.asymmetric.ec:")

HOUR = 3600
# How long the push service keeps a message for a phone that is off.
TIME_TO_LIVE = 7 * 24 * HOUR
AUTH_BYTES, PUBLIC_KEY_BYTES = 16, 65

_PRIVATE_DOMAINS = (
    "localhost",
    "local",
    "localdomain",
    "lan",
    "home",
    "internal",
    "arpa",
    "invalid",
)


class Subscription(msgspec.Struct, frozen=True):
    """Where and how one browser takes pushes. Its JSON is this channel's address."""

    endpoint: str
    p256dh: bytes
    auth: bytes
    contact: str
    """Where the browser found the site. It is the last resort for the host's contact."""


def read_public_key(text: str) -> bytes:
    """Read a browser's `p256dh`. Raises ValueError unless it is a point on the curve."""
    key = _decode(text, PUBLIC_KEY_BYTES)
    ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), key)
    return key


def read_auth(text: str) -> bytes:
    """Read a browser's `auth`. Raises ValueError."""
    return _decode(text, AUTH_BYTES)


@cache
def site_key(secret_key: str) -> "ec.EllipticCurvePrivateKey":
    """Derive the VAPID key from the site's secret key, so that all processes have the same one."""
    seed = hmac.digest(secret_key.encode(), b"VAPID key", "sha512")
    curve = ec.SECP256R1()
    return ec.derive_private_key(int.from_bytes(seed) % (curve.group_order - 1) + 1, curve)


def public_key(secret_key: str) -> str:
    """Give the public half of the VAPID key, which a browser subscribes with."""
    form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    return base64_encode(site_key(secret_key).public_key().public_bytes(*form)).decode()


def contact_for(site_url: str) -> str:
    """Make a site's address into a contact. Apple's service refuses one that has a port."""
    return f"https://{urlsplit(site_url).hostname}"


def _is_public(contact: str) -> bool:
    """Say whether a contact's host could be on the internet. Apple's service refuses others."""
    *names, last = re.split("[@/]", contact)[-1].lower().split(".")
    return bool(names) and last[:1].isalpha() and last not in _PRIVATE_DOMAINS


@dataclass(frozen=True)
class Push(Channel):
    """The channel for pushes, which posts only to the listed hosts."""

    hosts: Collection[str]
    secret_key: str = field(repr=False)
    clock: Callable[[], float]
    contacts: Sequence[str]
    """The URIs by which a push service might reach the site's host, the best first."""

    def send(self, address: str, message: Message) -> None:
        to = msgspec.json.decode(address, type=Subscription)
        if not posting.is_allowed(to.endpoint, self.hosts):
            raise Undeliverable("the host is no longer on the list")
        # The push service can read a topic, and a table's own address is an invitation.
        digest = hashlib.blake2s(message.path.encode(), digest_size=24).digest()
        topic = base64_encode(digest).decode()
        notification = {
            "title": message.subject,
            "body": message.body,
            "url": message.path,
            "tag": topic,
        }
        body = http_ece.encrypt(
            msgspec.json.encode(notification),
            private_key=ec.generate_private_key(ec.SECP256R1()),
            dh=to.p256dh,
            auth_secret=to.auth,
        )
        url = urlsplit(to.endpoint)
        origin, hour = f"{url.scheme}://{url.netloc.lower()}", int(self.clock() // HOUR)
        contact = next(filter(_is_public, (*self.contacts, to.contact)), to.contact)
        headers = {
            "Authorization": _authorization(self.secret_key, origin, contact, hour),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(TIME_TO_LIVE),
            "Topic": topic,
            # Android holds back anything less until the phone wakes.
            "Urgency": "high",
        }
        status, _ = posting.post(to.endpoint, body, headers)
        if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            raise Undeliverable(f"HTTP {status}")
        if status >= 300:
            raise Rejected(f"HTTP {status}")


@lru_cache(64)
def _authorization(secret_key: str, origin: str, contact: str, hour: int) -> str:
    """Sign for one push service. Apple's asks for a new signature at most once an hour."""
    claims = {"aud": origin, "exp": (hour + 12) * HOUR, "sub": contact}
    token = jwt.encode(claims, site_key(secret_key), "ES256")
    return f"vapid t={token}, k={public_key(secret_key)}"


def _decode(text: str, size: int) -> bytes:
    bare = text.strip().rstrip("=")
    data = b64decode(bare + "=" * (-len(bare) % 4), "-_", validate=True)
    if len(data) != size:
        raise ValueError(f"not {size} bytes")
    return data
