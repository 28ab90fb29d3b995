"""`fusefuda arena`, which plays bots against one another."""

import multiprocessing
import pickle
import shlex
import shutil
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import ceil

import click

from engine.arena import Guest, Match, Showing, play_deal, summarise
from engine.game import Bot
from engine.options import read_options
from engine.refusal import Refusal
from engine.text import plain, printable, quoted
from webapp.cli import values
from webapp.cli.arena_programs import Program
from webapp.games import TITLES
from webapp.worker.processes import prepare_child

RUN = "run:"
MOST_REASONS = 10


@click.command
@click.argument("game")
@click.argument("players", nargs=-1, required=True, metavar="PLAYER...")
@click.option("--seats", type=values.count, default="4")
@click.option("--games", type=values.count, default="400")
@click.option("--seed", type=int, default=0)
@click.option("--option", "options", multiple=True, metavar="NAME=VALUE")
@click.option("--jobs", type=values.count, help="By default, one for each core.")
@click.option("--move-seconds", type=values.count, default="5", help="A program's time to answer.")
def arena(
    game: str,
    players: Sequence[str],
    seats: int,
    games: int,
    seed: int,
    options: Sequence[str],
    jobs: int | None,
    move_seconds: int,
) -> int:
    """Play bots against one another.

    A player is a level, a style, or run:COMMAND for a program. The last one named fills the table.
    """
    names = [name if name.startswith(RUN) else plain(name) for name in players]
    names += names[-1:] * (seats - len(names))
    try:
        match = _match(plain(game), names, seats, options, seed, move_seconds)
    except Refusal as refusal:
        click.echo(f"fusefuda: {refusal}", err=True)
        return 2
    deals = ceil(games / len(names))
    with click.progressbar(
        play_match(match, deals, jobs),
        deals,
        show_pos=True,
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
    ) as played:
        results = list(played)
    print(f"{match.rules.name}, games: {deals * len(names)}, deals: {deals}, seed: {match.seed}")
    width = max(16, *(len(printable(name)) + 1 for name in names))
    print(f"{'':{width}}{'wins':>7}{'95%':>7}{'score':>7}{'mean ms':>9}{'most ms':>9}")
    forfeits: Counter[tuple[str, str]] = Counter()
    for name, showings in zip(map(printable, names), zip(*results, strict=True), strict=True):
        found = summarise(showings)
        forfeits.update((name, reason) for showing in showings for reason in showing.forfeits)
        print(
            f"{name:{width}}{found.wins:7.1%}{f'±{found.margin * 100:.1f}':>7}{found.score:7.1f}"
            f"{found.mean_seconds * 1000:9.1f}{found.slowest * 1000:9.0f}"
        )
    for (name, reason), count in forfeits.most_common(MOST_REASONS):
        print(f"{name} forfeited {count} of its games: {reason}.")
    if len(forfeits) > MOST_REASONS:
        print(f"In all, {forfeits.total()} games were forfeited.")
    return 0


def play_match(match: Match, deals: int, jobs: int | None = None) -> Iterator[list[Showing]]:
    """Play a match's deals, by default on every core. The results do not depend on how many."""
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), prepare_child)
    try:
        # A program's thinking is no part of this process's time.
        has_guest = any(isinstance(entrant[0], Guest) for entrant in match.entrants)
        work = partial(play_deal, match, time.perf_counter if has_guest else time.process_time)
        yield from pool.map(work, range(deals), chunksize=1 + deals // 200)
    finally:
        pool.shutdown(cancel_futures=True)


def _match(
    game_name: str,
    names: Sequence[str],
    seat_count: int,
    given: Sequence[str],
    seed: int,
    move_seconds: int,
) -> Match:
    if game_name not in TITLES:
        known = {"game": quoted(game_name), "games": ", ".join(TITLES)}
        raise Refusal("There is no game %(game)s; the games are %(games)s.", **known)
    game = TITLES[game_name].game
    if len(names) not in game.rules.seats or len(names) > seat_count:
        seats = game.rules.seats
        raise Refusal(
            "--seats must be from %(fewest)s to %(most)s, and no fewer than the players named.",
            fewest=seats[0],
            most=seats[-1],
        )
    entrants: list[Sequence[Bot | Guest]] = []
    for name in names:
        if name.startswith(RUN):
            entrants.append([Program(_command(name), game_name, len(names), move_seconds)])
        elif name in game.entrants:
            entrants.append(game.entrants[name])
        else:
            known = {"name": quoted(name), "players": ", ".join([*game.entrants, f"{RUN}COMMAND"])}
            raise Refusal("There is no player %(name)s; the players are %(players)s.", **known)
    spelled = {plain(name): value for name, _, value in (one.partition("=") for one in given)}
    options = read_options(game.rules.options_type, spelled)
    match = Match(game.rules, options, entrants, seed)
    try:
        pickle.dumps(match)
    except (pickle.PicklingError, AttributeError):
        raise Refusal("Define the game's rules and bots at module level, with no lambda.") from None
    return match


def _command(player: str) -> list[str]:
    try:
        words = shlex.split(player.removeprefix(RUN))
    except ValueError as error:
        raise Refusal("Cannot read %(it)s: %(why)s.", it=quoted(player), why=error) from None
    if not words or not shutil.which(words[0]):
        raise Refusal("%(it)s names no program that can be run.", it=quoted(player))
    return words
