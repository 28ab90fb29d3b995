"""Bots for Psychic Academy. See docs/bots.md."""

from engine.bots.psychic import beliefs, facts
from engine.coach import Coach
from engine.game import Bot
from engine.games.psychic.deal import restack
from engine.lazy import lazy

COACH = Coach(
    imagine=beliefs.imagine,
    restack=restack,
    play_out=lazy(f"{__name__}.playouts:play_out"),
    facts=facts.facts,
    samples=2000,
    point_worth=0.15,
    clear_gap=0.08,
    shortlist=lazy(f"{__name__}.playouts:shortlist"),
    leaning=lazy(f"{__name__}.playouts:disguise"),
    occasion=facts.occasion,
)
BOTS: dict[str, Bot] = {
    "easy": lazy(f"{__name__}.heuristics:easy"),
    "casual": lazy(f"{__name__}.heuristics:casual"),
    "normal": lazy(f"{__name__}.heuristics:normal"),
    "expert": COACH.expert,
}
SPARRING = lazy(f"{__name__}.heuristics:SPARRING")
