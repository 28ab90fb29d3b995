"""`fusefuda arena`."""

import multiprocessing
import sys
import time
from argparse import Namespace
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import ceil

from engine.arena import Match, Showing, play_deal, summarise
from engine.options import read_options
from engine.refusal import Refusal
from engine.text import plain, quoted
from webapp.games import TITLES
from webapp.processes import settle_in

BAR_WIDTH = 30


def arena(arguments: Namespace) -> int:
    names = [plain(name) for name in arguments.players]
    names += names[-1:] * (arguments.seats - len(names))
    try:
        match = _match(arguments, names)
    except Refusal as refusal:
        print(f"fusefuda: {refusal}", file=sys.stderr)
        return 2
    deals = ceil(arguments.games / len(names))
    results = list(_with_progress(play_match(match, deals, arguments.jobs), deals))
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
    """On every core by default. The results do not depend on how many there are."""
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), settle_in)
    try:
        work = partial(play_deal, match, time.process_time)
        yield from pool.map(work, range(deals), chunksize=1 + deals // 200)
    finally:
        pool.shutdown(cancel_futures=True)


def _match(arguments: Namespace, names: Sequence[str]) -> Match:
    if plain(arguments.game) not in TITLES:
        known = {"game": quoted(arguments.game), "games": ", ".join(TITLES)}
        raise Refusal("There is no game %(game)s; the games are %(games)s.", **known)
    game = TITLES[plain(arguments.game)].game
    if len(names) not in game.rules.seats or len(names) > arguments.seats:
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
    given = {
        plain(name): value for name, _, value in (one.partition("=") for one in arguments.option)
    }
    options = read_options(game.rules.options_type, given)
    return Match(game.rules, options, [entrants[name] for name in names], arguments.seed)


def _with_progress(results: Iterator[list[Showing]], deals: int) -> Iterator[list[Showing]]:
    for done, result in enumerate(results, start=1):
        if sys.stderr.isatty():
            bar = ("#" * (BAR_WIDTH * done // deals)).ljust(BAR_WIDTH, ".")
            end = "\n" if done == deals else ""
            print(f"\r[{bar}] {done} of {deals} deals", end=end, file=sys.stderr, flush=True)
        yield result
