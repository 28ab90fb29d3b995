"""Where the link that a fresh site prints leads. Opening it changes nothing; its button does."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.services.admin import hosts
from webapp.services.refusals import BadField
from webapp.web import client, sign_in
from webapp.web.client import Credentials
from webapp.web.context import site
from webapp.web.forms import errors_from
from webapp.web.navigation import go_to

blueprint = Blueprint("first_host", __name__)


@blueprint.route("/first-host/<token>", methods=["GET", "POST"], lane="passwords")
def arrive(token: str, form: Credentials) -> ResponseReturnValue:
    account = sign_in.account()
    if account and account.is_host:
        return go_to(url_for("host.show"))
    if request.method != "POST":
        hosts.check_first_link(site(), token)
        return render_template("host/first.html", errors={})
    try:
        if account:
            hosts.appoint_first(site(), token, account.id)
        else:
            sign_in.start(hosts.register_first(site(), token, client.applicant(form)))
    except BadField as refusal:
        return render_template("host/first.html", errors=errors_from(refusal)), 422
    return go_to(url_for("host.show"))
