"""The debrief of a whole game, in words and figures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.basics import Seat, all_seats
from engine.judgement import Judgement, charged_once, given_away
from webapp.presenters import verdict
from webapp.presenters.charts import LineChart, line_chart
from webapp.presenters.course import Claim, Course, lead
from webapp.presenters.decisions import reason_for, runner_up
from webapp.presenters.scene import AnyScene, Line
from webapp.presenters.titles import CoachWords
from webapp.presenters.words import Words, estimate
from webapp.services.archive.review import Review

MOMENTS_SHOWN = 3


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
    """How one seat played."""

    seat: Seat
    decisions: int
    flagged: int
    given_away: int
    """In points of prospects."""
    luck: str | None
    moments: list[Moment]


@dataclass(frozen=True)
class Summary:
    claims: list[Claim]
    """On the reader's own play or, for someone who did not play, on the costliest mistake."""
    reports: list[SeatReport]
    chances: LineChart
    point_worth: float
    is_outdated: bool


def summary(
    coaching: CoachWords,
    scene: AnyScene,
    course: Course,
    review: Review,
    judgements: dict[int, Judgement],
    told: Sequence[Sequence[Line]],
    reader: int | None,
) -> Summary:
    """Sum up how each seat played, and chart their chances. `told` has each move's lines."""
    _, is_outdated = scene.words, any(one.is_outdated for one in judgements.values())
    by_seat = [
        {number: one for number, one in judgements.items() if review.history[number].seat == seat}
        for seat in all_seats(len(scene.names))
    ]

    def report(seat: Seat, own: dict[int, Judgement]) -> SeatReport:
        has_luck = own and not is_outdated
        luck = verdict.cards_or_choices(coaching, _, own, scene.names[seat]) if has_luck else None
        moments = [
            _moment(coaching, _, course, review, number, own[number], told[number][0])
            for number in verdict.key_decisions(own)[:MOMENTS_SHOWN]
        ]
        flagged = sum(one.is_flagged for one in own.values())
        given = given_away(own.values())
        return SeatReport(seat, len(own), flagged, given, luck.text if luck else None, moments)

    return Summary(
        claims=[] if is_outdated else _claims(coaching, scene, course, review, judgements, reader),
        reports=[report(Seat(seat), own) for seat, own in enumerate(by_seat)],
        chances=_chances(scene, course, by_seat),
        point_worth=next((one.point_worth for one in judgements.values()), 0),
        is_outdated=is_outdated,
    )


def _claims(
    coaching: CoachWords,
    scene: AnyScene,
    course: Course,
    review: Review,
    judgements: dict[int, Judgement],
    reader: int | None,
) -> list[Claim]:
    _, history, result = scene.words, review.history, scene.view.table.result
    # Charged again, or a stand-in's costlier miss would hide its player's own.
    chosen = charged_once(
        {
            at: one
            for at, one in judgements.items()
            if history[at].source != "stand-in" and not review.is_copied(at)
        }
    )
    mine = [at for at in chosen if history[at].seat == reader]
    if not (first := mine or verdict.key_decisions(chosen)):
        return []
    seat = history[first[0]].seat or 0
    own = {at: one for at, one in chosen.items() if history[at].seat == seat}
    name = None if mine else scene.names[seat]
    was_close = bool(result and abs(lead(result.scores, seat)) <= coaching.close)
    return [
        verdict.costliest(coaching, _, course, own, name, was_close),
        verdict.cards_or_choices(coaching, _, own, name),
    ]


def _chances(
    scene: AnyScene, course: Course, by_seat: Sequence[Mapping[int, Judgement]]
) -> LineChart:
    """Chart each seat's latest chance after each stretch. No later move counts towards it."""
    _ = scene.words

    def latest(own: Mapping[int, Judgement], stop: int) -> float:
        earlier = [one.chances[one.made] for number, one in own.items() if number <= stop]
        return earlier[-1] if earlier else 1 / len(by_seat)

    stops = [0, *(one.ends for one in course.stretches)]
    steps = [[round(100 * latest(own, stop)) for own in by_seat] for stop in stops]
    if result := scene.view.table.result:
        steps.append([100 * (rank == 1) // (result.ranks.count(1) or 1) for rank in result.ranks])
    labels = ["0", *(one.label for one in course.stretches), _("Result")]
    return line_chart(steps, labels[: len(steps)])


def _moment(
    coaching: CoachWords,
    _: Words,
    course: Course,
    review: Review,
    number: int,
    judged: Judgement,
    told: Line,
) -> Moment:
    other = judged.best if judged.is_flagged else runner_up(judged, judged.made)
    blanks = {
        "made": coaching.say_move(_, judged.made),
        "other": coaching.say_move(_, other),
        "cost": round(100 * judged.gap),
        "chance": estimate(judged.chances[judged.made]),
    }
    if judged.is_flagged:
        said = _(
            "“%(made)s” gave away %(cost)s on the coach's scale, beside “%(other)s”.", **blanks
        )
    else:
        said = _(
            "“%(made)s” was a fair choice beside “%(other)s”, with %(chance)s to win.", **blanks
        )
    where = f"{verdict.place_of(_, course, number).capitalize()} · {told.text}"
    reason = reason_for(coaching, _, judged, judged.made) if judged.is_flagged else None
    return Moment(number - 1, where, review.is_copied(number), said, reason, judged.is_flagged)
