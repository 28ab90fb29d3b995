"""The debrief of a whole game, in words and figures."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from engine.basics import Move, Seat, all_seats
from engine.judgement import Judgement, given_away
from engine.refusal import N_
from webapp.presenters.charts import LineChart, line_chart
from webapp.presenters.decisions import reason_for
from webapp.presenters.scene import AnyScene, Line
from webapp.presenters.titles import CoachWords
from webapp.presenters.words import Words, estimate
from webapp.services.archive.review import Review

MOMENTS_SHOWN = 3
# The points of prospects from which luck, or judgement, is worth a mention.
NOTABLE = 10


@dataclass(frozen=True)
class Moment:
    """A decision that mattered."""

    position: int
    """How many moves had been made before it."""
    where: str
    is_copied: bool
    """Whether a practice table has it from the earlier game."""
    sentence: str
    reason: str | None
    is_flagged: bool


@dataclass(frozen=True)
class SeatReport:
    """How one seat played, and how its cards fell. Both are in points of prospects."""

    seat: Seat
    decisions: int
    flagged: int
    given_away: int
    luck: int
    moments: list[Moment]

    @property
    def verdict(self) -> str:
        """Say what the two figures show, and no more."""
        if self.luck <= -NOTABLE and -self.luck > self.given_away:
            return N_("Unlucky: the cards cost more than the choices did.")
        if self.given_away >= NOTABLE and self.luck >= NOTABLE:
            return N_("The cards were kind, but choices gave points away.")
        if self.given_away >= NOTABLE:
            return N_("Judgement: the choices cost more than the cards did.")
        if self.luck >= NOTABLE:
            return N_("Sound choices, and kind cards.")
        return N_("Neither the choices nor the cards stand out.")


@dataclass(frozen=True)
class Summary:
    reports: list[SeatReport]
    chances: LineChart
    readings: LineChart | None
    """How sure the table could be of each seat's secret."""
    best_hidden: Seat | None
    """Among the half who gave least away, since a blunder also misleads."""
    point_worth: float
    is_outdated: bool


def summary(
    coaching: CoachWords,
    scene: AnyScene,
    review: Review,
    judgements: dict[int, Judgement],
    told: Sequence[Sequence[Line]],
) -> Summary:
    """Sum up how each seat played, and chart their chances. `told` has each move's lines."""
    _, seats = scene.words, all_seats(len(scene.names))
    by_seat = [
        {number: one for number, one in judgements.items() if review.history[number].seat == seat}
        for seat in seats
    ]
    reports = [
        SeatReport(
            seat=seat,
            decisions=len(own),
            flagged=sum(one.is_flagged for one in own.values()),
            given_away=given_away(own.values()),
            luck=round(100 * sum(one.luck for one in own.values())),
            moments=[
                _moment(coaching, _, number, own[number], told, review.is_copied(number))
                for number in _key_decisions(own)
            ],
        )
        for seat, own in zip(seats, by_seat, strict=True)
    ]
    ends = coaching.stretches(scene, [move.events for move in review.history])
    chances = _steps(by_seat, [0, *ends], lambda one: one.chances[one.made], 1 / len(seats))
    labels = ["0", *ends.values()]
    if result := scene.view.table.result:
        chances.append([100 * (rank == 1) // (result.ranks.count(1) or 1) for rank in result.ranks])
    readings, best_hidden = None, None
    if ends and coaching.secret and any(one.exposure for one in judgements.values()):
        steps = _steps(by_seat, [0, *ends], lambda one: one.exposure or 0, coaching.blind_guess)
        readings = line_chart(steps, labels)
        usual = median(one.given_away for one in reports)
        careful = [one.seat for one in reports if one.given_away <= usual]
        best_hidden = min(careful, key=lambda seat: sum(step[seat] for step in steps))
    is_outdated = any(one.is_outdated for one in judgements.values())
    chart = line_chart(chances, [*labels, _("Result")][: len(chances)])
    point_worth = next((one.point_worth for one in judgements.values()), 0)
    return Summary(reports, chart, readings, best_hidden, point_worth, is_outdated)


def _steps(
    by_seat: Sequence[Mapping[int, Judgement]],
    stops: Sequence[int],
    chance_of: Callable[[Judgement], float],
    at_first: float,
) -> list[list[int]]:
    """Give each seat's latest chance at each stop, in percent. No later move counts towards it."""

    def latest(own: Mapping[int, Judgement], stop: int) -> float:
        earlier = [number for number in own if number <= stop]
        return chance_of(own[earlier[-1]]) if earlier else at_first

    return [[round(100 * latest(own, stop)) for own in by_seat] for stop in stops]


def _key_decisions(own: dict[int, Judgement]) -> list[int]:
    """Pick the costliest mistakes and then the closest calls. An obvious move decides nothing."""

    def weight(number: int) -> tuple[bool, float]:
        judged = own[number]
        chance = judged.chances[judged.made]
        closeness = chance * (1 - chance) - abs(judged.cost(_runner_up(judged)) - judged.gap)
        return judged.is_flagged, judged.gap if judged.is_flagged else closeness

    fresh = [number for number in own if own[number].charged_at is None]
    return sorted(fresh, key=weight, reverse=True)[:MOMENTS_SHOWN]


def _runner_up(judged: Judgement) -> Move:
    return min((move for move in judged.chances if move != judged.made), key=judged.cost)


def _moment(
    coaching: CoachWords,
    _: Words,
    number: int,
    judged: Judgement,
    told: Sequence[Sequence[Line]],
    is_copied: bool,
) -> Moment:
    blanks = {
        "made": coaching.say_move(_, judged.made),
        "other": coaching.say_move(_, judged.best if judged.is_flagged else _runner_up(judged)),
        "points": round(100 * judged.gap),
        "chance": estimate(judged.chances[judged.made]),
    }
    if judged.is_flagged:
        said = _("“%(made)s” gave away %(points)s points beside “%(other)s”.", **blanks)
    else:
        said = _(
            "“%(made)s” was a fair choice beside “%(other)s”, with %(chance)s to win.", **blanks
        )
    headings = [line.text for lines in told[:number] for line in lines if line.kind == "heading"]
    where = " · ".join([*headings[-1:], told[number][0].text])
    reason = reason_for(coaching, _, judged, judged.made) if judged.is_flagged else None
    return Moment(number - 1, where, is_copied, said, reason, judged.is_flagged)
