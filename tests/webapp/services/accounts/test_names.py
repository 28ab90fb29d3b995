"""What keyboards and scripts do to names."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from engine.records import write_record
from tests.support.games import example
from tests.support.site import PASSWORD, Harness, soup, text_of

SWAPS = [
    ("ゆ〜き", "ゆ～き"),
    ("O’Neil", "O'Neil"),
    ("A−1", "A－1"),
    ("ケン・ジ", "ケン·ジ"),
    ("علی", "علي"),
]


@pytest.mark.parametrize(("one", "other"), SWAPS + [pair[::-1] for pair in SWAPS])
def test_characters_that_keyboards_swap_make_one_name_wherever_it_is_typed(site, aki, one, other):
    guest, twin = site.person(one), site.stranger(other)
    assert (twin.enter().status_code, twin.enter("/login").status_code, twin.id) == (
        422,
        303,
        guest.id,
    )
    played = aki.open_table(bots=1)
    guest.post(f"{played}/join")
    assert aki.post(f"{aki.open_table()}/invite", opponent=other).status_code == 303
    assert text_of(aki.get(site.link_back_in(other)), "h1") == one


def test_so_do_those_of_a_password(site):
    site.stranger("Aki").enter(password="ゆ〜きのパスワード")
    assert site.stranger("Aki").enter("/login", "ゆ～きのパスワード").status_code == 303


def test_stored_accounts_that_now_share_a_name_all_still_sign_in(tmp_path):
    names = {1: "ゆ〜き", 2: "ゆ～き", 3: "O’Neil", 4: "O‘Neil"}
    with closing(sqlite3.connect(tmp_path / "fusefuda.sqlite3")) as old:
        old.executescript((Path(__file__).parents[2] / "store/stored/0005.sql").read_text())
        for user_id, name in names.items():
            key = name.lower().replace("～", "~")
            old.execute(
                "UPDATE users SET name = ?, name_key = ? WHERE id = ?", (name, key, user_id)
            )
        old.commit()
    with closing(Harness(tmp_path, seed=2)) as site:
        for user_id, name in (*names.items(), (3, "O'Neil")):
            visitor = site.stranger(name)
            assert (visitor.enter("/login", PASSWORD).status_code, visitor.id) == (303, user_id)
            assert site.stranger(name).enter(password="another one").status_code == 422


def uploaded_as(aki, names):
    record = json.loads(write_record(example("psychic-short-4"))) | {"players": names}
    return aki.upload(json.dumps(record).encode()).location.removesuffix("/review")


def test_a_name_never_reorders_the_text_around_it(aki):
    table = uploaded_as(aki, ["שרה", "דוד", "Eve\u202e", "Ben"])
    for text in (aki.get(f"{table}/log.txt").text, text_of(aki.get(f"{table}/review"), "#log")):
        assert "\u202e" not in text
        assert text.count("שרה") == text.count("\u2068שרה\u2069") > 10


def test_equal_and_blank_names_in_a_record_are_told_apart_and_download_as_they_came(aki):
    names = ["Aki", "aki", "\u200b", "\u3164"]
    table = uploaded_as(aki, names)
    shown = [name.text for name in soup(aki.get(f"{table}/review")).select("#eyes bdi")]
    assert shown == ["Aki (1)", "aki (2)", "Player 3", "Player 4"]
    assert aki.get(f"{table}/record.json").json["players"] == names
