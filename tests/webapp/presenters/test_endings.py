"""Endings add up, keep their secrets until their step, and play once."""

import pytest

from engine.records import replay
from engine.views import view_of
from tests.support.games import example, random_game
from tests.support.site import soup, text_of
from webapp.games import TITLES
from webapp.presenters.scene import Scene
from webapp.presenters.words import words_in


def looks_in(played):
    return [looks for row in played.rows for looks in (*row.pieces, row.score)]


@pytest.mark.parametrize("title", TITLES.values(), ids=TITLES)
def test_every_ending_comes_to_the_result_in_5_to_20_seconds(title):
    for seed in range(40):
        record = random_game(title.game.rules, seed)
        view = view_of(record.rules, *replay(record), None)
        played = title.ending(Scene(view, record.players, words_in("en")), {})
        played.step(2.5, "The winner")
        assert tuple(row.score[-1][1] for row in played.rows) == view.table.result.scores
        assert 5000 <= sum(played.milliseconds) <= 20_000
        for looks in looks_in(played):
            steps = [step for step, _ in looks]
            assert (steps[0], steps) == (0, sorted(set(steps)))
        for score in getattr(view.table, "scored", ())[-1:]:
            for row, shown in zip(score.rows, played.rows, strict=True):
                fates = [looks[-1][1][2] or "kept" for looks in shown.pieces[: len(row.cards)]]
                assert fates == [fate for _, fate in row.cards]


def test_the_winner_is_named_only_in_the_last_step_and_not_yet_on_the_home_page(site):
    table, (aki, ben, *_) = site.sit_down(example("psychic-short-4"))
    page = soup(aki.get(table))
    *earlier, last = page.select(".ending h2 > span")
    assert last.text == page.select_one("#headline").text
    assert int(last["data-from"]) == len(page.select_one(".ending")["data-steps"].split()) - 1
    assert not any("wins" in caption.text for caption in earlier)
    assert text_of(aki.get("/"), ".state.needs-script") == "See how it ended"

    aki.post(f"{table}/saw-ending", ending=page.select_one(".ending")["data-ending"])
    assert [bool(soup(one.get(table)).select("#curtain")) for one in (aki, ben)] == [False, True]
    assert not soup(aki.get("/")).select(".state.needs-script")


def test_my_guesses_are_mine_alone_and_the_ending_says_how_i_did(site):
    record = example("psychic-short-4")
    table, players = site.sit_down(example("psychic-short-4", 0))
    me, marks = players[0], record.deal.marks
    polls = [(one, one.poll_address(table)) for one in (players[1], site.stranger())]
    for guess in (f"1 {marks[1]}", f"2 {marks[0]}", f"3 {marks[3]}", "3"):
        assert me.post(f"{table}/guess", guess=guess).status_code == 303
    for wrong in ("0 star", "4 star", "1 break", "star", ""):
        assert me.post(f"{table}/guess", guess=wrong).status_code == 422
    assert len(soup(me.get(table)).select("#guesses [aria-pressed=true]")) == 2
    assert [one.get(poll).status_code for one, poll in polls] == [204, 204]
    list(site.making_moves(table, players, record.moves))
    assert me.post(f"{table}/guess", guess=f"2 {marks[2]}").status_code == 409
    told = sorted(one.text for one in soup(me.get(table)).select(".guessed"))
    assert told == ["I guessed right!", f"I guessed wrong: {marks[0]}."]
    assert "I guessed right!" in text_of(me.get(table), ".ending")
    assert "guessed" not in players[1].get(table).text


def test_the_auctions_and_the_piles_follow_the_game(site):
    record = example("psychic-short-4")
    table, players = site.sit_down(example("psychic-short-4", len(record.moves) - 2))
    page = soup(site.stranger().get(table))
    rows = page.select("#sales tbody tr")[::-1]
    won = [len(page.select(f"#seat-{seat} .won > *")) for seat in range(4)]
    assert [len(page.select(f"#sales td:nth-child({seat + 2}) b")) for seat in range(4)] == won
    assert (len(rows), len(page.select("#marks tbody tr"))) == (15, 5)
    for row, face in zip(rows, record.deal.cards, strict=False):
        is_public = rows.index(row) < 5 or not row.b
        assert row.title.text == (face if is_public else "face-down card")
    peeks = sum(move == "peek" for _, move in record.moves[:-2])
    assert len(page.select("#sales .eye")) + len(page.select(".tag.peeked")) == peeks
    assert [one.contents[-1] for one in page.select("#breaks")] == ["1"] * (15 - sum(won))
    first = soup(players[0].get(site.sit_down(example("psychic-short-4", 0))[0]))
    assert [one.contents[-1] for one in first.select(".pile")] == ["4", "11"]


def test_a_links_preview_names_the_winner_or_the_move_and_is_the_same_for_all(site):
    def preview(visitor, path):
        return soup(visitor.get(path)).select_one("[property='og:description']")["content"]

    table, players = site.sit_down(example("high-4", 1))
    assert len({preview(one, table) for one in (*players, site.stranger())}) == 1
    assert preview(players[0], table).endswith(f"Move 2 is {players[0].name}'s.")
    list(site.making_moves(table, players, example("high-4").moves))
    winner = players[site.info(table).places.index(1)]
    assert preview(site.stranger(), table).startswith(f"{winner.name} wins. Players:")
    position = f"{table}/review?move=1&seat=2"
    assert preview(site.stranger(), position).startswith("Move 1 of ")
    assert f"{players[0].name} drew a" in preview(site.stranger(), position)
    for path in (table, position):
        assert soup(players[0].get(path)).select_one("[data-shares]")["data-shares"].endswith(path)
