import gzip

import pytest

from tests.support.games import example
from tests.support.site import soup
from webapp.web.compression import SMALLEST


def test_text_is_compressed_and_static_files_are_kept_for_good(aki):
    page = soup(aki.get("/"))
    files = [one.get("src") or one["href"] for one in page.select("script, [rel=stylesheet]")]
    for address in ("/", *files):
        plain, packed = aki.get(address), aki.get(address, headers={"Accept-Encoding": "gzip"})
        wanted = "gzip" if len(plain.data) >= SMALLEST else None
        assert (plain.content_encoding, packed.content_encoding) == (None, wanted)
        assert "Accept-Encoding" in packed.vary
        assert packed.cache_control.max_age == (None if address == "/" else 365 * 86_400)
        assert address == "/" or not wanted or gzip.decompress(packed.data) == plain.data


@pytest.mark.parametrize("name", ["psychic-short-4", "high-4"])
def test_the_first_load_of_a_table_late_in_a_game_is_under_60_kb(site, name):
    table, (player, *_) = site.sit_down(example(name, -5))
    linked = soup(player.get(table)).select("[src^='/static/'], [href^='/static/']")
    addresses = {table, *(one.get("src") or one["href"] for one in linked)}
    answers = [player.get(one, headers={"Accept-Encoding": "gzip"}) for one in addresses]
    assert 30_000 < sum(len(answer.data) for answer in answers) < 60_000


def test_a_picture_that_a_stylesheet_links_with_no_fingerprint_is_asked_for_again(aki):
    for name in ("hall", "baize"):
        picture = aki.get(f"/static/games/{name}.svg")
        assert (picture.cache_control.no_cache, picture.cache_control.max_age) == (True, None)
        again = aki.get(
            f"/static/games/{name}.svg", headers={"If-None-Match": picture.headers["ETag"]}
        )
        assert again.status_code == 304
