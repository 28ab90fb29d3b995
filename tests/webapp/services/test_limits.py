"""How much one person or IP address may ask for."""

import pytest

from tests.support.games import EXAMPLES, example
from tests.support.site import PASSWORD, soup, text_of
from webapp.services import limits
from webapp.services.accounts import registration

PROXIED = {"rate_limits": "on", "proxies": 1, "public_url": "https://club.example"}


@pytest.fixture
def settings_for_site():
    return PROXIED


def sign_in(visitor, password, address, name=None):
    headers = {"X-Forwarded-For": address}
    return visitor.post("/login", headers, username=name or visitor.name, password=password)


def test_guessing_is_slowed_without_locking_the_owner_out(site, aki):
    guesser = site.stranger("Aki")
    statuses = [sign_in(guesser, "a guess", "203.0.113.9").status_code for _ in range(11)]
    assert statuses == [422] * 10 + [429]
    # What the visitor puts before the proxy's entry counts for nothing.
    refused = sign_in(guesser, PASSWORD, "198.51.100.1, 203.0.113.9")
    assert text_of(refused, "#form-error") == "Too many wrong passwords. Try again in 60 s."
    assert {sign_in(aki, PASSWORD, "198.51.100.1").status_code for _ in range(12)} == {303}
    site.clock.now += 60
    assert sign_in(guesser, PASSWORD, "203.0.113.9").status_code == 303


@pytest.mark.parametrize(
    ("name", "address", "allowed"),
    [("Aki", "203.0.113.{}", 100), ("name {}", "203.0.113.9", 200), ("Aki", "2001:db8::{}", 10)],
)
def test_guessing_that_varies_the_name_or_the_address(site, name, address, allowed):
    guesser = site.stranger()
    answers = [sign_in(guesser, "x", address.format(n), name.format(n)) for n in range(allowed + 1)]
    assert [answer.status_code for answer in answers[-2:]] == [422, 429]


def test_a_club_behind_one_address_can_all_sign_up(site):
    for number in range(299):
        registration.register(
            site.site, registration.Applicant(f"member {number}", PASSWORD, "127.0.0.1")
        )
    assert [site.stranger(name).enter().status_code for name in ("Aki", "Ben")] == [303, 429]


def test_a_flood_of_chat_is_refused_with_its_text_kept(site):
    table, (talker, other, *_) = site.sit_down(example("high-4", 0))
    answers = [talker.post(f"{table}/chat", message=f"line {number}") for number in range(31)]
    assert [answer.status_code for answer in answers[-2:]] == [303, 429]
    assert soup(answers[-1]).select_one("#message")["value"] == "line 30"
    assert other.post(f"{table}/chat", message="calm down").status_code == 303


@pytest.mark.parametrize("rate", ["UPLOADS", "NEW_TABLES", "HINTS", "DEBRIEFS", "DOWNLOADS"])
def test_a_rate_that_is_used_up_refuses_and_changes_nothing(site, aki, rate):
    record = (EXAMPLES / "high-4.json").read_bytes()
    upload, table = aki.upload(record).location.removesuffix("/review"), aki.open_table(bots=2)
    site.run_bots()
    site.clock.now += limits.HOUR
    for _ in range(getattr(limits, rate).most):
        site.site.spend(getattr(limits, rate), aki.id)
    before = site.everything_stored()
    response = {
        "UPLOADS": lambda: aki.upload(record),
        "NEW_TABLES": lambda: aki.post(f"{upload}/practice", number=1, seat=0),
        "HINTS": lambda: aki.post(f"{table}/hint"),
        "DEBRIEFS": lambda: aki.post(f"{upload}/debrief"),
        "DOWNLOADS": lambda: aki.get("/history/games.zip"),
    }[rate]()
    assert (response.status_code, "Try again in" in text_of(response, "main")) == (429, True)
    assert site.everything_stored() == before


def test_there_is_a_most_to_open_tables_and_kept_uploads(site, aki, ben, monkeypatch):
    monkeypatch.setattr(limits, "MOST_ACTIVE_TABLES", 2)
    monkeypatch.setattr(limits, "MOST_UPLOADS_KEPT", 1)
    first, _ = aki.open_table(), aki.open_table()
    assert "You are at 2 tables" in text_of(aki.post("/tables/new"), "#form-error")
    assert aki.post(f"{ben.open_table()}/join").status_code == 429
    aki.post(f"{first}/cancel")
    assert aki.post("/tables/new").status_code == 303
    record = (EXAMPLES / "high-4.json").read_bytes()
    assert [aki.upload(record).status_code for _ in range(2)] == [303, 429]


def test_counters_do_not_grow_without_end_or_forget_the_busiest(monkeypatch):
    monkeypatch.setattr(limits, "MOST_COUNTERS", 10)
    counters, rate = limits.RateLimiter(), limits.Rate(2, 60, "No.")
    for who in ("busy", "busy", *range(100)):
        counters.spend(rate, who, now=0)
    assert len(counters._clear_at) <= 10
    with pytest.raises(limits.TooSoon):
        counters.spend(rate, "busy", now=0)
