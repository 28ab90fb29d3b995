"""A game told in sentences, for the site and the command line alike."""

from dataclasses import dataclass

from engine.basics import Seat, all_seats
from engine.state import Result
from webapp.presenters.scene import AnyScene, Line
from webapp.presenters.titles import Title
from webapp.presenters.words import Words


@dataclass(frozen=True)
class Standing:
    seat: Seat
    rank: int
    score: int


def standings(result: Result) -> list[Standing]:
    """List the seats by rank, the winner first."""
    seats = sorted(all_seats(len(result.ranks)), key=result.ranks.__getitem__)
    return [Standing(seat, result.ranks[seat], result.scores[seat]) for seat in seats]


def points(words: Words, count: int) -> str:
    """Word a score, such as "3 points"."""
    return words.ngettext("%(num)s point", "%(num)s points", count)


def result_lines(title: Title, scene: AnyScene) -> list[Line]:
    """Word the result, if there is one."""
    _, result = scene.words, scene.view.table.result
    if result is None:
        return []
    lines = [Line(_("Result"), "heading")]
    for standing in standings(result):
        text = _(
            "%(rank)s. %(name)s: %(points)s. %(remark)s",
            rank=standing.rank,
            name=scene.names[standing.seat],
            points=points(_, standing.score),
            remark=title.remark(scene, standing.seat),
        )
        lines.append(Line(text.rstrip(), "outcome"))
    return lines


def headline(scene: AnyScene) -> str:
    """Say whose turn it is, or who has won."""
    _, table = scene.words, scene.view.table
    if table.result:
        winners = [scene.names[one.seat] for one in standings(table.result) if one.rank == 1]
        if not winners:
            return _("No winner")
        if len(winners) > 1:
            return _("%(names)s share the win", names=_.series(winners))
        return _("%(name)s wins", name=winners[0])
    if table.to_move == scene.view.seat:
        return _("Your turn")
    return _("%(name)s's turn", name=scene.names[table.to_move])


def transcript(title: Title, scene: AnyScene, *, abandoned: bool = False) -> str:
    """Write the whole log as plain text."""
    _ = scene.words
    text = [f"{_(title.label)}: {_.series(scene.names)}"]
    lines = [line for event in scene.view.log for line in title.narrate(scene, event)]
    for line in lines + result_lines(title, scene):
        text.append(f"\n{line.text}" if line.kind == "heading" else f"  {line.text}")
    ending = _("Abandoned, with no winner") if abandoned else headline(scene)
    return "\n".join([*text, "", ending, ""])
