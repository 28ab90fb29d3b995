"""Lessons and help, held against the table at every decision of random games."""

from collections import Counter

import pytest

from engine.games.high import events as contest
from engine.games.psychic import events as exam
from engine.rules import legal_moves
from engine.views import View, as_knowledge, knowledge_of
from tests.support.games import ALL_TITLES, HIGH, PSYCHIC, example, random_game, steps
from tests.support.site import soup, text_of
from webapp.presenters.scene import Scene
from webapp.presenters.words import words_in


def decisions(game, seed, language="en"):
    """Yield seat 0's scene and lesson at each choice, and the moves made for it since the last."""
    title = ALL_TITLES[game]
    record, log, unasked = random_game(title.game.rules, seed), [], []
    rules = record.rules
    for state, events in steps(record):
        log += events
        if state.table.to_move == 0 and (move := rules.forced(state.table, 0)):
            unasked.append(move)
        elif state.table.to_move == 0:
            faces = knowledge_of(rules, state, log, 0).faces
            view = View(state.table, faces, tuple(log), legal_moves(rules, state), 0)
            scene = Scene(view, record.players, words_in(language))
            yield scene, title.lesson(scene), unasked
            unasked = []


@pytest.mark.parametrize("seed", range(12))
def test_psychic_academys_help_is_true_of_the_table(seed):
    for scene, lesson, _ in decisions(PSYCHIC, seed):
        hall, text = scene.view.table, lesson.text
        peekers = [
            scene.names[at] for at, one in enumerate(hall.students) if at and one.look == "peeked"
        ]
        assert not (peekers and "Nobody else has seen it" in text)
        assert ("seen by" in text) <= (f"seen by {', '.join(peekers)}," in text)
        if "On average" in text:
            mean = round(ALL_TITLES[PSYCHIC].coaching.odds(as_knowledge(scene.view, 0)).expected, 1)
            assert ("gain you" in text, "lose you" in text) == (mean > 0, mean < 0)


def test_what_happens_unasked_in_psychic_academy_is_explained_the_first_time():
    met = Counter()
    for seed in range(30):
        explained, read = set(), 0
        for scene, lesson, unasked in decisions(PSYCHIC, seed):
            news, read = scene.view.log[read:], len(scene.view.log)
            happened = {
                "you were folded": "fold" in unasked,
                "so you rested": "rest" in unasked,
                "take it, for 0": any(isinstance(one, exam.Took) and not one.price for one in news),
                "A rival revealed": any(
                    isinstance(one, exam.Revealed) and one.seat for one in news
                ),
            }
            due = {words for words, did in happened.items() if did} - explained
            assert {words for words in happened if words in lesson.text} == due
            assert lesson.is_new or not due
            explained |= due
        met.update(explained)
    assert len(met) == 4


@pytest.mark.parametrize(
    ("game", "language", "terms"),
    [
        (PSYCHIC, "en", ["psychic power", "leads", "has a break"]),
        (PSYCHIC, "ja", ["サイキック・パワー", "「スタート」", "0点の休憩時間"]),
        (HIGH, "en", ["rising", "is a clash", "either end", "neither below", "is a lap"]),
        (HIGH, "ja", ["小さい順", "「バッティング」", "両端", "最小より", "10周"]),
    ],
)
def test_each_term_is_introduced_once(game, language, terms):
    met = set()
    for seed in range(20):
        opened = " ".join(one.text for _, one, _ in decisions(game, seed, language) if one.is_new)
        assert max(map(opened.count, terms)) <= 1
        met |= {term for term in terms if term in opened}
    assert met == set(terms)


def test_each_of_high_high_highs_tips_opens_when_it_first_applies_and_is_true():
    met = set()
    for seed in range(30):
        seen = set()
        for scene, lesson, _ in decisions(HIGH, seed):
            view = scene.view
            assert lesson.is_new == (lesson.text not in seen)
            assert ("row is full" in lesson.text) == (len(view.table.players[0].row) == 5)
            if isinstance(view.log[-1], contest.Drew):
                assert ("must go back" in lesson.text) == ("place" not in view.legal)
            seen.add(lesson.text)
        met |= seen
    assert len(met) >= 5


def test_the_odds_say_that_the_first_five_cards_are_a_pile_of_their_own(site):
    for moves, is_said in ((0, True), (60, False)):
        table, players = site.sit_down(example("psychic-holding-a-break", moves), odds="true")
        assert ("pile of their own" in text_of(players[0].get(table), "#odds")) == is_said


def test_the_keys_that_are_listed_are_those_that_work(site, aki):
    table = aki.open_table(bots=2)
    site.run_bots()
    keys = text_of(aki.get(table), ".keys")
    assert ("T chat" in keys, "H hint" in keys, "type a bid" in keys) == (False, True, True)


@pytest.mark.parametrize("game", [PSYCHIC, HIGH])
def test_an_example_offers_the_guided_game(site, aki, game):
    assert soup(site.stranger().get(f"/examples/{game}")).select(
        f"#about [href='/register?learn={game}']"
    )
    assert soup(aki.get(f"/examples/{game}")).select(f"#about [action='/learn/{game}']")
