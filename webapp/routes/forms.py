"""Showing why a form was refused."""

from engine.refusal import Refusal
from webapp.routes.context import words
from webapp.services.refusals import BadField

WHOLE_FORM = "form"


def errors_from(refusal: Refusal) -> dict[str, str]:
    """The sentence, under the name of the field that it belongs beside."""
    field = refusal.field if isinstance(refusal, BadField) else WHOLE_FORM
    return {field: words().refusal(refusal)}
