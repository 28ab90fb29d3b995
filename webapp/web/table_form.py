"""The form that describes a table: for a new one, for a change, and for a rematch."""

from contextlib import suppress
from typing import TypeAlias
from urllib.parse import parse_qsl, urlencode

from flask import render_template, request

from engine.refusal import Refusal
from engine.text import plain, whole_number
from webapp.presenters.names import names_at
from webapp.services.seating import opening
from webapp.services.seating.changes import TablePlan
from webapp.services.seating.opening import Plan
from webapp.web import forms
from webapp.web.context import site, titles, titles_on, words
from webapp.web.forms import YES, Form, Text

Values: TypeAlias = dict[str, str]
"""Each field's text. Empty is "automatic"."""
FRIENDS, NOW = 5, "90s"


class TableForm(Form, frozen=True):
    """It has the fields of `values_of` too, and in `was` the values that it came with."""

    circle: Text = ""
    username: Text = ""
    """From a visitor, who gets an account with the table."""

    def revise(self, present: Plan) -> Plan:
        """Give what this form makes of a plan."""
        return plan_from(self, sent_values(self, present))


def values_of(plan: Plan) -> Values:
    """Spell a plan as the form does. Options that it does not set have their defaults."""
    values = {
        "game": plan.game,
        "seats": str(plan.seats),
        "bots": str(plan.bots),
        "level": plan.level,
        "listed": str(plan.listed).lower(),
        "pace": plan.pace or "",
        "odds": "" if plan.shows_odds is None else str(plan.shows_odds).lower(),
        "name": plan.name,
        "first": str(plan.first_sitter or ""),
        "show_link": str(plan.shown_on_previous).lower(),
    }
    for title in titles().values():
        values |= title.default_options | dict.fromkeys(title.slow_options, "")
    return values | dict(plan.options)


def sent_values(
    form: Form, present: Plan | None = None, seats: int | None = None, pace: str | None = None
) -> Values:
    """Read each field as sent or in the URL. The rest follow a present plan, or the defaults."""
    sent = form.typed
    chosen = titles().get(plain(sent.get("game", ""))) or [*titles_on(), *titles().values()][0]
    usual = values_of(Plan(chosen.name, seats or chosen.game.rules.seats[0], pace=pace))
    values = values_of(present) if present else usual
    was = dict(parse_qsl(sent.get("was", ""), keep_blank_values=True))
    for name in values.keys() & sent.keys():
        typed = sent[name] if name == "name" else plain(sent[name])
        # A field that an older tab has left alone must not undo a newer change.
        if typed != was.get(name):
            values[name] = typed or (usual[name] and values[name])
    return values


def plan_from(form: Form, values: Values) -> Plan:
    every = titles().values()
    seats, bots = whole_number(values["seats"]), whole_number(values["bots"])
    # The form's Automatic promises the panel against bots, and so whatever the panel needs.
    is_promised = "odds" in form.fields and bots is not None and seats == bots + 1
    return Plan(
        game=values["game"],
        seats=seats,
        bots=bots,
        level=values["level"],
        options={name: values[name] for title in every for name in title.options if values[name]},
        slow_options={name: value for title in every for name, value in title.slow_options.items()},
        pace=values["pace"] or None,
        listed=values["listed"] in YES,
        shows_odds=values["odds"] in YES if values["odds"] else is_promised or None,
        name=values["name"],
        first_sitter=whole_number(values["first"]) or 0 if values["first"] else None,
        shown_on_previous=values["show_link"] in YES,
    )


def length(form: Form, values: Values) -> str | None:
    """Say how long the game that these values describe will take."""
    with suppress(Refusal):
        seats, bots, pace, options = opening.check(site(), plan_from(form, values))
        if lengths := titles()[values["game"]].lengths:
            return lengths.say(options, seats - bots, pace, words())
    return None


def seat_counts() -> list[int]:
    return sorted({count for title in titles().values() for count in title.game.rules.seats})


def render(template: str, present: Plan | None, errors: dict[str, str], **more: object) -> str:
    form = forms.sent()
    # What a fresh form offers. A field that a script leaves out has a plainer default.
    is_fresh = present is None and request.method != "POST"
    values = sent_values(form, None, FRIENDS, NOW) if is_fresh else sent_values(form, present)
    return render_template(
        template,
        values=values,
        errors=errors,
        length=length(form, values),
        seat_counts=seat_counts(),
        was=urlencode(values_of(present)) if present else "",
        **more,
    )


def render_change(present: TablePlan, errors: dict[str, str]) -> str:
    """Draw the form for changing a table that waits, or for the rematch of one that is over."""
    info = present.info
    sitters = zip(info.sitters, names_at(info, words()), strict=True)
    starters = [(sitter.id, name) for sitter, name in sitters]
    more = {"info": info, "is_rematch": present.is_rematch, "starters": starters}
    return render("change_table.html", present.plan, errors, **more)
