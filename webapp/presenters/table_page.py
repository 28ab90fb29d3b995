"""Everything that a table's templates are given. Each part is worked out when it is first read."""

from msgspec import Struct

from engine.text import isolated
from webapp.presenters.clock import PACE_LABELS, Countdown, countdown, pace_name, time_left
from webapp.presenters.names import LEVEL_LABELS, ORIGIN_LABELS, names_at, shortened
from webapp.presenters.play import Play
from webapp.presenters.scene import Scene
from webapp.presenters.titles import Title
from webapp.presenters.words import Words, paragraph
from webapp.services.play import pauses
from webapp.services.play.player_view import PlayerView
from webapp.services.play.turns import is_slow, may_anyone_start
from webapp.services.tables import notes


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
    restored_at: int = 0
    """A restore uses the numbers of moves again, so a form says which one it is from after."""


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
        self.invitation, self.rematch_id = table.invitation, table.rematch_id
        self.is_signed_in = user_id is not None
        self.newcomer_refusal = table.newcomer_refusal and words.refusal(table.newcomer_refusal)
        self.names = names_at(self.info, words)
        self.seat = self.info.seat_of(user_id)
        self.me = None if self.seat is None else self.info.sitters[self.seat]
        self.needs_me = self.info.needs(user_id)
        self.is_maker = self.info.maker_id == user_id
        self.may_cancel = self.is_maker or table.is_organiser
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

    def badge(self, seat: int) -> tuple[str, int | None, str | None, bool, bool]:
        """Give a seat's name, its chip, what plays it if no person does, and two more marks.

        Those say whether it is stood in for, and whether it is mine.
        """
        sitter = self.info.sitters[seat]
        is_bot = bool(sitter.bot_level) or sitter.stand_in == "for good"
        has_stand_in = sitter.stand_in == "for now" and self.info.is_active
        return (
            self.names[seat],
            seat if self.play else None,
            "bot" if is_bot else "program" if sitter.owner_name else None,
            has_stand_in,
            seat == self.seat,
        )

    def chip_of(self, user_id: int) -> int | None:
        """Give the seat whose colour a player has. Until the seats are shuffled, nobody has one."""
        return self.info.seat_of(user_id) if self.play else None

    @property
    def changes(self) -> list[tuple[str, str]]:
        """The label and the present value of each thing that the host has changed."""
        _, info, chosen = self._words, self.info, self._table.options
        sitters = zip(info.sitters, self.names, strict=True)
        first = next((name for one, name in sitters if one.id == info.first_sitter), _("By chance"))
        levels = [_(LEVEL_LABELS[one.bot_level]) for one in info.sitters if one.bot_level]
        told = {
            "game": [(_("Game"), _(self.title.label))],
            "options": self.title.describe_options(chosen, _),
            "seat_count": [(_("Players in all"), str(info.seat_count))],
            "bots": [(_("Bots"), _.series(levels) or "0")],
            "pace": [(_("Time for each move"), _(PACE_LABELS[pace_name(info.pace)]))],
            "shows_odds": [(_("What I know"), _("On") if info.shows_odds else _("Off"))],
            "listed": [(_("In the lobby"), _("On") if info.listed else _("Off"))],
            "name": [(_("Table name"), isolated(info.name) or "–")],
            "first_sitter": [(_("Who starts"), first)],
        }
        changed = self.private.changes if self.private else ()
        return [fact for name, facts in told.items() if name in changed for fact in facts]

    @property
    def changes_at_start(self) -> bool:
        """Whether to list the changes in the game's first moves, as one may have started it."""
        return self.info.move_count < self.info.seat_count and bool(self.changes)

    @property
    def can_start(self) -> bool:
        """Whether the viewer could start the game with those who are seated."""
        return self.is_maker and len(self.info.sitters) in self.title.game.rules.seats

    @property
    def held_clock(self) -> str | None:
        """Why the clock is not running, if it waits for the players or is paused."""
        _, info, names = self._words, self.info, [*map(shortened, self.names)]
        if info.pause:
            left = time_left(info.pause.seconds_left, _)
            return _("Paused by %(name)s, %(left)s", name=names[info.pause.seat], left=left)
        if not info.awaits_ready:
            return None
        late = [
            name
            for name, one in zip(names, info.sitters, strict=True)
            if one.user_id and not (one.is_ready or one.stand_in)
        ]
        return _("Not ready: %(names)s", names=_.series(late))

    @property
    def clock_button(self) -> str | None:
        """What the viewer can do to a clock of minutes: "ready", "start", "pause" or "resume"."""
        info, me = self.info, self.me
        if me is None or not self.is_in_game or is_slow(info.pace):
            return None
        if info.awaits_ready:
            may_start = self.is_maker or may_anyone_start(info.started_at, self._table.now)
            return "ready" if not me.is_ready else "start" if may_start else None
        return "resume" if info.pause else "pause" if self.pauses_left else None

    @property
    def pauses_left(self) -> int:
        return pauses.MOST_PAUSES - self.me.pauses if self.me else 0

    @property
    def preview(self) -> str:
        """What a link to the table says of it, which is the same for whoever asks."""
        _, info = self._words, self.info
        if self.play is None:
            return _(self.title.blurb)
        players = _("Players: %(names)s.", names=_.series(self.names))
        if info.to_move is None or not info.is_active:
            is_told = self.play.view.table.result or info.status == "abandoned"
            result = _("%(result)s.", result=self.play.headline) if is_told else ""
            return paragraph(filter(None, (result, players)))
        turn = _(
            "Move %(number)s is %(name)s's.",
            number=info.move_count + 1,
            name=self.names[info.to_move],
        )
        return paragraph((players, turn))

    @property
    def origin_label(self) -> str | None:
        return ORIGIN_LABELS.get(self.info.origin)

    @property
    def would_abandon(self) -> list[str]:
        """The names of those who have voted to abandon the game."""
        return [self.names[at] for at, one in enumerate(self.info.sitters) if one.would_abandon]

    @property
    def ended_proposal(self) -> str | None:
        """How the last proposal to abandon the game ended, until the viewer has caught up."""
        if not (self.private and self.private.ended_proposal and self.is_in_game):
            return None
        _, (seat, said_no) = self._words, self.private.ended_proposal
        if said_no:
            return _("%(name)s said no to abandoning the game.", name=self.names[seat])
        return _(
            "The proposal to abandon ended when a bot took %(name)s's seat.", name=self.names[seat]
        )

    @property
    def warns_of_forfeit(self) -> bool:
        """Whether to tell the mover what it would cost to let this clock run out."""
        is_close = bool(self.private and self.private.is_close_to_forfeit)
        return is_close and self.needs_me and self.people > 1

    @property
    def has_deciding_vote(self) -> bool:
        """Whether the game would be abandoned if the viewer agreed."""
        return self.private is not None and self.private.has_deciding_vote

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
        private = self.private
        return private is not None and private.may_chat and (self.people > 1 or bool(private.chat))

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
