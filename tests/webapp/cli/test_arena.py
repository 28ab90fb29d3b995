import shlex
import signal
import subprocess
import sys

import psutil
import pytest

from tests.support.games import ALL_TITLES, HIGH, PSYCHIC
from tests.support.programs import manuals_example
from tests.support.server import FUSEFUDA, environment, wait_for
from webapp.games import TITLES


def test_the_arena_gives_the_same_shares_on_any_number_of_cores(run):
    def shares(jobs):
        players = ("normal", "thrifty", "--seats", 3, "--option", "length=long")
        status, lines, _ = run("arena", "psychic-academy", *players, "--games", 29, "--jobs", jobs)
        assert (status, lines[0]) == (0, "psychic-academy, games: 30, deals: 10, seed: 0")
        return [line.split()[:4] for line in lines[2:]]

    one = shares(1)
    assert one == shares(2)
    assert [row[0] for row in one] == ["normal", "thrifty", "thrifty"]
    assert sum(float(row[1].removesuffix("%")) for row in one) == pytest.approx(100, abs=0.2)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("chess easy", "the games are psychic-academy"),
        ("high-high-high wizard", "the players are easy, casual, normal, expert, random"),
        ("high-high-high easy --seats 6", "from 3 to 5"),
        ("high-high-high easy easy easy easy --seats 3", "no fewer than the players"),
        ("high-high-high easy --option rounds=9", '"rounds" cannot be "9"'),
        ("high-high-high run:no-such-program", "names no program"),
        ("high-high-high run:'", "No closing quotation"),
        ("high-high-high easy --games 0", "is not from 1"),
    ],
)
def test_the_arena_names_a_bad_argument(run, arguments, said):
    status, _, errors = run("arena", *arguments.split())
    assert (status, said in errors[-1]) == (2, True)


@pytest.mark.parametrize("game", [PSYCHIC, HIGH])
def test_the_manuals_example_plays_and_beats_random(run, tmp_path, game):
    player = f"run:{shlex.join([sys.executable, str(manuals_example(tmp_path))])}"
    status, lines, _ = run("arena", game, player, "random", "--games", 20, "--jobs", 1)
    assert (status, len(lines)) == (0, 6)
    assert float(lines[2].removeprefix(player).split()[0].removesuffix("%")) > 40


def are_left(marker):
    running = psutil.process_iter(["cmdline"])
    return [one for one in running if one.info["cmdline"] == ["sleep", marker]]


def test_a_program_that_crashes_hangs_or_answers_nonsense_forfeits_and_is_ended(run):
    scripts = ("exit 3", "sleep 901 & exec timeout 900 sleep 901", "sleep 901 & yes nonsense")
    players = [f"run:sh -c '{script}'" for script in scripts]
    status, lines, _ = run("arena", HIGH, *players, "easy", "--games", 4, "--move-seconds", 1)
    assert (status, lines[5].split()[:2]) == (0, ["easy", "100.0%"])
    assert [line.partition(" forfeited 4 of its games: ")[2] for line in lines[6:]] == [
        "it ended, or crashed, without an answer.",
        "it gave no answer within 1 s.",
        'it answered "nonsense", which was not a legal move.',
    ]
    wait_for(lambda: not are_left("901"), 5)


def test_a_program_ends_with_an_arena_that_is_killed():
    command = [*FUSEFUDA, "arena", HIGH, "run:sleep 902", "--jobs", "1", "--move-seconds", "600"]
    with subprocess.Popen(command, env=environment()) as arena:
        wait_for(lambda: are_left("902"))
        arena.send_signal(signal.SIGKILL)
    wait_for(lambda: not are_left("902"), 20)


def test_a_program_plays_a_third_game(run, monkeypatch):
    monkeypatch.setitem(TITLES, "dare", ALL_TITLES["dare"])
    program = "run:sh -c 'while read line; do echo dare; done'"
    status, lines, _ = run(
        "arena", "dare", program, "easy", "--seats", 6, "--games", 6, "--jobs", 1
    )
    assert (status, "forfeited" in "".join(lines)) == (0, False)
