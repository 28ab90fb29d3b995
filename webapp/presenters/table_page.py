"""Everything that a table's templates are given. Each part is worked out when it is first read."""

from collections.abc import Mapping
from functools import cached_property

from msgspec import Struct

from engine.basics import Move, Seat, all_seats
from engine.text import isolated
from engine.views import AnyView, as_knowledge
from webapp.presenters import log
from webapp.presenters.clock import PACE_LABELS, Countdown, countdown, pace_name
from webapp.presenters.log_panel import LogPanel
from webapp.presenters.names import ORIGIN_LABELS, names_at, shortened
from webapp.presenters.order_forms import PRESET_LABELS
from webapp.presenters.recap import recap
from webapp.presenters.scene import AnyScene, Lesson, Scene
from webapp.presenters.titles import Title
from webapp.presenters.words import Words
from webapp.services.play import hints
from webapp.services.play.orders import Fields
from webapp.services.play.player_view import PlayerView
from webapp.services.play.turns import is_slow
from webapp.services.tables import notes


class Help(Struct, frozen=True):
    """What the coach offers a player during the game."""

    odds: object = None
    offers_hint: bool = False
    hint: str | None = None


class Forms(Struct, frozen=True):
    """What a table's forms need to know of the request."""

    url: str
    csrf_token: str
    just_sent: str
    """The action that the viewer has just taken, such as "notes", or ""."""
    lives_in_browser: bool = False
    """Whether the viewer's account has neither a password nor an address."""
    answer: str | None = None
    """What to say of the action that was just taken."""


class Play:
    """The part of a page that is there once the game has started."""

    def __init__(self, title: Title, table: PlayerView, scene: AnyScene) -> None:
        self._title, self._table, self._scene = title, table, scene
        self._private = private = table.private if table.info.status == "playing" else None
        self.view: AnyView = scene.view
        self.position = table.info.status, table.info.move_count, scene.view.faces
        """Changes whenever anything in the view does."""
        unseen = private.unseen if private else []
        self.moved = {move.seat for move in unseen} - {self.view.seat}
        """The rivals who have moved since the viewer last looked."""
        self.recap = table.private and recap(title, scene, table.private, table.now)
        # The end of a game needs one only if it was played for the viewer.
        if self.recap and not (private or self.recap.last_made_for_me):
            self.recap = None
        events_read = len(self.view.log) - sum(len(move.events) for move in unseen)
        self.log = LogPanel(title, scene, events_read, table.events_copied)
        self.own = title.page_data(scene)
        """The game's own page data."""

    @property
    def rivals(self) -> tuple[Seat, ...]:
        """The other seats in playing order, from the one after the viewer's."""
        own, seats = self.view.seat, all_seats(len(self._scene.names))
        return seats if own is None else seats[own + 1 :] + seats[:own]

    @property
    def offers_amounts(self) -> bool:
        """Whether some of the viewer's moves end in a number, as bids do."""
        return any(move[-1].isdigit() for move in self.view.legal)

    @property
    def standings(self) -> list[log.Standing]:
        return log.standings(self.view.table.result) if self.view.table.result else []

    @cached_property
    def headline(self) -> str:
        """Whose turn it is, or how the game ended."""
        _, info, scene = self._scene.words, self._table.info, self._scene
        if info.status == "playing":
            scene = Scene(scene.view, tuple(map(shortened, scene.names)), _)
        if info.status == "abandoned" and info.origin == "upload":
            return _("The record ends here")
        if info.status == "abandoned":
            return _("Abandoned, with no winner")
        if info.to_move is not None and info.sitters[info.to_move].stand_in:
            return _("A bot moves for %(name)s", name=scene.names[info.to_move])
        return log.headline(scene)

    @cached_property
    def latest(self) -> str | None:
        """The last outcome in the log."""
        return self.log.latest_outcome()

    @cached_property
    def order(self) -> str | None:
        """The viewer's standing order, in one sentence."""
        form, order = self._title.order_form, self._private and self._private.order
        return form.say(self._scene, order) if form and order else None

    @cached_property
    def order_fields(self) -> Fields:
        """What the order's form starts from: the order in force, or else the last one typed."""
        form, private = self._title.order_form, self._private
        if form is None or private is None:
            return {}
        return private.order_draft | (form.write(private.order) if private.order else {})

    @cached_property
    def presets(self) -> list[tuple[str, str, str]]:
        """The name, the label and the gist of each ready-made order."""
        orders, form, scene = self._title.game.orders, self._title.order_form, self._scene
        if orders is None or form is None:
            return []
        return [
            (name, scene.words(PRESET_LABELS[name]), form.gist(scene, preset(self.view)))
            for name, preset in orders.presets.items()
        ]

    @cached_property
    def lesson(self) -> Lesson | None:
        lesson = self._title.lesson
        return lesson(self._scene) if lesson and self._private and self.view.legal else None

    @cached_property
    def help(self) -> Help:
        """What the coach offers the viewer, which is nothing under the memory rule."""
        game, coaching, seat = self._title.game, self._title.coaching, self.view.seat
        info, options, private = self._table.info, self._table.options, self._private
        if coaching is None or private is None or seat is None or not game.offers_help(options):
            return Help()
        return Help(
            odds=coaching.odds(as_knowledge(self.view, seat)) if info.shows_odds else None,
            offers_hint=hints.are_offered(game, info, options),
            hint=private.hint and coaching.say_move(self._scene.words, Move(private.hint)),
        )

    @cached_property
    def shown(self) -> Mapping[str, object]:
        """All that the game's blocks and own panels show. A block left out shows the position."""
        blocks = ["above", "middle", "side", "order"]
        blocks += [f"seat-{seat}" for seat in range(len(self._scene.names))]
        own = self._title.panels(self._scene, self.own)
        return {**dict.fromkeys(blocks, self.position), **own}


class TablePage:
    """A table as one person sees it, in one language."""

    def __init__(
        self,
        title: Title,
        table: PlayerView,
        user_id: int | None,
        words: Words,
        forms: Forms | None = None,
    ) -> None:
        self._table, self._words = table, words
        self.forms = forms
        """None in a review."""
        self.title, self.info, self.private = title, table.info, table.private
        self.invitation = table.invitation
        self.is_signed_in = user_id is not None
        self.newcomer_refusal = table.newcomer_refusal and words.refusal(table.newcomer_refusal)
        self.names = names_at(self.info, words)
        self.seat = self.info.seat_of(user_id)
        self.me = None if self.seat is None else self.info.sitters[self.seat]
        self.needs_me = self.info.needs(user_id)
        self.is_maker = self.info.maker_id == user_id
        self.people = self.info.people
        self.countdown = countdown(self.info, table.now, words)
        scene = None if table.view is None else Scene(table.view, self.names, words)
        self.play = None if scene is None else Play(title, table, scene)

    @property
    def template(self) -> str:
        return self.title.template("table") if self.play else "table/waiting.html"

    @property
    def options(self) -> list[tuple[str, str]]:
        """The label and the value of each thing that was chosen for the table."""
        _, info, chosen = self._words, self.info, self._table.options
        pace = _("Time for each move"), _(PACE_LABELS[pace_name(info.pace)])
        options = [*self.title.describe_options(chosen, _), pace]
        if info.shows_odds and self.people > 1 and self.title.game.offers_help(chosen):
            options.append((_("What I know"), _("On")))
        return options

    def badge(self, seat: int) -> tuple[str, bool, bool, bool]:
        """Give a seat's name, and whether it is a bot's, has a stand-in, and is the viewer's."""
        sitter = self.info.sitters[seat]
        is_bot = bool(sitter.bot_level) or sitter.stand_in == "for good"
        has_stand_in = sitter.stand_in == "for now" and self.info.is_active
        return self.names[seat], is_bot, has_stand_in, seat == self.seat

    @property
    def origin_label(self) -> str | None:
        return ORIGIN_LABELS.get(self.info.origin)

    @property
    def would_abandon(self) -> list[str]:
        """The names of those who have voted to abandon the game."""
        return [self.names[at] for at, one in enumerate(self.info.sitters) if one.would_abandon]

    @property
    def would_play_on(self) -> list[str]:
        """The name of whoever ended the last proposal to abandon the game."""
        return [self.names[at] for at, one in enumerate(self.info.sitters) if one.would_play_on]

    @property
    def has_deciding_vote(self) -> bool:
        """Whether the game would be abandoned if the viewer agreed."""
        others = (one for one in self.info.sitters if one.user_id and one is not self.me)
        return all(one.would_abandon or one.stand_in for one in others)

    @property
    def notes_digest(self) -> str:
        return notes.digest(self.private.notes if self.private else "")

    @property
    def is_slow(self) -> bool:
        """Whether people play here over days."""
        return (self.people > 1 or self.info.status == "waiting") and is_slow(self.info.pace)

    @property
    def away(self) -> list[tuple[str, float]]:
        """The players whose clock would wait for them, and until when."""
        away = self.private.away if self.private and self.is_slow else []
        return [(isolated(name), until) for name, until in away]

    @property
    def length(self) -> str | None:
        """About how long the game will take, if people fill the free seats."""
        lengths, people = self.title.lengths, self.people + self.info.free_seats
        return (
            lengths.say(self._table.options, people, self.info.pace, self._words)
            if lengths
            else None
        )

    @property
    def urgent_countdown(self) -> Countdown | None:
        """The countdown, unless it is so long that the dock need not repeat it."""
        clock = self.countdown
        return clock if clock and (clock.is_short or not self.is_slow) else None

    @property
    def plays_alone(self) -> bool:
        return self.seat is not None and self.people == 1

    @property
    def has_chat(self) -> bool:
        return self.private is not None and (self.people > 1 or bool(self.private.chat))

    @property
    def offers_order(self) -> bool:
        return self.private is not None and self.private.order_scope is not None

    @property
    def is_in_game(self) -> bool:
        """Whether the game is running, and the viewer still has a seat in it."""
        is_seated = self.me is not None and self.me.stand_in != "for good"
        return is_seated and self.info.status == "playing"

    @property
    def can_help_mover(self) -> bool:
        """Whether the viewer is in the game, and waiting for someone else."""
        return self.is_in_game and self.seat != self.info.to_move

    @property
    def can_call_stand_in(self) -> bool:
        return self.info.overdue and self.can_help_mover

    @property
    def poll_every(self) -> str:
        """How often the tab asks for news, as htmx spells it."""
        if self.play is None or self.needs_me:
            return "2s"
        return "250ms" if self.info.quick_bots else "1s"
