import json
import re
from dataclasses import replace

import pytest

from engine.records import MAX_BYTES, write_record
from tests.support.games import EXAMPLES, HIGH, example
from tests.support.site import PASSWORD, soup, text_of, titles_in
from webapp.cli import main
from webapp.paths import STATIC
from webapp.store import schema

pytestmark = pytest.mark.both_databases(thorough=True)


def uploaded(person, name):
    response = person.upload((EXAMPLES / f"{name}.json").read_bytes())
    assert response.status_code == 303
    return response.location.removesuffix("/review")


def test_nothing_of_a_running_game_can_be_had(site):
    table, players = site.sit_down(example("high-4", -1))
    me, before = players[0], site.everything_stored()
    for address in ("review", "review?move=3&seat=1", "record.json", "log.txt"):
        assert me.get(f"{table}/{address}").status_code == 403
    assert me.post(f"{table}/practice", number=2, seat=1).status_code == 403
    assert len(me.get("/history/games.zip").data) == 22, "an empty archive"
    assert table not in text_of(me.get("/history"), "main") + str(
        soup(me.get(f"/players/{me.id}")).main
    )
    assert site.everything_stored() == before


def test_whose_eyes(aki):
    table = uploaded(aki, "psychic-holding-a-break")
    stakes = [
        titles_in(aki.get(f"{table}/review?move={move}&seat={seat}"), "#at-stake")
        for move, seat in ((58, 1), (59, 1), (59, 0), (58, "all"))
    ]
    assert stakes == [
        ["face-down card"],
        ["star, face down"],
        ["face-down card"],
        ["star, face down"],
    ]
    assert not soup(aki.get(f"{table}/review?move=59&seat=0")).select(
        "#story, [name=move][value^=bid]"
    )


def test_a_seat_knows_its_own_row_in_review_even_under_the_memory_rule(aki):
    page = aki.get(f"{uploaded(aki, 'high-holding-a-card')}/review?move=9&seat=3")
    assert titles_in(page, "#seat-3") == ["11, face down", "1, face down"]
    assert titles_in(page, "#seat-0") == ["yellow 5–8, face down"]


def test_steps_go_by_move_and_by_round_and_each_log_line_has_its_address(aki):
    table = uploaded(aki, "psychic-holding-a-break")
    page = soup(aki.get(f"{table}/review?move=１２"))
    steps = [link["href"].split("?")[1] for link in page.select(".steps a")]
    last = len(example("psychic-holding-a-break").moves)
    assert steps == [f"move={move}&seat=all" for move in (0, 9, 11, 13, 20, last)]
    assert page.select_one("#log [aria-current]").text == "Aki bid 2 PP."
    assert page.select("#log a")[1]["href"] == f"{table}/review?move=1&seat=all"


@pytest.mark.parametrize("query", ["move=999", "move=-1", "move=all", "seat=4", "seat=x"])
def test_a_position_that_is_not_there(aki, query):
    assert aki.get(f"{uploaded(aki, 'high-4')}/review?{query}").status_code == 404


def test_moves_are_marked_and_chat_is_in_its_place_for_those_who_played(site):
    table, players = site.sit_down(example("high-4", 0), pace="90s")
    players[0].press(table, "order", leave_for="0")
    players[2].press(table, "chat", message="so soon?")
    site.wait(90)
    players[2].move(table, "leave")
    for player in (players[0], *players[2:]):
        player.press(table, "abandon", sure="on")
    lines = [line.text for line in soup(players[3].get(f"{table}/review")).select("#log > *")]
    assert lines[2:4] == [
        f"{players[0].name} left the round with the 6 tile. order",
        f"{players[2].name} so soon?",
    ]
    assert (lines[4].endswith(" stand-in"), lines[-1].endswith("3 tile.")) == (True, True)
    assert "so soon" not in site.person("Zoe").get(f"{table}/review").text


def test_the_psychic_story_ends_on_the_final_scores(aki):
    page = soup(aki.get(f"{uploaded(aki, 'psychic-break-unrevealed-3')}/review"))
    rows = [[cell.text for cell in row.select("td")] for row in page.select("#scores tbody tr")]
    assert (len(rows), rows[0], rows[-1]) == (17, ["3", "3", "3"], ["3", "3", "7"])
    assert len(page.select("#auctions tbody tr")) == 16


@pytest.mark.parametrize(
    ("move", "told"), [("return", "Ben kept quiet"), ("reveal", "Ben revealed")]
)
def test_the_psychic_story_tells_what_was_done_with_a_break(aki, move, told):
    record = example("psychic-holding-a-break")
    review = aki.upload(write_record(replace(record, moves=(*record.moves, (1, move))))).location
    first, *_, last = soup(aki.get(review)).select("#auctions tbody tr")
    assert [cell.text.strip() for cell in first.select("td")] == ["–", "ちえ", "6", "+2"]
    assert (last.title.text, last.td.text.strip()) == ("break, face down", told)


def test_the_high_story_says_where_cards_went_and_what_clashes_cost(aki):
    page = soup(aki.get(f"{uploaded(aki, 'high-4')}/review"))
    first_lap = [
        " ".join(cell.select_one(part).text for part in ("title", "small"))
        for cell in page.select(".laps tbody tr")[0].select("td")
    ]
    assert first_lap == ["11 row", "12 row", "6, clashed row", "6 ↓deck"]
    assert [loss.text for loss in page.select(".losses p")][1:] == [
        "Scored 25, with no clash.",
        "Scored 6. The clash on 6 with Dara cost 15 points.",
        "Scored 1. The clash on 6 with ちえ cost 17 points.",
    ]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_log_as_text_is_what_replay_prints(aki, capsys, language):
    main(["replay", "--language", language, str(EXAMPLES / "psychic-short-4.json")])
    table = uploaded(aki, "psychic-short-4")
    assert (
        aki.get(f"{table}/log.txt", headers={"Accept-Language": language}).text
        == capsys.readouterr().out
    )


def test_an_upload_is_marked_and_tied_to_no_account_that_it_names(site, aki, ben):
    table = uploaded(aki, "high-4")
    assert site.stranger().get(table).location == f"{table}/review"
    assert text_of(ben.get(f"{table}/review"), "#origin") == "Uploaded record"
    assert site.sql("SELECT count(user_id) FROM seats") == [(0,)]
    assert table not in ben.get("/history").text + ben.get("/").text + ben.get("/records/new").text
    assert table in aki.get("/records/new").text


def test_an_upload_as_an_editor_saved_it(aki):
    text = (
        (EXAMPLES / "high-4.json").read_text().replace('"draw"', '" DRAW"').replace(", ", ",\r\n")
    )
    table = aki.upload((text + " " * 100_000).encode("utf-16")).location.removesuffix("/review")
    assert (
        aki.get(f"{table}/record.json").data
        == aki.get(f"{uploaded(aki, 'high-4')}/record.json").data
    )


@pytest.mark.parametrize(
    ("change", "status", "sentence"),
    [
        (
            lambda text: text.replace('[1, "place"]', '[1, "<b>"]', 1).encode(),
            422,
            'move 4: "<b>" is not',
        ),
        (lambda text: text.encode("shift-jis"), 422, "save it as UTF-8"),
        (lambda text: text.replace("Aki", "x" * 41).encode(), 422, "at most 40"),
        (lambda text: b"", 422, "empty"),
        (lambda text: b"PK\x03\x04\xff", 422, "a zip file"),
        (lambda text: b"High!High?High!!: Aki", 422, "a record starts with {"),
        (lambda text: text.replace("Aki", " ").encode(), 422, "must be a name"),
        (lambda text: b" " * (MAX_BYTES + 1), 422, "over 1 MB"),
        (lambda text: b" " * (MAX_BYTES * 3), 413, "over 1 MB"),
    ],
)
def test_a_bad_upload_names_its_cause_and_stores_nothing(site, aki, change, status, sentence):
    response = aki.upload(change((EXAMPLES / "high-4.json").read_text()))
    assert (response.status_code, sentence in text_of(response, "#record-error")) == (status, True)
    assert site.sql("SELECT * FROM tables") == []


@pytest.mark.both_databases
def test_playing_on_is_private_marked_and_goes_on_from_that_position(site, aki, ben):
    old = uploaded(aki, "high-4")
    form = aki.form_with(f"{old}/review?move=7", "#play-on button")
    answers = [aki.post(f"{old}/practice", seat=3, level="easy", **form) for _ in range(2)]
    [table] = {answer.location for answer in answers}
    page = aki.get(table)
    assert (text_of(page, "#origin"), titles_in(page, ".in-hand")) == ("Practice", ["6"])
    assert ben.get(table).status_code == ben.get(f"{table}/poll").status_code == 403
    while legal := aki.legal(table):
        aki.move(table, legal[-1])
        site.run_bots()
    played, original = (aki.get(f"{one}/record.json").json for one in (table, old))
    assert (played["deal"], played["moves"][:7]) == (original["deal"], original["moves"][:7])
    assert ben.get(f"{table}/review").status_code == 403
    assert aki.post(f"{table}/rematch").status_code == 409
    assert "No games yet" in text_of(aki.get(f"/players/{aki.id}"), "#against-bots")


def test_playing_on_copies_no_order(site):
    table, players = site.sit_down(example("high-4", 0))
    for player in players:
        player.press(table, "order", leave_for="0")
    copy = players[0].post(f"{table}/practice", number=3, seat=3).location
    query = "SELECT DISTINCT source FROM moves WHERE table_id = ? AND number > 0"
    assert site.sql(query, copy.removeprefix("/t/")) == [("copy",)]
    assert players[0].legal(copy) == ["draw", "leave"]


@pytest.mark.parametrize("fields", [{"number": 43, "seat": 0}, {"number": 1, "seat": 4}, {}])
def test_there_is_no_playing_on_from_the_end_or_in_no_seat(site, aki, fields):
    assert len(json.loads((EXAMPLES / "high-4.json").read_bytes())["moves"]) == 43
    response = aki.post(f"{uploaded(aki, 'high-4')}/practice", **fields)
    assert (
        response.status_code,
        "Choose a seat" in text_of(response, "[role=alert]:not(.banners *)"),
    ) == (422, True)


def test_capitals_and_full_width_digits_outside_strings(aki):
    text = write_record(example("high-4")).decode()
    typed = text.upper().translate(str.maketrans("0123456789", "０１２３４５６７８９"))
    assert "FALSE" in typed
    one, other = (
        aki.upload(file.encode()).location.replace("review", "record.json")
        for file in (text, typed)
    )
    assert aki.get(one).json | {"players": None} == aki.get(other).json | {"players": None}


def test_a_game_that_stops_early_says_why(aki):
    table = aki.open_table(bots=2)
    aki.press(table, "abandon", sure="on")
    assert aki.get(f"{table}/log.txt").text.strip().endswith("Abandoned, with no winner")
    assert "Abandoned" in text_of(aki.get(f"{table}/review"), ".stepper")
    last = len(example("high-holding-a-card").moves)
    unfinished = aki.get(f"{uploaded(aki, 'high-holding-a-card')}/review?move={last}")
    assert "The record ends here" in text_of(unfinished, ".stepper")


def test_only_its_uploader_removes_an_upload(site, aki, ben):
    table = uploaded(aki, "high-4")
    assert ben.post(f"{table}/remove-upload").status_code == 403
    assert aki.post(f"{aki.open_table()}/remove-upload").status_code == 403
    assert "will be gone" in text_of(aki.post(f"{table}/remove-upload"), "#question-text")
    assert aki.post(f"{table}/remove-upload", sure="on").status_code == 303
    assert (aki.get(table).status_code, site.sql("SELECT * FROM moves")) == (404, [])


def test_a_seats_eyes_show_its_own_draw_and_not_that_a_rival_had_an_order(site):
    table, players = site.sit_down(example("high-4", 0))
    players[1].press(table, "order", leave_for="0")
    for move in ("draw", "place"):
        players[0].move(table, move)
    for player in players:
        player.press(table, "abandon", sure="on")
    review = f"{table}/review?move="
    assert text_of(players[0].get(f"{review}1&seat=0"), ".status p").endswith("drew a pink 11.")
    tags = [
        soup(players[0].get(f"{review}3&seat={eyes}")).select("#log .tag") for eyes in (0, 1, "all")
    ]
    assert [[tag.text for tag in found] for found in tags] == [[], ["order"], ["order"]]


def test_the_caption_of_an_auctions_last_move_says_who_bought_the_card(site, aki):
    review = aki.upload(write_record(example("psychic-short-4"))).location
    sale = soup(aki.get(review)).select_one("#log .outcome")
    assert sale.text in text_of(aki.get(sale["href"]), ".status p")


def test_at_a_practice_table_names_stay_and_the_copied_moves_are_marked(site, aki, ben):
    table = aki.open_table(HIGH, seats=4, bots=2, memory_aid="false")
    ben.post(f"{table}/join")
    for _ in range(4):
        site.run_bots()
        mover = aki if aki.legal(table) else ben
        mover.move(table, mover.legal(table)[0])
    for player in (aki, ben):
        player.press(table, "abandon", sure="on")

    def names(address):
        page = soup(aki.get(address))
        return [page.select_one(f"#seat-{seat} bdi").text for seat in range(4)]

    number, seat = site.info(table).move_count, site.info(table).seat_of(ben.id)
    practice = aki.post(f"{table}/practice", number=number, seat=seat).location
    assert names(practice) == names(table)
    assert "copied from the earlier game" in text_of(aki.get(practice), "#log")
    row = titles_in(aki.get(f"{table}/review?move={number}"), f"#seat-{seat} .row")
    assert [f"{one}, face down" for one in titles_in(aki.get(practice), ".drawn")] == row != []
    aki.press(practice, "dismiss")
    assert not titles_in(aki.get(practice), ".drawn")
    aki.press(practice, "abandon", sure="on")
    assert [tag.text for tag in soup(aki.get(f"{practice}/review")).select("#log .tag")] == [
        "copied"
    ] * number
    ben.post("/account/delete", password=PASSWORD)
    assert not re.search(r"\bBen\b", aki.get(practice).text)


def test_a_picture_is_not_a_record(aki):
    assert "not a record" in text_of(aki.upload((STATIC / "icon-192.png").read_bytes()), ".error")


def test_practice_and_abandoned_games_do_not_push_real_ones_off_a_profile(site):
    table, players = site.sit_down(example("high-4"))
    for _ in range(20):
        site.wait(1)
        players[0].press(players[0].open_table(bots=2), "abandon", sure="on")
    profile = soup(players[0].get(f"/players/{players[0].id}"))
    assert [link["href"] for link in profile.select(".listings a")] == [table]


def test_a_step_is_no_larger_for_a_flood_of_chat(site):
    table, (aki, *_) = site.sit_down(example("high-boxed-3"))
    sizes = []
    for lines in (200, 2000):
        with site.site.database.write() as db:
            line = {"table_id": table[3:], "user_id": aki.id, "text": "hello", "sent_at": 0}
            db.execute(
                schema.chat.insert(), [line | {"move_count": at % 20} for at in range(lines)]
            )
        page = aki.get(f"{table}/review?move=9")
        sizes.append(len(soup(page).select(".said")))
    assert sizes == [100, 100]
    assert soup(page).select(f'a[href="{table}/chat"]')


def test_uploads_are_listed_a_page_at_a_time(site, aki):
    for _ in range(21):
        aki.upload(write_record(example("high-4", 0)))
    pages = [soup(aki.get(f"/records/new?page={page}")) for page in (1, 2)]
    assert [len(page.select("main li a[href^='/t/']")) for page in pages] == [20, 1]
