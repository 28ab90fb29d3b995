"""Everything that a table's templates are given. Each part is worked out when it is first read."""

from functools import cached_property

from msgspec import Struct

from engine.refusal import N_
from engine.text import isolated
from webapp.presenters.clock import PACE_LABELS, countdown, pace_name
from webapp.presenters.names import LEVEL_LABELS, ORIGIN_LABELS, names_at, shortened
from webapp.presenters.play import Play
from webapp.presenters.scene import Scene
from webapp.presenters.titles import Title
from webapp.presenters.words import Words, paragraph
from webapp.services.play.player_view import PlayerView
from webapp.services.play.turns import is_slow
from webapp.services.tables import notes
from webapp.services.tables.info import Sitter


class Forms(Struct, frozen=True):
    """What any form of a table needs."""

    url: str
    csrf_token: str
    restored_at: int
    """A restore uses the numbers of moves again, so a form says which restore it follows."""
    errors: dict[str, str]
    typed: dict[str, list[str]]
    """The fields of a form that was refused, in case no script has kept them in it."""


class Visit(Struct, frozen=True):
    """What a table's page needs to know of the request."""

    forms: Forms
    link: str
    """The table's whole URL."""
    is_covered: bool
    lives_in_browser: bool
    """Whether the viewer's account has neither a password nor an address."""
    just_sent: str
    """The action that the viewer has just taken, such as "notes", or ""."""
    answer: str | None
    """What to say of that action."""


class Vote(Struct, frozen=True):
    """Where a proposal to abandon the game stands, for one of its players."""

    in_favour: list[str]
    is_mine_cast: bool
    is_mine_deciding: bool
    ended: str | None
    """How the last proposal ended, until the viewer has caught up."""


class PaceVote(Struct, frozen=True):
    """Where a proposal of another pace stands, for one of the players."""

    pace: str
    sentence: str
    is_mine_cast: bool


class TablePage:
    """A table as one person sees it, in one language."""

    def __init__(
        self,
        title: Title,
        table: PlayerView,
        user_id: int | None,
        words: Words,
        visit: Visit | None = None,
    ) -> None:
        self._table, self.words, self.now = table, words, table.now
        self.visit, self.forms = visit, visit and visit.forms
        """None in a review."""
        self.title, self.info, self.private = title, table.info, table.private
        self.invitation, self.rematch = table.invitation, table.rematch
        self.is_member, self.let_ins = table.is_member, table.let_ins
        self.is_signed_in, self._user_id = user_id is not None, user_id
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
    def options(self) -> list[tuple[str, str]]:
        """The label and the value of each thing that was chosen for the table."""
        _, info, chosen = self.words, self.info, self._table.options
        pace = _("Time for each move"), _(PACE_LABELS[pace_name(info.pace)])
        options = [*self.title.describe_options(chosen, _), pace]
        if info.shows_odds and self.people > 1 and self.title.game.offers_help(chosen):
            options.append((_("What I know"), _("On")))
        return options

    def badge(self, seat: int) -> tuple[str, int | None, str | None, bool, bool]:
        """Give the arguments of a seat's `badge` macro."""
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

    @property
    def chips(self) -> dict[int, int]:
        """Each player's seat, for its colour. Until the seats are shuffled, nobody has one."""
        sitters = self.info.sitters if self.play else ()
        return {one.user_id: seat for seat, one in enumerate(sitters) if one.user_id}

    @property
    def changes(self) -> list[tuple[str, str]]:
        """The label and the present value of each thing that the host has changed."""
        _, info, chosen = self.words, self.info, self._table.options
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
    def own_programs(self) -> list[Sitter]:
        """The viewer's programs at the table, unless they host it, and so can remove anyone."""
        programs = [one for one in self.info.sitters if one.owner_id]
        return [one for one in programs if one.owner_id == self._user_id and not self.is_maker]

    @property
    def may_complain(self) -> bool:
        """Whether there is anyone here whom the viewer could block or report."""
        return self.is_signed_in and self.people > bool(self.me)

    @property
    def preview(self) -> str:
        """What a link to the table says of it, which is the same for whoever asks."""
        _, info = self.words, self.info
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

    @cached_property
    def vote(self) -> Vote | None:
        if not (self.private and self.me and self.is_in_game):
            return None
        _, ended = self.words, None
        match self.private.ended_proposal:
            case seat, True:
                ended = _("%(name)s said no to abandoning the game.", name=self.names[seat])
            case seat, False:
                sentence = N_("The proposal to abandon ended when a bot took %(name)s's seat.")
                ended = _(sentence, name=self.names[seat])
        return Vote(
            self.would_abandon, self.me.would_abandon, self.private.has_deciding_vote, ended
        )

    @property
    def pace_vote(self) -> PaceVote | None:
        _, info, name = self.words, self.info, self.info.proposed_pace
        if not (name and self.me and self.private and self.is_in_game):
            return None
        sitters = zip(self.names, info.sitters, strict=True)
        agreed = _.series(shortened(who) for who, one in sitters if one.agrees_to_pace)
        sentence = _(
            "New pace, %(pace)s. In favour: %(names)s", pace=_(PACE_LABELS[name]), names=agreed
        )
        return PaceVote(name, sentence, self.me.agrees_to_pace)

    @property
    def pace(self) -> str:
        return pace_name(self.info.pace)

    @property
    def is_in_one_sitting(self) -> bool:
        """Whether the viewer plays with others at a pace of minutes."""
        return self.me is not None and self.people > 1 and not is_slow(self.info.pace)

    @property
    def rematch_offer(self) -> str | None:
        """Who has offered a rematch that is still open."""
        _, rematch = self.words, self.rematch
        if rematch is None or rematch.status != "waiting":
            return None
        if self.me and self.me.user_id == rematch.maker_id:
            return _("You have offered a rematch.")
        host = names_at(rematch, _)[rematch.seat_of(rematch.maker_id) or 0]
        return _("%(name)s offers a rematch.", name=host)

    @property
    def warns_of_forfeit(self) -> bool:
        """Whether to tell the mover what it would cost to let this clock run out."""
        is_close = bool(self.private and self.private.is_close_to_forfeit)
        return is_close and self.needs_me and self.people > 1

    @property
    def notes_digest(self) -> str:
        return notes.digest(self.private.notes if self.private else "")

    @property
    def is_slow(self) -> bool:
        """Whether people play here over days."""
        return (self.people > 1 or self.info.status == "waiting") and is_slow(self.info.pace)

    @property
    def keeps_people_waiting(self) -> bool:
        """Whether it is slow, and not just one person's game against machines."""
        return (
            self.is_slow
            and sum(bool(one.user_id and not one.owner_name) for one in self.info.sitters) > 1
        )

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
            lengths.say(self._table.options, people, self.info.pace, self.words)
            if lengths
            else None
        )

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
    def shows_recap(self) -> bool:
        """Whether there may be something to catch up on. In one sitting, there seldom is."""
        recap = self.play and self.play.recap
        return bool(recap and (recap.is_open or (recap.moves and self.keeps_people_waiting)))

    @property
    def order_shown(self) -> dict[str, object]:
        """The hidden fields of an order's form. See `orders.Shown`."""
        if not (self.private and self.play and self.play.recap):
            return {}
        scope, was = self.private.order_scope, self.private.order_digest
        return {"scope": scope, "seen": self.play.recap.last_made_for_me, "was": was}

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
        return "250ms" if self.plays_alone else "1s"
