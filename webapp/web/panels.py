"""Drawing a table's panels, and leaving out those that the asking tab has already.

A panel is a macro whose arguments are its only inputs. A tab's address lists a digest of the
arguments of each panel that it has. They come from the viewer's own page, and so tell no secret.
"""

import re
import threading
from hashlib import blake2s

import msgspec
from cachetools import LRUCache, cached
from jinja2.runtime import Macro
from markupsafe import Markup

from webapp.presenters.log_panel import Bookmark, LogNews, LogPanel

DIGEST_BYTES = 5
MOST_CHARACTERS_KEPT = 1_000_000

_DIGEST = re.compile(".." * DIGEST_BYTES)
_BOOKMARK = re.compile(r"(\d{1,5})-(\d{1,5})-([0-9a-f]+)", re.ASCII)
# No text can pass for one, since its "<" would be escaped.
_PLACEHOLDER = re.compile("<!--([0-9a-f]{32})-->")

_tags: dict[Macro, str] = {}


def _plain(value: object) -> str:
    if not isinstance(value, Markup):
        raise TypeError(f"A panel takes plain data, and not {type(value).__name__}")
    return str(value)


_encode = msgspec.json.Encoder(enc_hook=_plain).encode


class Panels:
    """The `panel` of one answer's templates. `had` is the `listed` of the tab's last answer.

    Addresses end up in proxies' logs, so `key` keeps a reader from trying each card until one fits.
    """

    def __init__(self, language: str, had: str = "", key: bytes = b"") -> None:
        digests, _, bookmark = had.partition(".")
        self._had, self._had_log = set(_DIGEST.findall(digests)), _BOOKMARK.fullmatch(bookmark)
        self._language, self._key, self._bookmark = language, key, ""
        self._digests: list[str] = []
        self._panels: dict[str, tuple[str, Macro, tuple[object, ...], bool]] = {}

    def __call__(self, name: str, macro: Macro, *inputs: object) -> Markup:
        """Give a placeholder for the element with the id `name`, which `macro(*inputs)` draws.

        Markup with placeholders in it can be an input, which puts one panel inside another.
        """
        fingerprint, is_had = self._add(name, macro.name, inputs)
        self._panels[fingerprint] = name, macro, inputs, is_had
        return Markup(f"<!--{fingerprint}-->")

    def log_news(self, log: LogPanel, *inputs: object) -> LogNews | None:
        """Give the lines that the tab's log lacks, or None if it must be drawn whole."""
        now, (_, is_had) = log.bookmark(), self._add("log", inputs)
        self._bookmark = f".{now.events}-{now.events_read}-{now.secrets_told:x}"
        if not (is_had and self._had_log and log.title.secrets_told):
            return None
        events, events_read, secrets_told = self._had_log.groups()
        then = Bookmark(int(events), int(events_read), int(secrets_told, 16))
        return log.news(then, now) if 0 < then.events <= now.events else None

    def fill(self, markup: str) -> Markup:
        """Replace each placeholder with its panel or, if the tab has that, with an empty stub."""
        return Markup(_PLACEHOLDER.sub(self._panel_or_stub, str(markup)))

    @property
    def listed(self) -> str:
        """What the tab has after this answer, for its address."""
        return "".join(self._digests) + self._bookmark

    def _add(self, *facts: object) -> tuple[str, bool]:
        fingerprint = blake2s(_encode((self._language, facts)), digest_size=16).digest()
        digest = blake2s(self._key + fingerprint, digest_size=DIGEST_BYTES).hexdigest()
        self._digests.append(digest)
        return fingerprint.hex(), digest in self._had

    def _panel_or_stub(self, placeholder: re.Match[str]) -> str:
        name, macro, inputs, is_had = self._panels[placeholder[1]]
        if not (is_had and macro in _tags):
            html = _draw(placeholder[1], name, macro, inputs)
            if not is_had:
                return _PLACEHOLDER.sub(self._panel_or_stub, html)
        return f'<{_tags[macro]} id="{name}" hx-preserve></{_tags[macro]}>'


@cached(LRUCache(MOST_CHARACTERS_KEPT, len), key=lambda *args: args[:3], lock=threading.Lock())
def _draw(fingerprint: str, name: str, macro: Macro, inputs: tuple[object, ...]) -> str:
    """Draw a panel, and keep it for the next viewer. `fingerprint` stands for the inputs."""
    html = str(macro(*inputs)).strip()
    tag = _tags.setdefault(macro, html[1:].partition(" ")[0])
    if not html.startswith(f'<{tag} id="{name}"'):
        raise ValueError(f'The macro {macro.name} must draw one <{tag} id="{name}">')
    return html
