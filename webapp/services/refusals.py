"""The kinds of "no" that a service can answer. After any of them, nothing has changed."""

from dataclasses import dataclass
from zlib import crc32

from engine.refusal import N_, Refusal
from webapp.store.errors import BadValue, Unavailable

__all__ = ["BadValue", "Unavailable"]


class NotFound(Refusal):
    pass


class Forbidden(Refusal):
    pass


class Conflict(Refusal):
    """The request made sense on the page that it came from, but the table has moved on."""


class BadField(Refusal):
    """One field of a form is at fault, so the sentence is shown beside it."""

    def __init__(self, field: str, sentence: str, /, **blanks: object) -> None:
        super().__init__(sentence, **blanks)
        self.field = field


class Unconfirmed(Refusal):
    """What was asked for cannot be undone. The sentence asks, and `yes` labels the way on."""

    def __init__(self, question: str, yes: str, **blanks: object) -> None:
        super().__init__(question, **blanks)
        self.yes = yes
        self.digest = f"{crc32(f'{self} {blanks}'.encode()):x}"


@dataclass(frozen=True)
class Consent:
    """A player's answer to `Unconfirmed`."""

    to: str
    """The `digest` of the question that a page asked. A script sends "on", for any."""

    def need(self, question: str, yes: str, **blanks: object) -> None:
        """Raise Unconfirmed, unless this very question has been answered."""
        self.check(Unconfirmed(question, yes, **blanks))

    def check(self, question: Unconfirmed) -> None:
        if self.to not in ("on", question.digest):
            raise question


GIVEN = Consent("on")
"""For a command, which asks no question."""


class SpentLink(NotFound):
    def __init__(self) -> None:
        super().__init__(N_("This link has expired, or has already been used."))


class DamagedGame(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("This game's saved data cannot be read. Other games are not affected."))


def check_length(field: str, text: str, most: int) -> None:
    """Raise BadField if the text has more than `most` characters."""
    if len(text) > most:
        sentence = N_("That is %(count)s characters, and the most is %(most)s.")
        raise BadField(field, sentence, count=len(text), most=most)
