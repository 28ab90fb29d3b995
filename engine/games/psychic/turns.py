"""The turn rules of Psychic Academy: which moves are legal, and what each does."""

from typing import TypeAlias

from msgspec.structs import replace

from engine.basics import Card, Move, Seat, all_seats, put
from engine.dealer import Dealer
from engine.games.psychic import events
from engine.games.psychic.deal import Deal, check
from engine.games.psychic.model import (
    BID_AMOUNTS,
    BIDS,
    BREAK,
    FACE_UP_ROUNDS,
    FOLD,
    MIN_FATIGUE,
    PEEK,
    REST,
    RETURN,
    REVEAL,
    Face,
    Hall,
    Options,
    Student,
)
from engine.games.psychic.scoring import grade
from engine.rules import Step
from engine.state import State

Position: TypeAlias = State[Hall, Face]
Outcome: TypeAlias = Step[Hall, Face, events.Happening]


def start(seats: int, options: Options, deal: Deal) -> Outcome:
    """Check the deal, and return the opening state and events."""
    check(seats, options, deal)
    rounds = len(deal.cards)
    students = tuple(Student(mark=Card(rounds + seat)) for seat in range(seats))
    dealer: Dealer[Face] = Dealer.holding(deal.cards + deal.marks, seats)
    for seat in all_seats(seats):
        dealer = dealer.show(students[seat].mark, seat)
    hall = Hall(
        options=options,
        students=students,
        leader=deal.first,
        to_move=deal.first,
        round=0,
        rounds=rounds,
        phase="auction",
    )
    return _next_card(hall, dealer)


def legal(state: Position, seat: Seat) -> tuple[Move, ...]:
    """Return the legal moves of the seat to move."""
    hall = state.table
    student = hall.students[seat]
    if hall.phase == "auction":
        return (*BIDS[hall.high_bid + 1 : student.hand + 1], FOLD)
    if hall.phase == "looking":
        return (PEEK, REST) if student.hand >= student.fatigue else (REST,)
    return (RETURN, REVEAL) if state.dealer.faces[hall.card] == BREAK else (RETURN,)


def forced(hall: Hall, seat: Seat) -> Move | None:
    """Return the only legal move if the public table shows that there is just one, or None.

    Putting a card back is never automatic: rivals would learn that it was not a break.
    """
    student = hall.students[seat]
    if hall.phase == "looking" and student.hand < student.fatigue:
        return REST
    return FOLD if hall.phase == "auction" and student.hand <= hall.high_bid else None


def is_out(hall: Hall, seat: Seat) -> bool:
    """Return whether the seat has folded, and so only watches the rest of this auction."""
    return hall.students[seat].folded


def apply(state: Position, seat: Seat, move: Move) -> Outcome:
    """Make a move that is known to be legal, and return the new state and the events."""
    if move in BID_AMOUNTS:
        return _bid(state, seat, BID_AMOUNTS[move])
    return _MOVES[move](state, seat)


def _peek(state: Position, seat: Seat) -> Outcome:
    hall = state.table
    student = hall.students[seat]
    cost = student.fatigue
    student = replace(
        student, hand=student.hand - cost, fatigue=student.fatigue_after_peek, look="peeked"
    )
    hall = replace(hall, students=put(hall.students, seat, student), phase="holding")
    return State(hall, state.dealer.show(hall.card, seat)), (events.Peeked(seat, hall.card, cost),)


def _rest(state: Position, seat: Seat) -> Outcome:
    student = state.table.students[seat]
    student = replace(student, fatigue=student.fatigue_after_rest, look="rested")
    hall = _after_look(state.table, seat, put(state.table.students, seat, student))
    return State(hall, state.dealer), (events.Rested(seat),)


def _return(state: Position, seat: Seat) -> Outcome:
    hall = _after_look(state.table, seat, state.table.students)
    return State(hall, state.dealer), (events.Returned(seat),)


def _after_look(hall: Hall, seat: Seat, students: tuple[Student, ...]) -> Hall:
    following = Seat((seat + 1) % len(students))
    phase = "auction" if following == hall.leader else "looking"
    return replace(hall, students=students, to_move=following, phase=phase)


def _reveal(state: Position, seat: Seat) -> Outcome:
    hall = state.table
    refunds = tuple(student.break_refund for student in hall.students)
    students = tuple(
        Student(student.mark, student.hand + refund, MIN_FATIGUE, student.won)
        for student, refund in zip(hall.students, refunds, strict=True)
    )
    return _next_card(
        replace(hall, students=students),
        state.dealer.turn_up(hall.card),
        events.Revealed(seat),
        events.Recovered(refunds),
    )


def _bid(state: Position, seat: Seat, amount: int) -> Outcome:
    hall = state.table
    students = put(hall.students, seat, replace(hall.students[seat], bid=amount))
    hall = replace(hall, students=students, high_bid=amount, to_move=_next_bidder(students, seat))
    return State(hall, state.dealer), (events.Bid(seat, amount),)


def _fold(state: Position, seat: Seat) -> Outcome:
    hall = state.table
    student = hall.students[seat]
    fee = student.fold_fee
    students = put(hall.students, seat, replace(student, hand=student.hand - fee, folded=True))
    following = _next_bidder(students, seat)
    hall = replace(hall, students=students, to_move=following)
    if _next_bidder(students, following) == following:
        return _sell(hall, state.dealer, following, events.Folded(seat, fee))
    return State(hall, state.dealer), (events.Folded(seat, fee),)


def _next_bidder(students: tuple[Student, ...], seat: Seat) -> Seat:
    following = (seat + 1) % len(students)
    while students[following].folded:
        following = (following + 1) % len(students)
    return Seat(following)


def _sell(hall: Hall, dealer: Dealer[Face], seat: Seat, last_fold: events.Folded) -> Outcome:
    buyer = hall.students[seat]
    buyer = replace(buyer, hand=buyer.hand - buyer.bid, won=(*buyer.won, hall.card))
    paid = put(hall.students, seat, buyer)
    recovered = tuple([recovery(student.spent) for student in paid])
    students = tuple(
        [
            Student(student.mark, student.hand + amount, student.fatigue, student.won)
            for student, amount in zip(paid, recovered, strict=True)
        ]
    )
    return _next_card(
        replace(hall, students=students, leader=seat),
        dealer.show(hall.card, seat),
        last_fold,
        events.Took(seat, hall.card, buyer.bid),
        events.Recovered(recovered),
    )


def recovery(spent: int) -> int:
    """Return the PP that a student gets back after an auction, given how many are spent."""
    return 2 if spent >= 5 else 1 if spent else 0


def _next_card(hall: Hall, dealer: Dealer[Face], *so_far: events.Happening) -> Outcome:
    if hall.round == hall.rounds:
        result, reports = grade(hall.students, dealer.faces)
        hall = replace(hall, phase="over", to_move=None, high_bid=0, result=result, reports=reports)
        return State(hall, dealer), so_far
    face_up = hall.round < FACE_UP_ROUNDS
    phase = "auction" if face_up else "looking"
    hall = replace(hall, round=hall.round + 1, phase=phase, to_move=hall.leader, high_bid=0)
    if face_up:
        dealer = dealer.turn_up(hall.card)
    return State(hall, dealer), (*so_far, events.CardCameUp(hall.round, hall.card, face_up))


_MOVES = {PEEK: _peek, REST: _rest, RETURN: _return, REVEAL: _reveal, FOLD: _fold}
