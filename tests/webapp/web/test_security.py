"""Cookies, proxies and logs on a public site."""

import logging

import pytest

from tests.support.site import soup
from webapp.logs import WithoutValues
from webapp.services.play import player_view


@pytest.fixture
def settings_for_site():
    return {"proxies": 1, "public_url": "https://club.example"}


def test_with_a_public_address_cookies_are_secure_and_links_ignore_the_host_header(site, aki):
    assert "Secure" in aki.enter("/login").headers["Set-Cookie"]
    assert "Secure" in aki.post("/language", language="en").headers["Set-Cookie"]
    table = aki.open_table()
    page = aki.get(
        table, headers={"X-Forwarded-Host": "evil.example", "X-Forwarded-Proto": "https"}
    )
    assert soup(page).select_one("#invitation")["value"] == f"https://club.example{table}"
    assert "Strict-Transport-Security" in page.headers


def test_the_log_of_a_crash_has_its_place_and_no_secret(site, aki, monkeypatch, caplog):
    table, secret = aki.open_table(), "star" + "fish"
    site.app.testing = False
    monkeypatch.setattr(player_view, "load", lambda *_: {}[secret])
    caplog.handler.setFormatter(WithoutValues())
    with caplog.at_level(logging.INFO, "webapp"):
        assert aki.get(table).status_code == 500
        guess = {"username": "typed password here", "password": "my other password"}
        aki.post("/login", {"X-Forwarded-For": "203.0.113.9"}, **guess)
    for wanted in (
        "GET table.show failed",
        "KeyError",
        "table.py",
        "from 203.0.113.9 failed",
    ):
        assert wanted in caplog.text
    for unwanted in (secret, table.removeprefix("/t/"), "password"):
        assert unwanted not in caplog.text
