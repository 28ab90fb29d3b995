"""What a game supplies for its standing orders, and help with reading their fields."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.game import Orders
from engine.refusal import N_
from engine.text import plain, whole_number
from engine.views import AnyView
from webapp.presenters.scene import AnyScene
from webapp.presenters.words import Words
from webapp.services.play.orders import Fields
from webapp.services.refusals import BadField

Choice = TypeVar("Choice", bound=str)

SPANS = {"1": "1", "2": "2", "3": "3", "4": "4", "all": N_("All")}
PRESET_SPAN = 3
STEP_SEPARATOR = N_("; ")
PRESET_LABELS = {"careful": N_("Careful"), "steady": N_("Steady"), "bold": N_("Bold")}


class Question(Struct, frozen=True):
    """What a slow table asks a player about the present card or lap."""

    text: str
    kind: str = ""
    """Names the form, which starts afresh when this changes. With none, the moves answer it."""
    fields: object = None
    """Plain data for the game's `question` macro."""
    why_stopped: str | None = None
    """Why the plan that is in force asks its player."""


@dataclass(frozen=True)
class OrderForm:
    """How a game reads its order form, and says an order back."""

    read: Callable[[Fields], tuple[Struct, Fields]]
    """The order, and the fields to start the next form from. Raises BadField."""
    say: Callable[[AnyScene, Any], str]
    """A saved order, in one sentence."""
    gist: Callable[[AnyScene, Any], str] = lambda scene, order: ""
    """A ready-made order, in a few words for its button. Those that read alike are offered once."""
    span_label: str | None = None
    """What the form calls `span`, if the game's orders have one."""
    write: Callable[[Any], Fields] = lambda order: {}
    """An order as the form's fields, apart from `span`."""
    ask: Callable[[AnyScene, Fields, Any], Question] | None = None
    """The question, from the player's last answers and the plan that is in force, if any."""
    read_answer: Callable[[Fields, AnyView], tuple[Struct, Fields] | None] = lambda *_: None
    """Like `read`, for a question that has fields of its own. None if they were not sent."""


def read_order(
    form: OrderForm, orders: Orders, view: AnyView, fields: Fields
) -> tuple[Struct, Fields]:
    """Give the order that a form asks for, and the fields to remember.

    A ready-made order reads no field but `span`, and leaves the player's own numbers as they were.
    """
    if "preset" not in fields or not orders.presets:
        return form.read_answer(fields, view) or form.read(fields)
    preset = orders.presets[choice(fields, "preset", tuple(orders.presets))](view)
    if form.span_label is None:
        return preset, {}
    length, remembered = span(fields, default=PRESET_SPAN)
    return replace(preset, span=length), remembered


def sentence(_: Words, length: int | None, stretch: str, steps: list[str]) -> str:
    """Say an order back. One that lasts for a single card or turn is called a plan."""
    blanks = {"span": stretch, "steps": _(STEP_SEPARATOR).join(steps)}
    if length == 1:
        return _("My plan for %(span)s: %(steps)s.", **blanks)
    return _("My order for %(span)s: %(steps)s.", **blanks)


def span(fields: Fields, default: int = 1) -> tuple[int | None, Fields]:
    """Read how long an order lasts, where None is to the end, and give the field to remember."""
    chosen = choice(fields, "span", (str(default), *SPANS))
    return None if chosen == "all" else int(chosen), {"span": [chosen]} if "span" in fields else {}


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
