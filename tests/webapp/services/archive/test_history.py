import io
import json
from zipfile import ZipFile

import pytest

from tests.support.games import HIGH, PSYCHIC
from tests.support.site import PASSWORD, soup, text_of
from webapp.services.archive import history

pytestmark = pytest.mark.both_databases(thorough=True)


def finish(site, maker, *guests, game=HIGH, **fields):
    """Everyone leaves at once, so the first to move wins, and so on round the table."""
    table = maker.open_table(game, seats=3, bots=2 - len(guests), **fields)
    for guest in guests:
        guest.post(f"{table}/join")
    while (info := site.info(table)).status == "playing":
        for person in (maker, *guests):
            if info.needs(person.id):
                person.post(f"{table}/move", version=info.move_count, move="leave")
        site.run_bots()
    site.clock.now += 1
    return table


def listed(response):
    return [link["href"] for link in soup(response).select("main .listings a")]


def rows(response, section):
    return [
        [cell.text for cell in row.select("th, td")]
        for row in soup(response).select(f"{section} tbody tr")
    ]


def test_my_games_are_paged_and_filtered(site, aki, ben, monkeypatch):
    monkeypatch.setattr(history, "PAGE_SIZE", 2)
    tables = [finish(site, aki, ben), finish(site, aki), finish(site, aki), aki.open_table(bots=2)]
    aki.press(tables[3], "abandon", sure="on")
    first = aki.get("/history")
    second = aki.get(soup(first).select_one("[rel=next]")["href"])
    assert listed(first) + listed(second) == tables[::-1]
    assert not soup(second).select("[rel=next]")
    assert listed(aki.get(f"/history?game={PSYCHIC}")) == tables[3:]
    assert listed(aki.get(f"/history?opponent={ben.id}")) == tables[:1]


def test_profiles_and_standings_count_games_against_bots_apart(site, aki, ben):
    people = [aki, ben, site.person("Chie")]
    ranks = {person.name: [] for person in people}
    for _ in range(5):
        for sitter in site.info(finish(site, *people)).sitters:
            ranks[sitter.name].append(sitter.place)
    finish(site, aki)

    def figures(name):
        return ["5", str(ranks[name].count(1)), f"{sum(ranks[name]) / 5:.2f}"]

    profile = ben.get(f"/players/{aki.id}")
    assert rows(profile, "#among-people") == [["High!High?High!!", *figures("Aki")]]
    assert rows(profile, "#against-bots")[0][1] == "1"
    ahead = sum(own < other for own, other in zip(ranks["Aki"], ranks["Ben"], strict=True))
    assert rows(profile, "#head-to-head")[0] == ["Ben", str(ahead), "0", str(5 - ahead)]
    best_first = sorted(ranks, key=lambda name: (-ranks[name].count(1), sum(ranks[name]), name))
    *_, rated = zip(*(standings := rows(aki.get("/standings"), f"#{HIGH}")), strict=True)
    assert [row[:-1] for row in standings] == [[name, *figures(name)] for name in best_first]
    assert all(rating.isdigit() for rating in rated)


def test_an_unlisted_table_stays_off_other_peoples_lists(site, aki, ben):
    private, public = finish(site, aki, ben), finish(site, aki, ben, listed="true")
    zoe = site.person("Zoe")
    assert listed(zoe.get(f"/players/{aki.id}")) == [public]
    assert listed(zoe.get(f"/history?opponent={aki.id}")) == []
    assert listed(ben.get(f"/players/{aki.id}")) == [public, private]


def test_all_my_games_come_in_one_archive_even_if_one_is_damaged(site, aki):
    tables = [finish(site, aki) for _ in range(3)]
    site.sql("UPDATE tables SET deal = '' WHERE id = ?", tables[1].removeprefix("/t/"))
    archive = ZipFile(io.BytesIO(aki.get("/history/games.zip").data))
    first, damaged, last = map(archive.read, archive.namelist())
    assert [json.loads(one) for one in (first, last)] == [
        aki.get(f"{one}/record.json").json for one in tables[::2]
    ]
    assert b"cannot be read" in damaged


def test_deleting_an_account_removes_the_name_and_leaves_the_games_whole(site, ben):
    gone = site.person("Zebedee")
    finished = finish(site, gone, ben)
    running, waiting = gone.open_table(bots=1), gone.open_table()
    for table in (running, waiting):
        ben.post(f"{table}/join")
    gone.post(f"{running}/chat", message="I am Zebedee")
    gone.post(f"{running}/notes", notes="Zebedee's notes")
    gone.post(f"{finished}/practice", number=0, seat=0)
    gone.upload(gone.get(f"{finished}/record.json").data)
    moves = ben.get(f"{finished}/record.json").json["moves"]
    assert gone.post("/account/delete", password="not this").status_code == 422

    phone = site.stranger("Zebedee")
    phone.enter("/login")
    assert gone.post("/account/delete", password=PASSWORD).status_code == 303
    assert "zebedee" not in str(site.everything_stored()).lower()
    assert len(site.sql("SELECT id FROM tables")) == 3
    assert phone.get("/account").status_code == 303
    assert ben.get(f"/players/{gone.id}").status_code == 404
    assert ben.get(f"{finished}/record.json").json["moves"] == moves
    assert "Former player" in text_of(ben.get(f"{finished}/review"), "#log")
    assert site.info(waiting).maker_id == ben.id
    site.run_bots()
    assert ben.legal(running)
    assert site.stranger("Zebedee").enter().status_code == 303


def test_a_record_of_a_game_with_bots_names_them(site, aki):
    players = aki.get(f"{finish(site, aki)}/record.json", headers={"Accept-Language": "ja"}).json[
        "players"
    ]
    assert sorted(players) == ["Aki", "Kitsune", "Tanuki"]
