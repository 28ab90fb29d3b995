"""Making a running game fair again, after a restore has taken it back."""

from msgspec.structs import replace

from engine import snapshots
from engine.basics import all_seats
from engine.lookahead import dice_from
from engine.redeal import other_faces
from webapp.services.notices import queueing
from webapp.services.play import game_state, plans, turns
from webapp.services.play.past_moves import events_in
from webapp.services.site import Site
from webapp.services.tables import lookup
from webapp.store import moves, tables
from webapp.store.database import Transaction
from webapp.store.models import TableRow


def went_no_further(db: Transaction, later: Transaction, table: TableRow) -> bool:
    """Say whether a later copy of the site has this game just where it stands here."""
    same = tables.find(later, table.id)
    return (
        same is not None
        and (same.status, same.move_count) == (table.status, table.move_count)
        and same.went_back_to == table.went_back_to
        and moves.deal(later, table.id) == moves.deal(db, table.id)
    )


def go_back(site: Site, db: Transaction, table: TableRow, moment: float) -> None:
    """Deal the cards that nobody has seen again, and let each player call the game off.

    A game with no coach cannot be dealt again, and is abandoned. Raises DamagedGame.
    """
    game = lookup.game_of(site, table)
    rules, coach = game.rules, game.coach
    state, log = (
        game_state.load_state(db, rules, table),
        events_in(game_state.load_history(db, rules, table)),
    )
    if coach is None:
        turns.end(site, db, table, "abandoned", actor_id=None)
        return
    faces = other_faces(coach, state, log, all_seats(table.seat_count), dice_from(site.chance))
    deal = coach.restack(game_state.load_deal(db, rules, table), faces)
    earlier = game_state.all_states(db, rules, table)
    moves.set_deal(db, table.id, snapshots.dump(deal))
    moves.set_snapshots(
        db,
        table.id,
        [
            snapshots.dump_state(replace(one, dealer=replace(one.dealer, faces=faces)))
            for one in earlier
        ],
    )
    table.went_back_to = moment
    for seat in table.people:
        seat.may_call_off = seat.stand_in != "for good"
    # Players may think that they have moved, or given a plan.
    queueing.withdraw(db, table, "turn")
    for seat in table.people:
        plans.call(site, db, table, seat)
        if table.deadline and seat is table.seat_to_move and not seat.is_called:
            queueing.tell(site, db, seat.user_id, "turn", table)
