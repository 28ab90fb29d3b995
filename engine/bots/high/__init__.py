"""Bots for High!High?High!!. See docs/bots.md."""

from operator import attrgetter

from engine.bots.high import beliefs, facts
from engine.coach import Coach
from engine.game import Bot
from engine.games.high.deal import restack
from engine.lazy import lazy

POINT_WORTH = 0.004
COACH = Coach(
    imagine=beliefs.imagine,
    restack=restack,
    play_out=lazy(f"{__name__}.playouts:play_out"),
    facts=facts.facts,
    samples=600,
    point_worth=POINT_WORTH,
    clear_gap=0.04,
    sure_gap=0.007,
    # When the rows are opened, one clash can undo all that the other cards gave.
    few_cards=2,
    shortlist=lazy(f"{__name__}.playouts:shortlist"),
    leaning=lazy(f"{__name__}.playouts:instinct"),
    occasion=facts.occasion,
    may_help=attrgetter("memory_aid"),
)
BOTS: dict[str, Bot] = {
    "easy": lazy(f"{__name__}.heuristics:easy"),
    "casual": lazy(f"{__name__}.heuristics:casual"),
    "normal": lazy(f"{__name__}.heuristics:normal"),
    "expert": COACH.expert,
}
SPARRING = lazy(f"{__name__}.heuristics:SPARRING")
