"""Everything that a table's templates are given."""

from dataclasses import dataclass

from engine.basics import Seat, all_seats
from engine.views import AnyView
from webapp.presenters import log
from webapp.presenters.names import names_at
from webapp.presenters.scene import AnyScene, Line, Scene
from webapp.presenters.titles import Title
from webapp.presenters.words import Words
from webapp.services.positions import Sight
from webapp.services.tables import TableInfo


@dataclass(frozen=True)
class Chapter:
    """A heading of the log and its lines, each with a number that stays its own."""

    number: int
    heading: str
    lines: list[tuple[int, Line]]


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


@dataclass(frozen=True)
class TablePage:
    info: TableInfo
    title: Title
    options: list[tuple[str, str]]
    names: tuple[str, ...]
    seat: Seat | None
    is_maker: bool
    same_plan: dict[str, object]
    """The new-table form's fields for another game like this one."""
    play: Play | None

    @property
    def template(self) -> str:
        return self.title.template("table") if self.play else "table/waiting.html"

    @property
    def plays_alone(self) -> bool:
        return self.seat is not None and self.info.people == 1

    @property
    def poll_every(self) -> str:
        if self.play is None or self.seat == self.info.to_move:
            return "2s"
        return "250ms" if self.info.quick_bots else "1s"


def table_page(title: Title, sight: Sight, user_id: int | None, words: Words) -> TablePage:
    names = names_at(sight.info, words)
    return TablePage(
        info=sight.info,
        title=title,
        options=title.describe_options(sight.options, words),
        names=names,
        seat=sight.info.seat_of(user_id),
        is_maker=sight.info.maker_id == user_id,
        same_plan=_same_plan(title, sight),
        play=None if sight.view is None else _play(title, Scene(sight.view, names, words)),
    )


def _same_plan(title: Title, sight: Sight) -> dict[str, object]:
    levels = [sitter.bot_level for sitter in sight.info.sitters if sitter.bot_level]
    return {
        "game": title.name,
        "seats": sight.info.seat_count,
        "bots": len(levels),
        "level": next(iter(levels), None),
        **title.spell_options(sight.options),
    }


def _play(title: Title, scene: AnyScene) -> Play:
    view, seats = scene.view, all_seats(len(scene.names))
    lines = log.tell(title, scene)
    return Play(
        view=view,
        headline=log.headline(scene),
        rivals=seats if view.seat is None else seats[view.seat + 1 :] + seats[: view.seat],
        chapters=_chapters(lines),
        latest=next((line.text for line in reversed(lines) if line.kind == "outcome"), None),
        standings=log.standings(view.table.result) if view.table.result else [],
        own=title.page_data(scene),
    )


def _chapters(lines: list[Line]) -> list[Chapter]:
    chapters = [Chapter(0, "", [])]
    for number, line in enumerate(lines, start=1):
        if line.kind == "heading":
            chapters.append(Chapter(number, line.text, []))
        else:
            chapters[-1].lines.append((number, line))
    return [chapter for chapter in chapters if chapter.heading or chapter.lines]
