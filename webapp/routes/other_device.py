"""Where a link to continue on another device leads. Opening it changes nothing; its button does."""

import re
from contextlib import suppress

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.refusal import N_
from engine.text import isolated, normalised
from webapp.services.accounts import device_links
from webapp.services.accounts.sign_ins import Started
from webapp.services.refusals import NotFound
from webapp.web import client, sign_in
from webapp.web.context import site, words
from webapp.web.forms import Form, Text
from webapp.web.navigation import go_to

blueprint = Blueprint("other_device", __name__)
_LINK = re.compile(r"/(device|back-in|email/reset)/[\w.-]+[\w-]", re.ASCII)


class PasteForm(Form, frozen=True):
    link: Text = ""


@blueprint.post("/device")
def paste(form: PasteForm) -> ResponseReturnValue:
    """Follow a pasted link that signs in. A home-screen app has no address bar."""
    if found := _LINK.search(normalised(form.link)):
        return go_to(found[0])
    errors = {"link": words()(N_("That is not a link to continue on another device."))}
    return render_template("accounts/login.html", errors=errors, next=None), 422


@blueprint.route("/device/<token>", methods=["GET", "POST"])
def arrive(token: str, form: Form) -> ResponseReturnValue:
    def use(new_token: str) -> Started:
        sign_in.check_may_end()
        return device_links.use(site(), token, client.device(), new_token)

    with suppress(NotFound):
        if device_links.maker_of(site(), token).id == sign_in.user_id():
            return _page(token)
    if request.method == "POST":
        with suppress(sign_in.WouldLockOut):
            _, name = words(), sign_in.start_once(use).name
            flash(_("You are signed in as %(name)s.", name=isolated(name)))
            return go_to(url_for("home.show"))
    return _page(token)


def _page(token: str) -> str:
    owner = device_links.maker_of(site(), token)
    is_owner = sign_in.user_id() == owner.id
    return render_template("accounts/arrive.html", name=owner.name, is_owner=is_owner)
