"""The games under test, and records of them."""

from dataclasses import replace
from pathlib import Path
from random import Random

from engine.options import choices_of
from engine.records import Record, read_record
from engine.rules import legal_moves, play
from tests import tiny
from webapp.games import TITLES
from webapp.presenters.titles import registry

ALL_TITLES = registry(*TITLES.values(), tiny.TITLE)
ALL_RULES = {name: title.game.rules for name, title in ALL_TITLES.items()}
PSYCHIC, HIGH = "psychic-academy", "high-high-high"
EXAMPLES = Path(__file__).parent.parent / "examples"
NAMES = ("Aki", "Ben", "ちえ", "Dara", "Émile", "Fumi")
MOST_MOVES = 3000


def example(name, moves=None):
    record = read_record((EXAMPLES / f"{name}.json").read_bytes(), ALL_RULES)
    return replace(record, moves=record.moves[:moves])


def with_rules(title, **changes):
    return replace(title, game=replace(title.game, rules=replace(title.game.rules, **changes)))


def random_game(rules, seed):
    """A whole game, with random seats and options. Every other one is played more keenly."""
    chance = Random(seed)
    seats = chance.choice(rules.seats)
    choices = choices_of(rules.options_type).items()
    options = rules.options_type(**{name: chance.choice([*c.values()]) for name, c in choices})
    deal = rules.shuffle(seats, options, chance)
    state, _ = rules.start(seats, options, deal)
    keenness, moves = chance.choice((0, 0.8)), []
    while legal := legal_moves(rules, state):
        assert len(moves) < MOST_MOVES, "the game does not end"
        move = legal[0] if chance.random() < keenness else chance.choice(legal)
        moves.append((state.table.to_move, move))
        state, _ = play(rules, state, *moves[-1])
    return Record(rules, NAMES[:seats], options, deal, tuple(moves))


def steps(record):
    """The state and the new events after the deal, and after each move."""
    state, events = record.rules.start(len(record.players), record.options, record.deal)
    yield state, events
    for seat, move in record.moves:
        state, events = play(record.rules, state, seat, move)
        yield state, events
