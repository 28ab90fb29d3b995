"""The coach's reasons, held against the table that they speak of."""

import re

from engine.games.high.model import BAND_OF
from engine.games.psychic.scoring import worth
from engine.views import knowledge_of
from tests.support.games import ALL_TITLES, HIGH, PSYCHIC, random_game, steps
from webapp.presenters.words import signed, words_in


def reasons(name, games):
    """Yield the true state and a reason, for every move that could be the best one."""
    title = ALL_TITLES[name]
    for seed in range(games):
        record, log = random_game(title.game.rules, seed), []
        for (state, events), (seat, made) in zip(steps(record), record.moves, strict=False):
            log += events
            known = knowledge_of(record.rules, state, log, seat)
            facts = title.game.coach.facts(known)
            for best in {known.legal[0], known.legal[-1]}:
                said, in_japanese = (
                    title.coaching.reason(words_in(language), facts, best, made)
                    for language in ("en", "ja")
                )
                assert re.fullmatch(r"[A-Z][^%]*(\d%.*)?\.", said)
                assert re.fullmatch(r"([^a-z%]|\d%)+。", in_japanese)
                yield state, known, said


def test_psychic_reasons_are_true():
    met = set()
    for state, known, said in reasons(PSYCHIC, 4):
        hall, faces = state.table, state.dealer.faces
        me, face = hall.students[known.seat], faces[hall.card]
        rivals = [one for one in hall.students if one is not me and not one.folded]
        if found := re.match(r"A (\w+) is (\S+) for you", said):
            assert hall.card in known.faces
            assert found.groups() == (face, signed(worth(faces[me.mark], face)))
        if found := re.search(r"folding costs (?:only )?(\d+)", said):
            assert int(found[1]) == me.fold_fee
        if found := re.search(r"can beat a bid of (\d+)", said):
            assert all(one.hand <= int(found[1]) for one in rivals)
        if "has seen it is bidding" in said:
            assert any(one.look == "peeked" and one.bid for one in rivals)
        assert ("Unseen," in said) <= (hall.card not in known.faces)
        met.add(re.sub(r"^.*for you|[\d+−.]", "", said))
    assert len(met) >= 12


def test_high_reasons_are_true():
    met = set()
    for state, known, said in reasons(HIGH, 12):
        layout, faces = state.table, state.dealer.faces
        rivals = [one for seat, one in enumerate(layout.players) if seat != known.seat]
        theirs = {faces[back.card] for one in rivals for back in one.row}
        number = layout.held and faces[layout.held.card]
        assert ("holds another" in said) <= (number in theirs)
        assert ("no rival's row can hold" in said) <= (number not in theirs)
        assert ("does not fit your row" in said) == (known.legal == ("return",))
        if found := re.search(r"a rival has placed a (\w+) card", said):
            assert found[1] == (layout.held or layout.deck[0]).band
            assert found[1] in map(BAND_OF.get, theirs)
        if re.search("top card (cannot|does not) fit", said):
            row = [faces[back.card] for back in layout.players[known.seat].row]
            assert len(row) == 5 or row[0] <= faces[layout.deck[0].card] <= row[-1]
        if found := re.search(r"the (\d) tile", said):
            assert int(found[1]) == layout.next_tile
        if found := re.search(r"it is the (\d+)", said):
            assert int(found[1]) == known.faces[layout.deck[0].card]
        met.add(re.sub(r"\d", "", said))
    assert len(met) >= 12
