"""`fusefuda replay` and `fusefuda suggest`."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

import msgspec

from engine import records
from engine.basics import Seat
from engine.game import think
from engine.records import BadRecord, Record
from engine.refusal import N_, Refusal
from engine.rules import legal_moves
from engine.text import printable
from engine.views import AnyView, knowledge_of, open_view, view_of
from webapp.cli import SPECTATOR
from webapp.games import TITLES
from webapp.presenters.log import transcript
from webapp.presenters.scene import Scene
from webapp.presenters.words import words_in

_RULES = {name: title.game.rules for name, title in TITLES.items()}


def replay(arguments: Namespace) -> int:
    def describe(record: Record) -> str:
        if not arguments.json:
            scene = Scene(
                _view(record, arguments.seat), record.players, words_in(arguments.language)
            )
            return transcript(TITLES[record.rules.name], scene)
        shown = _position(record) if arguments.seat is None else _seat_data(record, arguments.seat)
        return json.dumps(msgspec.to_builtins(shown), ensure_ascii=False)

    return _for_each_file(arguments, describe)


def suggest(arguments: Namespace) -> int:
    def choose(record: Record) -> str:
        state, log = records.replay(record)
        if state.table.to_move is None:
            raise Refusal(N_("The game is already over."))
        knowledge = knowledge_of(record.rules, state, log, state.table.to_move)
        bot = TITLES[record.rules.name].game.bots[arguments.level]
        return think(bot, knowledge, arguments.seed)

    return _for_each_file(arguments, choose)


def _for_each_file(arguments: Namespace, answer: Callable[[Record], str]) -> int:
    status = 0
    for path in arguments.files:
        try:
            print(answer(records.read_record(_read(path), _RULES)))
        except Refusal as refusal:
            cause = words_in(arguments.language).refusal(refusal)
            print(f"{printable(str(path))}: {cause}", file=sys.stderr)
            status = 1
    return status


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(records.MAX_BYTES + 1)
    except OSError as error:
        raise BadRecord(N_("The file cannot be opened (%(why)s)."), why=error.strerror) from None


def _view(record: Record, viewer: int | str | None) -> AnyView:
    """With no viewer, the game with every card open that anyone has seen."""
    state, log = records.replay(record)
    if viewer is None:
        return open_view(state, log)
    if viewer == SPECTATOR:
        return view_of(record.rules, state, log, None)
    if int(viewer) >= len(record.players):
        raise Refusal(N_("There is no seat %(seat)s."), seat=viewer)
    return view_of(record.rules, state, log, Seat(int(viewer)))


def _position(record: Record) -> dict[str, object]:
    state, _ = records.replay(record)
    result = state.table.result
    return {
        "finished": result is not None,
        "to_move": state.table.to_move,
        "legal": legal_moves(record.rules, state),
        "scores": result and result.scores,
        "ranks": result and result.ranks,
    }


def _seat_data(record: Record, viewer: int | str) -> dict[str, object]:
    view = msgspec.structs.asdict(_view(record, viewer))
    return {"game": record.rules.name, "players": record.players, **view}
