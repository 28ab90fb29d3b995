"""Bots for High!High?High!!. See docs/bots.md."""

from operator import attrgetter

from engine.bots.high import beliefs, facts, heuristics, playouts
from engine.coach import Coach
from engine.game import Bot
from engine.games.high.deal import restack

COACH = Coach(
    imagine=beliefs.imagine,
    restack=restack,
    play_out=playouts.play_out,
    facts=facts.facts,
    samples=600,
    point_worth=playouts.POINT_WORTH,
    clear_gap=0.04,
    shortlist=playouts.shortlist,
    leaning=playouts.instinct,
    occasion=facts.occasion,
    may_help=attrgetter("memory_aid"),
)
BOTS: dict[str, Bot] = {
    "easy": heuristics.easy,
    "casual": heuristics.casual,
    "normal": heuristics.normal,
    "expert": COACH.expert,
}
SPARRING = heuristics.SPARRING
