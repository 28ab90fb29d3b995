"""How the `normal` bot would fill in a slow table's question, from what its seat knows then."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from engine.bots.high import beliefs as high_beliefs
from engine.bots.high import heuristics as high_bots
from engine.bots.high import plan as high_plan
from engine.bots.psychic import beliefs as psychic_beliefs
from engine.bots.psychic import heuristics as psychic_bots
from engine.bots.psychic import plan as psychic_plan
from engine.games.high.model import BAND_OF, BANDS, FULL_ROW, LAPS, PLACE, Back
from engine.games.psychic.model import FULL_PP
from engine.views import AnyKnowledge
from webapp.games.psychic.question import FIRST_ANSWERS
from webapp.services.play.orders import Fields


def psychic(known: AnyKnowledge) -> Fields:
    """Give the bot's limits for the PP and the fatigue that it will have in the auction."""
    hall, student = known.table, psychic_beliefs.own(known)
    plan = psychic_plan.plan_for(hall.rounds, psychic_bots.normal.market)
    hand, fatigue, will_look = student.hand, student.fatigue, hall.will_look(known.seat)
    peeks = will_look and plan.peeks[hall.card, hand, fatigue]
    if peeks:
        hand, fatigue = hand - fatigue, student.fatigue_after_peek
    elif will_look:
        fatigue = student.fatigue_after_rest

    def most(points: float) -> list[str]:
        limit = plan.limits[hall.card, psychic_plan.worth_index(points), hand, fatigue]
        return [str(min(max(int(limit), 0), FULL_PP))]

    return {
        "look": ["peek" if peeks else "rest"],
        "reveal": ["yes" if psychic_bots.gains_by_a_break(known) else "no"],
        "most": most(psychic_beliefs.expected_worth(known)),
        **{f"most_{points}": most(points) for points in FIRST_ANSWERS},
    }


def high(known: AnyKnowledge) -> Fields:
    """Give the numbers that the bot would place, and the smallest tile that it would leave for."""
    layout, guesses = known.table, high_bots.normal.guesses
    row, laps = high_plan.ROW_INDEX[high_beliefs.own_row(known)], LAPS - layout.laps
    plan, unseen = high_plan.plan_for(known, guesses, laps), high_beliefs.unseen_copies(known)
    # Only the seat that is to move knows the band of the card that it would draw.
    top = layout.deck[0].band if layout.to_move == known.seat and layout.deck else None
    weights = [
        float(band == top) if top else sum(unseen[number] for number in numbers) + 0.01
        for band, numbers in BANDS.items()
    ]
    gain = plan.drawing[-1, :, row] @ weights / sum(weights)
    share = guesses.tile_at_stake if laps > 1 else 1
    return {
        "leave_for": [str(tile) for tile in (0, *layout.tiles[::-1]) if gain <= tile * share][:1],
        "keep": [str(number) for number in BAND_OF if _would_place(known, number)],
    }


def _would_place(known: AnyKnowledge, number: int) -> bool:
    """Ask the bot what it would do if it had just drawn this number."""
    layout, row = known.table, high_beliefs.own_row(known)
    if not layout.deck or len(row) == FULL_ROW or (row and row[0] <= number <= row[-1]):
        return False
    seen = [back for back in layout.deck if known.faces.get(back.card) == number]
    unseen = [back for back in layout.deck if back.card not in known.faces]
    copies = (unseen[::-1] if high_beliefs.unseen_copies(known)[number] else []) + seen
    if not copies:
        return False
    held, deck = Back(copies[0].card, BAND_OF[number]), [*layout.deck]
    deck.remove(copies[0])
    table = replace(layout, held=held, deck=tuple(deck))
    holding = replace(known, table=table, faces=known.faces | {held.card: number})
    return high_bots.normal(holding, Random()) == PLACE


ANSWERS: dict[str, Callable[[AnyKnowledge], Fields]] = {
    "psychic-academy": psychic,
    "high-high-high": high,
}
