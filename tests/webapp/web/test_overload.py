import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from urllib.error import HTTPError

from tests.support.games import example
from tests.support.server import Client, Server, wait_for
from tests.support.site import HTMX
from webapp.cli.page_server import THREADS
from webapp.web.overload import LONGEST_WAIT


def test_an_overloaded_site_refuses_polls_takes_moves_and_never_says_that_there_is_no_news(site):
    table, (mover, _, watcher, _) = site.sit_down(example("high-4", 0))
    poll, site.waiting_time = watcher.poll_address(table), LONGEST_WAIT + 1
    assert mover.move(table, "leave", HTMX).status_code == 200
    for refused in (watcher.get(url, headers=HTMX) for url in (poll, "/poll", "/turns")):
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "5")
    site.waiting_time = LONGEST_WAIT
    assert watcher.get(poll, headers=HTMX).status_code == 200


def test_a_real_server_notices_its_queue(tmp_path):
    def status_of_a_poll():
        try:
            aki.fetch("/poll")
        except HTTPError as error:
            return error.code
        return 200

    with Server(tmp_path, flags=["--no-worker"]) as server, ThreadPoolExecutor(30) as pool:
        aki = Client(server)
        aki.register("Aki")
        token = aki.page("/").select_one("[name=csrf_token]")["value"]
        with closing(sqlite3.connect(tmp_path / "fusefuda.sqlite3")) as other:
            assert status_of_a_poll() == 200
            # Every thread now waits for this lock.
            other.execute("BEGIN IMMEDIATE")
            write = aki.fetch, "/tables/new", {"csrf_token": token}, HTMX
            writes = [pool.submit(*write) for _ in range(THREADS)]
            wait(writes, timeout=1)
            polls = [pool.submit(status_of_a_poll) for _ in range(3)]
            assert not wait(polls, timeout=LONGEST_WAIT + 0.5).done
            other.rollback()
        assert 503 in [poll.result() for poll in polls]
        assert [one.exception() for one in writes] == [None] * THREADS
        wait_for(lambda: status_of_a_poll() == 200)
