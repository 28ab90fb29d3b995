"""Everything that one person may see of a table."""

from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from engine.basics import Card, Seat
from engine.game import Game
from engine.refusal import Refusal
from engine.rules import AnyRules, AnyState
from engine.views import AnyView, open_view, view_of
from webapp.services.accounts import registration
from webapp.services.play import game_state, orders, votes
from webapp.services.play.orders import Fields
from webapp.services.play.past_moves import PastMove, events_in
from webapp.services.site import Site
from webapp.services.tables import guesses, lookup, revisions, stored_json
from webapp.services.tables.chat import LINES_AT_ONCE, ChatLine
from webapp.services.tables.info import TableInfo, describe
from webapp.store import chat_lines, invitations, users
from webapp.store.database import Transaction
from webapp.store.models import Answer, SeatRow, TableRow


class Private(Struct, frozen=True):
    """What only this player, or only the players, may see."""

    revision: int
    order_scope: int | None
    order: Struct | None
    """What is left of it."""
    order_digest: str
    order_draft: Fields
    moves_seen: int
    unseen: list[PastMove]
    drawn_in_absence: dict[Card, Any]
    """The faces of the cards that were seen for the player. The view does not have them, or they
    would show wherever those cards have gone since."""
    notes: str
    hint: str | None
    chat: list[ChatLine]
    has_earlier_chat: bool
    unread_chat: int | None
    away: list[tuple[str, float]]
    """The name of each player who is away, and until when."""
    changes: frozenset[str]
    guesses: dict[int, str]
    ending_seen: int
    may_chat: bool
    may_call_off: bool
    has_deciding_vote: bool
    is_close_to_forfeit: bool
    """Whether one more move by a stand-in would make most of the seat's choices its."""
    ended_proposal: tuple[int, bool] | None
    """The seat that has just ended a proposal to abandon, and whether it did so by saying no."""
    invited: list[invitations.Invitation] = field(default_factory=list)
    could_invite: list[tuple[str, str | None]] = field(default_factory=list)
    """Each name, with its owner's if it is a program."""


class PlayerView(Struct, frozen=True):
    """A table as one player or spectator may see it."""

    info: TableInfo
    options: Struct
    view: AnyView | None
    """The game itself, or None until it starts."""
    private: Private | None = None
    """None for a spectator."""
    invitation: Answer | None = None
    now: float = 0
    newcomer_refusal: Refusal | None = None
    """For a visitor to a waiting room who is not signed in: why its link makes no new account."""
    events_copied: int = 0
    """At a practice table, how many of the log's events come from the earlier game."""
    rematch_id: str | None = None
    is_organiser: bool = False
    """Whether the viewer organises the circle whose waiting table this is."""

    @property
    def revision(self) -> str:
        return revisions.combined(self.info.revision, self.private.revision if self.private else 0)


class _Stored(Struct, frozen=True):
    """All that is read of a table, secrets included. It never leaves this module."""

    table: TableRow
    info: TableInfo
    options: Struct
    state: AnyState | None
    history: list[PastMove]
    log: tuple[object, ...]
    chat: list[ChatLine]
    rematch: TableRow | None

    def revision_for(self, user_id: int | None) -> str:
        seat = self.table.seat_of(user_id)
        return revisions.combined(self.table.revision, seat.revision if seat else 0)


def load(site: Site, table_id: str, user_id: int | None, revision: str | None = None) -> PlayerView:
    """Read a table as this user may see it. Anyone without a seat is a spectator.

    A poll passes the `revision` that it has just read. If the table was read at that revision a
    moment ago, as it usually was for the player who moved, it is not read again.
    """
    stored: _Stored | None = site.recent_tables.get(table_id) if revision else None
    # Someone signed in who only watches may have been removed, which the cache does not know.
    is_cached = stored and (user_id is None or stored.table.seat_of(user_id))
    if stored and is_cached and stored.revision_for(user_id) == revision:
        return _as_seen_by(site, stored, user_id)
    # No transaction is needed: the table's row is read first, and moves up to it never change.
    with site.database.connect() as db:
        stored = _read(site, db, table_id)
        seen = _as_seen_by(site, stored, user_id)
        if stored.state is None and user_id is None:
            return replace(seen, newcomer_refusal=registration.link_refusal(site, stored.table))
        if stored.state is None and stored.table.circle_id:
            seen = replace(seen, is_organiser=lookup.organises(db, stored.table, user_id))
        if user_id is not None and (stored.state is None or seen.private is None):
            return _with_invitations(db, seen, user_id)
    if stored.table.status == "playing":
        site.recent_tables.keep(table_id, stored)
    return seen


def dismiss_recap(site: Site, table_id: str, user_id: int, moves_seen: int | None) -> None:
    """Mark as seen the moves that the page showed. Later ones stay, and so do their cards."""
    with lookup.as_player(site, table_id, user_id) as (_, table, seat):
        if moves_seen is None or moves_seen >= table.move_count:
            seat.catch_up(table.move_count)
        else:
            seat.moves_seen = max(seat.moves_seen, moves_seen)


def mark_ending_seen(site: Site, table_id: str, user_id: int, number: int | None) -> None:
    """Record that an ending has been played out for a player, so that it is not again."""
    with lookup.as_player(site, table_id, user_id) as (_, _, seat):
        seat.ending_seen = max(seat.ending_seen, number or 0)


def _read(site: Site, db: Transaction, table_id: str) -> _Stored:
    table = lookup.find(db, table_id)
    rules, has_started = (
        lookup.game_of(site, table).rules,
        table.status not in ("waiting", "cancelled"),
    )
    history = game_state.load_history(db, rules, table) if has_started else []
    return _Stored(
        table=table,
        info=describe(table),
        options=stored_json.options_of(rules, table),
        state=game_state.load_state(db, rules, table) if has_started else None,
        history=history,
        log=tuple(events_in(history)),
        chat=chat_lines.latest(db, table_id, LINES_AT_ONCE + 1),
        rematch=lookup.rematch_of(db, table),
    )


def _as_seen_by(site: Site, stored: _Stored, user_id: int | None) -> PlayerView:
    lookup.check_visible(stored.table, user_id)
    game, seat = lookup.game_of(site, stored.table), stored.table.seat_of(user_id)
    view = _view(game.rules, stored, seat)
    private = _private(game, stored, seat, view, site.clock()) if seat else None
    rematch = stored.rematch
    return PlayerView(
        stored.info,
        stored.options,
        view,
        private,
        now=site.clock(),
        events_copied=events_copied(stored.info, stored.history),
        rematch_id=rematch.id if rematch and (seat or rematch.shown_on_previous) else None,
    )


def events_copied(info: TableInfo, history: list[PastMove]) -> int:
    """Count the events that a practice table has from the game that it goes on from."""
    if info.origin != "practice":
        return 0
    copies = [number for number, move in enumerate(history) if move.source == "copy"]
    return len(events_in(history[: copies[-1] + 1])) if copies else 0


def _view(rules: AnyRules, stored: _Stored, own: SeatRow | None) -> AnyView | None:
    state = stored.state
    if state is None:
        return None
    if stored.table.status == "abandoned":
        return open_view(state, stored.log)
    seat = None if own is None or own.number is None else Seat(own.number)
    return with_places(view_of(rules, state, stored.log, seat), stored.info)


def _drawn_in_absence(stored: _Stored, seat: SeatRow) -> dict[Card, Any]:
    if stored.state is None or seat.number is None:
        return {}
    dealer, drawn = stored.state.dealer, game_state.drawn_in_absence(stored.table, seat)
    return {card: dealer.faces[card] for card in drawn if card in dealer.seen[seat.number]}


def _private(
    game: Game, stored: _Stored, seat: SeatRow, view: AnyView | None, now: float
) -> Private:
    table, scope, order = stored.table, None, None
    if game.orders and view and view.seat is not None and table.status == "playing":
        scope = None if seat.stand_in else game.orders.next_scope(view.table, view.seat)
        if seat.order:
            saved = stored_json.load(table, seat.order, game.orders.order_type)
            order = game.orders.in_force(
                saved, seat.order_scope, game.orders.scope(view.table, view.seat)
            )
    chat, ender = [] if seat.is_removed else stored.chat, seat.proposal_ended_by
    return Private(
        revision=seat.revision,
        order_scope=scope,
        order=order,
        order_digest=orders.digest(seat),
        order_draft=stored_json.load(table, seat.order_draft, Fields),
        moves_seen=seat.moves_seen,
        unseen=[
            move if move.seat == seat.number else replace(move, source=None)
            for move in stored.history[seat.moves_seen + 1 :]
        ],
        drawn_in_absence=_drawn_in_absence(stored, seat),
        notes=seat.notes,
        hint=seat.hint,
        chat=chat[:LINES_AT_ONCE],
        has_earlier_chat=len(chat) > LINES_AT_ONCE,
        unread_chat=seat.unread_chat,
        away=[
            (one.name or "", until)
            for one in table.people
            if (until := one.away_until or 0) > now and one.stand_in != "for good"
        ],
        changes=frozenset(seat.changes.split()),
        guesses=guesses.of(table, seat),
        ending_seen=seat.ending_seen,
        may_chat=not seat.is_removed,
        may_call_off=seat.may_call_off and seat.stand_in != "for good",
        has_deciding_vote=seat.may_call_off or votes.is_deciding(table, seat),
        is_close_to_forfeit=seat.stand_in_moves >= seat.own_moves,
        ended_proposal=None if ender is None else (ender, table.seats[ender].would_play_on),
    )


def _with_invitations(db: Transaction, seen: PlayerView, user_id: int) -> PlayerView:
    """Add the viewer's invitation or, for a player in the waiting room, everyone's."""
    info = seen.info
    if seen.private is None:
        return replace(seen, invitation=invitations.answer_of(db, info.id, user_id))
    invited = invitations.at_table(db, info.id)
    asked = {one.user_id for one in invited}
    could_invite = [
        (user.name, user.owner_name)
        for user in users.acquaintances(db, user_id).values()
        if user.id not in asked and info.seat_of(user.id) is None
    ]
    return replace(seen, private=replace(seen.private, invited=invited, could_invite=could_invite))


def with_places(view: AnyView, info: TableInfo) -> AnyView:
    """Put the site's places into a finished game's result, where the engine has its ranks."""
    if view.table.result is None or info.places is None:
        return view
    result = replace(view.table.result, ranks=info.places)
    return replace(view, table=replace(view.table, result=result))
