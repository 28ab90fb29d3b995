"""The recap: what has happened since a player last moved, saved an order or dismissed it."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from engine.refusal import N_
from webapp.presenters.scene import AnyScene, Line, Scene, Summary
from webapp.presenters.titles import Title
from webapp.presenters.words import paragraph
from webapp.services.play.private_view import Private

# In live play the recap would only repeat what was just watched, so it stays shut until then.
LONG_ABSENCE = 600.0
ORDER_MOVES_REPEATED = 2

_MADE_BY = {"order": N_("my plan"), "stand-in": N_("my stand-in"), "forced": N_("no choice")}


class Missed(Struct, frozen=True):
    """One card or lap that the viewer missed."""

    text: str
    made_for_me: list[tuple[str, str]]
    """What the viewer's plan did, or their stand-in, and which of them it was."""


class Recap(Struct, frozen=True):
    id: str
    """Of its panel. Polls leave a panel open or shut, so only a new id can change that."""
    moves: int
    up_to: int
    """The number of the last of them."""
    has_cards: bool
    """Whether any card was drawn for the viewer meanwhile."""
    has_hidden_cards: bool
    """Whether the table no longer shows one of them, as under the memory rule."""
    missed: list[Missed]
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
        has_hidden_cards=not private.drawn_in_absence.keys() <= scene.view.faces.keys(),
        missed=list(_missed(title.summary, scene, as_drawn, private)) if title.summary else [],
        lines=lines,
        is_open=is_open,
        last_made_for_me=last_made_for_me,
        by_order=paragraph(by_order[-ORDER_MOVES_REPEATED:]),
    )


def _missed(
    summary: Summary, scene: AnyScene, as_drawn: AnyScene, private: Private
) -> Iterator[Missed]:
    """Sum up each stretch that has a move which the viewer has not seen."""
    log, sources = scene.view.log, [one.source for one in private.unseen for _ in one.events]
    first_unseen = len(log) - len(sources)
    for start, end in pairwise([*scene.places_of(summary.starts_at), len(log)]):
        # The event that opens a stretch belongs to the move that ended the one before.
        unseen = range(max(start + 1, first_unseen), end)
        if not unseen:
            continue
        made_for_me = [
            (scene.words(_MADE_BY[source]), deeds)
            for source in ("order", "stand-in")
            if (mine := [log[at] for at in unseen if sources[at - first_unseen] == source])
            if (deeds := summary.deeds(as_drawn, mine))
        ]
        yield Missed(summary.say(scene, log[start:end]), made_for_me)
