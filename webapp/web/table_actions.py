"""Answering what someone does at a table. Refused or not, they get the table as it now stands."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeAlias

from flask import Blueprint, flash, url_for
from flask.typing import ResponseReturnValue

from engine.refusal import N_, Refusal
from webapp.services.play import moves, player_view
from webapp.services.refusals import BadField, Conflict, Unavailable, Unconfirmed
from webapp.services.seating import changes, invitations
from webapp.web import sign_in, table_form
from webapp.web.context import htmx, site, words
from webapp.web.errors import status_of
from webapp.web.forms import Form, errors_from
from webapp.web.navigation import go_to, next_page
from webapp.web.poll_address import PollAddress
from webapp.web.table_drawing import TableDrawing
from webapp.web.table_form import TableForm


@dataclass(frozen=True)
class Said:
    """What an action has to tell its player, beyond what the table shows."""

    sentence: str


Action: TypeAlias = Callable[[str, int, Any], str | Said | moves.Written | None]


def table_action(blueprint: Blueprint, address: str, **options: Any) -> Callable[[Action], None]:
    """Route a POST to something that a player does. It may return another table to go to."""

    def register(act: Action) -> None:
        @blueprint.post(address, page="table.show", **options)
        @wraps(act)
        def view(table_id: str, form: Form) -> ResponseReturnValue:
            return answer(table_id, form, act)

    return register


def answer(table_id: str, form: Form, act: Action) -> ResponseReturnValue:
    """Run an action, and draw the table or send the browser to it."""
    own, user_id = site(), sign_in.user_id()
    # The buttons of the table's question send an order, and their refusal belongs beside them.
    name = "plan" if form.fields.keys() & {"plan", "wait"} else act.__name__
    if user_id is None:
        return sign_in.ask_to_sign_in()
    try:
        if form.restored not in (None, own.identity.restored_at):
            raise Conflict(
                N_("That page was from before the site was restored, so nothing was done.")
            )
        outcome = act(table_id, user_id, form)
    except Unconfirmed:
        raise
    except Refusal as refusal:
        return refused(table_id, form, name, refusal)
    if isinstance(outcome, str):
        return go_to(url_for("table.show", table_id=outcome))
    said = words()(outcome.sentence) if isinstance(outcome, Said) else None
    if htmx:
        # It is stored by now, so a failure to draw it must not be told as "not done".
        with suppress(Unavailable):
            written = outcome if isinstance(outcome, moves.Written) else None
            table = player_view.load(own, table_id, user_id, written=written)
            return TableDrawing(table, name, answer=said).patch(PollAddress.parse(form.panels))
    if said:
        flash(said)
    return go_to(next_page() or url_for("table.show", table_id=table_id))


def refused(table_id: str, form: Form, name: str, refusal: Refusal) -> ResponseReturnValue:
    user_id = sign_in.user_id()
    # That form has a page of its own.
    if user_id and isinstance(form, TableForm) and isinstance(refusal, BadField):
        load = invitations.rematch_plan if name == "rematch" else changes.load
        page = table_form.render_change(load(site(), table_id, user_id), errors_from(refusal))
    else:
        table = TableDrawing(player_view.load(site(), table_id, user_id), name, refusal)
        page = table.patch(PollAddress.parse(form.panels)) if htmx else table.whole_page()
    return page, status_of(refusal)
