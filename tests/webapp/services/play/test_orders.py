from dataclasses import replace

import pytest
from msgspec import structs

from tests.support.games import example, steps
from tests.support.site import HTMX, soup, text_of

pytestmark = pytest.mark.both_databases(thorough=True)

PSYCHIC, HIGH = "psychic-holding-a-break", "high-holding-a-card"
# In PSYCHIC, seat 3 leads the sixth card, a face-down star, after this many moves.
SIXTH_CARD = 56


def moves_since(site, table, count):
    query = "SELECT seat, move, source FROM moves WHERE table_id = ? AND number > ? ORDER BY number"
    return site.sql(query, table.removeprefix("/t/"), count)


def test_an_order_peeks_and_bids_the_least_up_to_its_limit_for_that_face(site):
    table, players = site.sit_down(example(PSYCHIC, SIXTH_CARD))
    players[1].press(table, "order", look="peek", limit_star="４", limit_circle="3")
    assert text_of(players[1].get(table), "#my-order") == (
        "My plan for this card: peek; keep a break quiet; bid up to 4 PP for a star, 3 PP for a "
        "circle; otherwise fold."
    )
    players[2].press(table, "order")
    players[0].press(table, "order", limit="5")
    assert moves_since(site, table, SIXTH_CARD) == []
    players[3].press(table, "order", limit_star="9")
    made = moves_since(site, table, SIXTH_CARD)
    assert [f"{seat} {move}" for seat, move, _ in made] == [
        *("3 rest", "0 rest", "1 peek", "1 return", "2 rest", "3 fold", "0 bid 1", "1 bid 2"),
        *("2 fold", "0 bid 3", "1 bid 4", "0 bid 5", "1 fold"),
    ]
    assert {source for *_, source in made} == {"order"}


def test_an_order_ends_with_its_card_and_only_its_numbers_stay_in_the_form(site):
    table, players = site.sit_down(example(PSYCHIC, SIXTH_CARD))
    for player in players:
        player.press(table, "order", limit="1", limit_wave="7")
    made = site.info(table).move_count
    page = players[0].get(table)
    assert "Card 7" in text_of(page, ".stake")
    assert not soup(page).select("#my-order")
    assert soup(page).select_one("[name=limit_wave]")["value"] == "7"
    players[3].move(table, "rest")
    assert site.info(table).move_count == made + 1


@pytest.mark.parametrize(("reveal", "move"), [("yes", "reveal"), ("no", "return")])
def test_what_an_order_does_with_a_break(site, reveal, move):
    record = example(PSYCHIC, -1)
    table, players = site.sit_down(record)
    players[1].press(table, "order", look="peek", reveal=reveal)
    assert [made for _, made, _ in moves_since(site, table, len(record.moves))] == ["peek", move]


def test_beyond_the_limit_an_order_can_ask(site):
    table, players = site.sit_down(example(PSYCHIC, 0))
    players[2].press(table, "order", limit_cross="2", beyond="ask")
    assert "otherwise ask me" in text_of(players[2].get(table), "#my-order")
    players[1].move(table, "bid 2")
    assert "bid 3" in players[2].legal(table)


def test_an_order_can_be_replaced_and_cancelled(site):
    table, players = site.sit_down(example(PSYCHIC, 0))
    players[2].press(table, "order", limit="2")
    players[2].press(table, "order", limit="6")
    assert "bid up to 6 PP" in text_of(players[2].get(table), "#my-order")
    players[2].press(table, "order", cancel="cancel")
    players[1].move(table, "bid 1")
    assert site.info(table).to_move == 2


def test_each_face_is_labelled_with_its_worth_to_me(site):
    table, players = site.sit_down(example(PSYCHIC, SIXTH_CARD))
    labels = soup(players[1].get(table)).select(".limit:has(.worth)")
    assert {label.input["name"]: label.b.text for label in labels} == {
        "limit_circle": "−2",
        "limit_square": "+2",
        "limit_star": "+1",
        "limit_cross": "+1",
        "limit_wave": "0",
        "limit_break": "0",
    }


def last_auction():
    record = example("psychic-short-4")
    halls = enumerate(state.table for state, _ in steps(record))
    number = next(at for at, hall in halls if (hall.round, hall.phase) == (16, "auction"))
    return replace(record, moves=record.moves[:number])


def test_the_form_is_there_only_for_seats_with_something_to_decide(site):
    table, players = site.sit_down(last_auction())
    visitors, folder = [*players, site.person("Zoe")], players[site.info(table).to_move]
    folder.move(table, "fold")
    assert [one for one in visitors if not soup(one.get(table)).select("#order")] == [
        folder,
        visitors[-1],
    ]
    assert folder.post(f"{table}/order", scope=16).status_code == 409
    assert visitors[-1].post(f"{table}/order", scope=1).status_code == 403


@pytest.mark.parametrize("typed", ["16", "-1", "many", "1.5", "<b>"])
def test_a_bad_limit_is_refused_beside_its_field_with_the_text_kept(site, typed):
    table, players = site.sit_down(example(PSYCHIC, SIXTH_CARD))
    before = site.everything_stored()
    response = players[0].press(table, "order", look="peek", limit_star=typed, limit_wave="3")
    field = soup(response).select_one(".limit:has(.error)")
    assert (response.status_code, field.input["name"]) == (422, "limit_star")
    assert (field.input["value"], field.p.text) == (typed, "Enter a number from 0 to 15.")
    assert soup(response).select_one("[name=limit_wave]")["value"] == "3"
    assert site.everything_stored() == before


def test_a_form_left_over_from_an_earlier_card_gets_409_with_its_text_kept(site):
    table, players = site.sit_down(example(PSYCHIC, SIXTH_CARD))
    before = site.everything_stored()
    response = players[0].post(f"{table}/order", scope=5, limit="8")
    assert (response.status_code, "too late" in text_of(response, "#order .error")) == (409, True)
    assert soup(response).select_one("[name=limit]")["value"] == "8"
    assert site.everything_stored() == before


@pytest.mark.parametrize("name", [PSYCHIC, HIGH])
@pytest.mark.parametrize("kind", [{}, {"span": "all", "reserve": "2"}, {"preset": "bold"}])
def test_saving_an_order_that_makes_no_move_changes_no_byte_that_others_get(
    site, name, kind, monkeypatch
):
    monkeypatch.setattr("itsdangerous.TimestampSigner.get_timestamp", lambda _: int(site.clock.now))
    table, players = site.sit_down(example(name, 0))
    monkeypatch.setattr(type(site.site), "token", lambda _: "thesameforeveryform")
    owner = players[0]
    others = [player for player in (*players, site.stranger()) if player is not owner]
    polls = [other.poll_address(table) for other in others]
    own_poll = owner.poll_address(table)

    def sent():
        pages = zip(others, polls, strict=True)
        return [one.get(at).data for one, poll in pages for at in (table, poll, "/", "/turns")]

    before = sent()
    assert owner.press(table, "order", limit="5", keep="12", **kind).status_code == 303
    assert sent() == before
    assert owner.get(own_poll).status_code == 200


def test_rivals_see_the_same_whether_a_move_came_by_hand_or_by_order(site):
    def shown(by_order):
        table, players = site.sit_down(example(PSYCHIC, 0))
        if by_order:
            players[1].press(table, "order", limit="1")
        else:
            players[1].move(table, "bid 1")
        page = text_of(players[2].get(table), "#table")
        for seat, player in enumerate(players):
            page = page.replace(player.name, f"seat {seat}")
        return page

    assert shown(by_order=True) == shown(by_order=False)


@pytest.mark.parametrize(
    ("fields", "moves"),
    [
        ({"keep": ["8", "12"]}, ["draw", "place"]),
        ({"keep": ["12"], "leave_for": ""}, ["draw", "return"]),
        ({"leave_for": "6", "keep": ["8"], "limit": "nonsense"}, ["leave"]),
        ({"leave_for": "7"}, ["draw", "return"]),
    ],
)
def test_a_high_order_covers_just_the_next_turn(site, fields, moves):
    table, players = site.sit_down(example(HIGH, 1))
    players[0].press(table, "order", **fields)
    players[3].move(table, "place")
    assert moves_since(site, table, 2) == [(0, move, "order") for move in moves]
    assert not soup(players[0].get(table)).select("#my-order")
    assert players[0].post(f"{table}/order", scope=0).status_code == 409


def test_a_high_order_returns_a_wanted_card_that_does_not_fit(site):
    record = example(HIGH, 8)
    cards = list(record.deal.rounds[0])
    cards[20], cards[27] = cards[27], cards[20]
    table, players = site.sit_down(
        replace(record, deal=structs.replace(record.deal, rounds=(tuple(cards),)))
    )
    players[3].press(table, "order", keep="11")
    assert [move for _, move, _ in moves_since(site, table, 8)] == ["draw", "return"]


@pytest.mark.parametrize("then", ["dismiss", "order", "move"])
def test_a_number_drawn_in_my_absence_shows_until_i_dismiss_it_move_or_order(site, then):
    table, players = site.sit_down(example(HIGH, 0))
    me = players[3]
    me.press(table, "order", keep="11")
    for other in players[:3]:
        other.move(table, "leave")
    for page in (me.get(table), me.get(f"{table}/poll", headers=HTMX), me.get(table)):
        assert text_of(page, ".drawn title") == "11"
        assert f"{me.name} drew a pink 11. my plan" in text_of(page, ".recap")
    assert not soup(players[0].get(table)).select(".drawn")
    if then == "move":
        me.move(table, "draw")
    else:
        me.press(table, then)
    assert "pink 11" not in text_of(me.get(table), "#table")
    assert text_of(me.get(table), "#seat-3 .row title") == "pink 9–12, face down"


def test_a_move_forced_in_public_is_made_at_once(site):
    table, players = site.sit_down(example(PSYCHIC, 0))
    players[1].move(table, "bid 15")
    assert moves_since(site, table, 1) == [(seat, "fold", "forced") for seat in (2, 3, 0)]


def test_a_return_is_never_made_for_the_player(site):
    table, players = site.sit_down(example(PSYCHIC, 59))
    assert players[1].legal(table) == ["return"]


def test_after_its_peek_an_orders_form_marks_the_face_and_keeps_the_limit_in_force(site):
    table, players = site.sit_down(example(PSYCHIC, SIXTH_CARD))
    players[3].press(table, "order", look="peek", limit="7", limit_star="")
    fields = soup(players[3].get(table)).select(".at-stake input, .limit input:not([value=''])")
    assert [(field["name"], field["value"]) for field in fields] == [
        ("limit_star", ""),
        ("limit", "7"),
    ]


def test_a_late_order_keeps_the_limit_typed_for_another_face(site):
    table, players = site.sit_down(example(PSYCHIC, 9))
    response = players[0].post(f"{table}/order", scope=1, limit_cross="11")
    assert soup(response).select_one("[name=limit_cross]")["value"] == "11"
    assert soup(response).select_one("#order-error[autofocus]")
