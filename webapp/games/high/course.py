"""The scores of High!High?High!! lap by lap, and the move on which the game turned."""

from collections.abc import Iterator, Sequence
from operator import add

from engine.basics import Seat
from engine.games.high import events
from engine.games.high.scoring import judge
from webapp.games.high.sentences import HighScene
from webapp.games.high.story import Round, Turn, story
from webapp.presenters.course import Claim, Course, Stretch, dead_heat, lead
from webapp.presenters.log import points

Laps = Sequence[dict[Seat, Turn]]


def course(scene: HighScene, moves: Sequence[Sequence[events.Happening]]) -> Course:
    """Follow a game. `moves` holds the opening events, then each move's."""
    rounds, result, seats = story(scene, moves), scene.view.table.result, len(scene.names)
    stretches, totals, begins = [], [0] * seats, 0
    for one in rounds:
        earlier = totals
        # A record can stop in the middle of a lap.
        for lap, turns in enumerate(filter(None, one.laps[: None if one.fates else -1]), start=1):
            ends = max(turn.move for turn in turns.values())
            totals = [*map(add, earlier, _scores(one.laps[:lap], seats))]
            label = f"{one.number}·{lap}" if scene.view.table.options.rounds > 1 else str(lap)
            stretches.append(Stretch(begins, ends, label, _place(scene, one, lap), totals))
            begins = ends
    turned = None
    if result:
        turned = dead_heat(scene, result.scores, len(moves) - 1)
        turned = turned or _turning_point(scene, rounds, result.scores)
    return Course([0] * seats, stretches, turned)


def _turning_point(scene: HighScene, rounds: list[Round], scores: Sequence[int]) -> Claim:
    """Find the card or tile without which the winner would have done worst. Of two, the later."""
    _, winner = scene.words, scores.index(max(scores))

    def without_each() -> Iterator[tuple[int, int, str, str]]:
        for one in rounds:
            real = _scores(one.laps, len(scores))
            for lap, turns in enumerate(one.laps, start=1):
                for seat, turn in turns.items():
                    if turn.outcome != "returned":
                        fewer = _scores(one.laps, len(scores), without=turn)
                        other = [a - b + c for a, b, c in zip(scores, real, fewer, strict=True)]
                        place, deed = _place(scene, one, lap), _deed(scene, one, seat, turn)
                        yield -lead(other, winner), turn.move, place, deed

    behind, move, place, deed = max(without_each())
    if behind >= 0:
        return Claim(_("It turned on %(place)s, when %(deed)s.", place=place, deed=deed), move)
    sentence = _(
        "%(name)s won by %(points)s, and gained most on %(place)s, when %(deed)s.",
        name=scene.names[winner],
        points=points(_, lead(scores, winner)),
        place=place,
        deed=deed,
    )
    return Claim(sentence, move)


def _scores(laps: Laps, seats: int, without: Turn | None = None) -> list[int]:
    def values(seat: int, outcome: str) -> list[int]:
        turns = (lap.get(Seat(seat)) for lap in laps)
        return sorted(
            one.value for one in turns if one and one.outcome == outcome and one != without
        )

    rows = [values(seat, "placed") for seat in range(seats)]
    tiles = [sum(values(seat, "left")) for seat in range(seats)]
    return [row.points for row in judge(rows, tiles)[0]]


def _place(scene: HighScene, played: Round, lap: int) -> str:
    _ = scene.words
    if scene.view.table.options.rounds == 1:
        return _("lap %(lap)s", lap=lap)
    return _("lap %(lap)s of round %(round)s", lap=lap, round=played.number)


def _deed(scene: HighScene, played: Round, seat: Seat, turn: Turn) -> str:
    _, blanks = scene.words, {"name": scene.names[seat], "number": turn.value}
    if turn.outcome == "left":
        return _("%(name)s left with the %(number)s tile", **blanks)
    if played.fates[seat][turn.value] != "clashed":
        return _("%(name)s placed the %(number)s", **blanks)
    rivals = [
        name
        for at, name in enumerate(scene.names)
        if at != seat and played.fates[at].get(turn.value) == "clashed"
    ]
    return _(
        "%(name)s placed the %(number)s that clashed with %(rivals)s",
        rivals=_.series(rivals),
        **blanks,
    )
