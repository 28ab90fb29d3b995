"""Bots for Psychic Academy. See docs/bots.md."""

from engine.bots.psychic import beliefs, heuristics, playouts
from engine.game import Bot
from engine.games.psychic.deal import restack
from engine.lookahead import Coach

COACH = Coach(
    imagine=beliefs.imagine,
    restack=restack,
    shortlist=playouts.shortlist,
    play_out=playouts.play_out,
    samples=2000,
    softness=1.0,
)
BOTS: dict[str, Bot] = {
    "easy": heuristics.easy,
    "normal": heuristics.normal,
    "expert": COACH.expert,
}
SPARRING = heuristics.SPARRING
