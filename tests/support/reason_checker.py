"""Holds the coach's English reasons against the rules. It shares no code with the coach.

Each claim that a sentence can make is a pattern, and a test of what it says from one seat.
"""

import re
from collections import Counter
from itertools import pairwise, product

BANDS = {"blue": range(1, 5), "yellow": range(5, 9), "pink": range(9, 13)}
SYMBOLS = ("circle", "square", "star", "cross", "wave")


def false_claims(seat, sentence, move):
    """List the claims that are false, or that speak against the move. No claim at all is false."""
    found = [(re.search(pattern, sentence), holds) for pattern, holds in seat.claims(move)]
    made = [(match, holds) for match, holds in found if match]
    wrong = [match[0] for match, holds in made if not holds(*map(_value, match.groups()))]
    return wrong if made else [sentence]


def _value(text):
    number = text.replace("−", "-")
    return float(number) if re.fullmatch(r"[-+]?\d[\d.]*", number) else text


def _near(percent, chance):
    return abs(percent - 100 * chance) <= 1 and (percent in (0, 100)) == (chance in (0, 1))


class HighSeat:
    def __init__(self, state):
        table, dealer, me = state.table, state.dealer, state.table.to_move
        first, seats = 36 * (table.round - 1), len(table.players)
        seen = {card for card in dealer.seen[me] | dealer.face_up if card >= first}
        self.faces = {card: dealer.faces[card] for card in seen}
        self.unseen = Counter([*range(1, 13)] * 3) - Counter(self.faces.values())
        self.row = [self.faces[back.card] for back in table.players[me].row]
        self.rivals = [one for at, one in enumerate(table.players) if at != me]
        self.deck, self.tile = table.deck, max(table.tiles, default=0)
        self.top = table.held or (table.deck[0] if table.deck else None)
        self.number = self.top and self.faces.get(self.top.card)
        self.is_last_turn = table.laps == 9
        self.is_alone = all(one.left for one in self.rivals)
        order = [(table.starter + at) % seats for at in range(seats)]
        later = [table.players[at] for at in order[order.index(me) + 1 :]]
        self.is_followed = any(not one.left for one in (later if table.laps == 9 else self.rivals))

    def fits(self, number, row=None):
        row = self.row if row is None else row
        return len(row) < 5 and (not row or number < min(row) or number > max(row))

    def room(self, numbers=range(1, 13), row=None):
        return sum(self.unseen[one] for one in numbers if self.fits(one, row))

    def unseen_in(self, numbers=range(1, 13)):
        return sum(self.unseen[one] for one in numbers)

    def top_that_fits(self):
        """The numbers that the card in question could have, and that would fit."""
        could_be = [self.number] if self.number else filter(self.unseen.get, BANDS[self.top.band])
        return [one for one in could_be if self.fits(one)]

    def is_stuck(self):
        known = [self.faces[back.card] for back in self.deck if back.card in self.faces]
        return not self.room() and not any(map(self.fits, known))

    def held(self, number):
        """The chance that a rival's row holds a number, over every way to fill those rows."""
        band = next(name for name, numbers in BANDS.items() if number in numbers)
        unseen = self.unseen - Counter([] if self.number else [number])
        rows = [[back.card for back in one.row if back.band == band] for one in self.rivals]
        hidden = [card for row in rows for card in row if card not in self.faces]
        weights = Counter()
        for numbers in product(BANDS[band], repeat=len(hidden)):
            faces, left, weight = self.faces | dict(zip(hidden, numbers, strict=True)), +unseen, 1
            for one in numbers:
                weight, left[one] = weight * max(left[one], 0), left[one] - 1
            if all(faces[low] < faces[high] for row in rows for low, high in pairwise(row)):
                weights[any(faces[card] == number for row in rows for card in row)] += weight
        return weights[True] / (weights.total() or 1)

    def claims(self, move):
        def has_room(good, of, band=None):
            numbers = BANDS[band] if band else range(1, 13)
            return (good, of) == (self.room(numbers), self.unseen_in(numbers)) and good > 0

        return [
            (r"the (\d+) tile", lambda tile: tile == self.tile > 0),
            (r"scores only (\d+)", lambda tile: tile == self.tile),
            ("No tile is left", lambda: not self.tile),
            ("The deck is empty", lambda: not self.deck),
            ("Everyone else has left", lambda: self.is_alone),
            ("your (?:next|later) turn|take the . tile from you", lambda: not self.is_last_turn),
            ("last (?:turn|lap)", lambda: self.is_last_turn),
            ("a rival could take", lambda: not (self.is_alone or self.is_last_turn)),
            ("the next player's turn", lambda: self.is_followed),
            ("row is empty", lambda: not self.row),
            ("row is full", lambda: len(self.row) == 5 and move == "leave"),
            ("No card that is left can fit", lambda: self.is_stuck() and move == "leave"),
            (
                "may still fit",
                lambda: self.top_that_fits() or not (self.is_last_turn or self.is_stuck()),
            ),
            ("(?:cannot|does not) fit", lambda: not self.top_that_fits()),
            (r"[Tt]he (\d+)(?:, and it)? fits", lambda one: [one] == self.top_that_fits()),
            (r"(?:card is|^A|^The|a) (blue|yellow|pink)", lambda band: band == self.top.band),
            (r"A (\w+) card is worth more", lambda band: BANDS[band][0] > self.tile),
            (r"has room for (\d+) of the (\d+) cards", has_room),
            (r"room for (\d+) of the (\d+) unseen (\w+)", has_room),
            (r"room for (\d+) of the (\d+) that", lambda *these: has_room(*these, self.top.band)),
            (
                r"With the (\d+), .* room for (\d+) .* room for (\d+)",
                lambda one, then, now: (
                    then == self.room(row=[*self.row, one]) < self.room() == now
                    and not self.is_last_turn
                ),
            ),
            ("could clash", lambda: any(map(self.held, self.top_that_fits()))),
            (r"^A rival's row holds another (\d+)", lambda one: self.held(one) == 1),
            ("no rival's row can hold", lambda: self.held(self.number) == 0),
            (r"holds (?:one|another \d+) is (\d+)%", lambda it: _near(it, self.held(self.number))),
            (
                r"the (\d+) points above",
                lambda lost: lost == sum(one for one in self.row if one > self.number) > 0,
            ),
            (r"Another (\d+) is still unseen", lambda one: self.unseen[one] and self.is_followed),
        ]


class PsychicSeat:
    def __init__(self, state):
        hall, dealer, me = state.table, state.dealer, state.table.to_move
        seen = dealer.seen[me] | dealer.face_up
        self.hall, self.me = hall, hall.students[me]
        self.rivals = [one for at, one in enumerate(hall.students) if at != me]
        self.mark = dealer.faces[self.me.mark]
        self.face = dealer.faces[hall.card] if hall.card in seen else None
        # The faces of a pile are known, so the true ones of its unseen cards are what is left.
        pile = [dealer.faces[card] for card in range(5, hall.rounds) if card not in seen]
        self.worths = [self.worth(face) for face in ([self.face] if self.face else pile)]

    def worth(self, face):
        if face == "break":
            return 0
        return (2, 1, 1, 0, -2)[(SYMBOLS.index(face) - SYMBOLS.index(self.mark)) % 5]

    def claims(self, move):
        hand, fatigue, still_in = self.me.hand, self.me.fatigue, self._still_in()
        mean, fee = sum(self.worths) / len(self.worths), min(fatigue, hand)
        bid = int(move.split()[1]) if move.startswith("bid") else 0
        refund, *refunds = [(15 - one.hand) // 2 for one in (self.me, *self.rivals)]
        return [
            (r"^A (\w+) is (\S+) for you", lambda *said: said == (self.face, mean)),
            (r"averages (\S+) for", lambda said: not self.face and abs(said - mean) < 0.056),
            (r"chance of (\d+)%", lambda it: _near(it, self.worths.count(-2) / len(self.worths))),
            (r"peek (?:costs|would cost) (\d+)", lambda cost: cost == fatigue <= hand),
            (r"of your (\d+) PP", lambda said: said == hand),
            ("shows what to bid", lambda: hand > fatigue),
            ("cannot pay for a peek", lambda: hand < fatigue),
            (
                "folding dearer",
                lambda: min(fatigue + 1, 6, hand - fatigue) > min(max(fatigue - 2, 1), hand),
            ),
            ("Only a break", lambda: self.face != "break"),
            ("the break", lambda: self.face == "break"),
            (r"you back (\d+) PP, and no", lambda back: back == refund >= max(*refunds, 1)),
            (r"a rival (\d+) PP, and you only (\d+)", lambda a, b: a == max(refunds) > refund == b),
            (r"fatigue from (\d+)", lambda said: said == fatigue > 1),
            ("cannot beat the highest", lambda: hand <= self.hall.high_bid),
            (r"(?:folding costs|to fold, at) (\d+)", lambda said: said == fee),
            (r"buy it for (\d+) PP costs no more", lambda said: said == bid <= fee),
            (r"a bid puts (\d+)", lambda said: self.hall.high_bid < said <= hand and not bid),
            (r"(\d+) keeps you in for less than (\d+)", lambda low, high: bid == low < high),
            (r"(\d+) risks more on it than (\d+)", lambda high, low: bid == low < high),
            (r"can beat a bid of (\d+)", lambda said: said == bid >= max(still_in) and mean > 0),
            (r"(\d+) is dearer .* than (\d+)", lambda high, low: bid == high > low and mean > 0),
            (r"you can bid (\d+)", lambda said: said == bid and mean > 0),
            (
                "has seen it is bidding",
                lambda: any(
                    one.look == "peeked" and one.bid and not one.folded for one in self.rivals
                ),
            ),
            (
                r"makes a rival who wants it pay more(.*)",
                lambda rest: bid < max(still_in) and f"left with it for {bid} of" in rest,
            ),
        ]

    def _still_in(self):
        return [one.hand for one in self.rivals if not one.folded]
