"""Where a link to continue on another device leads. Opening it changes nothing; its button does."""

import re
from contextlib import suppress

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.refusal import N_
from engine.text import isolated, normalised
from webapp.services.accounts import device_links
from webapp.web import client, sign_in
from webapp.web.context import site, words
from webapp.web.navigation import go_to

blueprint = Blueprint("other_device", __name__)
_LINK = re.compile(r"/(device|email/reset)/[\w.-]+[\w-]", re.ASCII)


@blueprint.post("/device")
def paste() -> ResponseReturnValue:
    """Follow a pasted link that signs in. A home-screen app has no address bar."""
    if found := _LINK.search(normalised(request.form.get("link", ""))):
        return go_to(found[0])
    errors = {"link": words()(N_("That is not a link to continue on another device."))}
    return render_template("accounts/login.html", errors=errors, next=None), 422


@blueprint.route("/device/<token>", methods=["GET", "POST"])
def arrive(token: str) -> ResponseReturnValue:
    _ = words()
    owner = device_links.maker_of(site(), token)
    is_owner = sign_in.user_id() == owner.id
    if request.method == "POST" and not is_owner:
        with suppress(sign_in.WouldLockOut):
            sign_in.check_may_end()
            sign_in.start(device_links.use(site(), token, client.device()))
            flash(_("You are signed in as %(name)s.", name=isolated(owner.name)))
            return go_to(url_for("home.show"))
    return render_template("accounts/arrive.html", name=owner.name, is_owner=is_owner)
