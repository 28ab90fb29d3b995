import pytest

from tests.support.games import HIGH, example
from tests.support.site import DAY
from webapp.services.admin.heartbeat import Heartbeat

pytestmark = pytest.mark.both_databases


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
