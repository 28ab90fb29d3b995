"""Everything that one person may see of a table."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.basics import Seat
from engine.refusal import Refusal
from engine.rules import AnyRules
from engine.views import AnyView, open_view, view_of
from webapp.services.accounts import registration
from webapp.services.play import stored_table
from webapp.services.play.moves import Written
from webapp.services.play.past_moves import PastMove, events_in
from webapp.services.play.private_view import Private, private_view
from webapp.services.play.stored_table import StoredTable
from webapp.services.site import Site
from webapp.services.tables import lookup, revisions
from webapp.services.tables.info import TableInfo, describe
from webapp.store import blocks, circles, invitations, users
from webapp.store.database import Transaction
from webapp.store.models import Answer, SeatRow
from webapp.store.readmissions import LetIn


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
    rematch: TableInfo | None = None
    is_organiser: bool = False
    """Whether the viewer organises the circle whose waiting table this is."""
    is_member: bool = False
    """Whether the viewer is still in the circle that dealt this game, once it is over."""
    moves: list[list[Any]] = []
    """Once the game is finished: the opening events, and then each move's."""
    let_ins: list[LetIn] = []

    @property
    def revision(self) -> str:
        return revisions.combined(self.info.revision, self.private.revision if self.private else 0)


def load(
    site: Site,
    table_id: str,
    user_id: int | None,
    revision: str = "",
    written: Written | None = None,
) -> PlayerView:
    """Read a table as this user may see it. Anyone without a seat is a spectator.

    A poll passes the `revision` that it has just read, and a mover what was `written`. Either
    usually saves reading the table again.
    """
    stored = stored_table.after_move(site, written, user_id) if written else None
    if stored := stored or stored_table.cached(site, table_id, user_id, revision):
        return _as_seen_by(site, stored, user_id)
    with site.database.connect() as db:
        stored = stored_table.read(site, db, table_id, written)
        shown = _as_seen_by(site, stored, user_id)
        if stored.state is None and user_id is None:
            return replace(shown, newcomer_refusal=registration.link_refusal(site, stored.table))
        if stored.state is None and stored.table.circle_id:
            shown = replace(shown, is_organiser=lookup.organises(db, stored.table, user_id))
        if stored.table.is_dealt and not stored.info.is_active:
            standing = circles.standing_of(db, stored.table.circle_id or "", user_id)
            shown = replace(shown, is_member=standing == "member")
        if user_id is not None and (stored.state is None or shown.private is None):
            return _with_invitations(db, shown, user_id)
    return shown


def _as_seen_by(site: Site, stored: StoredTable, user_id: int | None) -> PlayerView:
    lookup.check_visible(stored.table, user_id)
    game, seat = lookup.game_of(site, stored.table), stored.table.seat_of(user_id)
    view = _view(game.rules, stored, seat)
    private = private_view(game, stored, seat, view, site.clock()) if seat else None
    rematch = stored.rematch
    return PlayerView(
        stored.info,
        stored.options,
        view,
        private,
        now=site.clock(),
        events_copied=events_copied(stored.info, stored.history),
        rematch=describe(rematch) if rematch and (seat or rematch.shown_on_previous) else None,
        moves=[one.events for one in stored.history] if stored.info.status == "finished" else [],
        let_ins=stored.let_ins,
    )


def events_copied(info: TableInfo, history: list[PastMove]) -> int:
    """Count the events that a practice table has from the game that it goes on from."""
    if info.origin != "practice":
        return 0
    copies = [number for number, move in enumerate(history) if move.source == "copy"]
    return len(events_in(history[: copies[-1] + 1])) if copies else 0


def _view(rules: AnyRules, stored: StoredTable, own: SeatRow | None) -> AnyView | None:
    state = stored.state
    if state is None:
        return None
    if stored.table.status == "abandoned":
        return open_view(state, stored.log)
    seat = None if own is None or own.number is None else Seat(own.number)
    return with_places(view_of(rules, state, stored.log, seat), stored.info)


def _with_invitations(db: Transaction, shown: PlayerView, user_id: int) -> PlayerView:
    """Add the viewer's invitation or, for a player in the waiting room, everyone's."""
    info = shown.info
    if shown.private is None:
        return replace(shown, invitation=invitations.answer_of(db, info.id, user_id))
    invited = invitations.at_table(db, info.id)
    asked = {one.user_id for one in invited} | blocks.of_user(db, user_id).keys()
    could_invite = [
        (user.name, user.owner_name)
        for user in users.acquaintances(db, user_id).values()
        if user.id not in asked and info.seat_of(user.id) is None
    ]
    return replace(
        shown, private=replace(shown.private, invited=invited, could_invite=could_invite)
    )


def with_places(view: AnyView, info: TableInfo) -> AnyView:
    """Put the site's places into a finished game's result, where the engine has its ranks."""
    if view.table.result is None or info.places is None:
        return view
    result = replace(view.table.result, ranks=info.places)
    return replace(view, table=replace(view.table, result=result))
