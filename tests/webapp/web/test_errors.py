"""The error page cannot fail, and the log holds no secret address."""

import logging
import unicodedata
from contextlib import closing

import pytest

from engine.records import write_record
from engine.text import LONGEST_NORMALISED
from tests.support.games import example
from tests.support.site import PASSWORD, Harness, text_of
from webapp.logs import WithoutValues
from webapp.services.refusals import Unavailable
from webapp.services.tables import lookup

ACCENTS = "a" + "\u0301" * 3000 + "\u0323" * 3000


def logged(caplog):
    return "\n".join(map(WithoutValues().format, caplog.records))


@pytest.fixture
def table(site, aki, caplog):
    site.app.testing = False
    caplog.set_level(logging.INFO, "webapp")
    return aki.open_table()


def test_an_error_is_explained_also_while_the_database_is_down(
    site, aki, table, caplog, monkeypatch
):
    def fail(*_, **__):
        raise Unavailable("down")

    for part in ("read", "write", "connect", "read_for_poll"):
        monkeypatch.setattr(site.site.database, part, fail)
    answers = [
        aki.get(f"{table}/nothing"),
        aki.get(f"{table}/move"),
        aki.client.post(f"{table}/move", data={"csrf_token": "stale"}),
        aki.post(f"{table}/practice", padding="x" * 70_000),
        aki.get(table),
    ]
    assert [one.status_code for one in answers] == [404, 405, 400, 413, 503]
    assert all(text_of(one, "main") for one in answers)
    assert table[3:] not in logged(caplog)


def test_a_crash_is_logged_without_the_address_or_the_errors_text(aki, table, caplog, monkeypatch):
    monkeypatch.setattr(lookup, "find", lambda _db, table_id, **_: {}[table_id])
    assert aki.get(f"{table}/review").status_code == 500
    assert ("KeyError" in logged(caplog), table[3:] in logged(caplog)) == (True, False)


@pytest.mark.both_databases
def test_a_value_that_no_column_can_hold_is_no_crash(aki, table):
    large = 2**31
    for path in (
        *(f"/history?opponent={large}", f"/history?page={large}", "/history?game=%00"),
        *(f"/players/{large}", f"/players/{large**3}", f"/records/new?page={large}"),
        f"{table}/chat?before={large}",
    ):
        assert aki.get(path).status_code < 500, path
    for action, field in (("read-chat", "line"), ("remove", "sitter"), ("dismiss", "seen")):
        assert aki.post(f"{table}/{action}", **{field: large}).status_code < 500, action
    assert aki.post(f"{table}/practice", padding="x" * 70_000).status_code == 413


@pytest.mark.parametrize("settings_for_site", [{"rate_limits": "on"}])
def test_a_429_says_when_to_try_again(site):
    guesser = site.stranger()
    *_, last = (guesser.post("/login", username="Aki", password=f"guess {at}") for at in range(11))
    assert (last.status_code, last.headers["Retry-After"]) == (429, "60")


def test_no_long_text_is_normalised(site, aki, table, monkeypatch):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata,
        "normalize",
        lambda form, text: lengths.append(len(text)) or normalize(form, text),
    )
    record = write_record(example("high-4", 2))
    for word in (b"high-high-high", b"Aki", b"draw"):
        assert aki.upload(record.replace(word, ACCENTS.encode())).status_code == 422
    for path, fields in {
        "/login": "username password",
        "/register": "username password",
        "/email/reset": "email",
        "/tables/new": "game seats name level pace",
        "/account/password": "current_password new_password",
        "/account/email": "email",
        "/account/webhook": "webhook",
        "/account/away": "until",
        f"{table}/invite": "opponent",
        f"{table}/chat": "message",
        f"{table}/move": "move version",
    }.items():
        for field in fields.split():
            sent = {"username": "Aki", "password": PASSWORD, "current_password": PASSWORD}
            assert aki.post(path, **sent | {field: ACCENTS}).status_code < 500
    assert 0 < max(lengths) <= LONGEST_NORMALISED


def test_forms_work_over_https_with_any_host_and_no_referer(tmp_path):
    with closing(Harness(tmp_path, public_url="https://cards.example:8443", proxies=1)) as site:
        headers = {"X-Forwarded-Proto": "https"}
        sent = site.stranger().post("/register", headers, username="Aki", password=PASSWORD)
        assert sent.status_code == 303
        refused = site.app.test_client().post("/login", data={"csrf_token": "x"}, headers=headers)
        assert "open the site at https://cards.example:8443/" in text_of(refused)
