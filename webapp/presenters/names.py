"""What the players at a table are called."""

from functools import lru_cache
from itertools import accumulate
from unicodedata import east_asian_width

from engine.refusal import N_
from engine.text import plain
from webapp.presenters.words import Words
from webapp.services.tables.info import TableInfo

WIDEST_IN_A_HEADLINE = 16

LEVEL_LABELS = {"easy": N_("Easy"), "normal": N_("Normal"), "expert": N_("Expert")}
ORIGIN_LABELS = {
    "practice": N_("Practice"),
    "guided": N_("Guided game"),
    "upload": N_("Uploaded record"),
    "example": N_("Played by bots"),
}

# The same in every language, as people's names are, so that chat and records agree with the table.
_BOT_NAMES = ("Kitsune", "Tanuki", "Usagi", "Fukuro", "Kappa", "Suzume", "Itachi", "Hotaru")


def names_at(info: TableInfo, words: Words) -> tuple[str, ...]:
    """Name each seat. Bots take theirs in order, passing over any that a person there has."""
    taken = {plain(sitter.name) for sitter in info.sitters if sitter.name}
    spare = (name for name in _BOT_NAMES if plain(name) not in taken)
    _ = words
    return tuple(
        next(spare) if sitter.bot_level else sitter.name or _("Former player %(seat)s", seat=at)
        for at, sitter in enumerate(info.sitters, start=1)
    )


@lru_cache(4096)
def shortened(name: str) -> str:
    """Cut a long name, so that a phone has room for its sentence. Wide letters count twice."""
    widths = accumulate(1 + (east_asian_width(char) in "WF") for char in name)
    fitting = sum(width <= WIDEST_IN_A_HEADLINE for width in widths)
    return name if fitting == len(name) else f"{name[:fitting]}…"
