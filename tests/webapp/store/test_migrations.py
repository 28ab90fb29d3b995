"""What earlier schemas stored. Each file in `stored/` was dumped from a site of that schema."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.site import DAY, Harness, soup
from webapp.services.admin import audit, tidying

DUMPS = sorted((Path(__file__).parent / "stored").glob("*.sql"))
ALL_TABLES = (
    "SELECT name FROM sqlite_master WHERE type = 'table'"
    " AND name NOT IN ('alembic_version', 'sqlite_sequence')"
)
# tests/drills/test_upgrade.py follows what these columns held.
RESHAPED = {"token", "sign_in", "sign_in_key", "ended", "undeliverable"}


@pytest.mark.parametrize("dump", DUMPS, ids=lambda path: path.stem)
def test_every_row_survives_and_every_game_goes_on(tmp_path, dump):
    with closing(sqlite3.connect(tmp_path / "fusefuda.sqlite3")) as old:
        old.executescript(dump.read_text())
        queries = {}
        for table in [name for (name,) in old.execute(ALL_TABLES)]:
            columns = [column[1] for column in old.execute(f"PRAGMA table_info({table})")]
            query = f"SELECT {', '.join(sorted({*columns} - RESHAPED))} FROM {table}"
            queries[query] = old.execute(query).fetchall()
        as_it_was = list(old.iterdump())

    with closing(Harness(tmp_path, seed=2)) as site:
        for query, rows in queries.items():
            # A migration may add a job or the heartbeat's row, and nothing else.
            found = site.sql(query)
            assert set(found) == set(rows) or (
                query.endswith(("jobs", "heartbeat")) and set(found) > set(rows)
            )
        [copy] = tmp_path.glob(f"fusefuda-schema-{dump.stem}-*.sqlite3")
        with closing(sqlite3.connect(copy)) as kept:
            assert list(kept.iterdump()) == as_it_was
        assert not any(
            audit.fault_in(site.site, one) for (one,) in site.sql("SELECT id FROM tables")
        )
        rated = site.sql("SELECT * FROM ratings ORDER BY 1, 2")
        assert tidying.rate_again(site.site) == len(
            site.sql("SELECT DISTINCT table_id FROM rating_steps")
        )
        assert site.sql("SELECT * FROM ratings ORDER BY 1, 2") == rated
        people = [site.stranger(name) for (name,) in site.sql("SELECT name FROM users")]
        assert all(person.enter("/login").status_code == 303 for person in people)
        tables = [link["href"] for link in soup(people[0].get("/")).select(".listings a")]
        assert [people[0].get(table).status_code for table in tables] == [200] * 3
        last = site.info(tables[2]).move_count
        site.change_rules("high-high-high", start=None, legal=None, apply=None)
        for move in range(last + 1):
            assert people[0].get(f"{tables[2]}/review?move={move}&seat=0").status_code == 200
        site.change_rules("high-high-high")
        site.wait(7 * DAY)
        for table in tables[:2]:
            assert site.info(table).overdue
            [mover] = [person for person in people if person.legal(table)]
            assert mover.move(table, mover.legal(table)[0]).status_code == 303
