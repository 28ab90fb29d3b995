"""Sending mail and webhooks. Failures never quote an address, which may be a secret."""

TIMEOUT = 10.0


class TryLater(Exception):
    def __init__(self, reason: str, wait: float = 0) -> None:
        super().__init__(reason)
        self.wait = wait


class Undeliverable(Exception):
    """Trying again would not help."""
