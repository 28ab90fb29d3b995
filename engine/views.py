"""What one seat knows, and what it is shown. Both are built up from what the dealer showed."""

from collections.abc import Sequence
from typing import Any, Generic, TypeAlias

from msgspec import Struct

from engine.basics import Card, Move, Seat
from engine.dealer import Face
from engine.rules import AnyRules, AnyState, legal_moves
from engine.state import GameEvent, GameTable


class _Outlook(Struct, Generic[GameTable, Face, GameEvent], frozen=True):
    table: GameTable
    faces: dict[Card, Face]
    log: tuple[GameEvent, ...]
    legal: tuple[Move, ...]


class Knowledge(_Outlook[GameTable, Face, GameEvent], frozen=True):
    """All that a seat has ever seen. For bots, which forget nothing."""

    seat: Seat


class View(_Outlook[GameTable, Face, GameEvent], frozen=True):
    """What a seat may look at now. For people."""

    seat: Seat | None
    """None for a spectator."""


AnyKnowledge: TypeAlias = Knowledge[Any, Any, Any]
AnyView: TypeAlias = View[Any, Any, Any]


def knowledge_of(
    rules: AnyRules, state: AnyState, log: Sequence[object], seat: Seat
) -> AnyKnowledge:
    faces = _faces(state, state.dealer.seen[seat])
    return Knowledge(state.table, faces, tuple(log), _moves_for(rules, state, seat), seat)


def view_of(rules: AnyRules, state: AnyState, log: Sequence[object], seat: Seat | None) -> AnyView:
    """Runs no rules unless the seat is to move, so a finished game opens whatever they become."""
    faces = _faces(state, frozenset() if seat is None else state.dealer.in_sight[seat])
    return View(state.table, faces, tuple(log), _moves_for(rules, state, seat), seat)


def as_knowledge(view: AnyView, seat: Seat) -> AnyKnowledge:
    """What a seat would know if it remembered nothing that it is not shown."""
    return Knowledge(view.table, view.faces, view.log, view.legal, seat)


def open_view(state: AnyState, log: Sequence[object]) -> AnyView:
    """Every card that anyone has seen. Only for a game that nobody will play on."""
    return View(state.table, _faces(state, state.dealer.tell_all().face_up), tuple(log), (), None)


def view_in_hindsight(state: AnyState, log: Sequence[object], seat: Seat | None) -> AnyView:
    """All that a seat knew, or with None every card in the deal. Only for a game that is over."""
    everything = frozenset(Card(card) for card in range(len(state.dealer.faces)))
    faces = _faces(state, everything if seat is None else state.dealer.seen[seat])
    return View(state.table, faces, tuple(log), (), seat)


def _faces(state: AnyState, private: frozenset[Card]) -> dict[Card, Any]:
    return {card: state.dealer.faces[card] for card in sorted(state.dealer.face_up | private)}


def _moves_for(rules: AnyRules, state: AnyState, seat: Seat | None) -> tuple[Move, ...]:
    return legal_moves(rules, state) if seat == state.table.to_move else ()
