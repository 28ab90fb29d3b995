"""Reading the fields that several forms have, and showing why a form was refused."""

from flask import request

from engine.levels import DEFAULT_LEVEL
from engine.refusal import Refusal
from engine.text import plain
from webapp.services.refusals import BadField, Consent
from webapp.web.context import words

WHOLE_FORM = "form"
YES = ("true", "on", "yes", "1")


def consent() -> Consent:
    """Read the form's answer to the question that `Unconfirmed` asks."""
    return Consent("sure" in request.form, request.form.get("asked"))


def says_yes(name: str, *, default: bool) -> bool:
    typed = plain(request.form.get(name, ""))
    return typed in YES if typed else default


def chosen_level() -> str:
    return plain(request.form.get("level", "")) or DEFAULT_LEVEL


def errors_from(refusal: Refusal, otherwise: str = WHOLE_FORM) -> dict[str, str]:
    """Word a refusal, under the name of the field that it belongs beside."""
    field = refusal.field if isinstance(refusal, BadField) else otherwise
    return {field: words().refusal(refusal)}
