"""The Psychic Academy bots that do not simulate: `easy` to `normal`, and the sparring players."""

from dataclasses import dataclass
from itertools import product
from random import Random

from engine.basics import Move
from engine.bots.psychic.beliefs import Known, expected_worth, own, own_mark
from engine.bots.psychic.plan import Market, plan_for, worth_index
from engine.game import Bot
from engine.games.psychic.model import BIDS, FOLD, FULL_PP, PEEK, REST, RETURN, REVEAL, Student
from engine.games.psychic.scoring import worth


def easy(known: Known, chance: Random) -> Move:
    """Choose the easy bot's move: peek at random, and bid a little for whatever looks good."""
    if known.table.phase == "looking":
        return PEEK if PEEK in known.legal and chance.random() < 0.4 else REST
    if known.table.phase == "holding":
        return REVEAL if REVEAL in known.legal else RETURN
    face = known.faces.get(known.table.card)
    points = 0.5 if face is None else worth(own_mark(known), face)
    return _bid_up_to(known, points * chance.uniform(1.5, 4))


@dataclass(frozen=True)
class Planner:
    """The normal bot, which counts cards and spends by a budget for the whole game."""

    market: Market

    def __call__(self, known: Known, chance: Random) -> Move:
        hall, student = known.table, own(known)
        plan = plan_for(hall.rounds, self.market)
        if hall.phase == "looking":
            return PEEK if plan.peeks[hall.card, student.hand, student.fatigue] else REST
        if hall.phase == "holding":
            return _put_back(known)
        # A little noise, so that the last bid does not spell out the card.
        points = max(-2, min(2, expected_worth(known) + chance.uniform(-0.1, 0.1)))
        limits = plan.limits[hall.card, worth_index(points)]
        return _bid_up_to(known, limits[student.hand, student.fatigue])


@dataclass(frozen=True)
class Style:
    """A sparring bot, which bids a fixed rate for each point, plus the fold fee it would save."""

    rate: float
    dearest_peek: int
    least_hand_to_peek: int = 5
    mood: float = 0.1
    """The share by which its rate varies from bid to bid."""

    def __call__(self, known: Known, chance: Random) -> Move:
        student = own(known)
        if known.table.phase == "looking":
            wanted = student.fatigue <= self.dearest_peek
            return PEEK if wanted and student.hand >= self.least_hand_to_peek else REST
        if known.table.phase == "holding":
            return _put_back(known)
        price = expected_worth(known) * self.rate * chance.uniform(1 - self.mood, 1 + self.mood)
        return _bid_up_to(known, student.fold_fee + price)


def gains_by_a_break(known: Known) -> bool:
    """Return whether a revealed break would help this seat at least as much as the average."""

    def relief(student: Student) -> int:
        return student.break_refund + student.fatigue

    students = known.table.students
    return relief(own(known)) * len(students) >= sum(map(relief, students))


def _put_back(known: Known) -> Move:
    return REVEAL if REVEAL in known.legal and gains_by_a_break(known) else RETURN


def _bid_up_to(known: Known, limit: float) -> Move:
    lowest = known.table.high_bid + 1
    return BIDS[lowest] if lowest <= min(limit, own(known).hand) else FOLD


def always_raising(known: Known, chance: Random) -> Move:
    """Raise by 1 PP for as long as possible, whatever the card is. This is a trick to test on."""
    return _bid_up_to(known, FULL_PP) if known.table.phase == "auction" else REST


def never_bidding(known: Known, chance: Random) -> Move:
    """Rest and fold, whatever the card is. This is a trick to test on."""
    return FOLD if known.table.phase == "auction" else REST


def careless(known: Known, chance: Random) -> Move:
    """Raise by 1 PP or fold, and peek or rest, at the toss of a coin."""
    return chance.choice((known.legal[0], known.legal[-1]))


casual = Style(5.5, 2, 7, mood=0.25)
normal = Planner(Market())

_TUNED_AGAINST = {
    "thrifty": Style(3.2, 1),
    "reckless": Style(9, 3, 4),
    "never-peeking": Style(5.5, 0),
    "steady": Style(5.5, 2, 6),
}
SPARRING: dict[str, tuple[Bot, ...]] = {
    **{name: (style,) for name, style in _TUNED_AGAINST.items()},
    "always-raising": (always_raising,),
    "never-bidding": (never_bidding,),
    "careless": (careless,),
    "mixed": tuple(_TUNED_AGAINST.values()),
    # Kept for measuring. Tune against the others.
    "sound": tuple(Style(*habits) for habits in product((4, 5, 6, 7, 8), (1, 2), (3, 5, 7))),
}
