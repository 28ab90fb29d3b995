"""What holds for every address: CSRF, headers, and a sentence in place of a crash."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy.exc import OperationalError

from tests.support.games import HIGH, PSYCHIC, example
from tests.support.site import HTMX, soup, text_of
from webapp.services.admin.heartbeat import Heartbeat

pytestmark = pytest.mark.both_databases(thorough=True)


@pytest.fixture
def circle(aki):
    return aki.post("/circles/new", name="Fridays").location


def addresses(site, table, circle, method):
    parts = {
        "table_id": table.removeprefix("/t/"),
        "link": circle.removeprefix("/c/"),
        "game": HIGH,
        "token": "spent",
        "circle_id": "none",
        "user_id": "1",
    }
    return sorted(
        re.sub(r"<(?:[^>]*:)?(\w+)>", lambda part: parts[part[1]], rule.rule)
        for rule in site.app.url_map.iter_rules()
        if method in rule.methods and rule.endpoint != "general.static"
    )


def test_no_post_works_without_its_csrf_token(site, aki, ben, circle):
    table = aki.open_table()
    before = site.everything_stored()
    for address in addresses(site, table, circle, "POST"):
        if address.startswith("/email/unsubscribe/"):
            continue  # Its own token guards it: see test_notices.py.
        if address.startswith("/api/"):
            continue  # No cookie opens it: see test_api.py.
        for token in ("", ben.token):
            response = aki.post(address, csrf_token=token, language="ja")
            assert response.status_code == 400, address
            assert "so nothing was changed" in text_of(response, "main")
    assert site.everything_stored() == before


def test_no_get_changes_anything_and_no_page_needs_more_than_the_policy_allows(site, aki, circle):
    tables = [aki.open_table(), *(aki.open_table(game, bots=2) for game in (PSYCHIC, HIGH))]
    tables += [site.sit_down(example(name))[0] for name in ("high-4", "psychic-short-4")]
    before = site.everything_stored()
    for address in {one for table in tables for one in addresses(site, table, circle, "GET")}:
        response = aki.get(address)
        policy = response.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert not re.search(r"unsafe|\*|https?:", policy)
        if response.mimetype == "application/zip":
            continue
        page = soup(response)
        assert not page.select("style, [style], script:not([src])")
        assert not re.search(r"\s(on[a-z]+|hx-on\S*)=", response.text)
        for loaded in page.select("[src], link[href]"):
            assert (loaded.get("src") or loaded["href"]).startswith(("/static/", "/manifest."))
        for form in page.select("form[method=post]"):
            assert form.select_one("[name=csrf_token]")
    assert site.everything_stored() == before


@pytest.mark.parametrize("address", ["/t/nope", "/t/nope/poll", "/t/%00", "/rules/go", "/x"])
def test_a_wrong_address_gets_a_sentence(aki, address):
    response = aki.get(address, headers={"Accept-Language": "ja"})
    assert response.status_code == 404
    assert "ありません" in text_of(response, "main [role=alert]")


def test_an_error_never_takes_the_tables_place(aki):
    response = aki.post("/t/nope/move", HTMX, version=0, move="fold")
    assert (response.status_code, response.headers["HX-Retarget"]) == (404, "#alert")


def test_an_oversized_form_is_refused(aki):
    response = aki.post("/register", username="x" * 100_000)
    assert (response.status_code, "too much" in text_of(response, "main")) == (413, True)


def test_a_dead_database_gives_503(site, aki, monkeypatch):
    assert aki.get("/healthz").status_code == 200

    def refuse(*_):
        raise OperationalError("", None, Exception("down"))

    monkeypatch.setattr(type(site.site.database.engine), "raw_connection", refuse)
    assert [aki.get(address).status_code for address in ("/healthz", "/")] == [503, 503]


FIELDS = "username password next language game seats bots level rounds form_id version move sitter"
FIELDS += " pace scope limit keep look deadline message notes opponent email webhook kind agree"
FIELDS += " number seat page deal odds theme learn invitation name games member season sure"


@settings(max_examples=300, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_no_input_gives_a_500(site, aki, circle, data):
    Heartbeat(site.site).beat()
    if aki.get("/next").location.startswith("/login"):
        aki.enter("/login")
    table = aki.open_table(bots=data.draw(st.sampled_from([0, 2])), form_id="reused")
    method = data.draw(st.sampled_from(["GET", "POST"]))
    address = data.draw(st.sampled_from(addresses(site, table, circle, method)))
    odd = st.sampled_from(
        ["0", "²", "-1", "9" * 12, "9" * 5000, "%s", "\x00", "/\u3042", "/[", "/%"]
    )
    names = st.sampled_from([*FIELDS.split(), "seen"])
    fields = data.draw(st.dictionaries(names, odd | st.text(max_size=12), max_size=6))
    headers = data.draw(st.sampled_from([None, HTMX]))
    if method == "GET":
        assert aki.get(address, query_string=fields, headers=headers).status_code < 500
    else:
        assert aki.post(address, headers, **fields).status_code < 500
