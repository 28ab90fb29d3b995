"""What a seat knows in Psychic Academy that bears on its choice, for the coach's reasons."""

from typing import TypedDict

from engine.basics import Move
from engine.bots.psychic.beliefs import Known, chances, expected_worth, own, own_mark
from engine.games.psychic.model import BID_AMOUNTS, Face
from engine.games.psychic.scoring import worth


class Facts(TypedDict):
    face: Face | None
    """That of the card at stake, if the seat has seen it."""
    worth: float
    """What the card is worth to the seat or, if unseen, what it is worth on average."""
    loss: float
    """The chance that it is worth −2."""
    hand: int
    fatigue: int
    high_bid: int
    richest: int
    """The most PP in the hand of a rival who has not folded."""
    informed: bool
    """Whether a rival who peeked at the card has bid for it, and is still in."""
    cards_left: int
    """After this one."""
    refund: int
    rivals_refund: int
    """The most PP that a rival would get back from a break."""


def facts(known: Known) -> Facts:
    hall, student, mark = known.table, own(known), own_mark(known)
    rivals = [one for seat, one in enumerate(hall.students) if seat != known.seat]
    odds = chances(known, hall.card)
    return Facts(
        face=known.faces.get(hall.card),
        worth=round(expected_worth(known), 2),
        loss=round(sum(chance for face, chance in odds.items() if worth(mark, face) < 0), 4),
        hand=student.hand,
        fatigue=student.fatigue,
        high_bid=hall.high_bid,
        richest=max(one.hand for one in rivals if not one.folded),
        informed=any(one.look == "peeked" and one.bid and not one.folded for one in rivals),
        cards_left=hall.rounds - hall.round,
        refund=student.break_refund,
        rivals_refund=max(one.break_refund for one in rivals),
    )


def occasion(known: Known, best: Move) -> str | None:
    """Name the chance to jump the bidding, which comes again at each turn of one auction."""
    is_jump = BID_AMOUNTS.get(best, 0) > known.table.high_bid + 1 and expected_worth(known) > 0
    return f"{known.seat} jumps for card {known.table.round}" if is_jump else None
