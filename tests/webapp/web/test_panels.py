"""What a patch holds. tests/contract shows that patches add up, and that they keep secrets."""

import re
from dataclasses import replace

import pytest
from jinja2 import TemplateSyntaxError, UndefinedError, nodes

from tests.support.games import example
from tests.support.site import HTMX, soup, statements_during, text_of
from tests.support.tab import Tab, difference, table_in
from webapp.web.panels import Panels


def drawn(patch):
    """Which of the larger panels a patch draws."""
    panels = soup(patch).select(".seat, #middle, #dock, #order, #chat, #log-sheet, #my-notes")
    return {panel["id"] for panel in panels if not panel.has_attr("hx-preserve")}


def log_lines(patch):
    return [line.text for line in soup(patch).select("[id^=line-]")]


def test_a_chat_line_sends_the_chat_alone(site):
    table, players = site.sit_down(example("psychic-short-4", 30))
    tab = Tab(players[0], table)
    players[1].post(f"{table}/chat", message="hello")
    patch = tab.poll()
    assert (drawn(patch), log_lines(patch)) == ({"chat"}, [])
    assert tab.poll().status_code == 204


def test_a_move_sends_the_seats_that_it_touched_and_its_own_line(site):
    table, players = site.sit_down(example("psychic-holding-a-break", 9))
    tab = Tab(players[1], table)
    players[2].move(table, "fold")
    patch = tab.poll()
    assert drawn(patch) == {"seat-2", "seat-3", "dock"}
    assert log_lines(patch) == [f"{players[2].name} folded and paid 1 PP."]


def test_the_mover_is_sent_a_patch_too(site):
    table, players = site.sit_down(example("psychic-holding-a-break", 9))
    tab = Tab(players[2], table)
    assert not drawn(tab.send("move", move="fold")) & {"chat", "log-sheet", "my-notes", "seat-0"}
    assert not difference(tab.table, tab.fresh())


def test_a_number_drawn_for_me_leaves_my_page_once_i_have_seen_it(site):
    table, players = site.sit_down(example("high-4", 0))
    tab, name = Tab(players[0], table), players[0].name
    tab.send("order", keep="11")
    assert f"{name} drew a pink 11." in tab.element("order-did").text_content()
    assert f"{name} drew a pink card." in tab.element("log").text_content()
    tab.send("dismiss")
    assert "pink 11" not in tab.table.text_content()


def test_a_change_that_this_viewer_cannot_see_sends_no_panel_and_polls_stay_quiet(site, aki, ben):
    site.sit_down(example("high-4", 0))
    table = aki.open_table()
    watching = Tab(site.stranger(), table)
    assert aki.post(f"{table}/invite", opponent="Ben").status_code == 303
    assert not soup(watching.poll()).get_text().strip()
    answer, statements = statements_during(site, watching.poll)
    assert (answer.status_code, len(statements)) == (204, 1)


def test_a_refusal_is_drawn_whole_and_the_next_news_clears_it(site):
    table, players = site.sit_down(example("high-4", 0))
    tab = Tab(players[0], table)
    refused = tab.send("move", move="juggle")
    assert (refused.status_code, soup(refused).select("[hx-preserve]")) == (422, [])
    assert tab.poll().status_code == 204
    players[1].post(f"{table}/chat", message="hm?")
    tab.poll()
    assert not difference(tab.table, tab.fresh())


@pytest.mark.parametrize(
    "spoil",
    [
        lambda url: re.sub(r"(seen=[^.]*\.[^.]*).*", r"\1", url),
        lambda url: re.sub(r"(seen=[^.]*\.[^.]*\.)[^.]*", r"\1earlier", url),
        lambda url: re.sub(r"seen=((?:[^.]*\.){3}).*", r"seen=9\1?", url),
    ],
    ids=["from 18d83b8", "from another release", "damaged"],
)
def test_an_address_that_this_release_did_not_make_gets_the_whole_table(site, spoil):
    table, players = site.sit_down(example("high-4", 9))
    answer = players[0].get(spoil(players[0].poll_address(table)), headers=HTMX)
    assert not difference(table_in(answer), Tab(players[0], table).table)


def test_after_a_change_of_language_no_panel_is_kept(site):
    table, players = site.sit_down(example("high-4", 9))
    tab = Tab(players[0], table)
    players[0].post("/language", language="ja")
    players[1].post(f"{table}/chat", message="hello")
    assert not soup(tab.poll()).select("[hx-preserve]")


def test_an_address_in_a_proxys_log_cannot_be_matched_without_the_sites_key(site):
    table, players = site.sit_down(example("psychic-short-4", 0))

    def digests():
        return set(re.findall(".{10}", players[0].poll_address(table).split(".")[3]))

    before = digests()
    settings = replace(site.settings, secret_key="another")
    site.app.extensions["site"] = replace(site.site, settings=settings)
    assert not digests() & before


def test_a_rival_is_drawn_from_the_movers_reading_only_while_it_is_current(site):
    table, players = site.sit_down(example("high-4", 0))
    tab = Tab(players[1], table)
    players[0].move(table, "leave", HTMX)
    players[1].post(f"{table}/order", scope=tab.form("order").fields["scope"])
    players[2].post(f"{table}/chat", message="said without htmx")
    assert "said without htmx" in text_of(tab.poll(), "#chat")
    assert not difference(tab.table, tab.fresh())


def macro_that(site, draws):
    source = f'{{% macro panel(name) %}}<p id="it">{draws}</p>{{% endmacro %}}'
    return site.app.jinja_env.from_string(source).module.panel


def test_a_games_macros_have_jinjas_own_helpers(site):
    counting = (
        "{% set n = namespace(at=2) %}{{ ngettext('%(who)s', '%(num)s %(who)s', n.at, who=name) }}"
    )
    macro = macro_that(site, counting + "{% trans %}, {{ name }}{% endtrans %}")
    with site.app.test_request_context():
        site.app.preprocess_request()
        assert macro("<b>") == '<p id="it">2 &lt;b&gt;, &lt;b&gt;</p>'


@pytest.mark.parametrize(
    "value", ["page", "account()", "session", "request", "g", "config", "form_token()"]
)
def test_a_panel_that_reads_anything_but_its_arguments_fails_at_once(site, value):
    panels = Panels("en")
    with site.app.test_request_context(), pytest.raises(UndefinedError):
        panels.fill(panels("it", macro_that(site, f"{{{{ {value} }}}}{{{{ name }}}}"), "Aki"))


def test_a_panel_takes_only_data_that_can_be_digested_and_must_have_its_id(site):
    panels, macro = Panels("en"), macro_that(site, "{{ name }}")
    assert panels.fill(panels("it", macro, "<!--Aki-->")) == '<p id="it">&lt;!--Aki--&gt;</p>'
    with pytest.raises(TypeError, match="plain data"):
        panels("it", macro, object())
    with pytest.raises(ValueError, match="must draw"):
        panels.fill(panels("another", macro, "Aki"))


def test_no_macro_of_a_table_can_close_over_a_request(site):
    """It could if it were imported with context, or stood inside another macro."""
    jinja = site.app.jinja_env
    with pytest.raises(TemplateSyntaxError, match="top level"):
        jinja.from_string("{% macro a(page) %}{% macro b() %}{% endmacro %}{% endmacro %}")
    for name in jinja.list_templates(
        filter_func=lambda name: name.startswith(("table/", "games/"))
    ):
        tree = jinja.parse(jinja.loader.get_source(jinja, name)[0])
        macros = [*tree.find_all(nodes.Macro)]
        imports = tree.find_all((nodes.Import, nodes.FromImport))
        assert not (macros and any(one.with_context for one in imports)), name


def test_the_mover_is_drawn_from_what_was_written(site):
    table, players = site.sit_down(example("high-4", 0))
    tab = Tab(players[0], table)
    _, statements = statements_during(site, lambda: tab.send("move", move="draw"))
    assert statements[-1] == "COMMIT"
    assert not difference(tab.table, tab.fresh())
