import pytest

from tests.support.games import example
from tests.support.site import HTMX, text_of

pytestmark = pytest.mark.both_databases(thorough=True)


def test_the_recap_lasts_through_polls_and_reloads_until_i_act(site):
    table, players = site.sit_down(example("psychic-holding-a-break", 3))
    me = players[1]
    site.wait(3600)
    for page in (me.get(table), me.get(f"{table}/poll", headers=HTMX), me.get(table)):
        recap = text_of(page, ".recap[open] .log")
        assert recap == f"{players[2].name} bid 2 PP. {players[3].name} folded and paid 1 PP."
    form = me.form_with(table, ".recap button")
    players[0].move(table, "fold")
    me.post(f"{table}/dismiss", **form)
    assert text_of(me.get(table), ".recap .log") == f"{players[0].name} folded and paid 1 PP."
    me.move(table, "bid 3")
    assert "Since you last looked" not in text_of(me.get(table))
