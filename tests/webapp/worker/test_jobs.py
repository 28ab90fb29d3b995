from concurrent.futures import Executor, Future
from dataclasses import replace
from functools import partial

import pytest

from engine.records import write_record
from tests.support.games import HIGH, PSYCHIC, example
from tests.support.site import Inline, soup
from webapp.services.play import bot_turns
from webapp.store import jobs
from webapp.worker.jobs import Worker

pytestmark = pytest.mark.both_databases(thorough=True)


@pytest.fixture
def settings_for_site():
    return {"bot_delay": 3}


class Stuck(Executor):
    def __init__(self):
        self.waiting = []

    def submit(self, *work):
        self.waiting.append((Future(), partial(*work)))
        return self.waiting[-1][0]


def bot_to_move(site, person, game=HIGH, *, is_alone=False, **fields):
    """With a second person at the table, bots take their whole pause."""
    people = [person] if is_alone else [person, site.person("Ben")]
    table = person.open_table(game, seats=4, bots=4 - len(people), **fields)
    people[-1].post(f"{table}/join")
    while movers := [one for one in people if one.legal(table)]:
        movers[0].move(table, movers[0].legal(table)[-1])
    return table, site.info(table).move_count


def moves_after(site, table, seconds):
    site.clock.now += seconds
    site.run_bots()
    return site.info(table).move_count


def test_every_bot_move_lands_at_its_set_time_with_nobody_watching(site, aki, ben):
    table, made = bot_to_move(site, aki)
    while site.info(table).status == "playing":
        if movers := [one for one in (aki, ben) if site.info(table).needs(one.id)]:
            movers[0].move(table, "leave")
        else:
            assert moves_after(site, table, 2.5) == made
            assert moves_after(site, table, 0.5) == made + 1
        made += 1
    assert site.sql("SELECT * FROM jobs") == []


def test_a_lone_player_can_have_bots_move_without_a_pause(site, aki):
    table, made = bot_to_move(site, aki, PSYCHIC, is_alone=True)
    aki.post(f"{table}/speed", **aki.form_with(table, ".switch"))
    assert moves_after(site, table, 0) > made
    assert site.info(table).needs(aki.id)
    aki.post(f"{table}/speed", **aki.form_with(table, ".switch"))
    assert not site.info(table).quick_bots


def test_nobody_else_can_hurry_the_bots(site, aki, ben):
    assert (
        ben.post(f"{bot_to_move(site, aki, is_alone=True)[0]}/speed", quick="true").status_code
        == 403
    )
    shared = aki.open_table(seats=3, bots=1)
    ben.post(f"{shared}/join")
    assert not soup(aki.get(shared)).select(".switch")
    assert aki.post(f"{shared}/speed", quick="true").status_code == 403


def test_a_dead_workers_turn_comes_round_again_and_is_made_once(site, aki):
    table, made = bot_to_move(site, aki)
    site.clock.now += 2.5
    slow = Worker(site.site, Inline())
    slow.step()
    assert moves_after(site, table, 1) == made
    assert moves_after(site, table, jobs.LEASE) == made + 1
    slow.step()
    assert site.info(table).move_count == made + 1


def test_a_worker_that_stops_gives_its_turns_back(site, aki):
    table, made = bot_to_move(site, aki)
    site.clock.now += 3
    stuck = Worker(site.site, Stuck())
    stuck.step()
    with stuck.running():
        pass
    assert moves_after(site, table, 0) == made + 1


def test_a_shorter_delay_applies_to_turns_already_queued(site, aki):
    table, made = bot_to_move(site, aki)
    bot_turns.shorten_pauses(replace(site.site, settings=replace(site.settings, bot_delay=0)))
    assert moves_after(site, table, 0) == made + 1


def test_a_failing_turn_is_put_off_blocks_nothing_and_is_tried_again(site, aki):
    sound, sound_moves = bot_to_move(site, aki, PSYCHIC)
    table, made = bot_to_move(site, aki, HIGH)
    game = site.site.games[HIGH]
    site.site.games[HIGH] = replace(game, bots={"normal": lambda *_: 1 / 0})
    assert moves_after(site, sound, 3) == sound_moves + 1
    site.site.games[HIGH] = game
    assert moves_after(site, table, 0) == made
    assert moves_after(site, table, 1) == made + 1


def with_expert(site, expert):
    game = site.site.games[HIGH]
    site.site.games[HIGH] = replace(game, bots={**game.bots, "expert": expert})


@pytest.mark.parametrize("expert", [lambda *_: 1 / 0, lambda *_: "juggle"], ids=["fails", "errs"])
def test_normal_moves_on_time_for_a_bot_that_fails(site, aki, expert):
    with_expert(site, expert)
    table, made = bot_to_move(site, aki, level="expert")
    assert moves_after(site, table, 2.5) == made
    assert moves_after(site, table, 0.5) == made + 1


def test_an_expert_that_has_to_wait_for_a_process_stays_an_expert(site, aki):
    with_expert(site, lambda knowledge, _: "leave")
    busy = Stuck()
    site.worker = Worker(site.site, busy)
    table, made = bot_to_move(site, aki, level="expert")
    assert [moves_after(site, table, wait) for wait in (3, 5, 5)] == [made] * 3
    [(thought, work)] = busy.waiting
    thought.set_result(work())
    assert moves_after(site, table, 0) == made + 1
    assert site.sql("SELECT move FROM moves WHERE number = ?", made + 1) == [("leave",)]


def test_a_debrief_that_takes_for_ever_holds_up_no_bot(site, aki):
    judges = Stuck()
    site.worker = Worker(site.site, Inline(), judges)
    review = aki.upload(write_record(example("high-4", 5))).location
    aki.post(review.replace("review", "debrief"))
    table, made = bot_to_move(site, aki)
    assert (moves_after(site, table, 3), len(judges.waiting)) == (made + 1, 1)
