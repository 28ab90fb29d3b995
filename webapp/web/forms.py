"""Showing why a form was refused."""

from engine.refusal import Refusal
from webapp.services.refusals import BadField
from webapp.web.context import words

WHOLE_FORM = "form"


def errors_from(refusal: Refusal, otherwise: str = WHOLE_FORM) -> dict[str, str]:
    """Word a refusal, under the name of the field that it belongs beside."""
    field = refusal.field if isinstance(refusal, BadField) else otherwise
    return {field: words().refusal(refusal)}
