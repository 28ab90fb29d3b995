"""Orders that cover several cards or turns, and the ready-made ones."""

import pytest

from tests.support.games import example
from tests.support.site import soup, text_of

pytestmark = pytest.mark.both_databases(thorough=True)

PSYCHIC, HIGH = "psychic-holding-a-break", "high-4"
# In PSYCHIC, seat 3 leads the sixth card, the first that is face down, after this many moves.
SIXTH_CARD = 56


def by_order(site, seat):
    query = "SELECT move FROM moves WHERE seat = ? AND source = 'order' ORDER BY number"
    return [move for (move,) in site.sql(query, seat)]


def said(player, table):
    found = soup(player.get(table)).select_one("#my-order")
    return found and found.text


def all_others_fold(table, players, me, span):
    for player in players:
        if player is not me:
            player.press(table, "order", span=span)


@pytest.mark.parametrize(("span", "card"), [("1", 2), ("2", 3), ("４", 5)])
def test_an_order_lasts_its_span_of_cards(site, span, card):
    table, players = site.sit_down(example(PSYCHIC, 0))
    for player in players:
        player.press(table, "order", span=span, limit="1")
    assert text_of(players[0].get(table), ".count") == f"Card {card} of 16"
    assert not any(said(player, table) for player in players)


@pytest.mark.parametrize(("name", "fields"), [(PSYCHIC, {"limit": "2"}), (HIGH, {"keep": "7"})])
def test_orders_for_all_finish_the_game(site, name, fields):
    table, players = site.sit_down(example(name, 0))
    for player in players:
        player.press(table, "order", span="all", **fields)
    assert site.info(table).status == "finished"


def test_an_order_is_said_back_with_what_is_left_of_it(site):
    table, players = site.sit_down(example(PSYCHIC, SIXTH_CARD))
    me = players[2]
    me.press(table, "order", span="3", look="peek", peek_up_to="2", reserve="1", limit="4")
    assert said(me, table) == (
        "My order for this card and 2 more: peek for at most 2 PP; keep a break quiet; "
        "keep 1 PP in hand; bid up to 4 PP; otherwise fold."
    )
    all_others_fold(table, players, me, span="1")
    assert said(me, table).startswith("My order for this card and 1 more:")


def test_after_a_fold_an_order_starts_with_the_next_card(site):
    table, players = site.sit_down(example(PSYCHIC, 0))
    me = players[1]
    me.move(table, "fold")
    me.press(table, "order", span="2", limit="1")
    assert said(me, table).startswith("My order for the next 2 cards:")
    all_others_fold(table, players, me, span="all")
    assert text_of(me.get(table), ".count") == "Card 4 of 16"


@pytest.mark.parametrize(("most", "looks"), [("1", "peek rest"), ("2", "peek peek")])
def test_an_order_rests_when_a_peek_would_cost_too_much(site, most, looks):
    table, players = site.sit_down(example(PSYCHIC, SIXTH_CARD))
    players[1].press(table, "order", span="2", look="peek", peek_up_to=most)
    all_others_fold(table, players, players[1], span="all")
    assert [move for move in by_order(site, 1) if move in ("peek", "rest")] == looks.split()


def test_no_bid_touches_the_reserve(site):
    table, players = site.sit_down(example(PSYCHIC, 0))
    players[2].press(table, "order", limit="15", reserve="11")
    for player in (players[3], players[0], players[1]):
        player.press(table, "order", limit="9" if player is players[1] else "")
    assert by_order(site, 2) == ["bid 2", "bid 4", "fold"]


def test_no_peek_touches_the_reserve(site):
    table, players = site.sit_down(example(PSYCHIC, SIXTH_CARD))
    players[3].press(table, "order", look="peek", reserve="15")
    assert by_order(site, 3) == ["rest"]


def test_a_high_order_lasts_its_span_of_turns(site):
    table, (me, *others) = site.sit_down(example(HIGH, 0))
    me.press(table, "order", span="3")
    assert said(me, table) == "My order for 2 turns: draw, and return the card."
    for other in others:
        other.move(table, "leave")
    assert (by_order(site, 0), said(me, table)) == (["draw", "return"] * 3, None)


def test_a_high_order_ends_with_the_round(site):
    table, players = site.sit_down(example("high-three-rounds-5", 0))
    for player in players:
        player.press(table, "order", span="all", leave_with="2", keep=[*range(1, 13)])
    assert "Round 2 of 3" in text_of(players[0].get(table), "#clock")
    assert not any(said(player, table) for player in players)


@pytest.mark.parametrize(
    ("field", "typed"),
    [("span", "5"), ("span", "0"), ("reserve", "16"), ("peek_up_to", "0"), ("preset", "rash")],
)
def test_a_value_out_of_range_is_refused_beside_its_field(site, field, typed):
    table, players = site.sit_down(example(PSYCHIC, 0))
    before = site.everything_stored()
    response = players[0].press(table, "order", limit="7", **{field: typed})
    assert (response.status_code, bool(text_of(response, f"#{field}-error"))) == (422, True)
    assert soup(response).select_one("[name=limit]")["value"] == "7"
    assert site.everything_stored() == before


@pytest.mark.parametrize("name", [PSYCHIC, HIGH])
@pytest.mark.parametrize("preset", ["careful", "steady", "bold"])
@pytest.mark.thorough
def test_a_game_is_played_by_one_ready_made_order(site, name, preset):
    table, players = site.sit_down(example(name, 0))
    while (info := site.info(table)).is_active:
        assert players[info.to_move].press(table, "order", preset=preset).status_code == 303
        assert site.info(table).move_count > info.move_count


def test_a_ready_made_order_follows_my_mark_and_reads_only_the_span(site):
    table, players = site.sit_down(example(PSYCHIC, 0))
    players[0].press(table, "order", limit_star="3")
    players[0].press(table, "order", preset="bold", span="2", limit="nonsense", beyond="ask")
    mark = example(PSYCHIC).deal.marks[0]
    sentence = said(players[0], table)
    assert sentence.startswith(f"My order for this card and 1 more: bid up to 15 PP for a {mark},")
    assert sentence.endswith("otherwise fold.")


@pytest.mark.parametrize(
    ("name", "stored", "moves"),
    [
        (
            PSYCHIC,
            '{"look":"rest","reveal":false,"limits":{"cross":3},"limit":0,"beyond":"fold"}',
            ["bid 1"],
        ),
        (HIGH, '{"leave_for":null,"keep":[1,2,3,4,5,6,7,8,9,10,11,12]}', ["draw", "place"]),
    ],
)
def test_an_order_as_18d83b8_stored_it_covers_one_card_or_turn(site, name, stored, moves):
    table, players = site.sit_down(example(name, 0))
    players[2].press(table, "order")
    site.sql("UPDATE seats SET standing_order = ? WHERE number = 2", stored)
    all_others_fold(table, players, players[2], span="all")
    assert (by_order(site, 2), site.info(table).to_move) == (moves, 2)
