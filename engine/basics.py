"""The small types that every game shares."""

from typing import NewType, TypeVar

Seat = NewType("Seat", int)
"""A place at the table, counted from 0 in playing order."""

Card = NewType("Card", int)
"""A card's position in the deal. It says nothing about the face."""

Move = NewType("Move", str)
"""A move, spelled as in records."""

Item = TypeVar("Item")


def put(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    """Return a copy of the tuple with the item at `index` replaced."""
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def all_seats(count: int) -> tuple[Seat, ...]:
    return tuple(Seat(number) for number in range(count))
