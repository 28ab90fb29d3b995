"""A real server, and requests that are slow, large or malformed."""

import asyncio
import select
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from unittest.mock import AsyncMock, patch
from urllib.parse import urlencode
from wsgiref.validate import validator

import pytest

from tests.support.server import Client, Server, wait_for
from tests.support.site import HTMX
from webapp.services.tables.notes import digest
from webapp.settings import DATABASE_FILE
from webapp.web.gateway import SECONDS_FOR_A_FORM, Gateway

pytestmark = pytest.mark.xdist_group("gateway")

FORM = "application/x-www-form-urlencoded"


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("gateway")


@pytest.fixture(scope="module")
def server(data):
    with Server(data, flags=["--no-worker"]) as started:
        yield started


@pytest.fixture(scope="module")
def aki(server):
    player = Client(server)
    player.register("Aki")
    return player


def send(server, request):
    connection = socket.create_connection(("127.0.0.1", server.port), SECONDS_FOR_A_FORM * 2)
    connection.sendall(request)
    return connection


def status_from(connection):
    with connection, connection.makefile("rb") as answer:
        return int(answer.readline().split()[1])


def notes_request(aki, table, length):
    head = f"POST {table}/notes HTTP/1.1\r\nHost: x\r\nCookie: {aki.cookie()}\r\n"
    return f"{head}Content-Type: {FORM}\r\nContent-Length: {length}\r\n\r\n"


@pytest.mark.thorough
def test_a_hundred_forms_that_stall_delay_nobody_and_are_dropped(server, aki):
    start = b"POST /login HTTP/1.1\r\nHost: x\r\nContent-Length: 100\r\n\r\n0123456789"
    with ExitStack() as stack:
        stalled = [stack.enter_context(send(server, start)) for _ in range(100)]
        Client(server).register("Ben")
        assert aki.open_table(bots=2).startswith("/t/")
        assert select.select(stalled, [], [], 0)[0] == []
        assert {status_from(one) for one in stalled} == {408}


def test_a_form_that_is_too_large_or_cut_short_changes_nothing(server, aki):
    table, token = aki.open_table(bots=2), aki.token()
    aki.fetch(f"{table}/notes", {"csrf_token": token, "notes": "mine", "was": digest("")})
    headers = {"Cookie": aki.cookie(), "Content-Type": FORM}
    for padding, notes, status in ((10, "kept", 303), (70_000, "lost", 413)):
        form = {"csrf_token": token, "padding": "x" * padding, "was": digest("mine")}
        body = urlencode(form | {"notes": notes}).encode()
        with closing(HTTPConnection("127.0.0.1", server.port)) as chunked:
            chunked.request("POST", f"{table}/notes", iter([body[:50], body[50:]]), headers)
            assert chunked.getresponse().status == status
    half = f"{notes_request(aki, table, 500)}csrf_token={token}&notes=half"
    with send(server, half.encode()) as broken:
        broken.shutdown(socket.SHUT_WR)
        broken.recv(1000)
    assert aki.page(table).select_one("#notes").text == "kept"


@pytest.mark.parametrize(
    ("line", "header", "status"),
    [
        (b"GET /", b"Host: xn--", 200),
        (b"GET /", b"Host: " + b"a" * 3000, 200),
        (b"GET /login", b"Host: [:", 200),
        (b"GET /", b"Cookie: fusefuda=\xff\xfe", 200),
        (b"GET /", b"Accept-Language: \xe6\x97;q=x", 200),
        (b"HEAD /", b"Host: x", 200),
        (b"GET /rules/high%2Dhigh-high", b"Host: x", 200),
        (b"GET /%ff%00", b"Host: x", 404),
        (b"GET /static/%00", b"Host: x", 404),
        (b"GET /static/site.css", b"Range: bytes=999999-", 416),
        (b"GET /?\xe6\x97\xa5=%ff", b"Host: x", 200),
        (b"GET /static/icon.svg", b"If-Modified-Since: 01 Jan 99999999999 00:00:00 GMT", 400),
        (b"OPTIONS *", b"Host: x", 404),
        (b"BREW /", b"Host: x", 405),
        (b"POST /login", b"Content-Length: 99999999999", 413),
        (b"POST /login", b"Content-Length: -1", 400),
        (b"POST /login", b"Content-Type: multipart/form-data", 400),
    ],
    ids=lambda part: ascii(part)[:30],
)
def test_an_odd_request_gets_a_plain_answer(server, line, header, status):
    assert status_from(send(server, b"%s HTTP/1.1\r\n%s\r\n\r\n" % (line, header))) == status


def test_while_writes_wait_for_a_lock_pages_and_files_are_answered(server, aki, data):
    write = "/tables/new", {"csrf_token": aki.token()}, HTMX
    with closing(sqlite3.connect(data / DATABASE_FILE)) as other, ThreadPoolExecutor(8) as pool:
        other.execute("BEGIN IMMEDIATE")
        writes = [pool.submit(aki.status, *write) for _ in range(8)]
        assert [aki.status(path) for path in ("/static/site.css", "/", "/poll")] == [200] * 3
        assert {one.result() for one in writes} == {503}
    wait_for(lambda: aki.status(*write) == 200)


@pytest.mark.parametrize("missing", [b"2\r\n0\r\n\r\n", b"0\r\n\r\n"])
def test_a_form_in_chunks_whose_line_drops_is_not_acted_on(server, aki, missing):
    table = aki.open_table(bots=2)
    head = notes_request(aki, table, 0).replace("Content-Length: 0", "Transfer-Encoding: chunked")
    body = f"csrf_token={aki.token()}&notes=12"
    whole = f"{head}{len(body):x}\r\n{body}\r\n0\r\n\r\n".encode()
    with send(server, whole.removesuffix(missing)) as broken:
        broken.shutdown(socket.SHUT_WR)
        broken.recv(1000)
    assert aki.page(table).select_one("#notes").text == ""
    assert status_from(send(server, whole)) == 303
    assert aki.page(table).select_one("#notes").text == "12"


@pytest.mark.parametrize(
    "stray", ["nick=太郎".encode(), "nick=太郎".encode("shift_jis"), b'a="b', b"remember_token=1"]
)
def test_another_programs_cookie_hides_no_sign_in(server, aki, stray):
    cookies = b"; ".join([stray, aki.cookie().encode(), b'c=d"'])
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("GET", "/account", headers={"Cookie": cookies})
        answer = connection.getresponse()
        assert (answer.status, answer.getheader("Set-Cookie")) == (200, None)


@pytest.mark.filterwarnings("error::wsgiref.validate.WSGIWarning")
@pytest.mark.parametrize(("method", "status"), [("GET", 200), ("POST", 400)])
def test_the_gateway_speaks_wsgi_as_its_validator_wants(site, method, status):
    scope = {
        "method": method,
        "raw_path": b"/log%69n",
        "query_string": b"next=/",
        "server": ("127.0.0.1", 8000),
        "client": ("127.0.0.1", 50000),
        "http_version": "1.1",
        "scheme": "http",
        "headers": [(b"host", b"x"), (b"content-length", b"3"), (b"x-name", b"\xe5\xa4")],
    }
    receive = AsyncMock(return_value={"type": "http.request", "body": b"a=b", "more_body": False})
    answer, validated = AsyncMock(), validator(site.app.wsgi_app)
    # In a thread, since Playwright may have an event loop running in this one.
    with ThreadPoolExecutor(1) as pool, patch.object(site.app, "wsgi_app", validated):
        pool.submit(asyncio.run, Gateway(site.app)(scope, receive, answer)).result()
    assert answer.call_args_list[0].args[0]["status"] == status
