"""Dare, a third game that lives only here, to show that shared code asks for no game by name.

Everyone holds a secret number. In turn, each dares or passes. A dare scores the amount by which
the number beats a card that nobody has seen, or loses the amount by which it does not.
"""

import re
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.dealer import Dealer
from engine.game import Game
from engine.rules import ImpossibleDeal, Rules
from engine.state import Event, Result, State, Table, ranks_of
from webapp.presenters.scene import Line
from webapp.presenters.titles import OptionWords, Title

NUMBERS = range(1, 10)


class Options(Struct, frozen=True):
    stakes: Literal[1, 2] = 1


class Deal(Struct, frozen=True):
    numbers: tuple[int, ...]
    """One for each seat, then the card to beat."""


class Mat(Table, frozen=True, kw_only=True):
    stakes: int
    dared: tuple[bool, ...] = ()


class Chose(Event, frozen=True):
    seat: int
    dared: bool


def shuffle(seats, options, chance):
    return Deal(tuple(chance.sample(NUMBERS, seats + 1)))


def start(seats, options, deal):
    if len(set(deal.numbers) & set(NUMBERS)) != seats + 1:
        raise ImpossibleDeal("Each seat and the middle need different numbers.")
    dealer = Dealer.holding(deal.numbers, seats)
    for seat in range(seats):
        dealer = dealer.show(seat, seat)
    return State(Mat(to_move=0, stakes=options.stakes), dealer), ()


def legal(state, seat):
    return "dare", "pass"


def apply(state, seat, move):
    *hands, target = state.dealer.faces
    dared = (*state.table.dared, move == "dare")
    mat, dealer = replace(state.table, dared=dared, to_move=seat + 1), state.dealer
    if len(dared) == len(hands):
        scores = tuple(d * (n - target) * mat.stakes for d, n in zip(dared, hands, strict=True))
        mat = replace(mat, to_move=None, result=Result(scores, ranks_of([(s,) for s in scores])))
        dealer = dealer.turn_up(len(hands))
    return State(mat, dealer), (Chose(seat, dared[-1]),)


def easy(known, chance):
    return chance.choice(known.legal)


def normal(known, chance):
    return "dare" if known.faces[known.seat] > 5 else "pass"


def narrate(scene, event):
    yield Line(f"{scene.names[event.seat]} {'dared' if event.dared else 'passed'}.", "outcome")


RULES = Rules(
    name="dare",
    version=1,
    seats=range(2, 7),
    spelling=re.compile("dare|pass"),
    options_type=Options,
    deal_type=Deal,
    state_type=State[Mat, int],
    event_type=Chose,
    shuffle=shuffle,
    start=start,
    legal=legal,
    apply=apply,
)

TITLE = Title(
    game=Game(RULES, {"easy": easy, "casual": easy, "normal": normal, "expert": normal}),
    label="Dare",
    blurb="Is your number the higher?",
    options={"stakes": OptionWords("Stakes", {"1": "Single", "2": "Double"})},
    narrate=narrate,
    templates=Path(__file__).parent / "templates",
)
