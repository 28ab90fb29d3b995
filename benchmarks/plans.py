"""Measure what a `normal` bot loses when it may play only through the table's questions.

It answers each card or lap as that comes up, before any rival has moved, by filling in the
question's form. It meets three `normal` bots, on the same deals as the bot that plays by hand.

Usage: python -m benchmarks.plans [DEALS]
"""

import sys
from random import Random
from statistics import fmean, stdev

from benchmarks.answers import ANSWERS
from engine.basics import Seat
from engine.rules import play
from engine.views import knowledge_of, view_of
from webapp.games import TITLES
from webapp.presenters.order_forms import read_order
from webapp.presenters.titles import Title

SEATS = 4


def score(title: Title, seed: int, *, by_plans: bool) -> int:
    """Play one deal, and return the score of the seat that is measured."""
    rules, orders, form = title.game.rules, title.game.orders, title.order_form
    if orders is None or form is None:
        raise LookupError("this game has no plans")
    options, own, chance = rules.options_type(), Seat(seed % SEATS), Random(seed)
    state, events = rules.start(SEATS, options, rules.shuffle(SEATS, options, chance))
    log, plan, planned_for = [*events], None, None
    while (seat := state.table.to_move) is not None:
        if by_plans and orders.question_for(state.table, own) not in (None, planned_for):
            planned_for = orders.question_for(state.table, own)
            answer = ANSWERS[title.name](knowledge_of(rules, state, log, own))
            plan, _ = read_order(form, orders, view_of(rules, state, log, own), answer)
        known = knowledge_of(rules, state, log, seat)
        move = rules.forced(state.table, seat) or (
            orders.next_move(plan, known)
            if by_plans and seat == own
            else title.game.bots["normal"](known, chance)
        )
        if move is None:
            raise RuntimeError("the plan stopped to ask")
        state, events = play(rules, state, seat, move)
        log += events
    return int(state.table.result.scores[own])


def main(deals: str = "2000", *games: str) -> None:
    print("| Game | By hand | By plans | Difference |\n|---|---|---|---|")
    for title in (TITLES[name] for name in games or TITLES):
        by_hand, by_plans = (
            [score(title, seed, by_plans=how) for seed in range(int(deals))]
            for how in (False, True)
        )
        gaps = [planned - played for played, planned in zip(by_hand, by_plans, strict=True)]
        gap = f"{fmean(gaps):+.2f} ± {1.96 * stdev(gaps) / len(gaps) ** 0.5:.2f}"
        print(
            f"| {title.label} | {fmean(by_hand):.2f} | {fmean(by_plans):.2f} | {gap} |", flush=True
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
