"""What the players at a table are called."""

from functools import lru_cache
from itertools import accumulate
from unicodedata import category, east_asian_width

from engine.refusal import N_
from engine.text import isolated, plain
from webapp.presenters.words import SOURCE_LANGUAGE, Words, words_in
from webapp.services.accounts.names import name_key
from webapp.services.tables.info import Sitter, TableInfo

WIDEST_IN_A_HEADLINE = 16

LEVEL_LABELS = {
    "easy": N_("Easy"),
    "casual": N_("Casual"),
    "normal": N_("Normal"),
    "expert": N_("Expert"),
}
ORIGIN_LABELS = {
    "practice": N_("Practice"),
    "guided": N_("Guided game"),
    "upload": N_("Uploaded record"),
    "example": N_("Played by bots"),
}

# The same in every language, as people's names are, so that chat and records agree with the table.
_BOT_NAMES = ("Kitsune", "Tanuki", "Usagi", "Fukuro", "Kappa", "Suzume", "Itachi", "Hotaru")


def names_at(info: TableInfo, words: Words) -> tuple[str, ...]:
    """Name each seat, for a reader."""
    names = for_reading(recorded_names(info, words), words)
    return tuple(
        [marked(name, one.owner_name, words) for name, one in zip(names, info.sitters, strict=True)]
    )


def marked(name: str, owner_name: str | None, _: Words) -> str:
    """Say after a program's name that it is one, and whose. A person's name stays as it is."""
    if owner_name is None:
        return name
    return _("%(name)s (%(owner)s's program)", name=name, owner=isolated(owner_name))


def recorded_names(info: TableInfo, words: Words | None = None) -> tuple[str, ...]:
    """Name each seat, for a record. Bots take theirs in order, passing over any that is taken."""
    _ = words or words_in(SOURCE_LANGUAGE)
    taken = {plain(sitter.name) for sitter in info.sitters if sitter.name}
    spare = (name for name in _BOT_NAMES if plain(name) not in taken)

    def name_of(at: int, sitter: Sitter) -> str:
        if sitter.name is None and sitter.bot_level:
            return next(spare)
        return sitter.name or _("Former player %(seat)s", seat=at)

    return tuple(name_of(at, sitter) for at, sitter in enumerate(info.sitters, start=1))


@lru_cache(4096)
def for_reading(names: tuple[str, ...], _: Words) -> tuple[str, ...]:
    """Make a game's names safe in a sentence, and number those that could not be told apart."""
    visible = ("".join(char for char in name if category(char) != "Cf") for name in names)
    keys = list(map(name_key, visible))
    shown = []
    for at, (name, key) in enumerate(zip(names, keys, strict=True), start=1):
        if not key:
            shown.append(_("Player %(seat)s", seat=at))
        else:
            shown.append(isolated(name) if keys.count(key) == 1 else f"{isolated(name)} ({at})")
    return tuple(shown)


@lru_cache(4096)
def shortened(name: str) -> str:
    """Cut a long name, so that a phone has room for its sentence. Wide letters count twice."""
    widths = accumulate(1 + (east_asian_width(char) in "WF") for char in name)
    fitting = sum(width <= WIDEST_IN_A_HEADLINE for width in widths)
    return name if fitting == len(name) else f"{isolated(name[:fitting])}…"
