"""The scores of High!High?High!! lap by lap, and the move on which the game turned."""

from collections.abc import Iterator, Sequence
from operator import add, sub
from typing import NamedTuple

from engine.basics import Seat
from engine.games.high import events
from engine.games.high.model import LAPS
from engine.games.high.scoring import judge
from webapp.games.high.sentences import HighScene
from webapp.games.high.story import Round, Turn, story
from webapp.presenters.course import Claim, Course, Stretch, dead_heat, lead
from webapp.presenters.log import points

Laps = Sequence[dict[Seat, Turn]]


class _Step(NamedTuple):
    """A card that was placed or a tile that was taken, and the winner's lead without it."""

    move: int
    lead_without: int
    is_clash: bool
    place: str
    deed: str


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
    # A seat that was handed over is placed last, so the highest score may not have won.
    if result and result.ranks[result.scores.index(max(result.scores))] == 1:
        turned = _missed_tile(scene, rounds[-1], result.scores)
        turned = turned or dead_heat(scene, result.scores, len(moves) - 1)
        turned = turned or _turning_point(scene, rounds, result.scores)
    return Course([0] * seats, stretches, turned)


def _missed_tile(scene: HighScene, played: Round, scores: Sequence[int]) -> Claim | None:
    """Tell of a player who had only to leave on the game's last turn to win, and drew."""
    _, turns = scene.words, [pair for lap in played.laps for pair in lap.items()]
    (seat, last), taken = turns[-1], sum(one.outcome == "left" for _seat, one in turns)
    tile = sum(scene.view.table.options.tiles(len(scores))[taken : taken + 1])
    if last.outcome != "returned" or not -tile < lead(scores, seat) <= 0:
        return None
    sentence = _(
        "It turned on %(place)s, when %(name)s drew, and passed up the %(tile)s tile that"
        " would have won.",
        place=_place(scene, played, LAPS),
        name=scene.names[seat],
        tile=tile,
    )
    return Claim(sentence, last.move - 2)


def _turning_point(scene: HighScene, rounds: list[Round], scores: Sequence[int]) -> Claim:
    """Find the last clash, or else card or tile, without which the winner would not have won."""
    _, winner = scene.words, scores.index(max(scores))
    steps = list(_steps(scene, rounds, scores, winner))
    if needed := [one for one in steps if one.lead_without <= 0]:
        step = max(needed, key=lambda one: (one.is_clash, one.move))
        sentence = _("It turned on %(place)s, when %(deed)s.", place=step.place, deed=step.deed)
        return Claim(sentence, step.move)
    step = min(reversed(steps), key=lambda one: one.lead_without)
    sentence = _(
        "%(name)s won by %(points)s, and gained most on %(place)s, when %(deed)s.",
        name=scene.names[winner],
        points=points(_, lead(scores, winner)),
        place=step.place,
        deed=step.deed,
    )
    return Claim(sentence, step.move)


def _steps(
    scene: HighScene, rounds: list[Round], scores: Sequence[int], winner: int
) -> Iterator[_Step]:
    for one in rounds:
        other_rounds = [*map(sub, scores, _scores(one.laps, len(scores)))]
        for lap, turns in enumerate(one.laps, start=1):
            for seat, turn in turns.items():
                if turn.outcome != "returned":
                    without = [*map(add, other_rounds, _scores(one.laps, len(scores), turn))]
                    is_clash = turn.outcome == "placed" and one.fates[seat][turn.value] == "clashed"
                    place, deed = _place(scene, one, lap), _deed(scene, one, seat, turn)
                    yield _Step(turn.move, lead(without, winner), is_clash, place, deed)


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
