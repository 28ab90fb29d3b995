"""Psychic Academy as programs see it. The shape is stable: only add to it."""

from typing import Literal, assert_never

from msgspec import Struct

from engine.basics import Card
from engine.games.psychic import events
from engine.games.psychic.model import BREAK, SYMBOLS, Face, Hall
from engine.games.psychic.scoring import worth
from engine.views import AnyView, View
from webapp.presenters.api import ViewShape


class PsychicCard(Struct):
    """A card, by its place in the game from 1. Its face is null unless the viewer has seen it."""

    number: int
    face: Face | None


class PsychicSeat(Struct):
    """One student. `look`, `bid` and `folded` are about the card at stake."""

    mark: Face | None
    pp: int
    fatigue: int
    won: list[PsychicCard]
    look: Literal["peeked", "rested"] | None
    bid: int
    folded: bool


class PsychicEntry(Struct, omit_defaults=True):
    """One event of the public log. `pp` is what was paid or bid, and `amounts` is by seat."""

    event: Literal["card", "peek", "rest", "return", "reveal", "bid", "fold", "sale", "recovery"]
    seat: int | None = None
    card: PsychicCard | None = None
    pp: int | None = None
    amounts: list[int] | None = None


class PsychicView(Struct, tag_field="game", tag="psychic-academy"):
    """A game of Psychic Academy. `worth` gives each face's points for the viewer's own mark."""

    phase: Literal["looking", "holding", "auction", "over"]
    card: PsychicCard
    cards_in_all: int
    leader: int
    high_bid: int
    worth: dict[Face, int] | None
    seats: list[PsychicSeat]
    log: list[PsychicEntry]


def build(view: View[Hall, Face, events.Happening]) -> PsychicView:
    hall, faces = view.table, view.faces
    mark = None if view.seat is None else faces[hall.students[view.seat].mark]
    return PsychicView(
        phase=hall.phase,
        card=_card(view, hall.card),
        cards_in_all=hall.rounds,
        leader=hall.leader,
        high_bid=hall.high_bid,
        worth=mark and {face: worth(mark, face) for face in (*SYMBOLS, BREAK)},
        seats=[
            PsychicSeat(
                mark=faces.get(one.mark),
                pp=one.hand,
                fatigue=one.fatigue,
                won=[_card(view, card) for card in one.won],
                look=one.look,
                bid=one.bid,
                folded=one.folded,
            )
            for one in hall.students
        ],
        log=[_entry(view, event) for event in view.log],
    )


def _card(view: AnyView, card: Card) -> PsychicCard:
    return PsychicCard(card + 1, view.faces.get(card))


def _entry(view: AnyView, event: events.Happening) -> PsychicEntry:
    match event:
        case events.CardCameUp(_, card):
            return PsychicEntry("card", card=_card(view, card))
        case events.Peeked(seat, _, cost):
            return PsychicEntry("peek", seat, pp=cost)
        case events.Rested(seat):
            return PsychicEntry("rest", seat)
        case events.Returned(seat):
            return PsychicEntry("return", seat)
        case events.Revealed(seat):
            return PsychicEntry("reveal", seat)
        case events.Bid(seat, amount):
            return PsychicEntry("bid", seat, pp=amount)
        case events.Folded(seat, fee):
            return PsychicEntry("fold", seat, pp=fee)
        case events.Took(seat, card, price):
            return PsychicEntry("sale", seat, _card(view, card), price)
        case events.Recovered(amounts):
            return PsychicEntry("recovery", amounts=[*amounts])
        case _:
            assert_never(event)


SHAPE = ViewShape(PsychicView, build)
