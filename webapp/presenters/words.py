"""Sentences in one language."""

import gettext
import io
from collections.abc import Iterable, Mapping
from functools import cache

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from engine.refusal import N_, Refusal
from webapp.paths import CATALOGUES

SOURCE_LANGUAGE = "en"
LANGUAGES = {SOURCE_LANGUAGE: "English", "ja": "日本語"}

_LIST_SEPARATOR = N_(", ")


class Words:
    """Translates into one language. Call it with a sentence and the values of its blanks."""

    def __init__(self, language: str, catalogue: gettext.NullTranslations) -> None:
        self.language = language
        self.catalogue = catalogue

    def __call__(self, sentence: str, /, **blanks: object) -> str:
        return self.catalogue.gettext(sentence) % (blanks and typeset(blanks))

    def ngettext(self, one: str, many: str, num: int, /, **blanks: object) -> str:
        return self.catalogue.ngettext(one, many, abs(num)) % typeset({"num": num, **blanks})

    def series(self, items: Iterable[object]) -> str:
        """Join items into a list, with the language's own comma."""
        return self(_LIST_SEPARATOR).join(map(str, items))

    def refusal(self, refusal: Refusal) -> str:
        """Translate a refusal's sentence."""
        blanks = {
            name: self.refusal(value) if isinstance(value, Refusal) else value
            for name, value in refusal.blanks.items()
        }
        return self(refusal.sentence, **blanks)


@cache
def words_in(language: str) -> Words:
    """Load a language's catalogue, once."""
    if language == SOURCE_LANGUAGE:
        return Words(language, gettext.NullTranslations())
    # Compiled on first use, so there is no build step and no compiled file to go stale.
    compiled = io.BytesIO()
    with (CATALOGUES / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return Words(language, gettext.GNUTranslations(compiled))


def paragraph(sentences: Iterable[str]) -> str:
    """Join sentences. A Japanese full stop needs no space after it."""
    return " ".join(sentences).replace("。 ", "。")


def number(value: float) -> str:
    """Write a number with a true minus sign."""
    return str(value).replace("-", "−")


def signed(value: float, decimals: int = 0) -> str:
    """Write a number with its sign, such as +2 or −0.4. What rounds to 0 has none."""
    return f"{value:+.{decimals}f}".replace("-", "−") if round(value, decimals) else "0"


def typeset(blanks: Mapping[str, object]) -> Mapping[str, object]:
    """Prepare the values of a sentence's blanks, so that every negative number looks alike."""
    return {
        name: number(value) if type(value) is int and value < 0 else value
        for name, value in blanks.items()
    }


def percent(chance: float) -> str:
    """Write a chance in percent. Only what is certain reads as 0% or 100%."""
    rounded = round(chance * 100)
    return f"{min(max(rounded, 1), 99) if 1e-9 < chance < 1 - 1e-9 else rounded}%"


def estimate(chance: float) -> str:
    """Write an estimated chance in percent, which is never 0% or 100%."""
    return percent(min(max(chance, 0.01), 0.99))
