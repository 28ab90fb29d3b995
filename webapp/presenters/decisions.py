"""One weighed decision in words and figures, and a second try at it."""

from dataclasses import dataclass

from msgspec.structs import replace

from engine.basics import Move, Seat
from engine.judgement import Judgement
from webapp.presenters.titles import CoachWords
from webapp.presenters.words import Words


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
        reason=reason_for(coaching, _, judged, tried or judged.made),
        is_asking=is_asking,
        tried=tried,
        comparison=tried and _compare(coaching, _, judged, tried),
    )


def reason_for(coaching: CoachWords, words: Words, judged: Judgement, made: Move) -> str | None:
    """Say what speaks for the best move, against one that was made."""
    return None if judged.is_outdated else coaching.reason(words, judged.facts, judged.best, made)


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
        return _("“%(tried)s” is what was played. It gives away %(cost)s points.", **blanks)
    return _(
        "“%(tried)s” gives away %(cost)s points, where the move that was played gave %(before)s.",
        **blanks,
    )
