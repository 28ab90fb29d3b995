"""What Psychic Academy's templates need beyond the view."""

from collections.abc import Sequence

from msgspec import Struct

from engine.basics import Card, Seat, all_seats
from engine.games.psychic.events import CardCameUp, Happening
from engine.games.psychic.model import BID_AMOUNTS, FACE_UP_ROUNDS, SYMBOLS, Face
from engine.games.psychic.scoring import pp_points, worth
from webapp.games.psychic.sentences import PsychicScene

SCORE_TABLE = {mark: {card: worth(mark, card) for card in SYMBOLS} for mark in SYMBOLS}


class Desk(Struct, frozen=True):
    """The viewer's mark and score in a running game."""

    mark: Face
    card_points: int
    pp_points: int


class Student(Struct, frozen=True):
    """The cards and the tags beside a player's name."""

    won: list[tuple[Card, Face | None]]
    mark: Face | None
    leads: bool
    look: str | None
    folded: bool
    bid: int
    is_highest: bool


class Stake(Struct, frozen=True):
    """The card in the middle of the table."""

    round: int
    rounds: int
    face: Face | None
    phase: str
    rival_peeking: str | None
    high_bid: int
    worth: int | None
    """What it would score, if the viewer knows it."""
    is_playing: bool


class PageData(Struct, frozen=True):
    desk: Desk | None
    students: list[Student]
    stake: Stake
    piles: tuple[int, int, int]
    """The cards still to come face up, those to come face down, and the discarded breaks."""
    bids: dict[int, str]
    """Each amount that the viewer may bid now, with its move."""
    past: tuple[Sequence[Happening], dict[Card, Face]]
    """The events and the known faces from before the card at stake."""


def page_data(scene: PsychicScene) -> PageData:
    view, hall, desk = scene.view, scene.view.table, _desk(scene)
    face, holder = view.faces.get(hall.card), hall.to_move if hall.phase == "holding" else None
    came_up = next(at for at in range(len(view.log))[::-1] if type(view.log[at]) is CardCameUp)
    return PageData(
        desk=desk,
        students=[_student(scene, seat) for seat in all_seats(len(hall.students))],
        stake=Stake(
            round=hall.round,
            rounds=hall.rounds,
            face=face,
            phase=hall.phase,
            rival_peeking=None if holder is None or holder == view.seat else scene.names[holder],
            high_bid=hall.high_bid,
            worth=worth(desk.mark, face) if desk and face else None,
            is_playing=desk is not None,
        ),
        piles=(
            max(FACE_UP_ROUNDS - hall.round, 0),
            hall.rounds - max(hall.round, FACE_UP_ROUNDS),
            max(hall.round - 1 - sum([len(student.won) for student in hall.students]), 0),
        ),
        bids={BID_AMOUNTS[move]: move for move in view.legal if move in BID_AMOUNTS},
        past=(
            view.log[:came_up],
            {card: view.faces[card] for card in sorted(view.faces) if card < hall.card},
        ),
    )


def _desk(scene: PsychicScene) -> Desk | None:
    view, hall = scene.view, scene.view.table
    if view.seat is None or hall.result:
        return None
    student = hall.students[view.seat]
    mark = view.faces[student.mark]
    card_points = sum([worth(mark, view.faces[card]) for card in student.won])
    return Desk(mark, card_points, pp_points(student.hand))


def _student(scene: PsychicScene, seat: Seat) -> Student:
    view, hall = scene.view, scene.view.table
    student = hall.students[seat]
    return Student(
        won=[(card, view.faces.get(card)) for card in student.won],
        mark=None if seat == view.seat else view.faces.get(student.mark),
        leads=seat == hall.leader,
        look=None if student.look == "rested" and hall.phase == "auction" else student.look,
        folded=student.folded,
        bid=student.bid,
        is_highest=0 < student.bid == hall.high_bid,
    )
