"""Where a link to continue on another device leads. Opening it changes nothing; its button does."""

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.text import isolated
from webapp.services.accounts import device_links
from webapp.web import client, sign_in
from webapp.web.context import site, words
from webapp.web.navigation import go_to

blueprint = Blueprint("other_device", __name__)


@blueprint.route("/device/<token>", methods=["GET", "POST"])
def arrive(token: str) -> ResponseReturnValue:
    _ = words()
    owner, present = device_links.maker_of(site(), token), sign_in.account()
    is_owner = present is not None and present.id == owner.id
    # The page may have been drawn before this browser was signed in, and so without its warning.
    is_unwarned = (
        present and not present.has_password and request.form.get("replacing") != str(present.id)
    )
    if request.method != "POST" or is_owner or is_unwarned:
        return render_template("accounts/arrive.html", name=owner.name, is_owner=is_owner)
    sign_in.start(device_links.use(site(), token, client.device()))
    flash(_("You are signed in as %(name)s.", name=isolated(owner.name)))
    return go_to(url_for("home.show"))
