from contextlib import closing

import pytest

from tests.contract.twins import one_moment
from tests.support.games import HIGH, example
from tests.support.site import Harness
from webapp.services.admin import audit
from webapp.services.archive import packing
from webapp.services.refusals import Unavailable
from webapp.store import moves

pytestmark = pytest.mark.both_databases


def pack_all(site):
    while packing.pack_one(site.site):
        pass


@one_moment()
def test_a_packed_game_reads_the_same_with_no_rules(site):
    table, (aki, *_) = site.sit_down(example("high-4"))
    running, _ = site.sit_down(example("high-4", 3))
    pages = ["", "/record.json", "/log.txt", "/review?move=0", "/review?move=31&seat=1"]
    before = [aki.get(table + page).data for page in pages]
    pack_all(site)
    assert site.sql("SELECT DISTINCT table_id FROM moves") == [(running[3:],)]
    assert audit.fault_in(site.site, table[3:]) is None
    site.change_rules(HIGH, apply=None)
    assert [aki.get(table + page).data for page in pages] == before
    site.change_rules(HIGH)
    assert aki.legal(aki.post(f"{table}/practice", number=0, seat=0).location)


def test_packing_that_is_cut_short_loses_nothing(site, monkeypatch):
    def die_at_the_end(*arguments):
        swap(*arguments)
        raise SystemExit

    site.sit_down(example("high-boxed-3"))
    before, swap = site.everything_stored(), moves.replace_with_pack
    monkeypatch.setattr(moves, "replace_with_pack", die_at_the_end)
    with pytest.raises(SystemExit):
        pack_all(site)
    assert site.everything_stored() == before


def test_a_damaged_pack_fails_alone_and_check_names_it(site):
    table, (aki, *_) = site.sit_down(example("high-boxed-3"))
    pack_all(site)
    site.sql("UPDATE packs SET moves = ?", b"not a pack")
    assert [aki.get(page).status_code for page in (table, "/history")] == [409, 200]
    assert audit.fault_in(site.site, table[3:])


@pytest.mark.parametrize("name", ["psychic-short-4", "high-4"])
def test_a_finished_game_takes_at_most_20_kb(tmp_path, name):
    def size():
        [(pages, free, each)] = site.sql(
            "SELECT * FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        return (pages - free) * each

    with closing(Harness(tmp_path)) as site:
        empty = size()
        for _ in range(3):
            site.sit_down(example(name))
            pack_all(site)
        assert (size() - empty) / 3 <= 20_000


def test_a_game_that_is_not_text_holds_up_no_other_and_is_not_quoted(tmp_path):
    with closing(Harness(tmp_path)) as site:
        bad, _ = (site.sit_down(example("high-boxed-3"))[0][3:] for _ in range(2))
        site.sql("UPDATE moves SET snapshot = snapshot || x'ff' WHERE table_id = ?", bad)
        pack_all(site)
        assert site.sql("SELECT DISTINCT table_id FROM moves") == [(bad,)]
        assert "cannot be read" in audit.fault_in(site.site, bad)
        with pytest.raises(Unavailable, match=r"column 'snapshot'$"):
            site.sql("SELECT snapshot FROM moves")
