"""The dock of a running game, which says whose turn it is and what the viewer can do."""

from msgspec import Struct

from webapp.presenters.clock import Countdown, time_left
from webapp.presenters.names import shortened
from webapp.presenters.play import Help, Play
from webapp.presenters.scene import Lesson
from webapp.presenters.table_page import TablePage
from webapp.services.play import pauses
from webapp.services.play.turns import is_slow, may_anyone_start


class Turn(Struct, frozen=True):
    """What the dock adds when the move is the viewer's."""

    number: int
    game: str
    lesson: Lesson | None
    gets_tips: bool
    has_chat: bool


class Dock(Struct, frozen=True):
    names: tuple[str, ...]
    headline: str
    latest: str | None
    """The last outcome in the log."""
    countdown: Countdown | None
    held_clock: str | None
    """Why the clock is not running, if it waits for the players or is paused."""
    clock_button: str | None
    """What the viewer can do to a clock of minutes: "ready", "start", "pause" or "resume"."""
    pauses_left: int
    turn: Turn | None
    help: Help
    order: str | None
    question: str | None
    """What the viewer is asked, unless they have a plan or will move by hand."""
    why_stopped: str | None
    plan_key: str
    """Changes with the viewer's order, so that a plan that is saved again folds away."""


def dock(page: TablePage, play: Play) -> Dock:
    info, clock, turn = page.info, page.countdown, None
    pauses_left = pauses.MOST_PAUSES - page.me.pauses if page.me else 0
    if page.needs_me:
        gets_tips = bool(page.private and page.private.gets_tips)
        turn = Turn(info.move_count, page.title.name, play.lesson, gets_tips, page.has_chat)
    is_waiting = bool(page.private and page.private.waits_for_turn) and not play.order
    is_open = not is_waiting and (page.needs_me or not play.order)
    question = play.question if is_open else None
    return Dock(
        names=page.names,
        headline=play.headline,
        latest=play.log.latest_outcome(),
        # The row below the dock is enough for a long one.
        countdown=clock if clock and (clock.is_short or not page.is_slow) else None,
        held_clock=_held_clock(page),
        clock_button=_clock_button(page, pauses_left),
        pauses_left=pauses_left,
        turn=turn,
        help=play.help,
        order=play.order,
        question=question.text if question else None,
        why_stopped=question.why_stopped if question else None,
        plan_key=page.private.order_digest if page.private else "",
    )


def _held_clock(page: TablePage) -> str | None:
    _, info = page.words, page.info
    if info.pause:
        name, left = shortened(page.names[info.pause.seat]), time_left(info.pause.seconds_left, _)
        return _("%(left)s, paused by %(name)s", name=name, left=left)
    if not info.awaits_ready:
        return None
    late = [
        shortened(name)
        for name, one in zip(page.names, info.sitters, strict=True)
        if one.user_id and not (one.is_ready or one.stand_in)
    ]
    return _("%(count)s not ready: %(names)s", count=len(late), names=_.series(late))


def _clock_button(page: TablePage, pauses_left: int) -> str | None:
    info, me = page.info, page.me
    if me is None or not page.is_in_game or is_slow(info.pace):
        return None
    if info.awaits_ready:
        may_start = page.is_maker or may_anyone_start(info.started_at, page.now)
        return "ready" if not me.is_ready else "start" if may_start else None
    return "resume" if info.pause else "pause" if pauses_left else None
