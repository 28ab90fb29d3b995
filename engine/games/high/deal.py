"""Shuffle and validate deals for High!High?High!!."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct

from engine.basics import Seat
from engine.games.high.model import PACK, Options
from engine.refusal import N_
from engine.rules import ImpossibleDeal, check_first_seat


class Deal(Struct, frozen=True):
    """All the chance in one game: who starts, and the order of the cards in each round."""

    first: Seat
    rounds: tuple[tuple[int, ...], ...]
    """For each round: the face-up cards, the clock, then the deck from the top."""


def shuffle(seats: int, options: Options, chance: Random) -> Deal:
    """Draw a random deal."""
    # Sorting by random keys is as fair as Random.shuffle, and much faster.
    lot = chance.random
    rounds = [tuple(sorted(PACK, key=lambda _: lot())) for _ in range(options.rounds)]
    return Deal(Seat(chance.randrange(seats)), tuple(rounds))


def restack(deal: Deal, faces: Sequence[int]) -> Deal:
    """Return a deal with the same first seat and these faces, given round after round."""
    starts = range(0, len(faces), len(PACK))
    return Deal(deal.first, tuple(tuple(faces[start : start + len(PACK)]) for start in starts))


def check(seats: int, options: Options, deal: Deal) -> None:
    """Raise ImpossibleDeal unless the deal fits these seats and options."""
    check_first_seat(deal.first, seats)
    if len(deal.rounds) != options.rounds:
        raise ImpossibleDeal(
            N_('The option "rounds" is %(wanted)s, but the deal has cards for %(dealt)s.'),
            wanted=options.rounds,
            dealt=len(deal.rounds),
        )
    for number, cards in enumerate(deal.rounds, start=1):
        if tuple(sorted(cards)) != PACK:
            raise ImpossibleDeal(
                N_("Round %(round)s of the deal must have 36 cards: three each of 1 to 12."),
                round=number,
            )
