import pytest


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
        ("high-high-high wizard", "the players are easy, normal, expert, random"),
        ("high-high-high easy --seats 6", "from 3 to 5"),
        ("high-high-high easy easy easy easy --seats 3", "no fewer than the players"),
        ("high-high-high easy --option rounds=9", '"rounds" cannot be "9"'),
        ("high-high-high easy --games 0", "is not from 1"),
    ],
)
def test_the_arena_names_a_bad_argument(run, arguments, said):
    status, _, errors = run("arena", *arguments.split())
    assert (status, said in errors[-1]) == (2, True)
