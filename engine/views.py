"""Turn a state into what one seat knows, or into what it may look at now.

Both are built up from the cards that the dealer showed, so that a new field cannot leak.
"""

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
    """The game as a bot gets it: the table, the log and every card its seat has ever seen."""

    seat: Seat


class View(_Outlook[GameTable, Face, GameEvent], frozen=True):
    """The game as a person is shown it: the table, the log and the cards they may see now."""

    seat: Seat | None
    """None for a spectator."""


AnyKnowledge: TypeAlias = Knowledge[Any, Any, Any]
AnyView: TypeAlias = View[Any, Any, Any]


def knowledge_of(
    rules: AnyRules, state: AnyState, log: Sequence[object], seat: Seat
) -> AnyKnowledge:
    """Return all that a seat knows, including cards that it may no longer look at."""
    faces = _faces(state, state.dealer.seen[seat])
    return Knowledge(state.table, faces, tuple(log), _moves_for(rules, state, seat), seat)


def view_of(rules: AnyRules, state: AnyState, log: Sequence[object], seat: Seat | None) -> AnyView:
    """Return what a seat, or a spectator if `seat` is None, may look at now.

    It runs no rules unless the seat is to move, so a finished game still opens after a rules fix.
    """
    faces = _faces(state, frozenset() if seat is None else state.dealer.in_sight[seat])
    return View(state.table, faces, tuple(log), _moves_for(rules, state, seat), seat)


def as_knowledge(view: AnyView, seat: Seat) -> AnyKnowledge:
    """Convert a view to the knowledge of a seat that remembers no other cards."""
    return Knowledge(view.table, view.faces, view.log, view.legal, seat)


def open_view(state: AnyState, log: Sequence[object]) -> AnyView:
    """Return a view of every card that anyone has seen.

    This reveals secrets, so use it only for a game that nobody will continue.
    """
    return View(state.table, _faces(state, state.dealer.tell_all().face_up), tuple(log), (), None)


def view_in_hindsight(state: AnyState, log: Sequence[object], seat: Seat | None) -> AnyView:
    """Return a view of every card that a seat has seen, or of the whole deal if `seat` is None.

    This reveals secrets, so use it only for a game that is over.
    """
    everything = frozenset(Card(card) for card in range(len(state.dealer.faces)))
    faces = _faces(state, everything if seat is None else state.dealer.seen[seat])
    return View(state.table, faces, tuple(log), (), seat)


def _faces(state: AnyState, private: frozenset[Card]) -> dict[Card, Any]:
    return {card: state.dealer.faces[card] for card in sorted(state.dealer.face_up | private)}


def _moves_for(rules: AnyRules, state: AnyState, seat: Seat | None) -> tuple[Move, ...]:
    return legal_moves(rules, state) if seat == state.table.to_move else ()
