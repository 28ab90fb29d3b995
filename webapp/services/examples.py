"""A finished game that comes with the site, for visitors to step through. Nothing is stored."""

from functools import cache
from pathlib import Path

from engine.basics import Seat
from engine.records import Record, read_record
from engine.rules import AnyRules, AnyState, play
from engine.views import AnyView, view_in_hindsight
from webapp.services.positions import PastMove
from webapp.services.review import Review, check_position
from webapp.services.sight import Sight
from webapp.services.tables import Sitter, TableInfo


def look_back(rules: AnyRules, file: Path, number: int | None, eyes: int | None) -> Review:
    record, states, history = _played(rules, file)
    info = _info(record)
    number = check_position(info, number, eyes)

    def view(at: int, seat: int | None) -> AnyView:
        log = [event for move in history[: at + 1] for event in move.events]
        return view_in_hindsight(states[at], log, None if seat is None else Seat(seat))

    sight = Sight(info, record.options, view(number, eyes), private=None, invitation=None, now=0)
    return Review(sight, number, history, view(info.move_count, None), chat=[], debrief=None)


@cache
def _played(rules: AnyRules, file: Path) -> tuple[Record, list[AnyState], list[PastMove]]:
    record = read_record(file.read_bytes(), {rules.name: rules})
    state, events = rules.start(len(record.players), record.options, record.deal)
    states, history = [state], [PastMove(None, None, 0, [*events])]
    for seat, move in record.moves:
        state, events = play(rules, state, seat, move)
        states.append(state)
        history.append(PastMove(seat, None, 0, [*events]))
    return record, states, history


def _info(record: Record) -> TableInfo:
    return TableInfo(
        id="example",
        game=record.rules.name,
        origin="example",
        status="finished",
        seat_count=len(record.players),
        sitters=tuple(Sitter(id=at, name=name) for at, name in enumerate(record.players)),
        move_count=len(record.moves),
    )
