"""Marking up people's text: names, which keep to their own box untranslated, and links."""

import re
from functools import lru_cache

from jinja2.utils import urlize
from markupsafe import Markup, escape

from webapp.presenters.names import shortened


def name(text: str, seat: int | None = None) -> Markup:
    """Mark up one name. With its seat, it is shown with that player's chip."""
    chip = Markup("" if seat is None else f' class="s{seat:d}"')
    return Markup('<bdi translate="no"{}>{}</bdi>').format(chip, text)


@lru_cache(4096)
def with_names(sentence: str, names: tuple[str, ...], chips: bool = False) -> Markup:
    """Mark up the players' names in a sentence that was made as plain text."""
    parts, seats = _any_of(names).split(sentence), names if chips else ()
    return Markup("").join(
        name(part, seats.index(part) if part in seats else None) if at % 2 else escape(part)
        for at, part in enumerate(parts)
    )


def with_links(text: str, site_address: str) -> Markup:
    """Make each address of this site into a link. It holds only the path, so it cannot lead out."""
    parts = re.split(rf"{re.escape(site_address)}(/[a-z][\w/?=&#%-]*)", text, flags=re.ASCII)
    link = Markup('<a href="{0}">{1}{0}</a>')
    return Markup("").join(
        link.format(part, site_address) if at % 2 else escape(part) for at, part in enumerate(parts)
    )


def with_any_links(text: str) -> Markup:
    """Make web and email addresses into links. It is for the host's own text, and no player's."""
    return Markup(urlize(text))


def with_code(text: str) -> Markup:
    """Mark up the commands that a sentence has between backticks."""
    code = Markup('<code translate="no">{}</code>')
    return Markup("").join(
        code.format(it) if at % 2 else it for at, it in enumerate(text.split("`"))
    )


@lru_cache(1024)
def _any_of(names: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = sorted({*names, *map(shortened, names)}, key=len, reverse=True)
    return re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)", re.ASCII)
