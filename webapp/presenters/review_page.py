"""A table at one moment of a game that is over, with the means to step through it."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.refusal import N_
from webapp.presenters import debrief, decisions
from webapp.presenters.charts import LineChart, line_chart
from webapp.presenters.course import Claim, Course
from webapp.presenters.scene import AnyScene, Line, Scene
from webapp.presenters.table_page import TablePage
from webapp.presenters.titles import Title
from webapp.presenters.words import Words, paragraph
from webapp.services.archive.review import CHAT_EACH_WAY, Review
from webapp.services.play.past_moves import PastMove
from webapp.services.tables.chat import ChatLine

_MADE_BY = {
    "order": N_("order"),
    "stand-in": N_("stand-in"),
    "bot": N_("bot"),
    "forced": N_("no choice"),
}
_COPIED = N_("copied")


@dataclass(frozen=True)
class Entry:
    """One move of the log, and what was said after it."""

    number: int
    lines: list[Line]
    made_by: str | None
    chat: list[ChatLine]
    is_flagged: bool
    has_comment: bool

    @property
    def caption(self) -> str:
        """The move, with its outcome if that came with it."""
        outcomes = [line for line in self.lines[1:] if line.kind == "outcome"]
        return paragraph(line.text for line in (*self.lines[:1], *outcomes[:1]))


@dataclass(frozen=True)
class Overview:
    """Where a game turned, and the chart of its scores."""

    turning_point: Claim | None
    scores: LineChart
    links: list[str]
    """Where each step of the chart leads."""
    commented: set[int]
    """The steps that have a comment."""


@dataclass(frozen=True)
class Stepper:
    """What the review adds to a table's page: its place in the game, log, story and debrief."""

    path: str
    preview: str
    """What a link to this position says of it."""
    number: int
    last: int
    previous_round: int
    next_round: int
    eyes: int | str
    entries: list[Entry]
    """Through a seat's eyes, only as far as the present move."""
    story: object
    """Only with all cards open, like `summary`."""
    overview: Overview | None
    is_opening: bool
    """Whether the reader has asked for no position, and so reads the verdict first."""
    comments: list[ChatLine] | None
    """All of the game's, or None for someone who did not play."""
    new_comment: ChatLine | None
    has_more_chat: bool
    offers_debrief: bool
    judged_to: int | None
    """None if the game has no debrief yet."""
    debrief_failed: bool
    summary: debrief.Summary | None
    decision: decisions.Decision | None
    """The one that is about to be made, unless it is another seat's than the eyes'."""

    @property
    def caption(self) -> str:
        return self.entries[self.number].caption


def review_page(
    title: Title,
    review: Review,
    user_id: int | None,
    words: Words,
    path: str,
    retry: str | None = None,
    *,
    is_opening: bool = False,
) -> tuple[TablePage, Stepper]:
    """Build the page data for one moment of a review, whose own address is `path`.

    With `retry`, the seat whose eyes these are chooses its move again.
    """
    page = TablePage(title, review.position, user_id, words)
    view = review.position.view or review.ending
    number, last = review.number, len(review.history) - 1
    whole = Scene(review.ending, page.names, words)
    everything = _entries(title, whole, review.history, review)
    stops = [one.number for one in everything if any(line.starts_stretch for line in one.lines)]
    entries, story = everything, None
    if view.seat is not None:
        so_far = review.history[: number + 1]
        entries = _entries(title, replace(whole, view=view), so_far, review)
    elif title.story:
        story = title.story(whole, [move.events for move in review.history])
    summary, decision, overview = None, None, None
    if title.coaching and view.seat is None:
        course = title.coaching.course(whole, [move.events for move in review.history])
        overview = _overview(course, review.comments or [], path)
        if review.debrief and review.debrief.judged_to == last:
            told, judged = [entry.lines for entry in everything], review.debrief.judgements
            summary = debrief.summary(
                title.coaching, whole, course, review, judged, told, page.seat
            )
    if title.coaching and review.debrief:
        judgements, mover = review.debrief.judgements, view.table.to_move
        if number + 1 in judgements and view.seat in (None, mover):
            again = None if view.seat is None else retry
            decision = decisions.decision(
                title.coaching, words, mover, judgements[number + 1], again
            )
    _, caption = words, entries[number].caption
    preview = _("Move %(number)s of %(last)s: %(move)s", number=number, last=last, move=caption)
    return page, Stepper(
        path=path,
        preview=page.preview if number in (0, last) else preview,
        number=number,
        last=last,
        previous_round=max((stop for stop in stops if stop < number), default=0),
        next_round=min((stop for stop in stops if stop > number), default=last),
        eyes="all" if view.seat is None else view.seat,
        entries=entries,
        story=story,
        overview=overview,
        is_opening=is_opening and overview is not None,
        comments=review.comments,
        new_comment=review.new_comment,
        has_more_chat=len(review.chat) >= CHAT_EACH_WAY,
        offers_debrief=title.coaching is not None and page.info.origin != "example",
        judged_to=review.debrief.judged_to if review.debrief else None,
        debrief_failed=bool(review.debrief and review.debrief.has_failed),
        summary=summary,
        decision=decision,
    )


def _overview(course: Course, comments: list[ChatLine], path: str) -> Overview:
    stretches = course.stretches
    positions = [0, *(one.begins for one in stretches)]
    scores = [course.first_scores, *(one.scores for one in stretches)]
    chart = line_chart(scores, ["0", *(one.label for one in stretches)])
    commented = {bisect_right(positions, one.move_count) - 1 for one in comments}
    links = [f"{path}?move={position}" for position in positions]
    return Overview(course.turning_point, chart, links, commented)


def _entries(
    title: Title, scene: AnyScene, history: Sequence[PastMove], review: Review
) -> list[Entry]:

    def made_by(number: int, move: PastMove) -> str | None:
        if review.is_copied(number):
            return scene.words(_COPIED)
        is_secret = move.source == "order" and scene.view.seat not in (None, move.seat)
        return (
            None if is_secret or move.source not in _MADE_BY else scene.words(_MADE_BY[move.source])
        )

    judgements = review.debrief.judgements if review.debrief else {}
    commented = {one.move_count for one in review.comments or ()}
    return [
        Entry(
            number=number,
            lines=[line for event in move.events for line in title.narrate(scene, event)],
            made_by=made_by(number, move),
            chat=[said for said in review.chat if said.move_count == number],
            is_flagged=scene.view.seat in (None, move.seat)
            and number in judgements
            and judgements[number].is_flagged,
            has_comment=number in commented,
        )
        for number, move in enumerate(history)
    ]
