"""Drawing a circle's page, whole or for a poll."""

from flask import render_template, session

from webapp.presenters import circle as presenter
from webapp.services.circles import dealing, views
from webapp.services.circles.views import Doorstep, News
from webapp.web import polling, sign_in, table_form
from webapp.web.context import htmx, site, titles, words

PREFERRED_SEATS = 4


def draw(link: str, errors: dict[str, str] | None = None) -> str:
    user_id = sign_in.user_id()
    view, news = views.load(site(), link, user_id, sign_in.token_in(session))
    shared = {"seen": seen(news, user_id), "errors": errors or {}}
    if user_id is None or isinstance(view, Doorstep):
        registration = site().settings.registration
        return render_template(
            "circles/doorstep.html", circle=view, registration=registration, **shared
        )
    return render_template(
        "circles/inside.html" if htmx else "circles/page.html",
        view=view,
        next_id=news.newest_table,
        circle=view.circle,
        me=next(one for one in view.members if one.user_id == user_id),
        tables=presenter.tables(titles(), view.tables, user_id, words()),
        results=presenter.tables(titles(), view.results, user_id, words()),
        values=table_form.sent_values(seats=PREFERRED_SEATS),
        seat_counts=table_form.seat_counts(),
        most_games=dealing.MOST_GAMES,
        **shared,
    )


def seen(news: News, user_id: int | None) -> str:
    """Write the `seen` of the page's poll. It ends with the viewer's latest deal."""
    return f"{polling.seen(news.revision, user_id)}.{news.dealt_at}"
