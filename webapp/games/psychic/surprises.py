"""Explanations of what happens to a new player of Psychic Academy without their choosing it."""

from typing import TypeAlias

from engine.games.psychic import events
from engine.games.psychic.model import FULL_PP, MAX_FATIGUE
from engine.refusal import N_
from webapp.games.psychic.sentences import PsychicScene

Told: TypeAlias = list[tuple[events.Happening, bool]]

_FREE_CARD = N_(
    "On card %(card)s all but one folded before any bid, so that player had to take it, for 0."
)
_FORCED_FOLD = N_("On card %(card)s you had too few PP to bid, so you were folded.")
_FORCED_REST = N_("On card %(card)s you had fewer PP than a peek would cost, so you rested.")
_BREAK_REVEALED = N_(
    "A rival revealed card %(card)s as a break, so it had no auction. "
    "All fatigue went to 1, and everyone got back half their spent PP."
)


def retold(scene: PsychicScene) -> Told:
    """Pair each event of the log with whether it was a move that the viewer had no choice in."""
    me, told = scene.view.seat, []
    hand, fatigue, high_bid = FULL_PP, 1, 0
    for event in scene.view.log:
        was_forced = False
        match event:
            case events.CardCameUp():
                high_bid = 0
            case events.Bid():
                high_bid = event.amount
            case events.Peeked() if event.seat == me:
                hand, fatigue = hand - event.cost, min(fatigue + 1, MAX_FATIGUE)
            case events.Rested() if event.seat == me:
                was_forced, fatigue = hand < fatigue, max(fatigue - 2, 1)
            case events.Folded() if event.seat == me:
                was_forced, hand = hand <= high_bid, hand - event.fee
            case events.Took() if event.seat == me:
                hand -= event.price
            case events.Revealed():
                fatigue = 1
            case events.Recovered() if me is not None:
                hand += event.amounts[me]
        told.append((event, was_forced))
    return told


def surprises(scene: PsychicScene, told: Told) -> list[str]:
    """Explain what has happened for the first time since the viewer last chose."""
    me, card = scene.view.seat, 0
    explained: set[str] = set()
    news: dict[str, int] = {}
    for event, was_forced in told:
        match event:
            case events.CardCameUp():
                card = event.round
            case events.Took(price=0):
                news.setdefault(_FREE_CARD, card)
            case events.Revealed() if event.seat != me:
                news.setdefault(_BREAK_REVEALED, card)
            case _ if was_forced:
                is_fold = isinstance(event, events.Folded)
                news.setdefault(_FORCED_FOLD if is_fold else _FORCED_REST, card)
            case _ if not isinstance(event, events.Took) and getattr(event, "seat", None) == me:
                explained.update(news)
                news.clear()
    return [scene.words(one, card=at) for one, at in news.items() if one not in explained]
