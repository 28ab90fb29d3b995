"""Taking games away as files, and bringing them in."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from flask import Blueprint, Response, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user, login_required
from werkzeug.exceptions import HTTPException

from engine import records
from engine.records.document import TOO_BIG
from engine.refusal import N_, Refusal
from engine.text import whole_number
from webapp.presenters.listing import listings
from webapp.presenters.log import transcript
from webapp.presenters.names import names_at, recorded_names
from webapp.presenters.scene import Scene
from webapp.routes.review import ReviewForm, position_of_form
from webapp.services.archive import downloads, history, review, uploads
from webapp.services.refusals import DamagedGame
from webapp.web import sign_in
from webapp.web.context import site, titles, words
from webapp.web.errors import failed, status_of
from webapp.web.forms import Form
from webapp.web.navigation import go_to
from webapp.web.routing import LARGEST_UPLOAD

blueprint = Blueprint("records", __name__)


@blueprint.get("/t/<token:table_id>/record.json")
def record(table_id: str) -> Response:
    found = _record(table_id)
    name = _file_name(found.rules.name, table_id, "json")
    return _download(records.write_record(found), "application/json", name)


@blueprint.get("/t/<token:table_id>/log.txt")
def log(table_id: str) -> Response:
    found = review.load(site(), table_id, sign_in.user_id(), None, None, as_recorded=True)
    info = found.position.info
    _, names = words(), names_at(info, words())
    is_abandoned = info.status == "abandoned" and info.origin != "upload"
    text = transcript(titles()[info.game], Scene(found.ending, names, _), abandoned=is_abandoned)
    forfeited = [name for name, one in zip(names, info.sitters, strict=True) if one.forfeits]
    if forfeited and info.places:
        text += _(
            "That is by the scores. The site placed these last, as bots played for them: %(names)s",
            names=_.series(forfeited),
        )
    return _download(f"{text}\n".encode(), "text/plain", _file_name(info.game, table_id, "txt"))


@blueprint.get("/history/games.zip", lane="accounts")
@login_required
def all_records() -> Response:
    """Send all of my games as one zip file."""
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for number, info in enumerate(reversed(history.all_of(site(), current_user.id)), 1):
            try:
                name, data = "json", records.write_record(_record(info.id))
            except DamagedGame as damage:
                name, data = "txt", words().refusal(damage).encode()
            archive.writestr(f"{number:04}-{_file_name(info.game, info.id, name)}", data)
    return _download(packed.getvalue(), "application/zip", "fusefuda-games.zip")


@blueprint.route(
    "/records/new", methods=["GET", "POST"], lane="thinking", largest_body=LARGEST_UPLOAD
)
@login_required
def upload(form: Form) -> ResponseReturnValue:
    if request.method != "POST":
        return _upload_form({})
    try:
        table_id = uploads.upload(site(), current_user.id, _uploaded(), form.form_id)
    except Refusal as refusal:
        return _upload_form({"record": words().refusal(refusal)}), status_of(refusal)
    return go_to(url_for("review.show", table_id=table_id))


@blueprint.errorhandler(413)
def too_big(error: HTTPException) -> ResponseReturnValue:
    """Show the upload form again, with the limit on size."""
    if request.endpoint != "records.upload":
        return failed(error)
    if sign_in.account() is None:
        return sign_in.ask_to_sign_in()
    return _upload_form({"record": words()(TOO_BIG)}), 413


@blueprint.post("/t/<token:table_id>/remove-upload", page=position_of_form)
@login_required
def remove_upload(table_id: str, form: ReviewForm) -> Response:
    uploads.remove(site(), table_id, current_user.id, form.consent)
    flash(words()(N_("That upload is removed.")))
    return go_to(url_for("records.upload"))


def _upload_form(errors: dict[str, str]) -> str:
    user_id = current_user.id
    page = whole_number(request.args.get("page")) or 1
    found, has_more = uploads.list_for(site(), user_id, page)
    return render_template(
        "history/upload.html",
        errors=errors,
        earlier=listings(titles(), found, user_id, words()),
        page=page,
        has_more=has_more,
    )


def _uploaded() -> bytes:
    file = request.files.get("record")
    if not file:
        raise Refusal(N_("Choose a record's file."))
    return file.stream.read()


def _record(table_id: str) -> records.Record:
    return downloads.record_of(site(), table_id, sign_in.user_id(), recorded_names)


def _file_name(game: str, table_id: str, extension: str) -> str:
    # Only the start of the id, since a file may go further than its table's address should.
    return f"{game}-{table_id[:6]}.{extension}"


def _download(data: bytes, mimetype: str, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(data, mimetype=mimetype, headers=headers)
