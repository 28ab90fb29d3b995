"""What the contract suite must be told about each game, written from its rules, not its engine.

vary(deal, chance): a deal that differs a little. It need not be a possible one.
observed(record, viewer, remembers): all that the viewer has been able to tell of the deal. With
    `remembers` false, only what the site may still show them.
check_conserved(state): no chip or card has appeared or vanished.
order_fields(chance): a random order form, if the game has standing orders.
"""

from collections import Counter

from msgspec.structs import replace

SPANS = ("1", "2", "3", "4", "all")


def swapped(items, chance):
    items = list(items)
    a, b = chance.sample(range(len(items)), 2)
    items[a], items[b] = items[b], items[a]
    return tuple(items)


class Psychic:
    SYMBOLS = ("circle", "square", "star", "cross", "wave")

    def vary(self, deal, chance):
        if chance.random() < 0.7:
            return replace(deal, cards=swapped(deal.cards, chance))
        marks = (*deal.marks, *(symbol for symbol in self.SYMBOLS if symbol not in deal.marks))
        return replace(deal, marks=swapped(marks, chance)[: len(deal.marks)])

    def observed(self, record, viewer, remembers):
        deal, everyone = record.deal, set(range(len(record.players)))
        card, bidders, seen = 0, set(everyone), set()
        for seat, move in record.moves:
            if move == "fold":
                bidders.remove(seat)
            if move == "reveal" or (move == "peek" and seat == viewer) or bidders == {viewer}:
                seen.add(card)
            if move == "reveal" or len(bidders) == 1:
                card, bidders = card + 1, set(everyone)
        if card == len(deal.cards):
            return deal
        seen |= set(range(min(card + 1, 5)))
        return viewer is not None and deal.marks[viewer], {at: deal.cards[at] for at in seen}

    def order_fields(self, chance):
        fields = {f"limit_{face}": [str(chance.randrange(16))] for face in (*self.SYMBOLS, "break")}
        choices = {"look": ("peek", "rest"), "reveal": ("yes", "no"), "beyond": ("fold", "ask")}
        choices |= {"span": SPANS, "peek_up_to": "123456", "reserve": "0037"}
        return fields | {name: [chance.choice(values)] for name, values in choices.items()}

    def check_conserved(self, state):
        hall, dealer = state.table, state.dealer
        assert all(
            0 <= one.hand <= 15 and (one.folded or one.bid <= one.hand) for one in hall.students
        )
        assert all(one.hand + one.spent == 15 and 1 <= one.fatigue <= 6 for one in hall.students)
        won = [card for student in hall.students for card in student.won]
        settled = range(hall.rounds if hall.result else hall.round - 1)
        discarded = set(settled) - set(won)
        assert sorted([*won, *discarded]) == list(settled)
        assert all(dealer.faces[card] == "break" and card in dealer.face_up for card in discarded)


class High:
    def vary(self, deal, chance):
        rounds = list(deal.rounds)
        at = chance.randrange(len(rounds))
        rounds[at] = swapped(rounds[at], chance)
        return replace(deal, rounds=tuple(rounds))

    def observed(self, record, viewer, remembers):
        moves, notes, all_draws = iter(record.moves), [], []
        for number, cards in enumerate(record.deal.rounds):
            starter = (record.deal.first + number) % len(record.players)
            draws, over = self._watch_round(record, starter, cards, moves, viewer, notes)
            all_draws += draws
            if over or remembers or record.options.memory_aid:
                notes += [card for seat, card in draws if seat == viewer]
            if not over:
                return notes
        return notes, all_draws

    def _watch_round(self, record, starter, cards, moves, viewer, notes):
        seats = len(record.players)
        up = 1 if record.options.setup == "boxed" and seats != 4 else 6
        clock, deck = cards[up : up + 10], list(cards[up + 10 :])
        rows, left, laps, draws, holding = [[] for _ in range(seats)], set(), 0, [], None
        notes += [cards[:up], [(card - 1) // 4 for card in (*clock, deck[0])]]
        for seat, move in moves:
            if move == "draw":
                holding = deck.pop(0)
                draws.append((seat, holding))
                notes.append([(card - 1) // 4 for card in deck[:1]])
                continue
            if move == "place":
                notes.append(holding < min(rows[seat], default=13))
                rows[seat].append(holding)
            elif move == "return":
                deck.append(holding)
            else:
                left.add(seat)
            holding = None
            over = len(left) == seats or all(len(row) == 5 for row in rows)
            later = range((seat - starter) % seats + 1, seats)
            if not over and all((starter + step) % seats in left for step in later):
                notes.append(clock[laps])
                laps += 1
            if over or laps == 10:
                notes.append(rows)
                return draws, True
        if holding and draws[-1][0] == viewer:
            row = rows[viewer]
            notes.append((holding, not row or min(row) <= holding <= max(row)))
        return draws, False

    def order_fields(self, chance):
        keep = [str(number) for number in chance.sample(range(1, 13), 6)]
        choices = {"leave_for": ("", "0", "3"), "leave_with": ("", "2", "4"), "span": SPANS}
        return {"keep": keep} | {name: [chance.choice(values)] for name, values in choices.items()}

    def check_conserved(self, state):
        layout = state.table
        rows = [back for player in layout.players for back in player.row]
        backs = [*layout.clock, *layout.deck, *rows, *filter(None, [layout.held])]
        cards = [*layout.face_up, *(back.card for back in backs)]
        assert len(set(cards)) == len(cards)
        assert Counter(state.dealer.faces[card] for card in cards) == dict.fromkeys(range(1, 13), 3)
        tiles = [*layout.tiles, *(player.tile for player in layout.players if player.tile)]
        assert sorted(tiles) in ([1, 3, 6], [3, 6])
        for player in layout.players:
            numbers = [state.dealer.faces[back.card] for back in player.row]
            assert numbers == sorted(set(numbers))[:5]


class Dare:
    def vary(self, deal, chance):
        numbers = (*deal.numbers, *(n for n in range(1, 10) if n not in deal.numbers))
        return replace(deal, numbers=swapped(numbers, chance)[: len(deal.numbers)])

    def observed(self, record, viewer, remembers):
        if len(record.moves) == len(record.players):
            return record.deal
        return viewer is not None and record.deal.numbers[viewer]

    def check_conserved(self, state):
        assert len(set(state.dealer.faces)) == len(state.dealer.seen) + 1


KITS = {"psychic-academy": Psychic(), "high-high-high": High(), "dare": Dare()}
