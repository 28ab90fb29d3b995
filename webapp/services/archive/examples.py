"""A finished game that comes with the site, for visitors to step through. Nothing is stored."""

from functools import cache
from pathlib import Path

from engine.records import Record, read_record
from engine.rules import AnyRules, AnyState, play
from engine.views import AnyView
from webapp.services.archive.review import Review, check_position, hindsight
from webapp.services.play.past_moves import PastMove
from webapp.services.play.player_view import PlayerView
from webapp.services.tables.info import Sitter, TableInfo


def load(rules: AnyRules, file: Path, number: int | None, eyes: int | None) -> Review:
    """Give the review of a record's file, as `review.load` does for a table."""
    record, states, history = _played(rules, file)
    info = TableInfo(
        id="example",
        game=record.rules.name,
        origin="example",
        status="finished",
        seat_count=len(record.players),
        sitters=tuple(Sitter(id=at, name=name) for at, name in enumerate(record.players)),
        move_count=len(record.moves),
    )
    number = check_position(info, number, eyes)

    def view(at: int, seat: int | None) -> AnyView:
        return hindsight(states[at], history[: at + 1], seat)

    position = PlayerView(info, record.options, view(number, eyes))
    return Review(position, number, history, view(info.move_count, None), chat=[], debrief=None)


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
