"""Bots for High!High?High!!. See docs/bots.md."""

from operator import attrgetter

from engine.bots.high import beliefs, heuristics, playouts
from engine.game import Bot
from engine.games.high.deal import restack
from engine.lookahead import Coach

COACH = Coach(
    imagine=beliefs.imagine,
    restack=restack,
    shortlist=playouts.shortlist,
    play_out=playouts.play_out,
    samples=8000,
    softness=2.0,
    may_help=attrgetter("memory_aid"),
)
BOTS: dict[str, Bot] = {
    "easy": heuristics.easy,
    "normal": heuristics.normal,
    "expert": COACH.expert,
}
SPARRING = heuristics.SPARRING
