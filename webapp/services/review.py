"""Looking back at a game that is over, from what was stored. No rules are run."""

from dataclasses import dataclass

from engine.basics import Seat
from engine.refusal import N_
from engine.views import AnyView
from webapp.services import debriefs, positions, tables
from webapp.services.positions import PastMove
from webapp.services.refusals import NotFound
from webapp.services.sight import Sight
from webapp.services.site import Site
from webapp.services.talk import Said
from webapp.store import queries


@dataclass(frozen=True)
class Review:
    sight: Sight
    """The table after `number` moves, through the chosen eyes."""
    number: int
    history: list[PastMove]
    """From the deal, which is number 0, to the end."""
    ending: AnyView
    """The last position, with all cards open."""
    chat: list[Said]
    """Empty unless the viewer played."""
    debrief: debriefs.Debrief | None


def look_back(
    site: Site, table_id: str, user_id: int | None, number: int | None, eyes: int | None
) -> Review:
    """With `eyes` None, all cards are open. With `number` None, the game is at its end."""
    with site.database.read() as session:
        table = tables.find_over(session, table_id, user_id)
        info = tables.describe(table)
        number = check_position(info, number, eyes)
        rules = tables.game_of(site, table).rules
        history = positions.load_history(session, rules, table)
        seat = None if eyes is None else Seat(eyes)
        view = positions.view_after(session, rules, table, history[: number + 1], seat)
        chat = queries.chat(session, table_id) if table.seat_of(user_id) else []
        options = positions.options_of(rules, table)
        return Review(
            sight=Sight(info, options, view, None, None, site.clock()),
            number=number,
            history=history,
            ending=positions.view_after(session, rules, table, history, None),
            chat=chat[::-1],
            debrief=debriefs.stored(session, table),
        )


def check_position(info: tables.TableInfo, number: int | None, eyes: int | None) -> int:
    if number is not None and number > info.move_count:
        raise NotFound(N_("This game has only %(moves)s moves."), moves=info.move_count)
    if eyes is not None and eyes >= info.seat_count:
        raise NotFound(N_("There is no seat %(seat)s."), seat=eyes)
    return info.move_count if number is None else number
