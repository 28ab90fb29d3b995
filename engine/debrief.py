"""Judge every decision of a record."""

from collections.abc import Iterator

from engine.coach import Coach, decisions_in
from engine.judgement import Judgement, charged_once
from engine.records import Record, replay
from engine.rules import AnyState, play


def judge_record(coach: Coach, record: Record) -> dict[int, Judgement]:
    """Weigh a game as far as it goes, by move number. A broken record is refused first."""
    replay(record)
    moves = {number: move for number, (_, move) in enumerate(record.moves, start=1)}
    return charged_once(coach.judge_all(decisions_in(record.rules, _positions(record), moves)))


def _positions(record: Record) -> Iterator[tuple[AnyState, tuple[object, ...]]]:
    state, log = record.rules.start(len(record.players), record.options, record.deal)
    yield state, log
    for seat, move in record.moves:
        state, events = play(record.rules, state, seat, move)
        log += events
        yield state, log
