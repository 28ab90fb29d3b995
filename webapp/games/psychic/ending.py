"""Psychic Academy's ending: the marks are turned over, and then the cards, as the scores add up."""

from collections.abc import Mapping

from engine.games.psychic.model import FACE_UP_ROUNDS
from webapp.games.psychic.sentences import FACE_NAMES, PsychicScene
from webapp.presenters.ending import Ending, Row
from webapp.presenters.words import paragraph


def ending(scene: PsychicScene, guesses: Mapping[int, str]) -> Ending | None:
    """Lay the ending out. A piece looks like ("mark", face), ("card", face, worth) or ("pp", …)."""
    _, hall = scene.words, scene.view.table
    if not hall.result:
        return None
    played = Ending(len(scene.view.log), [Row([], [(0, 0)]) for _student in hall.students])
    played.step(1.2, _("The last card is gone. Who had which mark?"))
    for seat, (row, report) in enumerate(zip(played.rows, hall.reports, strict=True)):
        step = played.step(1.3, _mark_sentence(scene, seat, guesses.get(seat)))
        row.pieces.append([(0, ("mark", None)), (step, ("mark", report.mark))])
    played.step(0.5, _("Each card scores by its owner's mark."))
    won = [
        (card, seat, face, worth)
        for seat, (student, report) in enumerate(zip(hall.students, hall.reports, strict=True))
        for card, (face, worth) in zip(student.won, report.cards, strict=True)
    ]
    for card, seat, face, worth in sorted(won):
        step, lying = played.step(0.45), face if card < FACE_UP_ROUNDS else None
        played.rows[seat].pieces.append([(0, ("card", lying, None)), (step, ("card", face, worth))])
        played.add_points(step, seat, worth)
    step = played.step(1.8, _("Every full 5 PP in hand scores 1."))
    for seat, (student, report) in enumerate(zip(hall.students, hall.reports, strict=True)):
        looks = [(0, ("pp", student.hand, None)), (step, ("pp", student.hand, report.pp_points))]
        played.rows[seat].pieces.append(looks)
        played.add_points(step, seat, report.pp_points)
    return played


def _mark_sentence(scene: PsychicScene, seat: int, guess: str | None) -> str:
    _, mark = scene.words, scene.view.table.reports[seat].mark
    told = [_("%(name)s's mark: %(mark)s.", name=scene.names[seat], mark=_(FACE_NAMES[mark]))]
    if guess:
        told.append(_("I guessed right!") if guess == mark else _("I guessed wrong."))
    return paragraph(told)
