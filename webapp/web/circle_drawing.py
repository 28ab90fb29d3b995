"""Drawing a circle's page, whole or for a poll."""

from dataclasses import replace
from functools import partial
from zlib import crc32

from flask import render_template, session
from markupsafe import Markup, escape

from engine.text import isolated, whole_number
from webapp.presenters import circle as presenter
from webapp.presenters import markup
from webapp.presenters.words import paragraph
from webapp.services.circles import announcing, dealing, results, views
from webapp.services.circles.views import OutsiderView
from webapp.services.play.turns import PACE_AMONG_PEOPLE
from webapp.services.refusals import BadField
from webapp.services.seating import opening
from webapp.web import forms, preferences, sign_in, table_form
from webapp.web.context import htmx, site, titles, words
from webapp.web.forms import Form
from webapp.web.poll_address import PollAddress

PREFERRED_SEATS = 4
APPLIED_TO = "applied_to"
"""The session's key for the link of the circle at which this browser last asked to be let in."""


def draw(link: str, errors: dict[str, str] | None = None) -> str:
    # The news is read first, so that a change in between is fetched by the next poll.
    user_id, news = sign_in.user_id(), views.news(site(), link, sign_in.token())
    view = views.load(site(), link, user_id, sign_in.token())
    if isinstance(view, OutsiderView):
        return render_template(
            "circles/doorstep.html",
            circle=view,
            was_turned_away=not (user_id or view.waiting_as) and session.get(APPLIED_TO) == link,
            registration=site().settings.registration,
            seen=PollAddress.of(site(), view.revision, user_id),
            errors=errors or {},
        )
    me = next(one for one in view.members if one.user_id == user_id)
    return render_template(
        "circles/inside.html" if htmx else "circles/page.html",
        view=view,
        next_id=views.newest_table(site(), news),
        circle=view.circle,
        me=me,
        tables=presenter.tables(
            titles(), presenter.mine_first(view.tables, me.user_id), me.user_id, words()
        ),
        results=presenter.tables(titles(), view.results, me.user_id, words(), view.void),
        rule=presenter.rule(view.ranking, words()),
        deeds=[presenter.deed(one, words()) for one in view.deeds],
        may_void=partial(results.may_void, view.circle, user_id=me.user_id),
        preview=deal_preview(link, me.user_id, forms.sent()) if view.in_my_deal else None,
        preview_key=crc32(
            repr([(one.name, one.user_id in view.away) for one in view.in_my_deal]).encode()
        ),
        note_digest=announcing.digest(view.note),
        zone=preferences.time_zone(),
        takes_webhooks=bool(site().settings.webhook_hosts),
        values=table_form.sent_values(forms.sent(), seats=PREFERRED_SEATS, pace=PACE_AMONG_PEOPLE),
        seat_counts=table_form.seat_counts(),
        most_games=dealing.MOST_GAMES,
        seen=PollAddress.of(site(), news.revision, user_id, news.dealt_at) if news else "",
        dealt_at=news.dealt_at if news else 0,
        errors=errors or {},
    )


def deal_preview(link: str, user_id: int, form: Form) -> Markup:
    """Say what the deal that a form now describes would do, and about how long it would take."""
    values = table_form.sent_values(form, seats=PREFERRED_SEATS, pace=PACE_AMONG_PEOPLE)
    plan, typed, _ = replace(table_form.plan_from(form, values), bots=0), form.typed, words()
    try:
        games = dealing.check_games(whole_number(typed.get("games", "").strip() or "1"))
        preview = dealing.preview(site(), link, user_id, plan)
    except BadField as refusal:
        return escape(_.refusal(refusal))
    sentences = [presenter.deal_preview(preview, games, _)]
    if preview.sizes and (lengths := titles()[plan.game].lengths):
        *_seats, pace, options = opening.check(site(), plan)
        in_a_row = 1 if typed.get("at_once") in forms.YES else games
        sentences.append(lengths.say(options, max(preview.sizes), pace, _, in_a_row) or "")
    names = tuple(map(isolated, preview.names[: presenter.MOST_NAMED]))
    return markup.with_names(paragraph(sentences), names) if names else escape(sentences[0])
