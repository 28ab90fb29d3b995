"""The JSON API for programs. See docs/programs.md."""

from collections.abc import Callable
from functools import wraps
from hashlib import blake2s
from typing import Any, Literal
from wsgiref.types import WSGIEnvironment

import msgspec
from flask import Blueprint, Flask, Response, abort, current_app, request

from engine.records import write_record
from engine.refusal import N_
from webapp.presenters import api
from webapp.presenters.names import recorded_names
from webapp.services.archive import downloads
from webapp.services.play import moves, player_view, stand_ins
from webapp.services.refusals import Conflict
from webapp.services.seating import invitations, lobby, seats
from webapp.services.tables import lookup
from webapp.services.tables.info import Sitter
from webapp.web import api_calls, openapi
from webapp.web.context import site, titles, words
from webapp.web.routing import QuietAnswer

blueprint = Blueprint("api", __name__, url_prefix=api_calls.PREFIX)

_OPERATIONS: list[openapi.Operation] = []

Call = Callable[..., Response]


def operation(
    method: str, path: str, gives: Any, *refusals: int, takes: type | None = None, **options: Any
) -> Callable[[Call], None]:
    """Route a call to a function, and describe it. The function gets the program's id first."""

    def register(call: Call) -> None:
        is_read, summary = method == "GET" and gives is not api.Record, call.__doc__ or ""
        described = openapi.Operation(
            method, path, call.__name__, summary, takes, gives, refusals, is_read
        )
        _OPERATIONS.append(described)

        address = path.replace("{table_id}", "<token:table_id>")

        @blueprint.route(address, methods=[method], is_for_programs=True, **options)
        @wraps(call)
        def answer(**where: str) -> Response:
            user_id = api_calls.caller(current_app, request.environ, *where.values()).user_id
            if (request.content_length or 0) > api_calls.LARGEST_BODY:
                abort(413)
            response = call(user_id, *([_body(takes)] if takes else []), **where)
            tag = response.headers.get("ETag")
            if is_read and tag and api_calls.has_already(request.environ, tag):
                return Response(status=304, headers={"ETag": tag})
            return response

    return register


@blueprint.get("/openapi.json")
def description() -> Response:
    return api_calls.answer(openapi.describe(_OPERATIONS, titles()))


@operation("GET", "/tables", api.Tables)
def list_tables(user_id: int) -> Response:
    """List the waiting and running tables at which the program sits, or to which it is invited."""
    listed = []
    for info in lobby.of_program(site(), user_id):
        seat = info.seat_of(user_id)
        is_out = seat is not None and info.sitters[seat].stand_in is not None
        listed.append(
            api.Listed(
                info.id, info.game, info.status, seat is not None, info.needs(user_id), is_out
            )
        )
    response = api_calls.answer(api.Tables(listed))
    response.set_etag(blake2s(response.get_data(), digest_size=8).hexdigest(), weak=True)
    return response


def _if_unchanged(app: Flask, environ: WSGIEnvironment, table_id: str) -> QuietAnswer | None:
    own, has_tag = app.extensions["site"], "HTTP_IF_NONE_MATCH" in environ
    if has_tag and (found := api_calls.caller(app, environ, table_id)).revision:
        tag = api_calls.etag(own, found.revision, found.user_id)
        if api_calls.has_already(environ, tag):
            return "304 Not Modified", [("ETag", tag)]
    return None


@operation("GET", "/tables/{table_id}", api.Table, if_quiet=_if_unchanged)
def read_table(user_id: int, table_id: str) -> Response:
    """Read a table as the program's seat sees it or, if it has none, as a spectator does."""
    return _table(user_id, table_id)


@operation("POST", "/tables/{table_id}/join", api.Table, 413)
def join(user_id: int, table_id: str) -> Response:
    """Take a free seat, or take the program's seat back from its stand-in."""
    seats.join(site(), table_id, user_id)
    if lookup.is_still_playing(site(), table_id, user_id):
        stand_ins.take_back(site(), table_id, user_id)
    return _table(user_id, table_id)


@operation("POST", "/tables/{table_id}/decline", api.Table, 413)
def decline(user_id: int, table_id: str) -> Response:
    """Decline an invitation, so that the table is no longer listed for the program."""
    invitations.decline(site(), table_id, user_id)
    return _table(user_id, table_id)


@operation("POST", "/tables/{table_id}/leave", api.Table, 413)
def leave(user_id: int, table_id: str) -> Response:
    """Give up the program's seat at a table that is waiting."""
    seats.leave(site(), table_id, user_id)
    return _table(user_id, table_id)


@operation("POST", "/tables/{table_id}/move", api.Table, 400, 413, 422, takes=api.MoveRequest)
def move(user_id: int, asked: api.MoveRequest, table_id: str) -> Response:
    """Make a move. A 409 with the code stale_version means that the game has moved on."""
    try:
        moves.make_move(site(), table_id, moves.Mover(user_id), asked.version, asked.move)
    except Conflict as stale:
        return api_calls.error(words().refusal(stale), 409, "stale_version")
    return _table(user_id, table_id)


@operation("GET", "/tables/{table_id}/record", api.Record)
def record(user_id: int, table_id: str) -> Response:
    """Get the record of a game that is over."""
    written = write_record(downloads.record_of(site(), table_id, user_id, recorded_names))
    return api_calls.answer(msgspec.json.decode(written, type=api.Record))


def _body(shape: type) -> object:
    try:
        return msgspec.json.decode(request.get_data(), type=shape)
    except (msgspec.MsgspecError, UnicodeError) as error:
        sentence = words()(N_("The body is not as the API describes it: %(cause)s."), cause=error)
        abort(api_calls.error(sentence, 400))


def _table(user_id: int, table_id: str) -> Response:
    table = player_view.load(site(), table_id, user_id)
    info = table.info
    shown = api.table(
        titles()[info.game].for_programs,
        table.view,
        table.options,
        id=info.id,
        game=info.game,
        status=info.status,
        version=info.move_count,
        seat=info.seat_of(user_id) if table.view else None,
        players=[
            api.Player(name, _kind(one), one.owner_name)
            for name, one in zip(recorded_names(info), info.sitters, strict=True)
        ],
        deadline=info.deadline if info.pace else None,
    )
    response = api_calls.answer(shown)
    response.headers["ETag"] = api_calls.etag(site(), table.revision, user_id)
    return response


def _kind(sitter: Sitter) -> Literal["person", "program", "bot"]:
    return "bot" if sitter.bot_level else "program" if sitter.owner_name else "person"
