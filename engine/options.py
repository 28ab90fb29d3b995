"""Read a game's options from a record or a form.

Options are a struct whose fields are each a Literal or a bool, with a default.
"""

from collections.abc import Mapping
from typing import get_args, get_type_hints

from msgspec import Struct

from engine.refusal import N_, Refusal
from engine.text import plain, quoted, whole_number


class BadOption(Refusal):
    """The game has no such option, or the option cannot take that value."""


def spell(value: object) -> str:
    """Return an option's value as text, the way records and forms write it."""
    number = whole_number(value)
    return plain(str(value if number is None else number))


def choices_of(options_type: type[Struct]) -> dict[str, dict[str, object]]:
    """Map each option's name to its allowed values, keyed by their spelling."""
    return {
        name: {spell(value): value for value in ((False, True) if hint is bool else get_args(hint))}
        for name, hint in get_type_hints(options_type).items()
    }


def read_options(options_type: type[Struct], given: Mapping[str, object]) -> Struct:
    """Build a game's options from the given values, or raise BadOption.

    An option that is left out takes its default.
    """
    choices = choices_of(options_type)
    for name, value in given.items():
        if name not in choices:
            raise BadOption(N_("This game has no option %(name)s."), name=quoted(name))
        if spell(value) not in choices[name]:
            raise BadOption(
                N_("The option %(name)s cannot be %(value)s; it is one of %(choices)s."),
                name=quoted(name),
                value=quoted(value),
                choices=", ".join(choices[name]),
            )
    return options_type(**{name: choices[name][spell(value)] for name, value in given.items()})
