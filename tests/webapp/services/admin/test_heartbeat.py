from unittest.mock import Mock

import pytest

from tests.support.games import HIGH, example
from tests.support.site import DAY
from webapp.services.admin import heartbeat as service
from webapp.services.admin.heartbeat import Heartbeat
from webapp.services.refusals import Unavailable
from webapp.store import heartbeat as store

pytestmark = pytest.mark.both_databases(thorough=True)


def seated(site, **fields):
    """Seat 0 is to move, and the others follow in order."""
    return site.sit_down(example("high-4", 0), **fields)


def stand_ins(site, table):
    return [sitter.stand_in for sitter in site.info(table).sitters]


def test_downtime_neither_costs_time_nor_refills_it(site):
    table, _ = seated(site, pace="90s")
    heartbeat = Heartbeat(site.site)
    for _ in range(12):
        heartbeat.beat()
        site.wait(5)
    heartbeat.beat()
    for outage in (3600, 7, DAY):
        site.clock.now += outage
        heartbeat = Heartbeat(site.site)
        heartbeat.beat()
        assert site.info(table).deadline - site.clock.now == 30
    site.wait(29)
    assert stand_ins(site, table) == [None] * 4
    site.wait(1)
    assert stand_ins(site, table)[0] == "for now"


def test_a_suspended_worker_hands_back_only_what_each_turn_lost(site):
    table, players = seated(site, pace="90s")
    heartbeat = Heartbeat(site.site)
    heartbeat.beat()
    site.clock.now += 500
    players[0].move(table, "leave")
    site.clock.now += 500
    heartbeat.beat()
    assert site.info(table).deadline - site.clock.now == 90


def test_the_workers_health_shows_a_dead_one_and_a_stuck_one(site, aki):
    def health():
        return aki.get("/healthz/worker").text.strip()

    assert (aki.get("/healthz/worker").status_code, health()) == (503, "no worker has run")
    Heartbeat(site.site).beat()
    assert health() == "ok"
    table = aki.open_table(HIGH, bots=2)
    while site.info(table).needs(aki.id):
        aki.move(table, "leave")
    site.clock.now += 31
    assert health() == "a job has waited for 31 s"
    site.run_bots()
    assert health() == "ok"
    site.clock.now += 60
    assert health() == "no worker has run for 91 s"


def run_for(site, heartbeat, seconds):
    """Do as the worker's thread does."""
    for _ in range(seconds):
        site.clock.now += 1
        try:
            site.worker.step(heartbeat.beat())
        except Unavailable:
            heartbeat.note_failure()


@pytest.mark.parametrize("outage", ["no room", "no writes", "no pages"])
def test_clocks_stand_whenever_a_move_cannot_be_made(site, monkeypatch, outage):
    def fail(*_):
        raise Unavailable("down")

    table, _ = seated(site, pace="90s")
    pages = Mock(return_value=True)
    heartbeat = Heartbeat(site.site, pages)
    run_for(site, heartbeat, 62)
    with monkeypatch.context() as patch:
        if outage == "no pages":
            patch.setattr(pages, "return_value", False)
        else:
            patch.setattr(
                site.site.database, "check_room" if outage == "no room" else "write", fail
            )
        run_for(site, heartbeat, 110)
    run_for(site, heartbeat, 1)
    assert stand_ins(site, table) == [None] * 4
    assert 27 <= site.info(table).deadline - site.clock.now <= 33
    run_for(site, heartbeat, 40)
    assert stand_ins(site, table)[0] == "for now"


@pytest.mark.parametrize("correction", [60, -60])
def test_nobody_notices_when_the_servers_clock_is_corrected(site, aki, correction):
    table, players = seated(site, pace="90s")
    alone = aki.open_table(HIGH, bots=2)
    heartbeat = Heartbeat(site.site)
    run_for(site, heartbeat, 40)
    aki.move(alone, "leave")
    made = site.info(alone).move_count
    site.clock.now += correction
    run_for(site, heartbeat, 1)
    assert 48 <= site.info(table).deadline - site.clock.now <= 55
    assert site.info(alone).move_count > made
    assert players[0].move(table, "leave").status_code == 303


def test_time_is_handed_back_in_short_transactions_once_and_is_no_new_stall(site, monkeypatch):
    def slowly(*arguments):
        batches.append(arguments[1])
        site.clock.now += 20
        if len(batches) == 2:
            raise Unavailable("cut short")
        credit(*arguments)

    tables, batches, credit = [seated(site, pace="1d")[0] for _ in range(3)], [], store.credit
    Heartbeat(site.site).beat()
    monkeypatch.setattr(service, "CLOCKS_AT_ONCE", 1)
    monkeypatch.setattr(store, "credit", slowly)
    site.clock.now += 1000
    heartbeat = Heartbeat(site.site)
    run_for(site, heartbeat, 10)
    assert [*map(len, batches)] == [1] * 5
    assert {site.info(one).deadline - site.clock.now for one in tables} == {DAY - 60 - 8}
    assert set(site.sql("SELECT due_at FROM jobs WHERE kind = 'deadline'")) == {
        (site.info(tables[0]).deadline,)
    }
