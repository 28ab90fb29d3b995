from msgspec.structs import replace

from engine.basics import put
from engine.rules import legal_moves, play
from engine.state import State
from engine.views import knowledge_of, view_of


class Position:
    """A game in hand, in which each move is made by whoever is to move."""

    def __init__(self, rules, seats, options, deal):
        self.rules = rules
        self.state, opening = rules.start(seats, options, deal)
        self.log = list(opening)

    @property
    def table(self):
        return self.state.table

    @property
    def legal(self):
        return list(legal_moves(self.rules, self.state))

    def play(self, moves):
        for move in filter(None, map(str.strip, moves.split(","))):
            self.state, events = play(self.rules, self.state, self.table.to_move, move)
            self.log += events
        return self

    def arrange(self, **changes):
        self.state = State(replace(self.table, **changes), self.state.dealer)
        return self

    def arrange_seat(self, field, seat, **changes):
        seats = getattr(self.table, field)
        return self.arrange(**{field: put(seats, seat, replace(seats[seat], **changes))})

    def shown_to(self, seat):
        return view_of(self.rules, self.state, self.log, seat).faces

    def known_to(self, seat):
        return knowledge_of(self.rules, self.state, self.log, seat).faces
