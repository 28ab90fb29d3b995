"""Blocking a player, and reporting a line or a table's name to the site's host."""

from flask import Blueprint, Response, flash, render_template
from flask_login import current_user, login_required

from engine.refusal import N_
from webapp.services.accounts import blocks
from webapp.services.admin import reports
from webapp.web.context import site, words
from webapp.web.forms import Form, LineForm, YesOrNo
from webapp.web.navigation import go_to, next_page, this_page

blueprint = Blueprint("complaints", __name__)


class BlockForm(Form, frozen=True):
    blocked: YesOrNo = True


@blueprint.post("/players/<int(max=2000000000):user_id>/block", page="history.profile")
@login_required
def block(user_id: int, form: BlockForm) -> Response:
    blocks.set_block(site(), current_user.id, user_id, is_blocked=form.blocked)
    return go_to(next_page() or this_page())


@blueprint.get("/t/<token:table_id>/report")
@login_required
def at_table(table_id: str) -> str:
    """Show all that a player could complain of at a table."""
    return render_template(
        "report.html",
        table=reports.choices_at(site(), table_id, current_user.id),
        reported=reports.made_by(site(), current_user.id),
        blocked=blocks.list_for(site(), current_user.id),
    )


@blueprint.post("/t/<token:table_id>/report", page="complaints.at_table")
@login_required
def report(table_id: str, form: LineForm) -> Response:
    """Report a line or, with none, the table's name."""
    if form.line is None:
        reports.report_name(site(), table_id, current_user.id)
    else:
        reports.report_line(site(), table_id, current_user.id, form.line)
    return _reported()


@blueprint.post("/c/<token:link>/report", page="circles.earlier_chat")
@login_required
def report_in_circle(link: str, form: LineForm) -> Response:
    reports.report_circle_line(site(), link, current_user.id, form.line)
    return _reported()


def _reported() -> Response:
    flash(words()(N_("The site's host will see it, and that you reported it.")))
    return go_to(next_page() or this_page())
