"""What the site needs of a game, beyond its rules and bots. See docs/adding-a-game.md."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from msgspec import Struct

from engine.basics import Move, Seat
from engine.game import Game
from engine.options import spell
from engine.views import AnyKnowledge
from webapp.presenters.api import ViewShape
from webapp.presenters.course import Course
from webapp.presenters.ending import Ending
from webapp.presenters.game_length import Lengths
from webapp.presenters.order_forms import OrderForm
from webapp.presenters.scene import AnyScene, Lesson, Line, Summary
from webapp.presenters.words import Words

MOST_SEATS = 8
"""Each has a colour and a shape, in table.css."""


@dataclass(frozen=True)
class OptionWords:
    """What the new-table form calls a rule option and its values."""

    label: str
    values: Mapping[str, str]
    """By their spelling in records."""
    help: str | None = None


@dataclass(frozen=True)
class CoachWords:
    """What a game with a coach needs for hints, odds and the debrief."""

    say_move: Callable[[Words, Move], str]
    odds: Callable[[AnyKnowledge], object]
    """Data for the `odds` macro."""
    reason: Callable[[Words, Any, Move, Move], str | None]
    """Says what speaks for the best move, from the coach's facts, that move and the one made."""
    course: Callable[[AnyScene, Sequence[Sequence[Any]]], Course]
    """From the open ending and each move's events."""
    stretch: str
    """What the steps of the review's chart are."""
    close: int = 0
    """A game that is won by no more points than this was close."""
    counts_in_points: bool = False
    """Whether luck and mistakes are told in points, and not in chances to win."""


@dataclass(frozen=True, kw_only=True)
class Title:
    """A game as the site offers it. Mark its text with N_; it is translated where it is shown."""

    game: Game
    label: str
    blurb: str
    options: Mapping[str, OptionWords]
    narrate: Callable[[AnyScene, Any], Iterable[Line]]
    """The log's lines for one event."""
    secrets_told: Callable[[AnyScene], Iterable[int]] | None = None
    """The places in the log of the events whose lines now give a face that they can be without.
    With it, a tab is sent only new and reworded lines, so nothing else may change a line."""
    summary: Summary | None = None
    """With it, a player who comes back reads one line for each stretch, and not every move."""
    remark: Callable[[AnyScene, Seat], str] = lambda scene, seat: ""
    """How a seat's final score came about, for the end of the log."""
    page_data: Callable[[AnyScene], object] = lambda scene: None
    """Whatever the table's template needs beyond the view."""
    constants: Mapping[str, object] = field(default_factory=dict)
    """Facts and pure functions for all of the game's templates, as `constants[NAME]`."""
    quick_options: Mapping[str, str] = field(default_factory=dict)
    """For the one-click game against bots."""
    pitch: Sequence[str] = ()
    """The game in a few sentences, for someone who has never seen it."""
    lesson: Callable[[AnyScene], Lesson] | None = None
    """For a seat that is to move. With it, the game offers a guided first game."""
    guided_options: Mapping[str, str] = field(default_factory=dict)
    example: Path | None = None
    """The record of a finished game, for visitors to step through."""
    slow_options: Mapping[str, str] = field(default_factory=dict)
    """For a pace of 12 hours or more, unless the table's maker says otherwise."""
    story: Callable[[AnyScene, Sequence[Sequence[Any]]], object] | None = None
    """For the review: data for `story.html`, from the open ending and each move's events."""
    ending: Callable[[AnyScene, Mapping[int, str]], Ending | None] | None = None
    """The latest scoring, to be played out with `ending.html`. It is given the viewer's guesses.
    The site adds the last step, which names the winner."""
    guesses: Sequence[str] = ()
    """What a player can pencil in for each rival."""
    who_starts: str | None = None
    """How players at a real table choose who starts."""
    order_form: OrderForm | None = None
    """For a game that has standing orders."""
    lengths: Lengths | None = None
    """With it, the new-table form says how long a game will take."""
    coaching: CoachWords | None = None
    """For a game that has a coach."""
    for_programs: ViewShape | None = None
    """Without it, the API gives a program its legal moves and no view."""
    stylesheet: str | None = None
    templates: Path | None = None
    """A folder to search as well, for a game that lives outside this project."""

    @property
    def name(self) -> str:
        return self.game.rules.name

    @property
    def default_options(self) -> dict[str, str]:
        return self.spell_options(self.game.rules.options_type())

    def template(self, part: str) -> str:
        """Give the path of one of the game's templates."""
        return f"games/{self.name}/{part}.html"

    def describe_options(self, options: Struct, words: Words) -> list[tuple[str, str]]:
        """List each option's label and value, translated."""
        return [
            (words(self.options[name].label), words(self.options[name].values[value]))
            for name, value in self.spell_options(options).items()
        ]

    def spell_options(self, options: Struct) -> dict[str, str]:
        """Spell each option's value as forms and records do."""
        return {name: spell(getattr(options, name)) for name in self.options}


Registry: TypeAlias = Mapping[str, Title]


def label_of(titles: Registry, game: str, _: Words) -> str:
    """Name a stored game, which the site may no longer have."""
    return _(titles[game].label) if game in titles else _("Unknown game")


def registry(*titles: Title) -> Registry:
    """Index titles by name, and check that they fit the shared pages."""
    if any(title.game.rules.seats[-1] > MOST_SEATS for title in titles):
        raise ValueError(f"A game can have at most {MOST_SEATS} seats")
    uses = Counter(name for title in titles for name in title.options)
    if shared := sorted(name for name, count in uses.items() if count > 1):
        raise ValueError(f"Games share one form, so they cannot share the options {shared}")
    return {title.name: title for title in titles}
