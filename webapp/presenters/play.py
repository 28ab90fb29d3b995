"""The part of a table's page that is there once the game has started."""

from functools import cached_property

from msgspec import Struct

from engine.basics import Move, Seat, all_seats
from engine.views import AnyKnowledge, AnyView, as_knowledge
from webapp.presenters import log
from webapp.presenters.course import Claim
from webapp.presenters.ending import Ending
from webapp.presenters.log_panel import LogPanel
from webapp.presenters.names import shortened
from webapp.presenters.order_forms import PRESET_LABELS, Question
from webapp.presenters.recap import Recap, recap
from webapp.presenters.scene import AnyScene, Lesson, Scene
from webapp.presenters.titles import Title
from webapp.services.play import hints
from webapp.services.play.orders import Fields
from webapp.services.play.player_view import PlayerView


class Help(Struct, frozen=True):
    """What the coach offers a player during the game."""

    offers_hint: bool = False
    hint: str | None = None
    reason: str | None = None


class Play:
    """A game in one viewer's sight. Each part is worked out when it is first read."""

    def __init__(self, title: Title, table: PlayerView, scene: AnyScene) -> None:
        self._title, self._table, self._scene = title, table, scene
        self._private = private = table.private if table.info.status == "playing" else None
        self.view: AnyView = scene.view
        unseen = private.unseen if private else []
        self.moved = {move.seat for move in unseen} - {self.view.seat}
        """The rivals who have moved since the viewer last looked."""
        self.recap: Recap | None = (
            recap(title, scene, table.private, table.now) if table.private else None
        )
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
    def turning_point(self) -> Claim | None:
        coaching, moves = self._title.coaching, self._table.moves
        return coaching.course(self._scene, moves).turning_point if coaching and moves else None

    @cached_property
    def ending(self) -> Ending | None:
        """The latest scoring, to be played out."""
        _, table, private = self._scene.words, self._table, self._table.private
        played = self._title.ending and self._title.ending(
            self._scene, private.guesses if private else {}
        )
        if not played or table.info.status == "abandoned":
            return None
        played.step(2.5, self.headline if self.view.table.result else _("On to the next round"))
        return played

    @property
    def endings_seen(self) -> int | None:
        """The number of the last ending that need not be played out. None for a spectator."""
        private = self._table.private
        return max(private.ending_seen, self._table.events_copied) if private else None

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

    @property
    def has_long_order(self) -> bool:
        """Whether the viewer's order lasts for more than one card or turn."""
        return getattr(self._private and self._private.order, "span", 1) != 1

    @cached_property
    def question(self) -> Question | None:
        """What the table asks the viewer, unless the answer would replace a longer order."""
        form, private = self._title.order_form, self._private
        if not (form and form.ask and private and private.is_asked) or self.has_long_order:
            return None
        return form.ask(self._scene, private.order_draft, private.order)

    @cached_property
    def presets(self) -> list[tuple[str, str, str]]:
        """The name, the label and the gist of each ready-made order, if there is a real choice."""
        orders, form, scene = self._title.game.orders, self._title.order_form, self._scene
        if orders is None or form is None:
            return []
        by_gist: dict[str, str] = {}
        for name, preset in orders.presets.items():
            by_gist.setdefault(form.gist(scene, preset(self.view)), name)
        offered = [(name, scene.words(PRESET_LABELS[name]), gist) for gist, name in by_gist.items()]
        return offered if len(offered) > 1 else []

    @cached_property
    def lesson(self) -> Lesson | None:
        lesson = self._title.lesson
        return lesson(self._scene) if lesson and self._private and self.view.legal else None

    @cached_property
    def odds(self) -> object:
        """The data of the odds panel, if the viewer has it."""
        coaching, known = self._title.coaching, self._table.info.shows_odds and self._known
        return coaching.odds(known) if coaching and known else None

    @cached_property
    def help(self) -> Help:
        game, coaching, table = self._title.game, self._title.coaching, self._table
        if not (self.view.legal and coaching and game.coach and self._known and self._private):
            return Help()
        _, hint = self._scene.words, Move(self._private.hint or "")
        if hint not in self._known.legal:
            return Help(hints.are_offered(game, table.info, table.options))
        reason = coaching.reason(_, game.coach.facts(self._known), hint, hint)
        plainly = _("It did best in the games that the expert played out from here.")
        return Help(True, coaching.say_move(_, hint), reason or plainly)

    @cached_property
    def _known(self) -> AnyKnowledge | None:
        """What the coach may work from, which is nothing under the memory rule."""
        seat, is_offered = self.view.seat, self._title.game.offers_help(self._table.options)
        is_playing = self._private is not None and seat is not None
        return as_knowledge(self.view, Seat(seat or 0)) if is_playing and is_offered else None
