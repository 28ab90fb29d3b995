import json
import subprocess

import pytest

from engine.records import write_record
from tests.support.games import EXAMPLES, example
from tests.support.server import FUSEFUDA, environment

EXPECTED = json.loads((EXAMPLES / "expected.json").read_bytes())
HOLDING, FINISHED = EXAMPLES / "high-holding-a-card.json", EXAMPLES / "high-4.json"


def test_the_examples_reach_their_expected_positions(run):
    status, lines, _ = run("replay", "--json", *(EXAMPLES / name for name in EXPECTED))
    assert (status, [json.loads(line) for line in lines]) == (0, list(EXPECTED.values()))


def test_replay_tells_the_game_and_its_result_in_either_language(run):
    _, lines, _ = run("replay", FINISHED)
    assert "  Aki drew a pink 11." in lines
    assert "  1. Ben: 25 points. 22 from cards, 3 from tiles." in lines
    assert "  Akiがピンクの11を引きました。" in run("replay", "--language", "ja", FINISHED)[1]


def test_a_seat_is_shown_its_own_view_and_log(run):
    def shown(seat):
        return json.loads(run("replay", "--json", "--seat", seat, HOLDING)[1][0])

    public, holder = shown("spectator"), shown(3)
    assert list(public["faces"].values()) == [12, 2, 12, 10, 6, 11, 4]
    assert holder["faces"] == public["faces"] | {"20": 1}
    assert (holder["legal"], shown(0)["legal"]) == (["place", "return"], [])
    assert holder["log"][-1] == {"event": "Drew", "seat": 3, "back": [20, "blue"]}
    assert "  Dara drew a pink card." in run("replay", "--seat", 0, HOLDING)[1]


def test_a_bad_file_gets_one_line_and_the_others_are_still_handled(run, tmp_path):
    bad, absent = tmp_path / "bad.json", tmp_path / "absent.json"
    bad.write_bytes(write_record(example("high-4")).replace(b'[1, "place"]', b'[1, "a\\nb"]', 1))
    status, lines, errors = run("replay", "--json", bad, HOLDING, absent, tmp_path, FINISHED)
    assert (status, len(lines), len(errors)) == (1, 2, 3)
    assert errors[0] == f'{bad}: move 4: "a b" is not a move in this game.'
    assert errors[1].startswith(f"{absent}: The file cannot be opened")


def test_a_seat_that_is_not_there(run):
    assert run("replay", "--json", "--seat", 4, HOLDING) == (
        1,
        [],
        [f"{HOLDING}: There is no seat 4."],
    )


def test_a_name_cannot_steer_the_terminal(run, tmp_path):
    path = tmp_path / "record.json"
    path.write_bytes(FINISHED.read_bytes().replace(b"Aki", b"A\\u001b[2J\\ud800"))
    assert run("replay", path)[1][0] == "High!High?High!!: A\ufffd[2J\ufffd, Ben, ちえ, Dara"


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_suggest_gives_one_legal_move_for_each_file_fixed_by_the_seed(run, level):
    files = [HOLDING, EXAMPLES / "psychic-holding-a-break.json"] * 2
    for seed in range(5):
        status, moves, _ = run("suggest", "--level", level, "--seed", seed, *files)
        assert (status, moves[:2]) == (0, moves[2:])
        assert all(move in EXPECTED[f.name]["legal"] for move, f in zip(moves, files, strict=True))


def test_suggest_refuses_an_unknown_level_by_name_and_a_finished_game(run):
    status, _, errors = run("suggest", "--level", "wizard", "--seed", 1, HOLDING)
    assert (status, 'no bot of level "wizard"' in errors[-1]) == (2, True)
    assert run("suggest", FINISHED) == (1, [], [f"{FINISHED}: The game is already over."])


def test_short_output_is_sent_in_one_piece_so_that_head_is_no_failure():
    command = [*FUSEFUDA, "replay", "--json", *[FINISHED] * 20]
    buffered = environment() | {"PYTHONUNBUFFERED": ""}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=buffered) as process:
        process.stdout.readline()
        process.stdout.close()
    assert process.returncode == 0


def test_debrief_refuses_a_broken_record_as_replay_does_and_weighs_an_unfinished_one(run, tmp_path):
    short, broken = tmp_path / "short.json", tmp_path / "broken.json"
    short.write_bytes(write_record(example("psychic-careless-5", 8)))
    broken.write_bytes(short.read_bytes().replace(b"bid 5", b"bid 55"))
    status, lines, errors = run("debrief", broken, short)
    assert (status, errors) == run("replay", broken)[::2]
    assert "“bid 5” is flagged" in lines[-1]
    assert "−2 for you" in lines[-1]
