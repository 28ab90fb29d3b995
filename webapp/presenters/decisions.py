"""One weighed decision in words and figures, and a second try at it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from msgspec.structs import replace

from engine.basics import Move, Seat
from engine.judgement import Judgement
from webapp.presenters.titles import CoachWords
from webapp.presenters.words import Words, estimate, signed

Reasons: TypeAlias = Iterator[tuple[object, str]]
"""Sentences that could speak for a move, the most telling first, each after its conditions."""


@dataclass(frozen=True)
class Choice:
    """One move that a seat could have made."""

    move: Move
    label: str
    chance: float
    margin: float | None
    cost: int
    """In points of prospects, beside the best move."""


@dataclass(frozen=True)
class Decision:
    seat: Seat
    judged: Judgement
    choices: list[Choice]
    """The best first or, while the answer is out of sight, by name."""
    in_front: set[Move]
    """What was played, what was best, and one more choice. The others are folded."""
    reason: str | None
    is_asking: bool
    """Whether the reader is choosing again, and has not yet answered."""
    tried: Move | None
    comparison: str | None


def decision(
    coaching: CoachWords, _: Words, seat: Seat, judged: Judgement, retry: str | None
) -> Decision:
    """Word a decision. `retry` is None, or the move that the reader tries, or "" to ask for one."""
    # Stored keys are sorted as text, which puts "bid 10" before "bid 2".
    moves = sorted(judged.chances, key=lambda move: (move.split()[0], len(move), move))
    choices = [
        Choice(
            move,
            coaching.say_move(_, move),
            judged.chances[move],
            judged.margins.get(move),
            round(100 * judged.cost(move)),
        )
        for move in moves
    ]
    tried = Move(retry) if retry in judged.chances else None
    is_asking = retry is not None and tried is None
    return Decision(
        seat=seat,
        judged=judged,
        choices=choices if is_asking else sorted(choices, key=lambda one: judged.cost(one.move)),
        in_front={judged.made, judged.best, tried or runner_up(judged, judged.made, judged.best)},
        reason=reason_for(coaching, _, judged, tried or judged.made),
        is_asking=is_asking,
        tried=tried,
        comparison=tried and _compare(coaching, _, judged, tried),
    )


def first_that_holds(_: Words, reasons: Reasons, blanks: Mapping[str, object]) -> str | None:
    return next((_(sentence, **blanks) for holds, sentence in reasons if holds), None)


def reason_for(coaching: CoachWords, _: Words, judged: Judgement, made: Move) -> str | None:
    """Say what speaks for the best move against one that was made, or else give the figures."""
    if judged.is_outdated:
        return None
    best, other = judged.best, runner_up(judged, judged.best) if made == judged.best else made
    blanks = {"best": coaching.say_move(_, best), "other": coaching.say_move(_, other)}
    if judged.cost(other) == 0:
        return _("“%(best)s” and “%(other)s” come to the same.", **blanks)
    return coaching.reason(_, judged.facts, best, made) or _(
        "Played out, “%(best)s” had %(chance)s to win and a margin of %(margin)s, and “%(other)s”"
        " had %(other_chance)s and %(other_margin)s.",
        chance=estimate(judged.chances[best]),
        margin=signed(judged.margins[best], 1),
        other_chance=estimate(judged.chances[other]),
        other_margin=signed(judged.margins[other], 1),
        **blanks,
    )


def runner_up(judged: Judgement, *beside: Move) -> Move:
    """Find the best move other than these. It is the best of all if there is no other."""
    others = (move for move in judged.chances if move not in beside)
    return min(others, key=judged.cost, default=judged.best)


def _compare(coaching: CoachWords, _: Words, judged: Judgement, tried: Move) -> str:
    blanks = {
        "tried": coaching.say_move(_, tried),
        "best": coaching.say_move(_, judged.best),
        "cost": round(100 * judged.cost(tried)),
        "before": round(100 * judged.gap),
    }
    if tried == judged.best:
        return _("“%(tried)s” is the best move here.", **blanks)
    if not replace(judged, made=tried, charged_at=None).is_flagged:
        return _("“%(tried)s” is a fair choice, and close to the best, “%(best)s”.", **blanks)
    if tried == judged.made:
        return _(
            "“%(tried)s” is what was played. It gives away %(cost)s on the coach's scale.", **blanks
        )
    return _(
        "“%(tried)s” gives away %(cost)s on the coach's scale, where the move that was played gave"
        " %(before)s.",
        **blanks,
    )
