"""Looking back at a game that is over, from what was stored. No rules are run."""

from dataclasses import dataclass

from engine.basics import Seat
from engine.refusal import N_
from engine.rules import AnyState
from engine.views import AnyView, view_in_hindsight
from webapp.services.archive import debriefs
from webapp.services.play import game_state
from webapp.services.play.past_moves import PastMove, events_in
from webapp.services.play.player_view import PlayerView, with_places
from webapp.services.refusals import NotFound
from webapp.services.site import Site
from webapp.services.tables import lookup, stored_json
from webapp.services.tables.chat import ChatLine, may_chat
from webapp.services.tables.info import TableInfo, describe
from webapp.store import chat_lines

CHAT_EACH_WAY = 50


@dataclass(frozen=True)
class Review:
    """One moment of a game that is over, with the whole game around it."""

    position: PlayerView
    """The table after `number` moves, through the chosen eyes."""
    number: int
    history: list[PastMove]
    """From the deal, which is number 0, to the end."""
    ending: AnyView
    """The last position, with all cards open."""
    chat: list[ChatLine]
    """The lines nearest to this move. It is empty unless the viewer played."""
    debrief: debriefs.Debrief | None
    comments: list[ChatLine] | None = None
    """None unless the viewer played."""
    new_comment: ChatLine | None = None

    def is_copied(self, number: int) -> bool:
        """Say whether a move of a practice table was made in the game that it goes on from."""
        return self.position.info.origin == "practice" and self.history[number].source == "copy"


def load(
    site: Site,
    table_id: str,
    user_id: int | None,
    number: int | None,
    eyes: int | None,
    *,
    as_recorded: bool = False,
) -> Review:
    """Load the position after `number` moves (None for the last), through one seat's eyes.

    With `eyes` None, all cards are open. With `as_recorded`, the result has the engine's ranks.
    """
    with site.database.read() as db:
        table = lookup.find_over(db, table_id, user_id)
        info = describe(table)
        number = check_position(info, number, eyes)
        rules = lookup.game_of(site, table).rules
        history = game_state.load_history(db, rules, table)

        def view(at: int, seat: int | None) -> AnyView:
            state = game_state.load_state(db, rules, table, at)
            seen = hindsight(state, history[: at + 1], seat)
            return seen if as_recorded else with_places(seen, info)

        is_in_chat = may_chat(table, user_id)
        chat = chat_lines.around(db, table_id, number, CHAT_EACH_WAY) if is_in_chat else []
        comments = chat_lines.comments(db, table_id) if is_in_chat else None
        unread = [seat.unread_comment for seat in table.people if seat.user_id == user_id]
        options = stored_json.options_of(rules, table)
        return Review(
            position=PlayerView(info, options, view(number, eyes)),
            number=number,
            history=history,
            ending=view(info.move_count, None),
            chat=chat,
            debrief=debriefs.stored(db, table),
            comments=comments,
            new_comment=next((one for one in comments or () if one.id in unread), None),
        )


def hindsight(state: AnyState, history: list[PastMove], seat: int | None) -> AnyView:
    """Give a past position as a seat knew it or, with None, with all cards open."""
    return view_in_hindsight(state, events_in(history), None if seat is None else Seat(seat))


def check_position(info: TableInfo, number: int | None, eyes: int | None) -> int:
    """Check that the game has this move and this seat, and return the move's number."""
    if number is not None and number > info.move_count:
        raise NotFound(N_("This game has only %(moves)s moves."), moves=info.move_count)
    if eyes is not None and eyes >= info.seat_count:
        raise NotFound(N_("There is no seat %(seat)s."), seat=eyes)
    return info.move_count if number is None else number
