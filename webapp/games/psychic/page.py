"""What Psychic Academy's templates need beyond the view."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from engine.basics import Card, Seat, all_seats
from engine.games.psychic.model import BID_AMOUNTS, FACE_UP_ROUNDS, SYMBOLS, Face
from engine.games.psychic.scoring import pp_points, worth
from webapp.games.psychic import auctions
from webapp.games.psychic.sentences import Exam

SCORE_TABLE = {mark: {card: worth(mark, card) for card in SYMBOLS} for mark in SYMBOLS}


class Desk(Struct, frozen=True):
    """The viewer's own affairs in a running game."""

    mark: Face
    row: dict[Face, int]
    card_points: int
    pp_points: int
    stake_worth: int | None
    """What the card at stake would score, if the viewer knows it."""
    bids: tuple[tuple[int, str], ...]
    """Each amount that may be bid now, with its move."""


class Spread(Struct, frozen=True):
    """What the table shows beyond the view itself."""

    desk: Desk | None
    sales: Callable[[], list[auctions.Sale]]


class Doing(Struct, frozen=True):
    """The tags beside a student's name."""

    mark: Face | None
    leads: bool
    look: str | None
    folded: bool
    bid: int
    is_highest: bool


class Place(Struct, frozen=True):
    """What a student's seat shows."""

    won: tuple[tuple[Card, Face | None], ...]
    doing: Doing
    purse: tuple[int, int, int]
    """The PP in hand, the PP spent, and the fatigue."""
    desk: object


class Stake(Struct, frozen=True):
    """What the middle of the table shows."""

    round: int
    rounds: int
    face: Face | None
    phase: str
    rival_peeking: str | None
    high_bid: int
    worth: int | None
    is_playing: bool
    piles: tuple[int, int, int]
    """The cards still to come face up, those to come face down, and the discarded breaks."""


def page_data(scene: Exam) -> Spread:
    """Work out what the templates need beyond the view."""
    return Spread(_desk(scene), partial(auctions.so_far, scene))


def _desk(scene: Exam) -> Desk | None:
    view, hall = scene.view, scene.view.table
    if view.seat is None or hall.result:
        return None
    student = hall.students[view.seat]
    mark, at_stake = view.faces[student.mark], view.faces.get(hall.card)
    return Desk(
        mark=mark,
        row=SCORE_TABLE[mark],
        card_points=sum(worth(mark, view.faces[card]) for card in student.won),
        pp_points=pp_points(student.hand),
        stake_worth=None if at_stake is None else worth(mark, at_stake),
        bids=tuple([(BID_AMOUNTS[move], move) for move in view.legal if move in BID_AMOUNTS]),
    )


def panels(scene: Exam, spread: Spread) -> dict[str, object]:
    """Gather all that each block and panel of table.html shows."""
    view, hall, desk = scene.view, scene.view.table, spread.desk
    face, holder = view.faces.get(hall.card), hall.to_move if hall.phase == "holding" else None
    stake = Stake(
        round=hall.round,
        rounds=hall.rounds,
        face=face,
        phase=hall.phase,
        rival_peeking=None if holder is None or holder == view.seat else scene.names[holder],
        high_bid=hall.high_bid,
        worth=desk.stake_worth if desk else None,
        is_playing=desk is not None,
        piles=(
            max(FACE_UP_ROUNDS - hall.round, 0),
            hall.rounds - max(hall.round, FACE_UP_ROUNDS),
            max(hall.round - 1 - sum([len(student.won) for student in hall.students]), 0),
        ),
    )
    # Nobody learns the face of a card that is gone, so its row changes only with the round.
    shown: dict[str, object] = {"above": None, "side": hall.round, "middle": stake}
    shown |= {"stock": stake.piles, "marks": None, "sales": (hall.round, scene.names)}
    if desk and view.seat is not None:
        shown["order"] = face, hall.students[view.seat].folded, "reveal" in view.legal
        shown["desk"] = desk.mark, desk.card_points, desk.pp_points
    for seat in all_seats(len(hall.students)):
        # The desk is inside the viewer's seat, so that must be drawn whenever the desk is.
        inside = shown.get("desk") if seat == view.seat else None
        place = _place(scene, seat, inside)
        shown[f"seat-{seat}"], shown[f"purse-{seat}"] = place, place.purse
    return shown


def _place(scene: Exam, seat: Seat, desk: object) -> Place:
    view, hall = scene.view, scene.view.table
    student = hall.students[seat]
    doing = Doing(
        mark=None if seat == view.seat else view.faces.get(student.mark),
        leads=seat == hall.leader,
        look=None if student.look == "rested" and hall.phase == "auction" else student.look,
        folded=student.folded,
        bid=student.bid,
        is_highest=0 < student.bid == hall.high_bid,
    )
    won = tuple([(card, view.faces.get(card)) for card in student.won])
    return Place(won, doing, (student.hand, student.spent, student.fatigue), desk)
