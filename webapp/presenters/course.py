"""The course of a whole game with all cards open, as each game tells it."""

from collections.abc import Sequence
from dataclasses import dataclass

from webapp.presenters.scene import AnyScene


@dataclass(frozen=True)
class Claim:
    """A sentence about a game, and the number of moves after which it can be seen."""

    text: str
    position: int


@dataclass(frozen=True)
class Stretch:
    """A card or a lap. It begins and ends after these numbers of moves."""

    begins: int
    ends: int
    label: str
    place: str
    """Its name inside a sentence, such as "card 10"."""
    scores: Sequence[int]
    """As they would stand if the game stopped at its end."""


@dataclass(frozen=True)
class Course:
    first_scores: Sequence[int]
    stretches: Sequence[Stretch]
    turning_point: Claim | None
    """None for a game that was not finished, or whose scores do not explain its winner."""

    def place_of(self, number: int) -> str | None:
        """Name the stretch in which a move was made, unless the game stops inside it."""
        return next((one.place for one in self.stretches if one.begins < number <= one.ends), None)


def lead(scores: Sequence[int], seat: int) -> int:
    """Say how far a seat is ahead of its best rival."""
    return scores[seat] - max(one for at, one in enumerate(scores) if at != seat)


def dead_heat(scene: AnyScene, scores: Sequence[int], position: int) -> Claim | None:
    """Say that several players share the highest score, if they do."""
    _, top = scene.words, max(scores)
    names = [name for name, score in zip(scene.names, scores, strict=True) if score == top]
    sentence = _(
        "No one move decided it: %(names)s finished level on %(score)s.",
        names=_.series(names),
        score=top,
    )
    return Claim(sentence, position) if len(names) > 1 else None
