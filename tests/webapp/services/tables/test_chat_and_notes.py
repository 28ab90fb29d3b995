import pytest

from tests.support.games import example
from tests.support.site import HTMX, PASSWORD, soup, text_of
from tests.support.tab import Tab

pytestmark = pytest.mark.both_databases(thorough=True)


def test_chat_is_text_and_only_for_the_players(site):
    table, players = site.sit_down(example("high-4", 0))
    watcher = site.person("Zoe")
    polls = [visitor.poll_address(table) for visitor in (players[1], watcher)]
    form = players[0].form_with(table, "#message")
    for _ in range(2):
        players[0].post(f"{table}/chat", message="<b>やあ</b> @everyone", **form)
    assert (
        text_of(players[1].get(polls[0]), "#chat-lines")
        == f"{players[0].name} <b>やあ</b> @everyone"
    )
    assert watcher.get(polls[1]).status_code == 204
    assert "やあ" not in watcher.get(table).text
    assert watcher.post(f"{table}/chat", message="hello").status_code == 403


def test_the_same_line_again_counts_once_its_sender_has_seen_the_first(site):
    table, (me, rival, *_) = site.sit_down(example("high-4", 0))
    form = me.form_with(table, "#message")
    me.post(f"{table}/chat", message="ha", **form)
    rival.press(table, "chat", message="ha")
    me.post(f"{table}/chat", message="ha", **form)
    me.press(table, "chat", message="ha")
    assert site.sql("SELECT user_id FROM chat ORDER BY id") == [(me.id,), (rival.id,), (me.id,)]


def test_notes_are_mine_alone(site):
    table, players = site.sit_down(example("high-4", 0))
    poll = players[1].poll_address(table)
    players[0].press(table, "notes", notes="</textarea>bluffs\r\na lot")
    assert soup(players[0].get(table)).textarea.text == "</textarea>bluffs\na lot"
    assert "bluffs" not in players[1].get(table).text
    assert players[1].get(poll).status_code == 204


@pytest.mark.parametrize(
    ("action", "field", "most"), [("chat", "message", 500), ("notes", "notes", 2000)]
)
def test_overlong_text_is_refused_beside_its_field_and_kept(site, action, field, most):
    table, players = site.sit_down(example("high-4", 0))
    response = players[0].press(table, action, **{field: "あ" * (most + 1)})
    assert (response.status_code, str(most) in text_of(response, f"#{field}-error")) == (422, True)
    assert "あ" * (most + 1) in response.text
    assert players[0].press(table, action, **{field: "あ" * most}).status_code == 303


def test_home_marks_a_table_until_i_have_seen_its_newest_line(site):
    def marked():
        return [bool(soup(one.get("/")).select(".unread")) for one in (talker, me)]

    table, (talker, me, *_) = site.sit_down(example("high-4", 0))
    home_poll = me.poll_address("/", "#lists")
    for message in ("one", "two"):
        talker.post(f"{table}/chat", message=message)
    assert (marked(), me.get(home_poll).status_code) == ([False, True], 200)
    me.get(f"{table}/poll")
    me.post(f"{table}/read-chat", line=site.sql("SELECT min(id) FROM chat")[0][0])
    assert marked() == [False, True]
    me.get(table)
    assert marked() == [False, True]
    me.press(table, "read-chat")
    assert marked() == [False, False]


def test_notes_saved_from_two_tabs_keep_both_texts(site, aki):
    table = aki.open_table()
    aki.press(table, "notes", notes="Ben is a star")
    older = aki.form_with(table, "#notes")
    aki.press(table, "notes", notes="Ben is a star\nfrom the phone")
    answer = aki.post(f"{table}/notes", HTMX, notes="Ben is a star\r\nfrom the desk", **older)
    assert "both texts are kept" in text_of(answer, "#my-notes")
    assert site.sql("SELECT notes FROM seats") == [
        ("Ben is a star\nfrom the phone\nfrom the desk",)
    ]


def test_a_deleted_accounts_lines_leave_an_open_tab_and_the_home_page(site, aki, ben):
    table = aki.open_table(seats=5)
    for guest in (ben, site.person("Chie")):
        guest.post(f"{table}/join")
    ben.post(f"{table}/chat", message="Goodbye")
    ben.post(f"{table}/leave")
    tab = Tab(aki, table)
    ben.post("/account/delete", password=PASSWORD)
    tab.poll()
    assert "Goodbye" not in tab.table.text_content()
    assert not soup(aki.get("/")).select(".unread")
