"""High!High?High!!: build a rising row of high numbers that nobody else holds."""

import re

from engine.games.high import deal, events, model, turns
from engine.rules import Rules
from engine.state import State

RULES = Rules(
    name="high-high-high",
    version=1,
    seats=range(3, 6),
    spelling=re.compile("draw|place|return|leave"),
    options_type=model.Options,
    deal_type=deal.Deal,
    state_type=State[model.Layout, int],
    event_type=events.Happening,
    shuffle=deal.shuffle,
    start=turns.start,
    legal=turns.legal,
    apply=turns.apply,
    forced=turns.forced,
)
