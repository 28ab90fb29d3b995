"""Choose and judge moves by simulating the rest of the game over sampled deals."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.basics import Card, Move, Seat
from engine.judgement import EDITION, Judgement
from engine.lookahead import Array, Dice, Futures, dice_from, np
from engine.rules import AnyRules, AnyState
from engine.views import AnyKnowledge, knowledge_of

# The expert mixes among moves that are this close, so that its choice does not spell out its cards.
WHIM = 0.002
# A face that few of the sampled deals have says little, so its luck is drawn towards 0.
DOUBT = 15


class Decision(Struct, frozen=True):
    """A move that had an alternative."""

    known: AnyKnowledge
    made: Move
    learnt: dict[Card, Any]
    """The cards that the seat saw before its next decision. Only luck is measured with them."""


@dataclass(frozen=True, kw_only=True)
class Coach:
    """A game's simulation functions, which drive the expert bot, hints and the debrief.

    They are given one seat's knowledge, never a state, so they cannot see hidden cards.
    """

    imagine: Callable[[AnyKnowledge, Dice], Mapping[Card, Any]]
    """Draws faces for every card that can still matter, to fit what the seat has seen."""
    restack: Callable[[Any, Sequence[Any]], Struct]
    """Returns a copy of a deal with other faces, which are given in the dealer's order."""
    play_out: Callable[[AnyKnowledge, Sequence[Move], Dice, int, bool], Futures]
    """Simulates each move on the same sampled deals. Rivals play on as they have so far.

    If the last argument is true, the seat's own chances allow for how well it is likely to play.
    """
    facts: Callable[[AnyKnowledge], Mapping[str, Any]]
    """Returns plain values that bear on the seat's choice, from which a reason can be worded."""
    samples: int
    point_worth: float
    """The chance to win that one point of margin counts as."""
    clear_gap: float
    """The least loss of prospects that is worth a flag."""
    sure_gap: float | None = None
    """The same for a move that does better than the best one in no deal at all."""
    few_cards: int | None = None
    """The most cards whose luck can be added up one by one. More are weighed together, for which
    `play_out` must take faces that the seat has yet to see."""
    shortlist: Callable[[AnyKnowledge], Sequence[Move]] | None = None
    """Returns the expert's candidates, from public facts alone, so its speed reveals nothing."""
    leaning: Callable[[AnyKnowledge, Sequence[Move]], Array] | None = None
    """Returns what the expert adds to each move's prospects, for what play-outs cannot see."""
    occasion: Callable[[AnyKnowledge, Move], str | None] | None = None
    """Names the chance that a best move takes, if it may be there again on the next turn."""
    may_help: Callable[[Any], bool] | None = None
    """Returns whether a game's options allow odds and hints. If it is None, all options do."""

    def expert(self, known: AnyKnowledge, chance: Random) -> Move:
        """Choose the expert's move: the best in simulation, at random among near ties."""
        dice, moves = dice_from(chance), self.shortlist(known) if self.shortlist else known.legal
        futures = self.play_out(known, moves, dice, self.samples, False)
        prospects = self._prospects(futures)
        merits = prospects.mean(axis=1) + dice.gumbel(0, WHIM, len(moves))
        if self.leaning:
            merits += self.leaning(known, moves)
        legal = [at for at, move in enumerate(moves) if move in known.legal]
        sound = [
            at for at in legal if not any(_beats(prospects[by], prospects[at]) for by in legal)
        ]
        return moves[max(sound, key=lambda at: merits[at])]

    def judge(self, decision: Decision, seed: int) -> Judgement:
        """Weigh every legal move of a decision, and measure the luck that followed it."""
        known, moves = decision.known, decision.known.legal
        samples = self.samples * 4 // max(len(moves), 4)
        futures = self.play_out(known, moves, np.random.default_rng(seed), samples, True)
        chances, margins = _means(moves, futures.wins, 4), _means(moves, futures.margins, 2)
        made = decision.made
        # The move that was made comes first, so that it wins a tie.
        best = max(
            (made, *moves), key=lambda move: chances[move] + self.point_worth * margins[move]
        )
        prospects = dict(zip(moves, self._prospects(futures), strict=True))
        sure_gap = self.sure_gap if _beats(prospects[best], prospects[made]) else None
        luck, luck_in_points = self._luck(decision, futures, seed).round(4).tolist()

        return Judgement(
            made=made,
            best=best,
            chances=chances,
            noise=round(float((prospects[best] - prospects[made]).std() / np.sqrt(samples)), 4),
            margins=margins,
            point_worth=self.point_worth,
            clear_gap=sure_gap or self.clear_gap,
            facts=dict(self.facts(known)),
            luck=luck,
            luck_in_points=luck_in_points,
            occasion=self.occasion and self.occasion(known, best),
            edition=EDITION,
        )

    def judge_all(self, decisions: Mapping[int, Decision]) -> dict[int, Judgement]:
        """Judge decisions by move number. That is also the seed, so a debrief never varies."""
        return {number: self.judge(one, seed=number) for number, one in decisions.items()}

    def _prospects(self, futures: Futures) -> Array:
        return futures.wins + self.point_worth * futures.margins

    def _luck(self, decision: Decision, futures: Futures, seed: int) -> Array:
        """Measure what the cards that came next did to the move's prospects, and to its margin."""
        known, at = decision.known, decision.known.legal.index(decision.made)

        def values(of: Futures) -> Array:
            return np.array([self._prospects(of)[at], of.margins[at]])

        deals = {card: futures.has_face(card, face) for card, face in decision.learnt.items()}
        counted = {card: these for card, these in deals.items() if these is not None}
        before = values(futures)
        if self.few_cards is None or len(counted) <= self.few_cards:
            return sum((_effect(before, these) for these in counted.values()), np.zeros(2))
        told = replace(
            known, faces={**known.faces, **{one: decision.learnt[one] for one in counted}}
        )
        # With so much known, the deals hardly differ, and a few are enough.
        after = self.play_out(
            told, known.legal, np.random.default_rng(seed), self.samples // 6, True
        )
        change: Array = values(after).mean(axis=1) - before.mean(axis=1)
        return change


def decisions_in(
    rules: AnyRules,
    positions: Iterable[tuple[AnyState, Sequence[object]]],
    moves: Mapping[int, Move],
) -> dict[int, Decision]:
    """Find the decisions among some moves in a row, which are keyed by their numbers.

    `positions` starts with the state and the log before the first of them. It is read until each
    decision's seat has its next one, or to the end.
    """
    found: dict[int, Decision] = {}
    latest: dict[Seat, Decision] = {}
    for number, (state, log) in enumerate(positions, start=min(moves, default=0)):
        for seat, one in latest.items():
            for card in sorted(state.dealer.face_up | state.dealer.seen[seat]):
                if card not in one.known.faces:
                    one.learnt[card] = state.dealer.faces[card]
        mover = state.table.to_move
        known = None if mover is None else knowledge_of(rules, state, log, mover)
        if known and len(known.legal) > 1:
            latest.pop(mover, None)
            if moves.get(number) in known.legal:
                found[number] = latest[mover] = Decision(known, moves[number], {})
        if not latest and number not in moves:
            break
    return found


def _beats(one: Array, other: Array) -> bool:
    """Say whether a move does as well as another in every deal, and better in some."""
    return bool((one >= other).all() and (one > other).any())


def _effect(values: Array, has_face: Array) -> Array:
    """Compare the deals in which a card has its true face with all of them, row by row."""
    gains: Array = (values - values.mean(axis=1, keepdims=True))[:, has_face].sum(axis=1)
    return gains / (int(has_face.sum()) + DOUBT)


def _means(moves: Sequence[Move], values: Array, digits: int) -> dict[Move, float]:
    means = values.mean(axis=1).tolist()
    return {move: round(mean, digits) for move, mean in zip(moves, means, strict=True)}
