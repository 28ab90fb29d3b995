"""What every registered game must do."""

from contextlib import closing
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import snapshots
from engine.game import think
from engine.levels import LEVELS
from engine.options import choices_of
from engine.records import read_record, replay, write_record
from engine.rules import IllegalMove, MalformedMove, legal_moves, play
from engine.views import knowledge_of
from tests.contract import twins
from tests.contract.kits import KITS
from tests.support.games import ALL_RULES, ALL_TITLES, random_game, steps
from tests.support.site import Harness, soup, text_of
from webapp.services.archive import review
from webapp.services.play import player_view

pytestmark = pytest.mark.parametrize("title", ALL_TITLES.values(), ids=ALL_TITLES)
seeds = st.integers(0, 2**32)


@given(seed=seeds)
def test_play_ends_in_a_result_and_conserves_chips_and_cards(title, seed):
    record = random_game(title.game.rules, seed)
    for state, _ in steps(record):
        KITS[title.name].check_conserved(state)
        assert (state.table.to_move is None) == (state.table.result is not None)
    result = state.table.result
    assert len(result.scores) == len(result.ranks) == len(record.players)
    assert result.scores[result.ranks.index(1)] == max(result.scores)


@given(seed=seeds)
def test_snapshots_events_and_records_round_trip(title, seed):
    rules = title.game.rules
    record = random_game(rules, seed)
    for state, events in steps(record):
        assert snapshots.load_state(rules, snapshots.dump_state(state)) == state
        assert snapshots.load_events(rules, [snapshots.dump(events)]) == [list(events)]
    assert read_record(write_record(record), ALL_RULES) == record


@given(seed=seeds)
def test_only_the_seat_to_move_may_move_and_only_legally(title, seed):
    rules = title.game.rules
    record = twins.running_game(rules, seed)
    state, _ = replay(record)
    seat, legal = state.table.to_move, legal_moves(rules, state)
    assert all(rules.spelling.fullmatch(move) for move in legal)
    with pytest.raises(IllegalMove, match="out of turn"):
        play(rules, state, (seat + 1) % len(record.players), legal[0])
    with pytest.raises(MalformedMove):
        play(rules, state, seat, "juggle")
    for move in {move for _, move in record.moves} - set(legal):
        with pytest.raises(IllegalMove):
            play(rules, state, seat, move)


@given(seed=seeds)
def test_a_forced_move_is_the_only_legal_one(title, seed):
    rules = title.game.rules
    for state, _ in list(steps(random_game(rules, seed)))[:-1]:
        forced = rules.forced(state.table, state.table.to_move)
        assert forced is None or legal_moves(rules, state) == (forced,)


@given(seed=seeds)
def test_twins_give_equal_views(title, seed):
    twins.check_views(title, seed)


@given(seed=seeds)
def test_twins_give_equal_bot_moves(title, seed):
    twins.check_bots(title, seed)


@given(seed=seeds)
def test_twins_give_equal_moves_by_order(title, seed):
    assert (title.game.orders is None) == (title.order_form is None)
    if title.game.orders:
        twins.check_orders(title, seed)
        twins.check_presets(title, seed)


def test_twins_are_asked_the_same_called_alike_and_told_the_same_recap(title):
    if not (title.order_form and title.order_form.ask):
        pytest.skip("this game asks for no plans")
    sent = [twins.check_plans(title, seed) for seed in range(1, 5)]
    assert any(notices and 'class="plan' in pages[0] for notices, pages in sent)
    assert any('class="missed"' in pages[0] for _, pages in sent)


@pytest.mark.parametrize("spectator", [False, True], ids=["rival", "spectator"])
@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.thorough) for seed in range(1, 6))]
)
def test_twins_give_equal_bytes_on_the_site(title, spectator, seed):
    twins.check_pages(title, seed, spectator)


@pytest.mark.parametrize("spectator", [False, True], ids=["rival", "spectator"])
@pytest.mark.parametrize("seed", range(2))
def test_twins_give_equal_answers_and_etags_through_the_api(title, spectator, seed):
    twins.check_api(title, seed, spectator)


@pytest.mark.parametrize("spectator", [False, True], ids=["rival", "spectator"])
@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(seed, marks=pytest.mark.thorough) for seed in range(2, 8))]
)
def test_twins_get_equal_patches_from_every_earlier_revision(title, spectator, seed):
    twins.check_patches(title, seed, spectator)


@settings(max_examples=2)
@given(seed=seeds)
def test_every_level_of_bot_has_a_legal_move_everywhere(title, seed):
    rules, log = title.game.rules, []
    bots = [title.game.bots[level] for level in LEVELS]
    if title.game.coach:
        bots[LEVELS.index("expert")] = replace(title.game.coach, samples=20).expert
    for number, (state, events) in enumerate(list(steps(random_game(rules, seed)))[:-1]):
        log += events
        known = knowledge_of(rules, state, log, state.table.to_move)
        # The expert, which is last, is too slow to be asked at every move.
        asked = bots[:-1] if number % 7 else bots
        assert all(think(bot, known, seed) in known.legal for bot in asked)


def test_every_option_has_words(title):
    choices = choices_of(title.game.rules.options_type)
    assert {name: [*words.values] for name, words in title.options.items()} == {
        name: [*values] for name, values in choices.items()
    }


def test_the_one_click_game_is_played_through_the_site(title, site, aki):
    form = soup(aki.get("/")).select_one(f".box.{title.name} form")
    fields = {field["name"]: field["value"] for field in form.select("[type=hidden]")}
    table, chance = aki.post(form["action"], **fields).location, Random(1)
    site.run_bots()
    while offered := aki.legal(table):
        view = player_view.load(site.site, table.removeprefix("/t/"), aki.id).view
        assert sorted(offered) == sorted(view.legal)
        assert aki.move(table, chance.choice(offered)).status_code == 303
        site.run_bots()
    state, _ = replay(read_record(aki.get(f"{table}/record.json").data, ALL_RULES))
    shown = [
        int(score.text.split()[0].replace("−", "-"))
        for score in soup(aki.get(table)).select(".score")
    ]
    assert shown == sorted(state.table.result.scores, reverse=True)
    assert aki.poll_address(table) is None


def test_a_finished_game_opens_with_the_rules_made_to_raise(title, site):
    def broken(*_):
        raise AssertionError("looking back must run no rules")

    table, players = site.sit_down(random_game(title.game.rules, seed=3))
    visitors = [*players, site.stranger()]
    before = [text_of(visitor.get(table), "#table") for visitor in visitors]
    site.change_rules(title.name, shuffle=broken, start=broken, legal=broken, apply=broken)
    assert [text_of(visitor.get(table), "#table") for visitor in visitors] == before
    assert "Result" in text_of(players[0].get(table), "#log")
    last = site.info(table).move_count
    stops = [f"review?move={move}&seat={seat}" for move in (0, 1, last) for seat in (0, "all")]
    for address in ("record.json", "log.txt", *stops):
        assert players[0].get(f"{table}/{address}").status_code == 200


@pytest.mark.parametrize("seed", [3, 4])
def test_at_every_move_a_review_holds_just_what_the_seat_knew(title, site, aki, seed):
    record = random_game(title.game.rules, seed)
    table, log = aki.upload(write_record(record)).location.split("/")[2], []
    for number, (state, events) in enumerate(steps(record)):
        log += events
        seat = number % len(record.players)
        shown = review.load(site.site, table, None, number, seat).position.view
        known = knowledge_of(record.rules, state, log, seat)
        assert (shown.table, shown.faces, shown.log) == (known.table, known.faces, known.log)


@settings(max_examples=4)
@given(seed=seeds)
def test_twins_give_equal_reviews_through_a_seats_eyes(title, seed):
    twins.check_reviews(title, seed)


def test_download_upload_and_download_again_gives_the_same_game(title, site, aki):
    table, _ = site.sit_down(random_game(title.game.rules, seed=3))
    copy = aki.upload(aki.get(f"{table}/record.json").data).location.removesuffix("/review")
    for file in ("record.json", "log.txt"):
        assert aki.get(f"{copy}/{file}").data == aki.get(f"{table}/{file}").data


def test_the_rules_page_opens(title, tmp_path):
    with closing(Harness(tmp_path)) as site:
        assert text_of(site.stranger().get(f"/rules/{title.name}"), "h1") == title.label
