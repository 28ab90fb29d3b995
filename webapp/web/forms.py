"""Reading a form into the struct that declares its fields, and showing why it was refused."""

from collections.abc import Callable
from functools import cache, wraps
from inspect import signature
from typing import Annotated, Any, TypeAlias, get_args, get_type_hints

from flask import g, request
from msgspec import Struct
from werkzeug.exceptions import HTTPException

from engine.refusal import Refusal
from engine.text import plain, whole_number
from webapp.services.accounts.names import NameTaken
from webapp.services.refusals import BadField, Consent
from webapp.web.context import words

WHOLE_FORM = "form"
NAME_TAKEN = "name_taken"
"""Beside the error of `username`, it has a page ask "Is that you?"."""
YES = ("true", "on", "yes", "1")

# Each type names its reader. A field that is missing, or is read as None, has its default.
Text: TypeAlias = Annotated[str, lambda sent: sent[0]]
Texts: TypeAlias = Annotated[tuple[str, ...], tuple]
Word: TypeAlias = Annotated[str, lambda sent: plain(sent[0]) or None]
Number: TypeAlias = Annotated[int | None, lambda sent: whole_number(sent[0])]
YesOrNo: TypeAlias = Annotated[bool, lambda sent: plain(sent[0]) in YES if plain(sent[0]) else None]
Pressed: TypeAlias = Annotated[bool, lambda sent: True]


class Form(Struct, frozen=True, kw_only=True):
    """The hidden fields that any form may have. A form with fields of its own is a subclass."""

    next: Text = ""
    """The page to go on to."""
    form_id: Text = ""
    """The same for both of a double click, so that the second finds what the first has made."""
    sure: Text = ""
    """See `Consent`."""
    account: Number = None
    """Whose account page the form was on."""
    restored: Number = None
    panels: Text = ""
    """The `PollAddress` of the tab that sent it."""
    fields: dict[str, list[str]] = {}
    """All that was sent: to put back after a refusal, and for the fields that a game declares."""

    @property
    def consent(self) -> Consent:
        return Consent(self.sure)

    @property
    def typed(self) -> dict[str, str]:
        return {name: values[0] for name, values in self.fields.items()}


class ChatForm(Form, frozen=True):
    message: Text = ""
    after: Number = None
    """The id of the newest line that the page showed."""


class LineForm(Form, frozen=True):
    line: Number = None
    """The id of a line of chat."""


def given_its_form(view: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a view to fill in its parameter whose type is a `Form`, if it has one."""
    shapes = {
        name: one.annotation
        for name, one in signature(view).parameters.items()
        if isinstance(one.annotation, type) and issubclass(one.annotation, Form)
    }

    @wraps(view)
    def with_form(**where: object) -> Any:
        return view(**where, **{name: _read(shape) for name, shape in shapes.items()})

    return with_form if shapes else view


def sent() -> Form:
    """Give this request's form, or an empty one if it has none or that could not be read."""
    try:
        return g.get("form") or (_read(Form) if request.method == "POST" else Form())
    except HTTPException:
        return Form()


def _read(shape: type[Form]) -> Form:
    """Read a POST's body or, for a GET, the query, which fills a form in beforehand."""
    fields = (request.form if request.method == "POST" else request.args).to_dict(flat=False)
    values = {name: read(fields[name]) for name, read in _readers(shape) if name in fields}
    form = shape(fields=fields, **{name: one for name, one in values.items() if one is not None})
    g.form = form
    return form


@cache
def _readers(shape: type[Form]) -> list[tuple[str, Callable[[list[str]], Any]]]:
    hints = get_type_hints(shape, include_extras=True)
    return [(name, get_args(hint)[1]) for name, hint in hints.items() if name != "fields"]


def errors_from(refusal: Refusal, otherwise: str = WHOLE_FORM) -> dict[str, str]:
    """Word a refusal, under the name of the field that it belongs beside."""
    field = refusal.field if isinstance(refusal, BadField) else otherwise
    sentence = words().refusal(refusal)
    return {field: sentence} | ({NAME_TAKEN: sentence} if isinstance(refusal, NameTaken) else {})
