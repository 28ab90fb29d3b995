"""What a player pencils in about each rival's secret."""

from collections.abc import Callable, Collection

from engine import snapshots
from engine.refusal import N_, Refusal
from webapp.services.site import Site
from webapp.services.tables import lookup, stored_json
from webapp.store.models import SeatRow, TableRow


def of(table: TableRow, seat: SeatRow) -> dict[int, str]:
    guesses: dict[int, str] = stored_json.load(table, seat.guesses, dict[int, str])
    return guesses


def pencil(
    site: Site,
    table_id: str,
    user_id: int,
    rival: int | None,
    guess: str,
    choices_in: Callable[[str], Collection[str]],
) -> None:
    """Set one guess or, with an empty one, rub it out. `choices_in` is given the game's name."""
    with lookup.as_player(site, table_id, user_id) as (_, table, seat):
        lookup.check_still_in(table, seat)
        rivals = [number for number in range(table.seat_count) if number != seat.number]
        if rival is None or rival not in rivals or (guess and guess not in choices_in(table.game)):
            raise Refusal(N_("Choose a rival, and one of the guesses on offer."))
        guesses = {**of(table, seat), rival: guess}
        seat.guesses = snapshots.dump({str(key): one for key, one in guesses.items() if one})
