"""Drawing a circle's page, whole or for a poll."""

from flask import render_template, session

from webapp.presenters import circle as presenter
from webapp.services.circles import dealing, views
from webapp.services.circles.views import OutsiderView
from webapp.services.play.turns import PACE_AMONG_PEOPLE
from webapp.web import forms, sign_in, table_form
from webapp.web.context import htmx, site, titles, words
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
        results=presenter.tables(titles(), view.results, me.user_id, words()),
        values=table_form.sent_values(forms.sent(), seats=PREFERRED_SEATS, pace=PACE_AMONG_PEOPLE),
        seat_counts=table_form.seat_counts(),
        most_games=dealing.MOST_GAMES,
        seen=PollAddress.of(site(), news.revision, user_id, news.dealt_at) if news else "",
        dealt_at=news.dealt_at if news else 0,
        errors=errors or {},
    )
