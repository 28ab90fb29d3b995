"""Accounts, tables and seats as plain structs. The smaller rows live beside their queries."""

from typing import Literal, TypeAlias

from msgspec import Struct, field

Status: TypeAlias = Literal["waiting", "playing", "finished", "abandoned", "cancelled"]
Source: TypeAlias = Literal["player", "bot", "order", "forced", "stand-in", "copy"]
Origin: TypeAlias = Literal["site", "upload", "practice", "guided", "example"]
StandIn: TypeAlias = Literal["for now", "for good"]
Answer: TypeAlias = Literal["open", "declined", "removed", "withheld"]
"""One is withheld from a player who has blocked its sender, to whom it looks open."""
ChannelName: TypeAlias = Literal["email", "webhook", "push"]
ChannelTrouble: TypeAlias = Literal["refused", "stopped"]
"""The other end did not take the last notice, or will never take one."""
LET_IN_TOLD_FOR = 7 * 86_400


class UserRow(Struct, frozen=True):
    """An account. `users.update` changes one."""

    id: int
    name: str
    name_key: str
    password_hash: str
    """Empty if the account has no password."""
    sign_in_key: str
    """Replacing it ends the account's reset links. A finished deletion empties it."""
    created_at: float
    language: str
    sound: bool
    muted: str
    """The kinds of notice that are not wanted, with spaces between."""
    email: str | None
    """The confirmed address."""
    pending_email: str | None
    email_notices: bool
    link_mailed_at: float | None
    webhook: str | None
    mail_trouble: ChannelTrouble | None
    webhook_trouble: ChannelTrouble | None
    deleted_at: float | None
    blocked_at: float | None
    away_until: float | None
    """When the latest absence ends, or ended."""
    had_email: bool
    """Whether a confirmed address has ever been removed or replaced."""
    refused_address: str | None
    """The email address that `mail_trouble` is about."""
    after_reset: str | None
    """The page from which a new password was asked for."""
    owner_id: int | None
    """For a program's account, the player who made it."""
    owner_name: str | None
    token_hash: str | None
    """The SHA-256 of a program's token, unless that is revoked."""
    token_due_to: int | None
    """The sign-in whose next account page makes this program's token, and shows it."""
    is_host: bool
    """Whether the account may use the host's page."""
    let_in_at: float | None
    let_in_by: int | None
    """When a host last let a browser into the account, and which."""

    def was_just_let_in(self, now: float) -> bool:
        """Say whether the account's home page, and each table that it joins, still tell of it."""
        return now - (self.let_in_at or 0) < LET_IN_TOLD_FOR


class PrivateColumns(Struct, eq=False):
    """What is stored for one seat's eyes only. A change here must not show to anyone else."""

    revision: int = 0
    """Rises with every change that this seat can see and the table's revision does not count."""
    order: str | None = None
    order_scope: int | None = None
    order_draft: str = "{}"
    """The fields of the latest order forms, to start the next one from."""
    asked_about: int | None = None
    """The card or lap for which the table asks this seat for a plan, unless it has an order."""
    is_called: bool = False
    """Whether the player has been sent for about it, and has done nothing since."""
    waits_for_turn: bool = False
    """Whether the player has chosen to play it by hand."""
    moves_seen: int = 0
    drawn_in_absence: str = "[]"
    notes: str = ""
    hint: str | None = None
    gets_tips: bool = False
    """Whether each new kind of decision opens its help, as in a first game."""
    unread_chat: int | None = None
    """The id of the newest line of chat, until the player has seen it."""
    unread_comment: int | None = None
    """The id of the first comment that the player has not been shown."""
    changes: str = ""
    """The names of the settings that the host has changed since the player sat down."""
    guesses: str = "{}"
    """What the player has pencilled in for each rival, by seat."""
    ending_seen: int = 0
    """The number of the last ending that was played out for the player. It is 0 again once the
    game is over."""
    decisions: int = 0
    """How many of the player's own moves the debrief weighed."""
    given_away: int = 0
    proposal_ended_by: int | None = None
    """The seat that ended a proposal to abandon the game, until this player has caught up."""


class SeatRow(PrivateColumns, eq=False):
    """A place at a table, held by a person, a bot or a name from an uploaded record."""

    id: int = 0
    """0 until the seat is saved."""
    number: int | None = None
    """Drawn when the game starts."""
    user_id: int | None = None
    ended_at: float | None = None
    """When the table ended. Lists start from this, so years of old games do not slow them."""
    bot_level: str | None = None
    name: str | None = None
    """The account's name, unless the seat has one from a record or an earlier game."""
    namesake_id: int | None = None
    """At a practice table, the account whose seat this was, and whose name it keeps."""
    score: int | None = None
    rank: int | None = None
    stand_in: StandIn | None = None
    would_abandon: bool = False
    would_play_on: bool = False
    """Whether the player said no to the last proposal to abandon."""
    agreed_to_pace_at: float | None = None
    is_ready: bool = False
    pauses: int = 0
    own_moves: int = 0
    """The choices made by hand or by order. Forced moves count neither here nor in the next."""
    stand_in_moves: int = 0
    is_removed: bool = False
    """Whether the player was removed from the table's circle, and so from its chat."""
    may_call_off: bool = False
    """Whether a restore took the game back, and the player has not moved by hand since."""

    away_until: float | None = None
    """This and the next two are the account's. They are read with the seat, and never saved."""
    owner_id: int | None = None
    owner_name: str | None = None

    @property
    def played_by_bot(self) -> bool:
        return self.bot_level is not None or self.stand_in is not None

    @property
    def owes_plan(self) -> bool:
        return self.asked_about is not None and not (
            self.order or self.stand_in or self.waits_for_turn
        )

    def catch_up(self, move_count: int) -> None:
        """Record that the player has seen all that has happened."""
        self.moves_seen, self.drawn_in_absence, self.proposal_ended_by = move_count, "[]", None

    def touch(self) -> None:
        """Have this seat's tabs redrawn, for a change that is in none of its columns."""
        self.revision += 1


class TableRow(Struct, eq=False):
    """A table and its seats. It holds no card, so lists and polls never open a snapshot.

    Changes to it are saved when the block of `tables.locked` or `tables.added` ends.
    """

    id: str
    game: str
    options: str
    seat_count: int
    maker_id: int
    created_at: float
    changed_at: float
    """When the revision last rose, up to the table's end."""
    origin: Origin = "site"
    request_key: str | None = None
    """Tells a repeated click on the form that made the table from a wish for another."""
    listed: bool = False
    quick_bots: bool = False
    status: Status = "waiting"
    revision: int = 0
    """Rises with every change that anyone watching can see."""
    move_count: int = 0
    to_move: int | None = None
    rules_version: int | None = None
    pace: int | None = None
    """Seconds for each move, or None for no limit."""
    pace_is_default: bool = False
    turn_began_at: float | None = None
    """When the clock started or, if it is paused or its player is away, when it will go on."""
    deadline: float | None = None
    """When time runs out or, with no limit, when the others may call a stand-in."""
    overdue: bool = False
    rematch_id: str | None = None
    shows_odds: bool | None = None
    """None means only when one person plays alone."""
    debriefed_to: int | None = None
    """How many moves have been judged, once a debrief has been asked for."""
    name: str = ""
    newcomers: int = 0
    """How many new accounts the table's link has admitted."""
    first_sitter: int | None = None
    """The id of the seat that the host has chosen to start."""
    awaits_ready: bool = False
    """Whether the first clock is still waiting for the players."""
    paused_by: int | None = None
    """The number of a seat."""
    paused_until: float | None = None
    previous_id: str | None = None
    """The table whose rematch this is."""
    shown_on_previous: bool = False
    """Whether those who watched that table are given this one's link."""
    circle_id: str | None = None
    is_dealt: bool = False
    """Whether a circle's deal made the table."""
    season: int | None = None
    """The circle's season in which the game was dealt, and counts."""
    started_at: float | None = None
    went_back_to: float | None = None
    """The time of the backup, if a restore took the game back."""
    proposed_pace: str | None = None
    """As forms spell it."""
    open_options: str = ""
    """The names of the options that follow the pace, since the host left them on Automatic."""
    named_by: int | None = None
    """Who wrote its name, if that is known. The maker may be another by now."""
    is_kept_off_lobby: bool = False
    """Whether the site's host has taken it off the lobby."""
    has_let_ins: bool = False
    """Whether `let_ins` has a row for it, which saves most tables a query."""
    seats: list[SeatRow] = field(default_factory=list)
    """By number once the game has started, and until then by arrival."""

    @property
    def people(self) -> list[SeatRow]:
        """The seats of accounts, which programs have too."""
        return [seat for seat in self.seats if seat.user_id is not None]

    @property
    def humans(self) -> list[SeatRow]:
        """The seats of those who are no programs, and have not handed their seat over."""
        return [one for one in self.people if not one.owner_id and one.stand_in != "for good"]

    @property
    def has_program(self) -> bool:
        return any(seat.owner_id for seat in self.people)

    @property
    def seat_to_move(self) -> SeatRow | None:
        return None if self.to_move is None else self.seats[self.to_move]

    @property
    def limit(self) -> int | None:
        """The seconds for a move that are in force now."""
        return None if self.awaits_ready else self.pace

    @property
    def author_id(self) -> int:
        """Who answers for its name."""
        return self.named_by or self.maker_id

    def seat_of(self, user_id: int | None) -> SeatRow | None:
        return next((seat for seat in self.people if seat.user_id == user_id), None)

    def touch(self) -> None:
        """Have all tabs redrawn, for a change in some other row, such as an invitation."""
        self.revision += 1

    def touch_players(self) -> None:
        """Do so for a change that spectators cannot see, such as a line of chat."""
        for seat in self.people:
            seat.touch()

    def end(self, status: Status, now: float) -> None:
        """Mark the table as over, and drop its standing orders."""
        self.status, self.to_move, self.proposed_pace = status, None, None
        self.awaits_ready, self.paused_by, self.paused_until = False, None, None
        for seat in self.seats:
            seat.order, seat.asked_about, seat.ended_at, seat.ending_seen = None, None, now, 0
