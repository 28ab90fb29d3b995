"""The host's pages. To anyone else, there is nothing at their addresses."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue
from flask_login import current_user

from engine.refusal import N_
from engine.text import isolated, whole_number
from webapp.presenters import host as presenter
from webapp.services.admin import health, hosts, moderation, people, readmission, renaming, reports
from webapp.services.refusals import BadField
from webapp.web import sign_in
from webapp.web.context import site, titles, words
from webapp.web.forms import Form, Number, Pressed, Text, YesOrNo, errors_from
from webapp.web.navigation import go_to, next_page, this_page

blueprint = Blueprint("host", __name__, url_prefix="/host")

PERSON = "/players/<int(max=2000000000):user_id>"

Action: TypeAlias = Callable[..., str | None]


@blueprint.before_request
def hide_from_others() -> None:
    account = sign_in.account()
    if account is None or not account.is_host:
        abort(404)


@blueprint.get("")
def show() -> str:
    return _front_page({})


@blueprint.get("/players")
def find() -> str:
    typed = request.args.get("name", "")
    return render_template("host/people.html", people=people.search(site(), typed), sought=typed)


@blueprint.get(PERSON)
def person(user_id: int) -> str:
    return _person_page({}, user_id)


@blueprint.get("/tables")
def tables() -> ResponseReturnValue:
    sought, errors = request.args.get("table", ""), {}
    try:
        found = [moderation.find_table(site(), sought)] if sought.strip() else None
    except BadField as refusal:
        found, errors = None, errors_from(refusal)
    rows = presenter.tables(titles(), found or moderation.latest_tables(site()), words())
    page = render_template("host/tables.html", tables=rows, sought=sought, errors=errors)
    return page, 422 if errors else 200


@blueprint.get("/health", lane="health")
def doctor() -> str:
    return render_template("host/health.html", findings=health.findings(site()))


@blueprint.get("/log")
def log() -> str:
    entries, has_more = hosts.deeds(site(), whole_number(request.args.get("before")))
    return render_template(
        "host/log.html", entries=entries, deeds=presenter.DEEDS, has_more=has_more
    )


def action(address: str, page: str) -> Callable[[Action], None]:
    """Route a POST to something that a host does, which returns what to tell them."""

    def register(act: Action) -> None:
        @blueprint.post(address, page=page)
        @wraps(act)
        def answer(**given: Any) -> ResponseReturnValue:
            try:
                if said := act(current_user.id, **given):
                    flash(said)
            except BadField as refusal:
                if refusal.field == "table":
                    raise
                errors, user_id = errors_from(refusal), given.get("user_id")
                return _person_page(errors, user_id) if user_id else _front_page(errors), 422
            return go_to(next_page() or this_page())

    return register


class CodeForm(Form, frozen=True):
    code: Text = ""


@action("/code", "host.show")
def approve(host_id: int, form: CodeForm) -> str:
    name = readmission.approve(site(), host_id, form.code, form.consent)
    return words()(N_("That browser is now signed in as %(name)s."), name=isolated(name))


class ReportForm(Form, frozen=True):
    report: Number = None
    delete: YesOrNo = False


@action("/report", "host.show")
def answer_report(host_id: int, form: ReportForm) -> str:
    reports.answer(site(), host_id, form.report, deletes=form.delete)
    return words()(N_("It is deleted.") if form.delete else N_("It stays as it is."))


@action("/invitation", "host.show")
def invite(host_id: int, form: Form) -> None:
    hosts.invite(site(), host_id)


@action(f"{PERSON}/link", "host.person")
def make_link(host_id: int, user_id: int, form: Form) -> None:
    readmission.make_link(site(), host_id, user_id)


class NameForm(Form, frozen=True):
    username: Text = ""
    was: Text = ""
    hide_old: Pressed = False


@action(f"{PERSON}/name", "host.person")
def rename(host_id: int, user_id: int, form: NameForm) -> str:
    renaming.rename(
        site(), host_id, user_id, form.username, form.was, shows_former=not form.hide_old
    )
    return words()(N_("Saved."))


class BlockForm(Form, frozen=True):
    blocked: YesOrNo = True


@action(f"{PERSON}/block", "host.person")
def block(host_id: int, user_id: int, form: BlockForm) -> None:
    if form.blocked:
        people.block(site(), host_id, user_id, form.consent)
    else:
        people.unblock(site(), host_id, user_id)


class TableForm(Form, frozen=True):
    table: Text = ""


@action("/close-table", "host.tables")
def close_table(host_id: int, form: TableForm) -> str:
    moderation.end_table(
        site(), host_id, moderation.find_table(site(), form.table).id, form.consent
    )
    return words()(N_("The table is closed."))


@action("/unlist-table", "host.tables")
def unlist_table(host_id: int, form: TableForm) -> str:
    moderation.unlist_table(site(), host_id, moderation.find_table(site(), form.table).id)
    return words()(N_("The table is off the lobby."))


def _front_page(errors: dict[str, str]) -> str:
    return render_template(
        "host/page.html",
        reports=reports.list_open(site()),
        troubles=len(health.troubles(site())),
        invitation=hosts.latest_invitation(site(), current_user.id),
        registration=site().settings.registration,
        errors=errors,
    )


def _person_page(errors: dict[str, str], user_id: int) -> str:
    found, seated = people.load(site(), user_id)
    return render_template(
        "host/person.html",
        person=found,
        tables=presenter.tables(titles(), seated, words()),
        link=readmission.unused_link(site(), current_user.id, user_id),
        errors=errors,
    )
