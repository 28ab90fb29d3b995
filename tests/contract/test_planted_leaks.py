"""The twin checks must be able to fail: each leak planted here has to be caught."""

from functools import partial

import pytest
from msgspec import structs

from engine.dealer import Dealer
from engine.games.high import events as high_events
from engine.games.high.model import BAND_OF, Back
from engine.state import State
from tests.contract import twins
from tests.support.games import ALL_TITLES, HIGH, PSYCHIC, with_rules
from webapp.presenters import messages
from webapp.presenters.table_page import TablePage
from webapp.services.archive import review
from webapp.services.play import game_state, player_view
from webapp.services.tables import guesses
from webapp.web.panels import Panels

CHECKS = {
    "views": twins.check_views,
    "bots": twins.check_bots,
    "rival's pages": partial(twins.check_pages, spectator=False),
    "spectator's pages": partial(twins.check_pages, spectator=True),
    "rival's API": partial(twins.check_api, spectator=False),
    "spectator's API": partial(twins.check_api, spectator=True),
}


def assert_caught(check, title):
    def check_many_games():
        for seed in range(30):
            check(title, seed)

    with pytest.raises(AssertionError, match="twins look different"):
        check_many_games()


def leaking(game, leak):
    title = ALL_TITLES[game]
    return with_rules(title, apply=lambda *move: leak(*title.game.rules.apply(*move)))


@pytest.mark.parametrize("check", CHECKS.values(), ids=CHECKS)
def test_a_peek_shown_to_everyone(check):
    def leak(state, events):
        if state.table.phase == "holding":
            state = State(state.table, state.dealer.turn_up(state.table.card))
        return state, events

    assert_caught(check, leaking(PSYCHIC, leak))


@pytest.mark.parametrize("check", ["views", "bots", "rival's pages", "spectator's pages"])
def test_the_bands_of_the_whole_deck_on_the_table(check):
    def leak(state, events):
        faces = state.dealer.faces
        deck = tuple(Back(back.card, BAND_OF[faces[back.card]]) for back in state.table.deck)
        return State(structs.replace(state.table, deck=deck), state.dealer), events

    assert_caught(CHECKS[check], leaking(HIGH, leak))


def test_a_number_in_an_event():
    def leak(state, events):
        if state.table.held:
            events += (high_events.Left(0, tile=state.dealer.faces[state.table.held.card]),)
        return state, events

    assert_caught(twins.check_views, leaking(HIGH, leak))


@pytest.mark.parametrize(
    "check", ["views", pytest.param("rival's pages", marks=pytest.mark.thorough), "rival's API"]
)
def test_the_memory_rule_forgotten(check, monkeypatch):
    monkeypatch.setattr(Dealer, "cover", lambda self, card, seat: self)
    assert_caught(CHECKS[check], ALL_TITLES[HIGH])


def test_a_page_drawn_for_the_wrong_seat(monkeypatch):
    honest = player_view.view_of

    def with_seat_0s_faces(rules, state, log, seat):
        view = honest(rules, state, log, seat)
        return structs.replace(view, faces=honest(rules, state, log, 0).faces)

    monkeypatch.setattr(player_view, "view_of", with_seat_0s_faces)
    assert_caught(CHECKS["spectator's pages"], ALL_TITLES["dare"])


def test_a_review_that_opens_every_card_for_a_seat(monkeypatch):
    honest = review.view_in_hindsight

    def all_open(state, log, seat):
        return structs.replace(honest(state, log, None), seat=seat)

    monkeypatch.setattr(review, "view_in_hindsight", all_open)
    assert_caught(twins.check_reviews, ALL_TITLES[HIGH])


def test_panels_chosen_by_what_changed_in_the_state(monkeypatch):
    """Every panel holds only what it should, and the leak is in which of them are sent."""
    honest_state, honest_panel, faces = game_state.load_state, Panels.__call__, []

    def noting_the_card_at_stake(*arguments):
        state = honest_state(*arguments)
        faces.append(state.dealer.faces[state.table.card])
        return state

    def with_the_middle_for_a_star(panels, name, *arguments):
        had = panels._had
        panels._had = set() if name == "middle" and faces[-1] == "star" else had
        placeholder, panels._had = honest_panel(panels, name, *arguments), had
        return placeholder

    monkeypatch.setattr(game_state, "load_state", noting_the_card_at_stake)
    monkeypatch.setattr(Panels, "__call__", with_the_middle_for_a_star)
    assert_caught(partial(twins.check_patches, spectator=True), ALL_TITLES[PSYCHIC])


def test_a_push_that_tells_of_the_deal(monkeypatch):
    honest_state, honest_push, faces = game_state.load_state, messages._push, []

    def noting_the_deal(*arguments):
        state = honest_state(*arguments)
        faces[:] = state.dealer.faces
        return state

    monkeypatch.setattr(game_state, "load_state", noting_the_deal)
    monkeypatch.setattr(messages, "_push", lambda *news: (honest_push(*news), *faces))
    assert_caught(CHECKS["spectator's pages"], ALL_TITLES[PSYCHIC])


def test_a_guess_shown_to_a_rival(monkeypatch):
    honest, last = guesses.pencil, {}

    def noting_it(*arguments):
        last["guess"] = arguments[-1]
        honest(*arguments)

    monkeypatch.setattr(guesses, "pencil", noting_it)
    monkeypatch.setattr(TablePage, "preview", property(lambda page: last.get("guess")))
    assert_caught(CHECKS["spectator's pages"], ALL_TITLES[PSYCHIC])


def test_a_recap_that_words_a_rivals_card_with_all_faces_open(monkeypatch):
    def as_seen(game, stored, seat, view, now):
        faces = dict(enumerate(stored.state.dealer.faces)) if stored.state else {}
        return structs.replace(private_view(game, stored, seat, view, now), drawn_in_absence=faces)

    private_view = player_view.private_view
    monkeypatch.setattr(player_view, "private_view", as_seen)
    assert_caught(twins.check_plans, ALL_TITLES[HIGH])
