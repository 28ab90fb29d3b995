import gzip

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


def test_a_picture_that_a_stylesheet_links_with_no_fingerprint_is_asked_for_again(aki):
    for name in ("hall", "baize"):
        picture = aki.get(f"/static/games/{name}.svg")
        assert (picture.cache_control.no_cache, picture.cache_control.max_age) == (True, None)
        again = aki.get(
            f"/static/games/{name}.svg", headers={"If-None-Match": picture.headers["ETag"]}
        )
        assert again.status_code == 304
