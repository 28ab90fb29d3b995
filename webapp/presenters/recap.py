"""Since you last looked: what has happened since the player last moved, ordered or dismissed it."""

from dataclasses import dataclass

from engine.refusal import N_
from webapp.presenters.scene import AnyScene, Line
from webapp.presenters.titles import Title
from webapp.services.sight import Private

# In live play the recap would only repeat what was just watched, so it stays shut until then.
LONG_ABSENCE = 600.0

_MADE_BY = {"order": N_("my order"), "stand-in": N_("my stand-in"), "forced": N_("no choice")}


@dataclass(frozen=True)
class Recap:
    moves: int
    lines: list[tuple[Line, str | None]]
    """Each with what made the move, if that was done for the viewer."""
    is_open: bool


def recap(title: Title, scene: AnyScene, private: Private, now: float) -> Recap:
    lines: list[tuple[Line, str | None]] = []
    for move in private.unseen:
        told = [line for event in move.events for line in title.narrate(scene, event)]
        made_by = scene.words(_MADE_BY[move.source]) if move.source in _MADE_BY else None
        lines += [(line, None if number else made_by) for number, line in enumerate(told)]
    was_away = any(
        move.source in ("order", "stand-in") or now - move.made_at > LONG_ABSENCE
        for move in private.unseen
    )
    return Recap(len(private.unseen), lines, was_away)
