"""What a seat can deduce in High!High?High!! from the cards, their bands and the rows' order.

Only rows constrain the numbers within a band, and they can be filled in few enough ways to list.
So the chances here are exact, and sampling never has to throw a deal away.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from math import perm, prod
from typing import TypeAlias

from engine.basics import Card
from engine.games.high.events import Happening
from engine.games.high.model import BAND_OF, BANDS, COPIES, PACK, Back, Band, Layout
from engine.lookahead import Array, Dice, np
from engine.views import Knowledge

Known: TypeAlias = Knowledge[Layout, int, Happening]
Row: TypeAlias = tuple[int, ...]


@dataclass(frozen=True)
class _Fillings:
    """Every way to give numbers to one band's unseen cards in the rows."""

    cards: list[Card]
    ways: list[Row]
    chances: list[float]


def first_card(layout: Layout) -> int:
    """Return the position in the deal of this round's first card."""
    return (layout.round - 1) * len(PACK)


def own_row(known: Known) -> Row:
    """Return the numbers in this seat's row, lowest first."""
    return tuple(known.faces[back.card] for back in known.table.players[known.seat].row)


def unseen_copies(known: Known) -> dict[int, int]:
    """Count the copies of each number that this seat has not seen in this round."""
    first = first_card(known.table)
    seen = Counter(face for card, face in known.faces.items() if card >= first)
    return {number: COPIES - seen[number] for number in BAND_OF}


def chances_held_by_rival(known: Known, *, if_drawn: bool = False) -> dict[int, float]:
    """Return, for each number, the chance that it lies in a rival's row now.

    With `if_drawn`, the chance for a number that this seat lacks assumes that it has just drawn an
    unseen copy.
    """
    layout, unseen, held = known.table, unseen_copies(known), {}
    rivals = [player for seat, player in enumerate(layout.players) if seat != known.seat]
    certain = {known.faces.get(back.card) for rival in rivals for back in rival.row}
    mine = {*own_row(known), layout.held and known.faces.get(layout.held.card)}
    for band, numbers in BANDS.items():
        fillings = _fillings(known, band, unseen)
        for number in numbers:
            one_more = if_drawn and number not in mine
            weighed = [
                (chance * (unseen[number] - way.count(number) if one_more else 1), number in way)
                for way, chance in zip(fillings.ways, fillings.chances, strict=True)
            ]
            total = sum(weight for weight, _ in weighed) or 1
            found = sum(weight for weight, is_there in weighed if is_there)
            held[number] = 1.0 if number in certain else found / total
    return held


def sample(known: Known, dice: Dice, count: int) -> Array:
    """Draw `count` deals of this round that fit what the seat has seen.

    The array holds the numbers, with a row for each card and a column for each deal.
    """
    layout, unseen, first = known.table, unseen_copies(known), first_card(known.table)
    faces = np.zeros((len(PACK), count), np.int8)
    for card, face in known.faces.items():
        if card >= first:
            faces[card - first] = face
    loose = [*layout.clock, *layout.deck, *filter(None, [layout.held])]
    loose = [back for back in loose if back.card not in known.faces]
    spare = []
    for band, numbers in BANDS.items():
        fillings, pool = _fillings(known, band, unseen), Counter({n: unseen[n] for n in numbers})
        orders = np.array(
            [[*way, *(pool - Counter(way)).elements()] for way in fillings.ways], np.int8
        )
        drawn = orders[dice.choice(len(orders), count, p=fillings.chances)]
        free = drawn[:, len(fillings.cards) :]
        dice.permuted(free, axis=1, out=free)
        cards = [*fillings.cards, *(back.card for back in loose if back.band == band)]
        faces[[card - first for card in cards]] = drawn.T[: len(cards)]
        spare.append(drawn[:, len(cards) :])
    never_on_top = [back.card - first for back in loose if back.band is None]
    faces[never_on_top] = dice.permuted(np.hstack(spare), axis=1).T
    return faces


def imagine(known: Known, dice: Dice) -> dict[Card, int]:
    """Draw faces that fit what the seat has seen, for this round and those to come."""
    layout = known.table
    numbers = sample(known, dice, 1)[:, 0].tolist()
    for _ in range(layout.round, layout.options.rounds):
        numbers += dice.permutation(PACK).tolist()
    return {Card(card): number for card, number in enumerate(numbers, start=first_card(layout))}


def _fillings(known: Known, band: Band, unseen: dict[int, int]) -> _Fillings:
    stretches = [[back for back in one.row if back.band == band] for one in known.table.players]
    ways, weights = [], []
    for parts in product(*(_ascending(known, band, stretch) for stretch in stretches)):
        way = sum(parts, ())
        # The copies of a number are different cards, and each order of them is a deal.
        if weight := prod(perm(unseen[number], way.count(number)) for number in BANDS[band]):
            ways.append(way)
            weights.append(weight)
    cards = [back.card for part in stretches for back in part if back.card not in known.faces]
    total = sum(weights)
    return _Fillings(cards, ways, [weight / total for weight in weights])


def _ascending(known: Known, band: Band, stretch: Sequence[Back]) -> Iterator[Row]:
    """Yield each set of numbers that the unseen cards in one band of one row could have."""
    seen = [known.faces.get(back.card) for back in stretch]
    for numbers in combinations(BANDS[band], len(stretch)):
        pairs = list(zip(seen, numbers, strict=True))
        if all(face in (None, number) for face, number in pairs):
            yield tuple(number for face, number in pairs if face is None)
