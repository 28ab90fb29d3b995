"""What may be a name, and when two names are the same."""

import unicodedata

from engine.refusal import N_
from engine.text import normalised, plain, printable
from webapp.services.refusals import BadField
from webapp.store import former_names, users
from webapp.store.database import Transaction
from webapp.store.models import UserRow

LONGEST_NAME = 40

# Invisible, yet Persian, Indic scripts and emoji need them.
_JOINERS = "\u200c\u200d"
# Letters and marks that draw nothing, and so could make a double of a name.
_BLANK_RANGES = (
    (0x034F, 0x034F),
    (0x115F, 0x1160),
    (0x17B4, 0x17B5),
    (0x180B, 0x180F),
    (0x200C, 0x200D),
    (0x2800, 0x2800),
    (0x3164, 0x3164),
    (0xFE00, 0xFE0F),
    (0xFFA0, 0xFFA0),
    (0xE0100, 0xE01EF),
)
_WITHOUT_BLANKS = {code: None for low, high in _BLANK_RANGES for code in range(low, high + 1)}
# Tildes, dashes, quotes and letters for which one key gives different characters on different
# systems. A change here needs a migration of the stored keys, as in 0008.
_SWAPPED = str.maketrans("〜−‐–—―∥¥‘’ʼ“”·•یکşţ", "~-----‖\\'''\"\"・・يكșț")
# Cyrillic and Greek letters that are drawn as Latin ones are.
_AS_LATIN = str.maketrans(
    "АВЕЅІЈКМНОРСТХаеѕіјорсухΑΒΕΖΗΙΚΜΝΟΡΤΥΧο", "ABESIJKMHOPCTXaesijopcyxABEZHIKMNOPTYXo"
)


class NameTaken(BadField):
    """A name is someone's already. Whoever typed it may be that someone, in a new browser."""

    def __init__(self) -> None:
        super().__init__("username", N_("That name is taken. Try another."))


def same_on_any_keyboard(text: str) -> str:
    """Reduce the characters that keyboards swap for one another to one of them."""
    return normalised(text).translate(_SWAPPED)


def name_key(name: str) -> str:
    """Reduce a name to a key that ignores case, width, spacing, invisible marks and keyboards."""
    return _narrow_key(name).translate(_SWAPPED)


def accounts_named(db: Transaction, typed: str) -> list[UserRow]:
    """Find the accounts that a typed name can mean, the likeliest first.

    There can be two, since stored names may differ only in characters that keyboards swap.
    """
    keys = dict.fromkeys(map(printable, (_narrow_key(typed), name_key(typed))))
    return [user for key in keys if (user := users.named(db, key))]


def holders_of(db: Transaction, typed: str, now: float) -> list[int]:
    """List the ids of the accounts that have a name or its double, or for which it is held."""
    for name in dict.fromkeys((typed, typed.translate(_AS_LATIN))):
        if present := accounts_named(db, name):
            return [user.id for user in present]
        if former := former_names.holder_of(db, printable(name_key(name)), now):
            return [former]
    return []


def _narrow_key(name: str) -> str:
    return plain(name.translate(_WITHOUT_BLANKS))


def clean_name(typed: str) -> str:
    """Tidy a new account's name, or refuse it with the reason."""
    name = " ".join(normalised(typed.strip(), "NFC").split())
    if not name_key(name):
        raise BadField("username", N_("Enter a name."))
    if len(name) > LONGEST_NAME:
        raise BadField(
            "username", N_("A name can have at most %(most)s characters."), most=LONGEST_NAME
        )
    if any(_is_control(char) for char in name):
        raise BadField("username", N_("A name cannot hold invisible control characters."))
    return name


def _is_control(char: str) -> bool:
    return unicodedata.category(char) in {"Cc", "Cf", "Cs"} and char not in _JOINERS
