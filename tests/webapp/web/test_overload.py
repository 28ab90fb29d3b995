import threading
import time
from queue import SimpleQueue

from tests.support.games import example
from tests.support.site import HTMX
from webapp.web.lanes import Lane, Lanes, time_queued
from webapp.web.middleware import LONGEST_WAIT
from webapp.web.routing import NO_ROUTE


def test_an_overloaded_site_refuses_polls_takes_moves_and_never_says_that_there_is_no_news(site):
    table, (mover, _, watcher, _) = site.sit_down(example("high-4", 0))
    poll, site.time_queued = watcher.poll_address(table), LONGEST_WAIT + 1
    assert mover.move(table, "leave", HTMX).status_code == 200
    for refused in (watcher.get(url, headers=HTMX) for url in (poll, "/poll", "/turns")):
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "5")
    site.time_queued = LONGEST_WAIT
    assert watcher.get(poll, headers=HTMX).status_code == 200


def test_a_lane_tells_each_request_how_long_it_waited_and_can_be_full():
    lane, waits, done = Lane(threads=1, most_waiting=2), SimpleQueue(), threading.Event()
    lane.add(lambda: (waits.put("began"), done.wait()))
    waits.get()
    for _ in range(2):
        assert not lane.is_full
        lane.add(lambda: waits.put(time_queued()))
    assert lane.is_full
    time.sleep(0.2)
    done.set()
    assert waits.get() >= 0.2


def test_a_poll_counts_as_late_for_as_long_as_moves_queue():
    lanes, waits, done = Lanes(), SimpleQueue(), threading.Semaphore(0)
    moves, polls = lanes.lane_for(NO_ROUTE, "POST"), lanes.lane_for(NO_ROUTE, "GET")
    for _ in range(5):
        moves.add(lambda: (waits.put("began"), done.acquire()))
    assert [waits.get() for _ in range(3)] == ["began"] * 3
    time.sleep(0.2)
    done.release()
    waits.get()
    polls.add(lambda: waits.put(time_queued()))
    assert waits.get() >= 0.2
    done.release(4)
    waits.get()
    assert moves.delay == 0


def test_no_slow_kind_of_request_shares_a_lane_with_moves_pages_or_files(site):
    def lane_for(method, path):
        return all_lanes.lane_for(site.app.route_for(method, path)[0], method)

    all_lanes = Lanes()
    kinds = [
        ["POST /t/abc/move", "POST /t/abc/chat"],
        ["GET /t/abc/poll", "GET /t/abc", "GET /login"],
        ["GET /static/site.css"],
        ["GET /healthz"],
        ["POST /login", "POST /register", "POST /t/abc/join"],
        ["POST /records/new", "POST /t/abc/hint"],
        ["GET /history/games.zip", "POST /account/delete"],
    ]
    lanes = [{lane_for(*request.split()) for request in kind} for kind in kinds]
    assert [len(one) for one in lanes] == [1] * len(set.union(*lanes))
