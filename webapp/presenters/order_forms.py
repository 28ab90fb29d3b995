"""What a game supplies for its standing orders, and help with reading their fields."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from msgspec import Struct

from engine.refusal import N_
from engine.text import plain, whole_number
from webapp.presenters.scene import AnyScene
from webapp.services.play.orders import Fields
from webapp.services.refusals import BadField

Choice = TypeVar("Choice", bound=str)


@dataclass(frozen=True)
class OrderForm:
    """How a game reads its order form, and says an order back."""

    read: Callable[[Fields], tuple[Struct, Fields]]
    """The order, and the fields to start the next form from. Raises BadField."""
    say: Callable[[AnyScene, Any], str]
    """A saved order, in one sentence."""


def choice(fields: Fields, name: str, choices: tuple[Choice, ...]) -> Choice:
    """Read a field that has a few possible values. The first is the default."""
    typed = plain("".join(fields.get(name, [])[:1])) or choices[0]
    for one in choices:
        if one == typed:
            return one
    raise BadField(name, N_("Choose one of the answers offered."))


def numbers(fields: Fields, name: str, allowed: range) -> list[int]:
    """Read a repeated field of numbers, leaving out the empty ones."""
    found = [whole_number(typed) for typed in fields.get(name, []) if plain(typed)]
    valid = [number for number in found if number is not None and number in allowed]
    if len(valid) < len(found):
        raise BadField(
            name, N_("Enter a number from %(low)s to %(high)s."), low=allowed[0], high=allowed[-1]
        )
    return valid


def number(fields: Fields, name: str, allowed: range) -> int | None:
    """Read a field that holds one number, or None if it is empty."""
    return next(iter(numbers(fields, name, allowed)), None)
