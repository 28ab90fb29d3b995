"""The ways in which a notice can travel. Failures never quote an address, which may be a secret."""

from dataclasses import dataclass
from typing import Protocol

TIMEOUT = 10.0


@dataclass(frozen=True)
class Message:
    subject: str
    body: str
    unsubscribe: str | None = None
    """A link that stops such messages."""
    path: str = "/"
    """The page of the site that a tap on a push opens."""


class Channel(Protocol):
    def escape(self, address: str, text: str) -> str:
        """Make a user's text stay text at this address."""
        return text

    def send(self, address: str, message: Message) -> None:
        """Send a message, or raise TryLater, Rejected or Undeliverable."""


class TryLater(Exception):
    """Sending failed, and may work after at least `wait` seconds."""

    def __init__(self, reason: str, wait: float = 0) -> None:
        super().__init__(reason)
        self.wait = wait


class Misconfigured(TryLater):
    """The host's own mail server cannot be reached, or refuses the site. The host must be told."""


class Rejected(Exception):
    """This message will never be taken, though a later one to the same address may be."""


class Undeliverable(Exception):
    """This address will never take a message."""
