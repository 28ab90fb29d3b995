"""A push service on loopback, and the browser's end of RFC 8291, written apart from the site's."""

import hmac
import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass
from email.message import Message

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.receivers import Hook

CURVE = ec.SECP256R1()


def to_text(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def from_text(text):
    return urlsafe_b64decode(text + "==")


def _derive(salt, secret, info, size):
    return hmac.digest(hmac.digest(salt, secret, "sha256"), info + b"\1", "sha256")[:size]


class Subscriber:
    """A browser's keys."""

    def __init__(self, private=12345, auth=b"sixteen bytes!!!"):
        self._key, self._auth = ec.derive_private_key(private, CURVE), auth
        self._public = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.keys = {"p256dh": to_text(self._public), "auth": to_text(auth)}

    def decrypt(self, body):
        salt, sender, record = body[:16], body[21:86], body[86:]
        assert (body[20], len(record) <= int.from_bytes(body[16:20])) == (65, True)
        shared = self._key.exchange(
            ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, sender)
        )
        secret = _derive(self._auth, shared, b"WebPush: info\0" + self._public + sender, 32)
        key = _derive(salt, secret, b"Content-Encoding: aes128gcm\0", 16)
        nonce = _derive(salt, secret, b"Content-Encoding: nonce\0", 12)
        padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert padded.endswith(b"\2"), "it must be one record, marked as the last"
        return padded[:-1]


@dataclass
class Pushed:
    path: str
    headers: Message
    body: bytes

    @property
    def shown(self):
        return json.loads(Subscriber().decrypt(self.body))


class PushService(Hook):
    def __init__(self):
        super().__init__()
        self.answer = (201, {})

    def read(self, path, headers, body):
        return Pushed(path, headers, body)

    def subscription(self, device="phone"):
        return {"endpoint": f"{self.origin}/{device}", **Subscriber().keys}
