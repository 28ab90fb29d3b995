import re
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from tests.support.games import example
from tests.support.site import soup, text_of
from webapp.paths import CATALOGUES

ROOT = Path(__file__).parents[3]
JAPANESE = {"Accept-Language": "ja"}


def catalogue():
    with (CATALOGUES / "ja.po").open("rb") as file:
        return {message.id: message for message in read_po(file) if message.id}


def test_the_catalogue_holds_just_the_sentences_in_the_source():
    methods = [("**.py", "python"), ("**.html", "jinja2")]
    options = {"**.html": {"trimmed": "true", "silent": "false"}}
    in_source = {
        found[2]
        for folder in ("engine", "webapp", "templates")
        for found in extract_from_dir(ROOT / folder, methods, options)
    }
    assert in_source == set(catalogue()), "run scripts/messages, then translate"


def test_every_sentence_is_translated_with_the_same_blanks():
    for message in catalogue().values():
        english, japanese = (
            text if isinstance(text, str) else text[0] for text in (message.id, message.string)
        )
        assert japanese, english
        assert not message.fuzzy, english
        assert set(re.findall(r"%\(\w+\)s", english)) == set(
            re.findall(r"%\(\w+\)s|%", japanese.replace("%%", ""))
        ), english


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("", "en"),
        ("fr", "en"),
        ("*", "en"),
        ("ja", "ja"),
        ("ja-JP,en;q=0.8", "ja"),
        ("en-GB,ja;q=0.5", "en"),
        ("de,ja;q=0.5", "ja"),
        ("ja;q=0", "en"),
    ],
)
def test_the_browser_chooses_the_language(site, header, language):
    assert (
        soup(site.stranger().get("/", headers={"Accept-Language": header})).html["lang"] == language
    )


def test_the_switch_overrides_the_browser_and_comes_back_to_the_page(aki):
    table = aki.open_table()
    form = aki.form_with(table, "[name=language]")
    assert aki.post("/language", language="ja", **form).location == table
    assert "あと2人" in text_of(aki.get(table, headers={"Accept-Language": "en"}))
    assert aki.post("/language", language="tlh").status_code == 400


@pytest.mark.parametrize("name", ["psychic-short-4", "high-three-rounds-5"])
@pytest.mark.parametrize("moves", [81, None])
def test_no_english_is_left_at_a_japanese_table(site, name, moves):
    record = example(name, moves)
    table, players = site.sit_down(record)
    for player in players:
        for address in (table, "/tables/new"):
            page = soup(player.get(address, headers=JAPANESE))
            for other_game in page.select(".dare, footer, .push"):
                other_game.decompose()
            latin = set(re.findall("[A-Za-zÉ]{2,}", page.body.get_text(" ")))
            assert latin <= {"PP", "High", "English", *record.players}
