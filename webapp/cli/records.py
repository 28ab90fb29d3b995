"""`fusefuda replay`, `suggest` and `debrief`, which read records."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click
import msgspec

from engine import records
from engine.basics import Seat
from engine.debrief import judge_record
from engine.game import think
from engine.levels import DEFAULT_LEVEL, LEVELS
from engine.records import BadRecord, Record
from engine.refusal import N_, Refusal
from engine.rules import legal_moves
from engine.text import printable
from engine.views import AnyView, knowledge_of, open_view, view_of
from webapp.cli import values
from webapp.cli.values import SPECTATOR
from webapp.games import TITLES
from webapp.presenters.decisions import reason_for
from webapp.presenters.log import transcript
from webapp.presenters.names import for_reading
from webapp.presenters.scene import Scene
from webapp.presenters.words import LANGUAGES, SOURCE_LANGUAGE, words_in

_RULES = {name: title.game.rules for name, title in TITLES.items()}

_language = click.option("--language", type=click.Choice([*LANGUAGES]), default=SOURCE_LANGUAGE)
_files = click.argument("files", nargs=-1, required=True, type=values.ANY_PATH, metavar="FILE...")


@click.command
@click.option("--json", "as_json", is_flag=True, help="One line of JSON for each file.")
@click.option("--seat", type=values.seat, help=f"Only what this seat, or a {SPECTATOR}, sees.")
@_language
@_files
def replay(as_json: bool, seat: int | str | None, language: str, files: Sequence[Path]) -> int:
    """Print the log and the result of records."""

    def describe(record: Record) -> str:
        if not as_json:
            words = words_in(language)
            scene = Scene(_view(record, seat), for_reading(record.players, words), words)
            return transcript(TITLES[record.rules.name], scene)
        if seat is None:
            shown = _position(record)
        else:
            view = msgspec.structs.asdict(_view(record, seat))
            shown = {"game": record.rules.name, "players": record.players, **view}
        return json.dumps(msgspec.to_builtins(shown), ensure_ascii=False)

    return _for_each_file(files, language, describe)


@click.command
@click.option("--level", type=values.level, default=DEFAULT_LEVEL, metavar="|".join(LEVELS))
@click.option("--seed", type=int, default=0)
@_language
@_files
def suggest(level: str, seed: int, language: str, files: Sequence[Path]) -> int:
    """Print a bot's move for the seat to move."""

    def choose(record: Record) -> str:
        state, log = records.replay(record)
        if state.table.to_move is None:
            raise Refusal(N_("The game is already over."))
        knowledge = knowledge_of(record.rules, state, log, state.table.to_move)
        bot = TITLES[record.rules.name].game.bots[level]
        return think(bot, knowledge, seed)

    return _for_each_file(files, language, choose)


@click.command
@click.option("--json", "as_json", is_flag=True, help="One line of JSON for each file.")
@_language
@_files
def debrief(as_json: bool, language: str, files: Sequence[Path]) -> int:
    """Weigh every decision of records, and print the flagged ones."""

    def weigh(record: Record) -> str:
        _, title = words_in(language), TITLES[record.rules.name]
        coach, coaching = title.game.coach, title.coaching
        if coach is None or coaching is None:
            raise Refusal(N_("This game has no debrief."))
        found: list[dict[str, Any]] = [
            {
                "move": number,
                "seat": record.moves[number - 1][0],
                "made": one.made,
                "best": one.best,
                "chance": one.chances[one.made],
                "gap": round(one.gap, 4),
                "luck": one.luck,
                "flagged": one.is_flagged,
                "reason": reason_for(coaching, _, one, one.made),
            }
            for number, one in judge_record(coach, record).items()
        ]
        if as_json:
            return json.dumps(found, ensure_ascii=False)
        names = for_reading(record.players, _)
        sentence = N_(
            "Move %(move)s, %(name)s: “%(made)s” is flagged, beside “%(best)s”. %(reason)s"
        )
        lines = [
            _(sentence, name=printable(names[one["seat"]]), **one)
            for one in found
            if one["flagged"]
        ]
        return "\n".join(lines) or _("No move is flagged.")

    return _for_each_file(files, language, weigh)


def _for_each_file(files: Sequence[Path], language: str, answer: Callable[[Record], str]) -> int:
    status = 0
    for path in files:
        try:
            print(answer(records.read_record(_read(path), _RULES)))
        except Refusal as refusal:
            cause = words_in(language).refusal(refusal)
            click.echo(f"{printable(str(path))}: {cause}", err=True)
            status = 1
    return status


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(records.MAX_BYTES + 1)
    except OSError as error:
        raise BadRecord(N_("The file cannot be opened (%(why)s)."), why=error.strerror) from None


def _view(record: Record, viewer: int | str | None) -> AnyView:
    """Give a seat's or a spectator's view or, with None, every card that anyone has seen."""
    state, log = records.replay(record)
    if viewer is None:
        return open_view(state, log)
    if viewer == SPECTATOR:
        return view_of(record.rules, state, log, None)
    if int(viewer) >= len(record.players):
        raise Refusal(N_("There is no seat %(seat)s."), seat=viewer)
    return view_of(record.rules, state, log, Seat(int(viewer)))


def _position(record: Record) -> dict[str, object]:
    state, _ = records.replay(record)
    result = state.table.result
    return {
        "finished": result is not None,
        "to_move": state.table.to_move,
        "legal": legal_moves(record.rules, state),
        "scores": result and result.scores,
        "ranks": result and result.ranks,
    }
