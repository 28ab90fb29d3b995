import gzip

from tests.support.site import soup


def test_text_is_compressed_and_static_files_are_kept_for_good(aki):
    page = soup(aki.get("/"))
    files = [one.get("src") or one["href"] for one in page.select("script, [rel=stylesheet]")]
    for address in ("/", *files):
        plain, packed = aki.get(address), aki.get(address, headers={"Accept-Encoding": "gzip"})
        assert (plain.content_encoding, packed.content_encoding) == (None, "gzip")
        assert "Accept-Encoding" in packed.vary
        assert packed.cache_control.max_age == (None if address == "/" else 365 * 86_400)
        assert address == "/" or gzip.decompress(packed.data) == plain.data
