"""Everything that a table's templates are given."""

from dataclasses import dataclass, replace

from engine.basics import Move, Seat, all_seats
from engine.refusal import N_
from engine.views import AnyView, as_knowledge
from webapp.presenters import log
from webapp.presenters.clock import PACE_LABELS, Countdown, countdown, pace_name
from webapp.presenters.names import ORIGIN_LABELS, names_at, shortened
from webapp.presenters.recap import Recap, recap
from webapp.presenters.scene import AnyScene, Lesson, Line, Scene
from webapp.presenters.titles import Title
from webapp.presenters.words import Words
from webapp.services import hints
from webapp.services.sight import Private, Sight
from webapp.services.tables import Sitter, TableInfo
from webapp.services.turns import DAY


@dataclass(frozen=True)
class Chapter:
    """A heading of the log and its lines, each with a number that stays its own."""

    number: int
    heading: str
    lines: list[tuple[int, Line]]


@dataclass(frozen=True)
class Help:
    odds: object = None
    offers_hint: bool = False
    hint: str | None = None


@dataclass(frozen=True)
class Play:
    view: AnyView
    headline: str
    rivals: tuple[Seat, ...]
    """In playing order, from the seat after the viewer's."""
    chapters: list[Chapter]
    latest: str | None
    standings: list[log.Standing]
    own: object
    """The game's own page data."""
    order: str | None
    recap: Recap | None
    help: Help
    lesson: Lesson | None
    moved: set[int | None]
    """The rivals who have moved since the viewer last looked."""
    lines_seen: int


@dataclass(frozen=True)
class TablePage:
    info: TableInfo
    title: Title
    options: list[tuple[str, str]]
    names: tuple[str, ...]
    seat: Seat | None
    is_maker: bool
    invitation: str | None
    private: Private | None
    countdown: Countdown | None
    play: Play | None

    @property
    def me(self) -> Sitter | None:
        return None if self.seat is None else self.info.sitters[self.seat]

    @property
    def needs_me(self) -> bool:
        return self.me is not None and self.info.needs(self.me.user_id)

    @property
    def offers_order(self) -> bool:
        return self.private is not None and self.private.order_scope is not None

    @property
    def seats_by_name(self) -> list[tuple[int, str]]:
        return list(enumerate(self.names))

    @property
    def is_slow(self) -> bool:
        return self.info.people > 1 and (self.info.pace or DAY) >= DAY

    @property
    def would_abandon(self) -> list[str]:
        return [sitter.name or "" for sitter in self.info.sitters if sitter.would_abandon]

    @property
    def origin_label(self) -> str | None:
        return ORIGIN_LABELS.get(self.info.origin)

    @property
    def template(self) -> str:
        return self.title.template("table") if self.play else "table/waiting.html"

    @property
    def plays_alone(self) -> bool:
        return self.seat is not None and self.info.people == 1

    @property
    def poll_every(self) -> str:
        if self.play is None or self.needs_me:
            return "2s"
        return "250ms" if self.info.quick_bots else "1s"


def table_page(title: Title, sight: Sight, user_id: int | None, words: Words) -> TablePage:
    names = names_at(sight.info, words)
    pace = words(N_("Time for each move")), words(PACE_LABELS[pace_name(sight.info.pace)])
    options = [*title.describe_options(sight.options, words), pace]
    if sight.info.shows_odds and sight.info.people > 1 and title.game.offers_help(sight.options):
        options.append((words(N_("What I know")), words(N_("On"))))
    return TablePage(
        info=sight.info,
        title=title,
        options=options,
        names=names,
        seat=sight.info.seat_of(user_id),
        is_maker=sight.info.maker_id == user_id,
        invitation=sight.invitation,
        private=sight.private,
        countdown=countdown(sight.info, sight.now, words),
        play=None if sight.view is None else _play(title, sight, Scene(sight.view, names, words)),
    )


def _play(title: Title, sight: Sight, scene: AnyScene) -> Play:
    view, seats = scene.view, all_seats(len(scene.names))
    lines = log.tell(title, scene)
    private = sight.private if sight.info.status == "playing" else None
    order = private.order if private else None
    missed = recap(title, scene, private, sight.now) if private else None
    return Play(
        view=view,
        headline=_headline(sight, scene),
        rivals=seats if view.seat is None else seats[view.seat + 1 :] + seats[: view.seat],
        chapters=_chapters(lines),
        latest=_latest(lines, scene.words),
        standings=log.standings(view.table.result) if view.table.result else [],
        own=title.page_data(scene),
        order=title.order_form.say(scene, order) if order and title.order_form else None,
        recap=missed,
        help=_help(title, sight, scene, private) if private else Help(),
        lesson=title.lesson(scene) if title.lesson and private and view.legal else None,
        moved={move.seat for move in private.unseen} - {view.seat} if private else set(),
        lines_seen=len(lines) - (len(missed.lines) if missed else 0),
    )


def _help(title: Title, sight: Sight, scene: AnyScene, private: Private) -> Help:
    coaching, view = title.coaching, scene.view
    if coaching is None or view.seat is None or not title.game.offers_help(sight.options):
        return Help()
    return Help(
        odds=coaching.odds(as_knowledge(view, view.seat)) if sight.info.shows_odds else None,
        offers_hint=hints.are_offered(title.game, sight.info, sight.options),
        hint=private.hint and coaching.say_move(scene.words, Move(private.hint)),
    )


def _headline(sight: Sight, scene: AnyScene) -> str:
    _, info = scene.words, sight.info
    if info.status == "playing":
        scene = replace(scene, names=tuple(map(shortened, scene.names)))
    if info.status == "abandoned" and info.origin == "upload":
        return _("The record ends here")
    if info.status == "abandoned":
        return _("Abandoned, with no winner")
    if info.to_move is not None and info.sitters[info.to_move].stand_in:
        return _("A bot moves for %(name)s", name=scene.names[info.to_move])
    return log.headline(scene)


def _latest(lines: list[Line], _: Words) -> str | None:
    is_earlier = False
    for line in reversed(lines):
        if line.kind == "outcome":
            return _("Earlier: %(line)s", line=line.text) if is_earlier else line.text
        is_earlier |= line.kind == "heading"
    return None


def _chapters(lines: list[Line]) -> list[Chapter]:
    chapters = [Chapter(0, "", [])]
    for number, line in enumerate(lines, start=1):
        if line.kind == "heading":
            chapters.append(Chapter(number, line.text, []))
        else:
            chapters[-1].lines.append((number, line))
    return [chapter for chapter in chapters if chapter.heading or chapter.lines]
