"""The recap: what has happened since a player last moved, saved an order or dismissed it."""

from msgspec import Struct

from engine.refusal import N_
from webapp.presenters.scene import AnyScene, Line
from webapp.presenters.titles import Title
from webapp.services.play.player_view import Private

# In live play the recap would only repeat what was just watched, so it stays shut until then.
LONG_ABSENCE = 600.0

_MADE_BY = {"order": N_("my order"), "stand-in": N_("my stand-in"), "forced": N_("no choice")}


class Recap(Struct, frozen=True):
    id: str
    """Of its panel. Polls leave a panel open or shut, so only a new id can change that."""
    moves: int
    lines: list[tuple[Line, str | None]]
    """Each with what made the move, if that was done for the viewer."""
    is_open: bool


def recap(title: Title, scene: AnyScene, private: Private, now: float) -> Recap:
    """Word the moves that a player has not seen. After an absence, the panel starts open."""
    lines: list[tuple[Line, str | None]] = []
    for move in private.unseen:
        told = [line for event in move.events for line in title.narrate(scene, event)]
        made_by = scene.words(_MADE_BY[move.source]) if move.source in _MADE_BY else None
        lines += [(line, None if number else made_by) for number, line in enumerate(told)]
    was_away = any(
        move.source in ("order", "stand-in") or now - move.made_at > LONG_ABSENCE
        for move in private.unseen
    )
    panel = f"recap-{private.moves_seen}{'-open' * was_away}"
    return Recap(panel, len(private.unseen), lines, was_away)
