"""The Record type, and functions that write a record as JSON and replay it."""

from dataclasses import dataclass
from typing import Any

import msgspec

from engine.basics import Move, Seat
from engine.refusal import N_, Refusal
from engine.rules import AnyRules, AnyState, BadMove, play

FORMAT = 1


class BadRecord(Refusal):
    """The file is not a valid game record."""


class BadRecordMove(BadRecord):
    """One of a record's moves is malformed or illegal. Moves are numbered from 1."""

    def __init__(self, number: int, cause: Refusal) -> None:
        super().__init__(N_("move %(number)s: %(cause)s"), number=number, cause=cause)


@dataclass(frozen=True)
class Record:
    """One game, finished or not: its players, options, deal and moves."""

    rules: AnyRules
    players: tuple[str, ...]
    options: msgspec.Struct
    deal: msgspec.Struct
    moves: tuple[tuple[Seat, Move], ...]


def write_record(record: Record) -> bytes:
    """Encode a record as one line of UTF-8 JSON."""
    document = {
        "format": FORMAT,
        "game": record.rules.name,
        "players": record.players,
        "options": record.options,
        "deal": record.deal,
        "moves": record.moves,
    }
    return msgspec.json.format(msgspec.json.encode(document), indent=0) + b"\n"


def replay(record: Record) -> tuple[AnyState, list[Any]]:
    """Play a record's moves, and return the state reached and all the events.

    Raises ImpossibleDeal or BadRecordMove if the record breaks the rules.
    """
    state, opening = record.rules.start(len(record.players), record.options, record.deal)
    log = list(opening)
    for number, (seat, move) in enumerate(record.moves, start=1):
        try:
            state, events = play(record.rules, state, seat, move)
        except BadMove as cause:
            raise BadRecordMove(number, cause) from cause
        log += events
    return state, log
