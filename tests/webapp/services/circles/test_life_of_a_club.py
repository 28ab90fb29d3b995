"""A circle through everything that can happen to it, in seeded random order."""

from contextlib import closing

import pytest

from tests.support.club import Club
from tests.support.site import Harness
from webapp.services.circles import hands
from webapp.store import circle_games, circle_results, circles, placing, tallies

STEPS = 150


@pytest.mark.both_databases
@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.thorough) for seed in range(1, 20))]
)
def test_pages_agree_totals_equal_a_recount_and_no_game_waits(site, seed):
    club = Club(site, seed)
    club.run(STEPS)
    assert club.tables("finished")


def count_in_the_open_season(db, table, now, note_end=circle_results.note_end):
    table.season = circles.find(db, table.circle_id).season
    return note_end(db, table, now)


def by_engines_ranks(table):
    return placing.Placing([one.rank for one in table.seats], placing.tally_for(table), False)


def nothing(*_, **__):
    pass


SERVICES = "webapp.services"
# Each takes one fix out. With it comes the complaint that is expected.
FAULTS = {
    "totals by the engine's ranks": (f"{tallies.__name__}.placing", by_engines_ranks, "totals"),
    "a stand-in wins": (
        "webapp.store.placing.forfeits",
        lambda seat: seat.stand_in == "for good",
        "differ",
    ),
    "every game counts": ("webapp.store.placing.tally_for", lambda _: "among people", "totals"),
    "hands stay up": (f"{hands.__name__}.HAND_LASTS", 1e9, "old hand"),
    "a timeout is a vote": (f"{SERVICES}.play.votes.tally_for", nothing, "voided"),
    "the open season counts": (
        f"{circle_results.__name__}.note_end",
        count_in_the_open_season,
        "season's",
    ),
    "an early champion": (f"{circle_games.__name__}.count_unfinished", nothing, "too soon"),
    "clocks do not wait": (f"{SERVICES}.play.absences._hold_clock", nothing, "does not wait"),
    "the away are dealt in": (f"{circles.__name__}.Member.is_away", nothing, "away was dealt"),
    "only the host starts": (f"{SERVICES}.play.turns.HOSTS_SAY", 1e9, "only the host"),
    "nobody looks for due games": (f"{circles.__name__}.check_by", nothing, "is due"),
    "the removed play on": (f"{SERVICES}.circles.membership._expel", nothing, "still plays"),
    "leavers stay seated": (f"{SERVICES}.seating.seats.replace_with_bot", nothing, "still seated"),
    "the withdrawn are waited for, and dealt in": (
        f"{circle_games.__name__}.Fixture.coming",
        property(lambda fixture: fixture.players),
        "is due|had withdrawn",
    ),
    "a void game counts": (f"{circle_results.__name__}.set_voided_by", nothing, "standings"),
    "all games count": (
        f"{SERVICES}.circles.standings.Ranking.counted",
        lambda _, it: sum(it),
        "standings",
    ),
    "no new organiser": (f"{SERVICES}.circles.membership.keep_an_organiser", nothing, "in charge"),
}


@pytest.mark.thorough
@pytest.mark.parametrize("fault", FAULTS)
def test_it_finds_each_fault_whose_fix_is_taken_out(tmp_path, monkeypatch, fault):
    target, replacement, complaint = FAULTS[fault]
    monkeypatch.setattr(target, replacement)

    def run_until_found():
        for seed in range(20):
            with closing(Harness(tmp_path / str(seed))) as site:
                Club(site, seed).run(STEPS)

    with pytest.raises(AssertionError, match=complaint):
        run_until_found()
