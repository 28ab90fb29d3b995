"""Psychic Academy: peek at a card, bid for it, and score it by a secret mark."""

import re

from engine.games.psychic import deal, events, model, turns
from engine.rules import Rules
from engine.state import State

RULES = Rules(
    name="psychic-academy",
    version=1,
    seats=range(3, 6),
    spelling=re.compile(r"peek|rest|return|reveal|fold|bid (0|[1-9][0-9]*)"),
    options_type=model.Options,
    deal_type=deal.Deal,
    state_type=State[model.Hall, model.Face],
    event_type=events.Happening,
    shuffle=deal.shuffle,
    start=turns.start,
    legal=turns.legal,
    apply=turns.apply,
    forced=turns.forced,
)
