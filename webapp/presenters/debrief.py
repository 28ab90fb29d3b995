"""A debrief in words and figures."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.basics import Seat, all_seats
from engine.lookahead import Judgement
from webapp.presenters.charts import LineChart, line_chart
from webapp.presenters.scene import AnyScene, Line
from webapp.presenters.titles import CoachWords
from webapp.presenters.words import Words, estimate
from webapp.services.archive.review import Review

MOMENTS_SHOWN = 3


@dataclass(frozen=True)
class Choice:
    """One move that a seat could have made, with its chance to win."""

    label: str
    chance: float
    was_made: bool
    is_experts: bool


@dataclass(frozen=True)
class Decision:
    seat: Seat
    choices: list[Choice]
    is_flagged: bool


@dataclass(frozen=True)
class Moment:
    """A decision that mattered, in one sentence."""

    position: int
    """How many moves had been made before it."""
    where: str
    is_copied: bool
    """Whether a practice table has it from the earlier game."""
    sentence: str
    is_flagged: bool


@dataclass(frozen=True)
class SeatReport:
    """How one seat played."""

    seat: Seat
    decisions: int
    flagged: int
    given_away: float
    moments: list[Moment]


@dataclass(frozen=True)
class Summary:
    """The debrief of a whole game."""

    reports: list[SeatReport]
    chances: LineChart


def decision(coaching: CoachWords, words: Words, seat: Seat, judged: Judgement) -> Decision:
    """List the choices of one decision, the most promising first."""
    choices = [
        Choice(coaching.say_move(words, move), chance, move == judged.made, move == judged.best)
        for move, chance in judged.chances.items()
    ]
    choices.sort(key=lambda choice: -choice.chance)
    return Decision(seat, choices, judged.is_flagged)


def summary(
    coaching: CoachWords,
    scene: AnyScene,
    review: Review,
    judgements: dict[int, Judgement],
    told: Sequence[Sequence[Line]],
) -> Summary:
    """Sum up how each seat played, and chart their chances. `told` has each move's lines."""
    by_seat = [
        {number: one for number, one in judgements.items() if review.history[number].seat == seat}
        for seat in all_seats(len(scene.names))
    ]
    reports = [
        SeatReport(
            seat=Seat(seat),
            decisions=len(own),
            flagged=sum(one.is_flagged for one in own.values()),
            given_away=sum(one.gap for one in own.values() if one.is_flagged),
            moments=[
                _moment(coaching, scene.words, number, own[number], told, review.is_copied(number))
                for number in _weightiest(own)
            ],
        )
        for seat, own in enumerate(by_seat)
    ]
    stops = [at for at, lines in enumerate(told[:-1]) if any(line.starts_stretch for line in lines)]
    steps = [[_chance_at(stop, own, len(by_seat)) for own in by_seat] for stop in stops or [0]]
    if result := scene.view.table.result:
        steps.append([100 * (rank == 1) // result.ranks.count(1) for rank in result.ranks])
    else:
        steps.append([_chance_at(len(told), own, len(by_seat)) for own in by_seat])
    return Summary(reports, line_chart(steps))


def _weightiest(own: dict[int, Judgement]) -> list[int]:
    """Pick the costliest mistakes and then the closest calls. An obvious move decides nothing."""

    def weight(number: int) -> tuple[bool, float]:
        judged = own[number]
        chance = judged.chances[judged.made]
        closeness = chance * (1 - chance) - abs(_margin(judged))
        return judged.is_flagged, judged.gap if judged.is_flagged else closeness

    return sorted(own, key=weight, reverse=True)[:MOMENTS_SHOWN]


def _margin(judged: Judgement) -> float:
    others = [chance for move, chance in judged.chances.items() if move != judged.made]
    return judged.chances[judged.made] - max(others)


def _moment(
    coaching: CoachWords,
    _: Words,
    number: int,
    judged: Judgement,
    told: Sequence[Sequence[Line]],
    is_copied: bool,
) -> Moment:
    others = [move for move in judged.chances if move != judged.made]
    other = judged.best if judged.is_flagged else max(others, key=judged.chances.__getitem__)
    blanks = {
        "made": coaching.say_move(_, judged.made),
        "chance": estimate(judged.chances[judged.made]),
        "other": coaching.say_move(_, other),
        "instead": estimate(judged.chances[other]),
    }
    if judged.is_flagged:
        said = _(
            "“%(made)s” left a winning chance of %(chance)s; “%(other)s” had %(instead)s.", **blanks
        )
    else:
        said = _(
            "“%(made)s” was reasonable, at %(chance)s to win against %(instead)s for “%(other)s”.",
            **blanks,
        )
    headings = [line.text for lines in told[:number] for line in lines if line.kind == "heading"]
    where = " · ".join([*headings[-1:], told[number][0].text])
    return Moment(number - 1, where, is_copied, said, judged.is_flagged)


def _chance_at(stop: int, own: dict[int, Judgement], seats: int) -> int:
    """Give a seat's chance in percent as its next decision began, or as its last one ended."""
    if coming := [own[number] for number in own if number > stop]:
        return round(100 * coming[0].chances[coming[0].best])
    last = [*own.values()][-1:]
    return round(100 * (last[0].chances[last[0].made] if last else 1 / seats))
