"""What the players say about the positions of a game that is over."""

from engine.refusal import N_
from webapp.services.refusals import BadField, Forbidden
from webapp.services.site import Site
from webapp.services.tables import chat, lookup
from webapp.store import chat_lines
from webapp.store.chat_lines import ChatLine
from webapp.store.models import SeatRow, TableRow

MOST_FOR_EACH_PLAYER = 100


def add(
    site: Site, table_id: str, user_id: int, position: int | None, typed: str, after: int | None
) -> None:
    """Comment on the position after that many moves. `after` is the newest comment seen."""
    with lookup.as_player(site, table_id, user_id) as (db, table, own):
        lookup.check_over(table)
        chat.check_may_write(db, table, user_id)
        if position is None or position > table.move_count:
            sentence = N_("A comment must be on a move from 0 to %(last)s.")
            raise BadField("message", sentence, last=table.move_count)
        earlier = chat_lines.comments(db, table_id)
        mine = [one for one in earlier if one.user_id == user_id]
        here = [one for one in reversed(mine) if one.move_count == position]
        if (text := chat.new_line(site, user_id, typed, after, here)) is None:
            return
        if len(mine) >= MOST_FOR_EACH_PLAYER:
            sentence = N_("You can have %(most)s comments on one game. Delete one first.")
            raise BadField("message", sentence, most=MOST_FOR_EACH_PLAYER)
        line = chat_lines.add(db, table_id, user_id, position, text, site.clock(), is_comment=True)
        for seat in table.people:
            if seat.user_id != user_id and not (seat.is_removed or seat.owner_id):
                seat.unread_comment = seat.unread_comment or line
        _pass_position(table, own, earlier, position)


def delete(site: Site, table_id: str, user_id: int, line_id: int | None) -> None:
    """Delete one of my comments, unless it is gone already."""
    with lookup.as_player(site, table_id, user_id) as (db, table, _):
        for one in chat_lines.comments(db, table_id):
            if one.id == line_id and one.user_id != user_id:
                raise Forbidden(N_("You can delete only your own comments."))
            if one.id == line_id:
                chat_lines.remove(db, one.id)
                chat.note_removal(db, table)


def mark_read(site: Site, table_id: str, user_id: int, line_id: int | None) -> None:
    """Record that a player has been shown this comment, and those after it on its position."""
    with lookup.as_player(site, table_id, user_id) as (db, table, seat):
        comments = chat_lines.comments(db, table.id)
        for one in comments:
            if one.id == line_id == seat.unread_comment:
                _pass_position(table, seat, comments, one.move_count)


def _pass_position(table: TableRow, seat: SeatRow, comments: list[ChatLine], position: int) -> None:
    """Move a player's mark on to their first new comment that is on another position."""
    if seat.unread_comment:
        others = [one for one in comments if one.move_count != position]
        seat.unread_comment = chat.first_by_others(others, seat.user_id, seat.unread_comment)
    table.touch_players()
