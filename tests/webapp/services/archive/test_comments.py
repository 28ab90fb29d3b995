"""Comments on the positions of a game that is over, and links in what people say."""

import re

import pytest

from tests.support.games import example
from tests.support.site import PASSWORD, soup, text_of
from webapp.presenters.markup import with_links
from webapp.services.tables import comments

pytestmark = pytest.mark.both_databases(thorough=True)


@pytest.fixture
def game(site):
    table, players = site.sit_down(example("high-4"))
    site.sql("UPDATE seats SET ending_seen = 9")
    return table, *players[:2]


def said(page):
    return [line.text for line in soup(page).select("#comments .said > bdi")]


@pytest.mark.both_databases
def test_a_comment_shows_at_its_position_and_calls_the_others_once(game):
    table, me, rival = game
    poll = soup(rival.get("/")).select_one("#lists")["hx-get"]
    sent = me.post(f"{table}/comment", at=12, message="<b>Why</b>  that?")
    assert said(me.get(sent.location)) == ["<b>Why</b> that?"]
    assert said(me.get(f"{table}/review?move=13")) == []
    assert "new comment" not in me.get("/").text
    assert not re.search(r"\bWhy\b", rival.get(table).text)

    row = soup(rival.get(poll)).select_one("#just-finished a:-soup-contains('new comment')")
    review = soup(rival.get(row["href"]))
    assert "move=12&" in review.select_one("#log a:has(.commented)")["href"]
    assert len(review.select("#scores .commented")) == 1
    there = rival.post(
        f"{table}/read-comment", **rival.form_with(row["href"], "#new-comment button")
    )
    assert said(rival.get(there.location)) == ["<b>Why</b> that?"]
    assert "new comment" not in rival.get("/").text


def test_someone_who_did_not_play_is_sent_the_same_page_with_or_without_comments(site, game):
    table, me, _ = game
    readers = site.stranger(), site.person("Zoe")

    def pages():
        return [text_of(one.get(f"{table}/review?move=3"), "main") for one in readers]

    before = pages()
    me.post(f"{table}/comment", at=3, message="Between us")
    assert pages() == before
    assert not soup(readers[1].get(f"{table}/review")).select(".commented, #comments")
    assert readers[1].post(f"{table}/comment", at=3, message="Me too").status_code == 403


@pytest.mark.parametrize(
    ("at", "message", "cause"),
    [
        (3, "  ", "Type a message"),
        (3, "x" * 501, "500"),
        *((at, "Kept", "from 0 to 43") for at in (44, -1, "x", "", 10**30)),
    ],
)
def test_a_bad_comment_gets_one_sentence_and_keeps_its_text(site, game, at, message, cause):
    table, me, _ = game
    refused = me.post(f"{table}/comment", at=at, message=message)
    assert refused.status_code == 422
    assert cause in text_of(refused, "#comments .error")
    assert soup(refused).select_one("#message")["value"] == message
    assert site.sql("SELECT * FROM chat") == []


def test_one_that_is_sent_twice_counts_once_and_there_is_a_limit(site, game, monkeypatch):
    table, me, _ = game
    monkeypatch.setattr(comments, "MOST_FOR_EACH_PLAYER", 2)
    sent = [me.post(f"{table}/comment", at=at, message="Oh", after=0) for at in (1, 1, 2, 3)]
    assert [one.status_code for one in sent] == [303, 303, 303, 422]
    assert site.sql("SELECT move_count FROM chat ORDER BY id") == [(1,), (2,)]


def test_only_its_writer_deletes_a_comment_and_it_goes_with_their_account(site, game):
    table, me, rival = game
    for at in (1, 2):
        me.post(f"{table}/comment", at=at, message="Oops")
    [(first,), _] = site.sql("SELECT id FROM chat ORDER BY id")
    assert rival.post(f"{table}/delete-comment", line=first).status_code == 403
    assert [me.post(f"{table}/delete-comment", line=first).status_code for _ in "12"] == [303] * 2
    assert "on move 2" in text_of(rival.get(f"{table}/review"), "#new-comment")
    me.post("/account/delete", password=PASSWORD, sure="on")
    assert site.sql("SELECT * FROM chat") == []
    assert "new comment" not in rival.get("/").text


def test_a_running_game_takes_no_comment(site):
    table, players = site.sit_down(example("high-4", 3))
    assert players[0].post(f"{table}/comment", at=1, message="Early").status_code == 403


def test_a_link_to_this_site_can_be_tapped_in_the_chat(game):
    table, me, rival = game
    own = soup(me.get(table)).select_one("[data-shares]")["data-shares"]
    me.post(f"{table}/chat", message=f"See {own}/review?move=3&seat=1. Not https://else.example/t")
    links = soup(rival.get(table)).select("#chat .said a")
    assert [one["href"] for one in links] == [f"{table}/review?move=3&seat=1"]


@pytest.mark.parametrize(
    "rest", ["//else.example", "/\\else.example", ".else.example/t", "@else/t"]
)
def test_no_link_leads_to_another_site(rest):
    assert "<a" not in with_links(f"https://here.example{rest}", "https://here.example")


def test_a_player_who_handed_their_seat_over_is_told_too(site, game):
    table, me, rival = game
    site.sql("UPDATE seats SET stand_in = 'for good' WHERE user_id = ?", rival.id)
    me.post(f"{table}/comment", at=3, message="Look")
    assert "new comment" in rival.get("/").text
