"""The turn rules of High!High?High!!: which moves are legal, and what each does."""

from functools import cache
from itertools import chain
from typing import TypeAlias

from msgspec.structs import replace

from engine.basics import Card, Move, Seat, put
from engine.dealer import Dealer
from engine.games.high import events
from engine.games.high.deal import Deal, check
from engine.games.high.model import (
    BAND_OF,
    DRAW,
    FULL_ROW,
    LAPS,
    LEAVE,
    PACK,
    PLACE,
    RETURN,
    Back,
    End,
    Ending,
    Layout,
    Options,
    Player,
    RoundScore,
)
from engine.games.high.scoring import judge
from engine.rules import Step
from engine.state import Result, State, ranks_of

Position: TypeAlias = State[Layout, int]
Outcome: TypeAlias = Step[Layout, int, events.Happening]


def start(seats: int, options: Options, deal: Deal) -> Outcome:
    """Check the deal, and return the opening state and events."""
    check(seats, options, deal)
    return _begin_round(options, seats, deal.first, (), Dealer.holding(chain(*deal.rounds), seats))


def legal(state: Position, seat: Seat) -> tuple[Move, ...]:
    """Return the legal moves of the seat to move."""
    layout = state.table
    if layout.held is None:
        return (DRAW, LEAVE) if layout.deck else (LEAVE,)
    return (PLACE, RETURN) if _end_for(state, seat, layout.held) else (RETURN,)


def forced(layout: Layout, seat: Seat) -> Move | None:
    """Return the only legal move if the public table shows that there is just one, or None.

    Returning a card is never automatic: rivals would learn that it did not fit.
    """
    return LEAVE if layout.held is None and not layout.deck else None


def is_out(layout: Layout, seat: Seat) -> bool:
    """Return whether the seat has left, and so only watches the rest of this round."""
    return layout.players[seat].left


def apply(state: Position, seat: Seat, move: Move) -> Outcome:
    """Make a move that is known to be legal, and return the new state and the events."""
    held = state.table.held
    if held is None:
        return _draw(state, seat) if move == DRAW else _leave(state, seat)
    end = _end_for(state, seat, held) if move == PLACE else None
    return _place(state, seat, held, end) if end else _return(state, seat, held)


def _end_for(state: Position, seat: Seat, held: Back) -> End | None:
    """Return the end of the seat's row where the held card fits, or None."""
    row, faces = state.table.players[seat].row, state.dealer.faces
    if not row:
        return "first"
    if len(row) == FULL_ROW:
        return None
    if faces[held.card] < faces[row[0].card]:
        return "low"
    return "high" if faces[held.card] > faces[row[-1].card] else None


def _draw(state: Position, seat: Seat) -> Outcome:
    layout = state.table
    held = layout.deck[0]
    layout = replace(layout, held=held, deck=_with_top_in_sight(layout.deck[1:], state.dealer))
    return State(layout, state.dealer.show(held.card, seat)), (events.Drew(seat, held),)


def _place(state: Position, seat: Seat, held: Back, end: End) -> Outcome:
    layout = state.table
    row = layout.players[seat].row
    players = put(layout.players, seat, Player((held, *row) if end == "low" else (*row, held)))
    layout = replace(layout, held=None, players=players)
    dealer, placed = _let_go(state, seat, held), events.Placed(seat, held, end)
    if len(row) + 1 == FULL_ROW and all(len(player.row) == FULL_ROW for player in players):
        return _score_round(layout, dealer, "full rows", placed)
    return _pass_turn(layout, dealer, seat, placed)


def _return(state: Position, seat: Seat, held: Back) -> Outcome:
    layout = replace(state.table, held=None, deck=(*state.table.deck, held))
    return _pass_turn(layout, _let_go(state, seat, held), seat, events.Returned(seat, held))


def _let_go(state: Position, seat: Seat, held: Back) -> Dealer[int]:
    return state.dealer if state.table.options.memory_aid else state.dealer.cover(held.card, seat)


def _leave(state: Position, seat: Seat) -> Outcome:
    layout = state.table
    tile = layout.next_tile
    players = put(layout.players, seat, Player(layout.players[seat].row, left=True, tile=tile))
    layout = replace(layout, players=players, tiles=layout.tiles[1:])
    for player in players:
        if not player.left:
            return _pass_turn(layout, state.dealer, seat, events.Left(seat, tile))
    return _score_round(layout, state.dealer, "all left", events.Left(seat, tile))


def _pass_turn(layout: Layout, dealer: Dealer[int], seat: Seat, move: events.Happening) -> Outcome:
    seats = len(layout.players)
    following = (seat + 1) % seats
    lap_over = following == layout.starter
    while layout.players[following].left:
        following = (following + 1) % seats
        lap_over |= following == layout.starter
    if not lap_over:
        return State(replace(layout, to_move=Seat(following)), dealer), (move,)

    card = layout.clock[layout.laps].card
    layout = replace(layout, to_move=Seat(following), laps=layout.laps + 1)
    dealer, turned = dealer.turn_up(card), events.ClockTurned(layout.laps, card)
    if layout.laps == LAPS:
        return _score_round(layout, dealer, "clock", move, turned)
    return State(layout, dealer), (move, turned)


def _score_round(
    layout: Layout, dealer: Dealer[int], ending: Ending, *so_far: events.Happening
) -> Outcome:
    players = layout.players
    rows = [[dealer.faces[back.card] for back in player.row] for player in players]
    score = RoundScore(layout.round, ending, *judge(rows, [player.tile for player in players]))
    layout = replace(layout, scored=(*layout.scored, score))
    dealer = dealer.turn_up(*[back.card for player in players for back in player.row]).uncover()
    so_far = (*so_far, events.RoundScored(score))
    if layout.round < layout.options.rounds:
        starter = Seat((layout.starter + 1) % len(players))
        return _begin_round(layout.options, len(players), starter, layout.scored, dealer, *so_far)
    totals = layout.totals
    result = Result(totals, ranks_of([(total,) for total in totals]))
    return State(replace(layout, to_move=None, result=result), dealer), so_far


def _begin_round(
    options: Options,
    seats: int,
    starter: Seat,
    scored: tuple[RoundScore, ...],
    dealer: Dealer[int],
    *so_far: events.Happening,
) -> Outcome:
    cards, unseen = _pack(len(scored))
    clock_start = options.face_up_count(seats)
    deck_start, faces = clock_start + LAPS, dealer.faces
    layout = Layout(
        options=options,
        round=len(scored) + 1,
        starter=starter,
        to_move=starter,
        face_up=cards[:clock_start],
        clock=tuple([Back(card, BAND_OF[faces[card]]) for card in cards[clock_start:deck_start]]),
        deck=_with_top_in_sight(unseen[deck_start:], dealer),
        tiles=options.tiles(seats),
        players=(Player(),) * seats,
        scored=scored,
    )
    began = events.RoundBegan(layout.round, starter, layout.face_up)
    return State(layout, dealer.turn_up(*layout.face_up)), (*so_far, began)


@cache
def _pack(rounds_before: int) -> tuple[tuple[Card, ...], tuple[Back, ...]]:
    """Return a round's cards, and their backs with no band showing."""
    cards = tuple(Card(rounds_before * len(PACK) + offset) for offset in range(len(PACK)))
    return cards, tuple(Back(card, None) for card in cards)


def _with_top_in_sight(deck: tuple[Back, ...], dealer: Dealer[int]) -> tuple[Back, ...]:
    if not deck:
        return ()
    top = deck[0].card
    return put(deck, 0, Back(top, BAND_OF[dealer.faces[top]]))
