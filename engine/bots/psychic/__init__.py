"""Bots for Psychic Academy. See docs/bots.md."""

from engine.bots.psychic import beliefs, facts, heuristics, playouts, reading
from engine.coach import Coach
from engine.game import Bot
from engine.games.psychic.deal import restack

COACH = Coach(
    imagine=beliefs.imagine,
    restack=restack,
    play_out=playouts.play_out,
    facts=facts.facts,
    samples=2000,
    point_worth=0.15,
    clear_gap=0.08,
    shortlist=playouts.shortlist,
    exposure=reading.exposure,
    leaning=playouts.disguise,
    occasion=facts.occasion,
)
BOTS: dict[str, Bot] = {
    "easy": heuristics.easy,
    "casual": heuristics.casual,
    "normal": heuristics.normal,
    "expert": COACH.expert,
}
SPARRING = heuristics.SPARRING
