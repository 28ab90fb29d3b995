"""What Psychic Academy's templates need beyond the view."""

from dataclasses import dataclass

from engine.games.psychic.model import BID_AMOUNTS, SYMBOLS, Face
from engine.games.psychic.scoring import pp_points, worth
from webapp.games.psychic.sentences import Exam

SCORE_TABLE = {mark: {card: worth(mark, card) for card in SYMBOLS} for mark in SYMBOLS}


@dataclass(frozen=True)
class Desk:
    """The viewer's own affairs in a running game."""

    mark: Face
    row: dict[Face, int]
    card_points: int
    pp_points: int
    stake_worth: int | None
    """What the card at stake would score, if the viewer knows it."""
    bids: dict[int, str]


def page_data(scene: Exam) -> Desk | None:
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
        bids={BID_AMOUNTS[move]: move for move in view.legal if move in BID_AMOUNTS},
    )
