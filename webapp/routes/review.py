"""Games that are over: stepping through them, and taking them away or bringing them in."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine import records
from engine.refusal import N_, Refusal
from engine.text import plain, quoted, whole_number
from webapp.presenters.listing import listings
from webapp.presenters.log import transcript
from webapp.presenters.names import names_at
from webapp.presenters.review_page import review_page
from webapp.presenters.scene import Scene
from webapp.presenters.words import SOURCE_LANGUAGE, words_in
from webapp.routes import visitor
from webapp.routes.context import site, titles, words
from webapp.routes.navigation import go_to
from webapp.routes.table import PREFIX
from webapp.services import copies, history, positions, review
from webapp.services.refusals import DamagedGame, NotFound

blueprint = Blueprint("review", __name__)

FORM_OVERHEAD = 10_000


@blueprint.get(f"{PREFIX}/review")
def show(table_id: str) -> str:
    user_id = visitor.user_id()
    found = review.look_back(
        site(), table_id, user_id, _number("move", "0"), _number("seat", "all")
    )
    page, stepper = review_page(titles()[found.sight.info.game], found, user_id, words())
    return render_template("table/page.html", page=page, review=stepper, notice=None, seen=None)


@blueprint.get(f"{PREFIX}/record.json")
def record(table_id: str) -> Response:
    found = _record(table_id)
    name = _file_name(found.rules.name, table_id, "json")
    return _download(records.write_record(found), "application/json", name)


@blueprint.get(f"{PREFIX}/log.txt")
def log(table_id: str) -> Response:
    found = review.look_back(site(), table_id, visitor.user_id(), None, None)
    info = found.sight.info
    text = transcript(titles()[info.game], Scene(found.ending, names_at(info, words()), words()))
    return _download(f"{text}\n".encode(), "text/plain", _file_name(info.game, table_id, "txt"))


@blueprint.get("/history/games.zip")
def all_records() -> Response:
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for number, info in enumerate(reversed(history.all_of(site(), visitor.required_id())), 1):
            try:
                name, data = "json", records.write_record(_record(info.id))
            except DamagedGame as damage:
                name, data = "txt", words().refusal(damage).encode()
            archive.writestr(f"{number:04}-{_file_name(info.game, info.id, name)}", data)
    return _download(packed.getvalue(), "application/zip", "fusefuda-games.zip")


@blueprint.route("/records/new", methods=["GET", "POST"])
def upload() -> ResponseReturnValue:
    user_id, errors = visitor.required_id(), {}
    if request.method == "POST":
        try:
            table_id = copies.upload(site(), user_id, _uploaded())
            return go_to(url_for("review.show", table_id=table_id))
        except Refusal as refusal:
            errors = {"record": words().refusal(refusal)}
    earlier = listings(titles(), copies.uploads_of(site(), user_id), user_id, words())
    return render_template(
        "history/upload.html", errors=errors, earlier=earlier
    ), 422 if errors else 200


@blueprint.url_value_preprocessor
def allow_a_whole_record(endpoint: str | None, _values: object) -> None:
    """This runs before the CSRF check, which reads the form."""
    if endpoint == "review.upload":
        request.max_content_length = records.MAX_BYTES + FORM_OVERHEAD


def _uploaded() -> bytes:
    file = request.files.get("record")
    if not file:
        raise Refusal(N_("Choose a record's file."))
    return file.stream.read()


def _number(name: str, default: str) -> int | None:
    """None for "all"."""
    typed = plain(request.args.get(name, "")) or default
    number = whole_number(typed)
    if number is None and typed != default:
        raise NotFound(N_("%(typed)s in this address is not a number."), typed=quoted(typed))
    return number


def _record(table_id: str) -> records.Record:
    english = words_in(SOURCE_LANGUAGE)
    return positions.record(
        site(), table_id, visitor.user_id(), lambda info: names_at(info, english)
    )


def _file_name(game: str, table_id: str, extension: str) -> str:
    # Only the start of the id, since a file may go further than its table's address should.
    return f"{game}-{table_id[:6]}.{extension}"


def _download(data: bytes, mimetype: str, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(data, mimetype=mimetype, headers=headers)
