"""Measure what a `normal` bot loses when it may play only through the table's questions.

It fills in the question's form for each card or lap: either on its first turn in it, or as it comes
up, before any rival has moved. It meets three `normal` bots, on the same deals and with the same
dice as the bot that plays by hand.

Usage: python -m benchmarks.plans [DEALS]
"""

import sys
from random import Random
from statistics import fmean, stdev
from typing import Literal

from benchmarks.answers import ANSWERS
from engine.basics import Seat
from engine.rules import play
from engine.views import knowledge_of, view_of
from webapp.games import TITLES
from webapp.presenters.order_forms import read_order
from webapp.presenters.titles import Title

SEATS = 4


def score(title: Title, seed: int, how: Literal["by hand", "on its turn", "at once"]) -> int:
    """Play one deal, and return the score of the seat that is measured."""
    rules, orders, form = title.game.rules, title.game.orders, title.order_form
    if orders is None or form is None:
        raise LookupError("this game has no plans")
    options, own, chance = rules.options_type(), Seat(seed % SEATS), Random(seed)
    state, events = rules.start(SEATS, options, rules.shuffle(SEATS, options, chance))
    log, plan, planned_for = [*events], None, None
    while (seat := state.table.to_move) is not None:
        plans_now = how == "at once" or (how == "on its turn" and seat == own)
        if plans_now and orders.question_for(state.table, own) not in (None, planned_for):
            planned_for = orders.question_for(state.table, own)
            answer = ANSWERS[title.name](knowledge_of(rules, state, log, own))
            plan, _ = read_order(form, orders, view_of(rules, state, log, own), answer)
        known = knowledge_of(rules, state, log, seat)
        move = rules.forced(state.table, seat) or (
            orders.next_move(plan, known)
            if how != "by hand" and seat == own
            else title.game.bots["normal"](known, Random(seed * 1000 + len(log)))
        )
        if move is None:
            raise RuntimeError("the plan stopped to ask")
        state, events = play(rules, state, seat, move)
        log += events
    return int(state.table.result.scores[own])


def main(deals: str = "2500", *games: str) -> None:
    print("| Game | Mean score by hand | Planning on its turn | Planning at once |")
    seeds = range(int(deals))
    for title in (TITLES[name] for name in games or TITLES):
        by_hand, cells = [score(title, seed, "by hand") for seed in seeds], []
        for how in ("on its turn", "at once"):
            gaps = [score(title, seed, how) - by_hand[seed] for seed in seeds]
            cells.append(f"{fmean(gaps):+.2f} ± {1.96 * stdev(gaps) / len(gaps) ** 0.5:.2f}")
        print(f"| {title.label} | {fmean(by_hand):.1f} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
