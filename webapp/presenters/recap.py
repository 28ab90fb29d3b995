"""The recap: what has happened since a player last moved, saved an order or dismissed it."""

from msgspec import Struct
from msgspec.structs import replace

from engine.refusal import N_
from webapp.presenters.scene import AnyScene, Line, Scene
from webapp.presenters.titles import Title
from webapp.presenters.words import paragraph
from webapp.services.play.private_view import Private

# In live play the recap would only repeat what was just watched, so it stays shut until then.
LONG_ABSENCE = 600.0
ORDER_MOVES_REPEATED = 2

_MADE_BY = {"order": N_("my order"), "stand-in": N_("my stand-in"), "forced": N_("no choice")}


class Recap(Struct, frozen=True):
    id: str
    """Of its panel. Polls leave a panel open or shut, so only a new id can change that."""
    moves: int
    up_to: int
    """The number of the last of them."""
    has_cards: bool
    """Whether any card was drawn for the viewer meanwhile."""
    lines: list[tuple[Line, str | None]]
    """Each with what made the move, if that was done for the viewer."""
    is_open: bool
    last_made_for_me: int
    """The number of the last move that an order or a stand-in made for the viewer, or 0."""
    by_order: str
    """The last things that the viewer's order did."""


def recap(title: Title, scene: AnyScene, private: Private, now: float) -> Recap:
    """Word the moves that a player has not seen. After an absence, the panel starts open."""
    faces = scene.view.faces | private.drawn_in_absence
    as_drawn = Scene(replace(scene.view, faces=faces), scene.names, scene.words)
    lines: list[tuple[Line, str | None]] = []
    last_made_for_me, by_order = 0, []
    for number, move in enumerate(private.unseen, start=private.moves_seen + 1):
        is_for_me = move.source in ("order", "stand-in")
        reader = as_drawn if is_for_me else scene
        told = [line for event in move.events for line in title.narrate(reader, event)]
        made_by = scene.words(_MADE_BY[move.source]) if move.source in _MADE_BY else None
        lines += [(line, None if at else made_by) for at, line in enumerate(told)]
        last_made_for_me = number if is_for_me else last_made_for_me
        by_order += [line.text for line in told[:1] if move.source == "order"]
    is_open = bool(last_made_for_me or private.drawn_in_absence) or any(
        now - move.made_at > LONG_ABSENCE for move in private.unseen
    )
    return Recap(
        id=f"recap-{private.moves_seen}{'-open' * is_open}",
        moves=len(private.unseen),
        up_to=private.moves_seen + len(private.unseen),
        has_cards=bool(private.drawn_in_absence),
        lines=lines,
        is_open=is_open,
        last_made_for_me=last_made_for_me,
        by_order=paragraph(by_order[-ORDER_MOVES_REPEATED:]),
    )
