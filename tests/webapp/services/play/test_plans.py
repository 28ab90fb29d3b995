"""The question that a slow table asks about each card or lap."""

import re
from collections import Counter
from dataclasses import replace
from functools import partial

import pytest

from engine.records import replay
from engine.views import view_of
from tests.support.games import PSYCHIC, example, random_game, steps
from tests.support.programs import Program
from tests.support.scenes import first_position
from tests.support.site import DAY, HTMX, quick_soup, soup, text_of
from webapp.games import TITLES
from webapp.services.notices import dispatch

pytestmark = pytest.mark.both_databases(thorough=True)

# Seat 1 leads a face-up cross. After 56 moves, seat 3 leads the sixth card, a face-down star.
CARDS, LAPS, SIXTH_CARD = "psychic-holding-a-break", "high-4", 56


def made_by(site, table, seat):
    query = "SELECT move FROM moves WHERE table_id = ? AND seat = ? AND source = 'order'"
    return [move for (move,) in site.sql(f"{query} ORDER BY number", table[3:], seat)]


def is_asked(player, table):
    """Whether the table, the home page, the title and Next game all want something."""
    page, home = player.get(table), player.get("/")
    signs = {
        bool(quick_soup(page).css(".asking")),
        text_of(page, "title").startswith("(1)"),
        bool(quick_soup(home).css(".needs-me")),
        player.get("/next").location == table,
    }
    assert len(signs) == 1
    return signs.pop()


def answer(player, table, headers=None, **fields):
    """Send the question's form as it came, but for these fields."""
    form, sent = quick_soup(player.get(table)).css_first(".plan form"), {}
    for one in form.css("[type=hidden], input[checked]"):
        sent.setdefault(one.attrs["name"], []).append(one.attrs["value"])
    for select in form.css("select"):
        chosen = select.css_first("[selected]") or select.css_first("option")
        sent[select.attrs["name"]] = chosen.attrs.get("value", chosen.text()) or ""
    return player.post(f"{table}/order", headers, **sent | {"plan": "on"} | fields)


def told(site, after=60):
    """The kinds of notice that each account gets."""
    site.wait(after)
    found = {}
    for batch in iter(partial(dispatch.claim, site.site, "webhook"), None):
        dispatch.done(site.site, batch)
        for item in batch.items:
            found.setdefault(batch.name, []).append(item.kind)
    return found


def with_webhooks(site, record, **fields):
    for name in record.players:
        site.person(name)
    site.sql("UPDATE users SET webhook = 'never sent', muted = 'started'")
    return site.sit_down(record, **fields)


def test_everyone_is_asked_at_once_and_the_last_answer_plays_the_card_out(site):
    table, players = site.sit_down(example(CARDS, 0))
    assert all(is_asked(player, table) for player in players)
    assert not quick_soup(site.stranger().get(table)).css(".plan, #asked")
    worth = text_of(players[0].get(table), "#stake .worth")
    assert text_of(players[0].get(table), "#asked") == f"A cross, {worth} for you. Your most?"
    for seat, most in ((0, 5), (2, 3), (3, 0)):
        home = players[seat].poll_address("/", "#lists")
        answer(players[seat], table, most=most)
        assert not is_asked(players[seat], table)
        assert players[seat].get(home).status_code == 200
    assert site.info(table).move_count == 0
    answer(players[1], table, most=1)
    assert f"{players[0].name} took the cross for 3 PP." in text_of(players[1].get(table), "#log")
    assert all(is_asked(player, table) for player in players)


def test_someone_who_has_folded_or_played_is_asked_again_only_with_the_next_card_or_lap(site):
    table, players = site.sit_down(example(CARDS, 0))
    players[1].move(table, "fold")
    assert not is_asked(players[1], table)
    players[1].press(table, "order", span="2")
    for seat in (2, 3):
        players[seat].move(table, "fold")
    assert [is_asked(player, table) for player in players] == [True, False, True, True]
    site.sql("DELETE FROM tables")
    table, players = site.sit_down(example(LAPS, 0))
    for player in players[:3]:
        answer(player, table)
        assert not is_asked(player, table)
    answer(players[3], table, leave_for="6")
    assert [is_asked(player, table) for player in players] == [True, True, True, False]


def test_nothing_is_asked_in_one_sitting_or_of_someone_alone_with_machines(site, aki):
    table, players = site.sit_down(example(CARDS, 0), pace="5m")
    alone, program = aki.open_table(seats=3, bots=1, pace="3d"), Program(site, aki)
    aki.post(f"{alone}/invite", opponent=program.name)
    program.join(alone)
    for page in (players[0].get(table), players[1].get(table), aki.get(alone)):
        assert quick_soup(page).css("#dock")
        assert not quick_soup(page).css(".plan, #asked, .recap, #board #order, #order[open]")


def test_a_face_down_card_is_planned_by_worth_and_the_next_starts_from_those_answers(site):
    table, players = site.sit_down(example(CARDS, SIXTH_CARD))
    me, limits = players[0], {"most_2": "6", "most_1": "5", "most_0": "4", "most_-2": "3"}
    assert text_of(me.get(table), "#asked") == "Peek for 1 PP?"
    answer(me, table, reveal=[], **limits)
    for seat, most in ((1, 15), (2, 0)):
        answer(players[seat], table, look="rest", most=most)
    assert not quick_soup(players[3].get(table)).css(".plan"), "the mover peeks there and then"
    players[3].move(table, "peek")
    assert text_of(players[3].get(table), "#asked").startswith("A star, ")
    answer(players[3], table, most=0)
    worth = text_of(me.get(table), "#desk .row span:has(.star) .worth").replace("−", "-")
    *_, last_bid, fold = made = made_by(site, table, 0)
    assert (made[:2], fold) == (["peek", "return"], "fold")
    assert 0 <= int(limits[f"most_{int(worth)}"]) - int(last_bid.split()[1]) <= 1
    form = quick_soup(me.get(table)).css_first(".plan")
    assert [one.text() for one in form.css(".by-worth [selected]")] == ["6", "5", "4", "3"]
    assert [one.attrs["value"] for one in form.css("[checked]")] == ["peek", "0"]


def test_a_card_of_the_same_worth_starts_from_my_last_most(site):
    table, players = site.sit_down(example(CARDS, 0))
    started_from = {}
    for _ in range(5):
        page = players[0].get(table)
        chosen = [one.attrs["value"] for one in quick_soup(page).css("[name=most][checked]")]
        started_from.setdefault(text_of(page, "#stake .worth"), []).append(chosen)
        for player in players:
            answer(player, table, most=2 if player is players[0] else 0)
    assert started_from.pop("+1") == [[], ["2"]]
    assert [*started_from.values()] == [[[]]] * 3


def test_a_break_that_i_hold_is_revealed_with_one_press(site):
    table, players = site.sit_down(example(CARDS))
    seat = site.info(table).to_move
    hidden = players[seat].form_with(table, ".plan [name=reveal]")
    players[seat].post(f"{table}/order", jump="", reveal="yes", **hidden)
    assert made_by(site, table, seat) == ["reveal"]


@pytest.mark.parametrize(("most", "bids"), [(9, ["bid 6", "bid 8"]), (4, ["bid 4", "fold"])])
def test_a_plan_opens_with_a_jump_that_never_passes_its_most(site, most, bids):
    table, players = site.sit_down(example(CARDS, 0))
    answer(players[1], table, most=most, jump=6)
    for seat, move in ((2, "bid 7"), (3, "fold"), (0, "fold")):
        players[seat].move(table, move)
    assert made_by(site, table, 1) == bids


def test_a_plan_stops_when_a_rival_who_peeked_bids_and_goes_on_once_that_is_answered(site):
    table, players = with_webhooks(site, example(CARDS, SIXTH_CARD))
    me, rival = players[0], players[2]
    answer(me, table, look="rest", most=6, peeker="ask")
    answer(players[1], table, look="rest", most=0)
    players[3].press(table, "order")
    for move in ("peek", "return", "bid 2"):
        rival.move(table, move)
    stopped = f"My plan stopped: {rival.name} peeked, and then bid."
    assert (made_by(site, table, 0), text_of(me.get(table), "#stopped")) == (
        ["rest", "bid 1"],
        stopped,
    )
    assert told(site) == {me.name: ["turn"]}
    assert told(site, 2.5 * DAY) == {me.name: ["hurry"]}
    answer(me, table)
    assert made_by(site, table, 0) == ["rest", "bid 1", "bid 3"]
    rival.move(table, "bid 4")
    assert text_of(me.get(table), "#stopped") == stopped


def test_a_stop_is_the_same_for_every_face_and_never_falls_between_a_peek_and_its_put_back(site):
    table, players = site.sit_down(example(CARDS, SIXTH_CARD))
    zeros = {f"most_{points}": 0 for points in (2, 1, 0, -2)}
    answer(players[0], table, beyond="ask", peeker="ask", **zeros)
    for seat in (1, 2):
        answer(players[seat], table, look="rest", most=0, beyond="ask")
    players[3].move(table, "rest")
    players[3].move(table, "bid 1")
    assert made_by(site, table, 0) == ["peek", "return"]
    assert text_of(players[0].get(table), "#stopped") == "My plan stopped: the price is now 1 PP."
    answer(players[0], table, most=0)
    assert made_by(site, table, 0)[2:] == made_by(site, table, 1)[1:] == ["fold"]


def test_there_is_one_notice_for_each_card_and_none_for_an_order_that_covers_it(site):
    table, players = with_webhooks(site, example(CARDS, 0))
    names = [player.name for player in players]
    players[0].press(table, "order", span="2")
    assert told(site) == {names[1]: ["turn"], names[2]: ["plan"], names[3]: ["plan"]}
    answer(players[1], table, most=2)
    assert told(site) == {}, "the turn has come to someone who was called already"
    players[2].move(table, "bid 3")
    answer(players[3], table, most=4)
    assert told(site) == {names[2]: ["turn"]}, "but not since they moved by hand"
    players[2].move(table, "fold")
    assert told(site) == {names[1]: ["plan"], names[2]: ["plan"], names[3]: ["turn"]}


def test_someone_who_waits_for_their_turn_is_left_alone_until_it_comes(site):
    table, players = with_webhooks(site, example(CARDS, 0))
    assert answer(players[2], table, plan=[], wait="on").status_code == 303
    assert not is_asked(players[2], table)
    assert players[2].name not in told(site)
    players[1].move(table, "fold")
    assert told(site) == {players[2].name: ["turn"]}
    assert not quick_soup(players[2].get(table)).css(".by-hand")
    for seat in (2, 3):
        players[seat].move(table, "fold")
    assert is_asked(players[2], table)


def test_muting_my_turn_mutes_the_call_and_a_stand_ins_player_is_not_asked(site):
    table, players = with_webhooks(site, example(CARDS, 0))
    site.sql("UPDATE users SET muted = 'turn' WHERE id = ?", players[0].id)
    assert players[0].name not in told(site)
    site.wait(3 * DAY)
    assert not is_asked(players[1], table)
    players[1].post(f"{table}/take-back")
    assert site.sql("SELECT count(*) FROM seats WHERE stand_in IS NOT NULL") == [(0,)]


def test_an_answer_changes_no_byte_that_anyone_else_gets(site):
    table, players = site.sit_down(example(CARDS, 0))
    others = [*players[1:3], site.stranger()]

    def sent():
        pages = (table, "/", "/poll", "/turns", f"{table}/poll")
        return [
            re.sub('"form_id" value=".*?"', "", one.get(page).text)
            for one in others
            for page in pages
        ]

    before = sent()
    answer(players[0], table, most=5, jump=3, beyond="ask")
    answer(players[3], table, plan=[], wait="on")
    assert sent() == before


@pytest.mark.parametrize("headers", [None, HTMX])
def test_a_plan_for_a_card_that_has_gone_gets_one_sentence_and_the_new_question(site, headers):
    table, players = site.sit_down(example(CARDS, 0))
    old = players[0].form_with(table, ".plan .save")
    for seat in (1, 2, 3):
        players[seat].move(table, "fold")
    refused = players[0].post(f"{table}/order", headers, most=9, plan="on", **old)
    page = quick_soup(refused)
    assert refused.status_code == 409
    assert [one.text() for one in page.css("#table :is(.notice, .error)")] == [
        "The game had moved on, so that order came too late."
    ]
    assert page.css("#dock > #plan-2-seen")
    assert not page.css("[name=most][checked], #order[open]")


@pytest.mark.parametrize("fields", [{}, {"most": "16"}, {"most": "3", "jump": "x"}])
def test_an_answer_that_cannot_be_read_saves_nothing(site, fields):
    table, players = site.sit_down(example(CARDS, 0))
    refused = answer(players[0], table, **fields)
    assert (refused.status_code, bool(text_of(refused, "#notice"))) == (422, True)
    assert is_asked(players[0], table)


def test_a_most_above_my_pp_is_kept_and_the_page_says_what_i_can_pay(site):
    record = first_position(example("psychic-long-5"), lambda hall: hall.round == 3)
    table, players = site.sit_down(record)
    hall = replay(record)[0].table
    seat = next(at for at, one in enumerate(hall.students) if one.hand < 15 and at != hall.to_move)
    answer(players[seat], table, most=15)
    assert text_of(players[seat].get(table), "#my-order") == (
        "My plan for this card: bid up to 15 PP; otherwise fold. "
        f"I can pay {hall.students[seat].hand} PP now."
    )


@pytest.mark.parametrize("aid", [False, True])
def test_the_row_of_numbers_keeps_the_memory_rule(site, aid):
    record = example(LAPS, 0)
    table, players = site.sit_down(replace(record, options=type(record.options)(memory_aid=aid)))
    for player in players:
        answer(player, table, keep=[str(number) for number in range(1, 13)])
    page = quick_soup(players[0].get(table))
    drawn = page.css_first(".drawn title").text()
    assert [one.text() for one in page.css(".misfit")] == [drawn] * aid
    assert bool(page.css("#dock .drawn")) != aid, "a number that shows only once is in sight"
    assert len(page.css(".plan [name=keep][checked]")) == 12


def test_coming_back_i_read_the_board_and_then_one_line_for_each_card(site):
    table, players = site.sit_down(example(CARDS, SIXTH_CARD))
    me, names = players[0], [player.name for player in players]
    me.press(table, "order", span="2", limit="2")
    players[2].press(table, "order", span="2", look="peek", limit="3")
    for seat in (1, 3):
        players[seat].press(table, "order", span="2")
    page = quick_soup(me.get(table))
    parts = [one.attrs["id"].partition("-")[0] for one in page.css("#board > *")]
    assert parts[:3] == ["felt", "dock", "recap"]
    first, _ = (" ".join(one.text().split()) for one in page.css(".recap[open] .missed li"))
    assert first == (
        f"Card 6, face down. {names[2]} peeked. {names[2]} took it for 2 PP. "
        "my plan rested, bid 1, folded"
    )
    assert page.css(".recap details:not([open]) .log")


@pytest.mark.parametrize("game", TITLES)
def test_the_ready_made_orders_that_are_offered_differ(site, game):
    for seed in range(3):
        record = random_game(TITLES[game].game.rules, seed)
        table, players = site.sit_down(replace(record, moves=()))
        for number, _ in enumerate(site.making_moves(table, players, record.moves)):
            if number % 5 == 0:
                offered = quick_soup(players[0].get(table)).css("#presets small")
                assert len({one.text() for one in offered}) == len(offered) != 1


def test_with_any_pp_each_ready_made_order_pays_more_than_the_last():
    presets, record = TITLES[PSYCHIC].game.orders.presets.values(), example("psychic-long-5")
    for state, _ in [*steps(record)][:-1]:
        orders = [one(view_of(record.rules, state, (), 0)) for one in presets]
        hand = state.table.students[0].hand
        careful, steady, bold = (min(one.limit, hand - one.reserve) for one in orders)
        assert careful <= steady < bold
        careful, steady, bold = (
            min(max(one.limits.values()), hand - one.reserve) for one in orders
        )
        assert careful < steady < bold


def test_a_fold_against_a_bid_keeps_my_most_and_leaving_does_not_start_the_next_round(site):
    table, players = site.sit_down(example(CARDS, 0))
    answer(players[2], table, most=3, beyond="ask")
    players[1].move(table, "bid 4")
    answer(players[2], table, most=0)
    [(draft,)] = site.sql("SELECT order_draft FROM seats WHERE number = 2")
    assert '["3"]' in draft
    table, players = site.sit_down(example("high-three-rounds-5", 0))
    starter = players[site.info(table).to_move]
    for player in players:
        answer(player, table, leave_for="6" if player is starter else "0")
    for player in players:
        assert text_of(player.get(table), ".plan [selected]") == "Draw"


def test_a_plan_says_what_it_can_really_bid(site):
    table, players = site.sit_down(example(CARDS, SIXTH_CARD))
    answer(players[1], table, jump=12, most_2=15, most_1=4)
    said = text_of(players[1].get(table), "#my-order")
    assert "open with 8 PP or my most" in said
    assert said.endswith("After the peek I can pay 8 PP.")


def test_with_no_limit_someone_who_was_called_is_told_of_their_turn_a_day_later(site):
    table, players = with_webhooks(site, example(CARDS, 0), pace="none")
    told(site)
    answer(players[1], table, most=2)
    assert (told(site), told(site, DAY), told(site)) == ({}, {}, {players[2].name: ["turn"]})


def test_what_an_order_drew_in_a_scored_round_is_listed_by_where_it_went(site):
    table, (me, *rivals) = site.sit_down(example("high-two-rounds", 0), pace="90s")
    for player in (me, *rivals):
        player.press(table, "order", span="all", keep=[*range(5, 13)], leave_with=2)
    page = soup(me.get(table))
    assert "Round 2" in page.select_one("#log").text
    listed = {one.b.text: len(one.select(".card")) for one in page.select(".drawn")}
    made = Counter(move for (move,) in site.sql("SELECT move FROM moves WHERE seat = 0"))
    assert listed.get("Placed in my row:") == made["place"] > 0
    assert listed.get("Put under the deck:", 0) == made["return"]
