"""The `seen` of a poll's address, which says what a tab shows, and to whom."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Self

from msgspec import Struct

from engine.text import whole_number
from webapp.paths import PACKAGE, STATIC, TEMPLATES
from webapp.services.site import Site


class PollAddress(Struct, frozen=True):
    """It is written as its four fields, with dots between."""

    revision: str
    user_id: int | None
    edition: str
    """Names the release and the last restore, after which revisions are used again."""
    detail: str = ""
    """At a table, the panels that the tab has. In a circle, the viewer's latest deal."""

    @classmethod
    def of(cls, site: Site, revision: str, user_id: int | None, detail: object = "") -> Self:
        return cls(revision, user_id, edition(site), str(detail))

    @classmethod
    def parse(cls, text: str) -> Self:
        revision, user_id, drawn_by, detail = [*text.split(".", 3), "", "", ""][:4]
        return cls(revision, whole_number(user_id) or None, drawn_by, detail)

    def __str__(self) -> str:
        return f"{self.revision}.{self.user_id or 0}.{self.edition}.{self.detail}"

    def is_at(self, site: Site, revision: str, user_id: int | None) -> bool:
        """Say whether the tab shows this revision, as this release draws it for this user."""
        return (self.revision, self.user_id, self.edition) == (revision, user_id, edition(site))


def edition(site: Site) -> str:
    return _edition(site.identity.restored_at)


@cache
def _edition(restored_at: int) -> str:
    """Digest the code, templates and styles too, so that an upgrade shows in every address."""
    files = [*TEMPLATES.rglob("*.html"), *PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.po")]
    files += [*STATIC.glob("*.js"), *STATIC.rglob("*.css")]
    contents = b"".join(map(Path.read_bytes, sorted(files)))
    return hashlib.blake2s(b"%d" % restored_at + contents, digest_size=4).hexdigest()
