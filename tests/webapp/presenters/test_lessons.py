"""Lessons and help, held against the table at every decision of random games."""

from collections import Counter
from random import Random

import pytest

from engine.games.high import events as contest
from engine.games.psychic import events as exam
from engine.options import read_options
from engine.rules import legal_moves, play
from engine.views import View, as_knowledge, knowledge_of, view_of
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
            assert {words for words in happened if words in lesson.news} == due
            assert lesson.text, "the news does not take the place of the help"
            explained |= due
        met.update(explained)
    assert len(met) == 4


@pytest.mark.parametrize(
    ("game", "language", "terms"),
    [
        (PSYCHIC, "en", ["psychic power", "leads", "be a break"]),
        (PSYCHIC, "ja", ["サイキック・パワー", "「スタート」", "0点の休憩時間"]),
        (HIGH, "en", ["rising", "three of each", "either end", "neither below"]),
        (HIGH, "ja", ["小さい順", "3枚ずつ", "両端", "最小より"]),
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
            sentences = set(lesson.text.rstrip(".").split(". "))
            assert lesson.is_new == (not sentences <= seen)
            assert ("row is full" in lesson.text) == (len(view.table.players[0].row) == 5)
            if isinstance(view.log[-1], contest.Drew):
                assert ("must go back" in lesson.text) == ("place" not in view.legal)
            seen |= sentences
        met |= seen
    assert len(met) >= 12


EXPLAINED_BY = {
    PSYCHIC: {
        "bid": "Bid some",
        "fold": "or fold",
        "peek": "Peek to see",
        "rest": "Rest to drop",
        "return": "ut it back",
        "reveal": "Reveal it",
    },
    HIGH: {"draw": "Draw to", "leave": "or leave", "place": "Place it", "return": "return it"},
}


def guided_game(title, seed):
    """Yield the learner's view and lesson at each choice. They choose at random, in some mood."""
    rules, chance, log = title.game.rules, Random(seed), []
    options = read_options(rules.options_type, title.guided_options)
    state, events = rules.start(3, options, rules.shuffle(3, options, chance))
    keenness = chance.choice((0, 0.5, 0.8, 1))
    while (seat := state.table.to_move) is not None:
        log += events
        move = rules.forced(state.table, seat)
        if not move and seat:
            move = title.game.bots["easy"](knowledge_of(rules, state, log, seat), chance)
        elif not move:
            view = view_of(rules, state, log, 0)
            yield view, title.lesson(Scene(view, ("A", "B", "C"), words_in("en")))
            move = view.legal[0 if chance.random() < keenness else -1]
        state, events = play(rules, state, seat, move)


@pytest.mark.parametrize("game", [PSYCHIC, HIGH])
def test_in_guided_games_each_move_is_explained_before_it_is_offered_and_each_tip_is_true(game):
    for seed in range(200):
        read = ""
        for view, lesson in guided_game(ALL_TITLES[game], seed):
            read += lesson.text if lesson.is_new or lesson.news else ""
            assert all(EXPLAINED_BY[game][move.split()[0]] in read for move in view.legal), seed
            for words, holds in CLAIMS.items():
                assert words not in lesson.text or holds(view), (seed, words)
        if game == HIGH:
            assert all(term in read for term in ("tiles", "is a lap", "clock", "is a clash")), seed


def _row(view):
    return view.table.players[0].row


CLAIMS = {
    "could be a break": lambda view: "break" not in view.faces.values(),
    "This card is face down": lambda view: view.table.card not in view.faces,
    "You know this card": lambda view: view.table.card in view.faces,
    "You have not seen": lambda view: view.table.card not in view.faces,
    "Reveal it": lambda view: "reveal" in view.legal,
    "Nobody else has seen": lambda view: all(
        one.look != "peeked" for one in view.table.students[1:]
    ),
    "to start your row": lambda view: not _row(view),
    "This card fits": lambda view: "place" in view.legal,
    "must go back, whatever": lambda view: len(_row(view)) == 5,
    "neither below": lambda view: "place" not in view.legal and len(_row(view)) < 5,
}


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
    assert soup(site.stranger().get(f"/examples/{game}")).select(f"#about [href='/learn/{game}']")
    assert soup(aki.get(f"/examples/{game}")).select(f"#about [action='/learn/{game}']")
