"""`fusefuda arena`, which plays bots against one another."""

import multiprocessing
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import ceil

import click

from engine.arena import Match, Showing, play_deal, summarise
from engine.options import read_options
from engine.refusal import Refusal
from engine.text import plain, quoted
from webapp.cli import values
from webapp.games import TITLES
from webapp.worker.processes import prepare_child


@click.command
@click.argument("game")
@click.argument("players", nargs=-1, required=True, metavar="PLAYER...")
@click.option("--seats", type=values.count, default="4")
@click.option("--games", type=values.count, default="400")
@click.option("--seed", type=int, default=0)
@click.option("--option", "options", multiple=True, metavar="NAME=VALUE")
@click.option("--jobs", type=values.count, help="By default, one for each core.")
def arena(
    game: str,
    players: Sequence[str],
    seats: int,
    games: int,
    seed: int,
    options: Sequence[str],
    jobs: int | None,
) -> int:
    """Play bots against one another.

    A player is a level or a style. The last one named fills the table.
    """
    names = [plain(name) for name in players]
    names += names[-1:] * (seats - len(names))
    try:
        match = _match(plain(game), names, seats, options, seed)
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
    print(f"{'':16}{'wins':>7}{'95%':>7}{'score':>7}{'mean ms':>9}{'most ms':>9}")
    for name, showings in zip(names, zip(*results, strict=True), strict=True):
        found = summarise(showings)
        print(
            f"{name:16}{found.wins:7.1%}{f'±{found.margin * 100:.1f}':>7}{found.score:7.1f}"
            f"{found.mean_seconds * 1000:9.1f}{found.slowest * 1000:9.0f}"
        )
    return 0


def play_match(match: Match, deals: int, jobs: int | None = None) -> Iterator[list[Showing]]:
    """Play a match's deals, by default on every core. The results do not depend on how many."""
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), prepare_child)
    try:
        work = partial(play_deal, match, time.process_time)
        yield from pool.map(work, range(deals), chunksize=1 + deals // 200)
    finally:
        pool.shutdown(cancel_futures=True)


def _match(
    game_name: str, names: Sequence[str], seat_count: int, given: Sequence[str], seed: int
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
    entrants = game.entrants
    for name in names:
        if name not in entrants:
            known = {"name": quoted(name), "players": ", ".join(entrants)}
            raise Refusal("There is no player %(name)s; the players are %(players)s.", **known)
    spelled = {plain(name): value for name, _, value in (one.partition("=") for one in given)}
    options = read_options(game.rules.options_type, spelled)
    return Match(game.rules, options, [entrants[name] for name in names], seed)
