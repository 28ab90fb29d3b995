"""The `seen` of a poll's address, which says what the page shows and to whom.

It is the revision, the user's id, the edition and, for a table, what its panels show, with dots
between.
"""

import hashlib
from functools import cache
from pathlib import Path

from flask import Response

from webapp.paths import PACKAGE, STATIC, TEMPLATES
from webapp.services.site import Site
from webapp.web import context, sign_in
from webapp.web.context import this_request
from webapp.web.navigation import go_to, this_page

REVISION = "fusefuda.revision"
"""Where in the WSGI environment a table's poll leaves the revision that it has read."""


def seen(site: Site, revision: str, user_id: int | None) -> str:
    """Write the `seen` of the home page's poll, which also starts a table's."""
    return f"{revision}.{user_id or 0}.{edition(site)}"


def table_seen(site: Site, revision: str, user_id: int | None, panels: str = "") -> str:
    """Write the `seen` of a table's poll. Without `panels`, it is the part that shows news."""
    return f"{seen(site, revision, user_id)}.{panels}"


def panels_seen() -> str:
    """Read what the asking tab's panels show. A tab from another release has none to keep."""
    return _sent().partition(f".{edition(context.site())}.")[2]


def is_from_earlier_release() -> bool:
    """Say whether the asking tab has a table that was drawn before an upgrade."""
    return f".{edition(context.site())}." not in _sent()


def _sent() -> str:
    asked = this_request()
    return asked.form.get("panels", "") if asked.method == "POST" else asked.args.get("seen", "")


def reload_unless_drawn_for(user_id: int | None) -> Response | None:
    """Load the whole page again if someone has signed in or out since it was drawn."""
    drawn_for = this_request().args.get("seen", "").split(".")[1:2]
    if drawn_for in ([], [str(user_id or 0)]):
        return None
    return go_to(this_page()) if user_id else sign_in.ask_to_sign_in()


def edition(site: Site) -> str:
    """Name the release and the last restore, after which revisions are used again."""
    return _edition(site.identity.restored_at)


@cache
def _edition(restored_at: int) -> str:
    return hashlib.blake2s(f"{release()} {restored_at}".encode(), digest_size=4).hexdigest()


@cache
def release() -> str:
    """Digest the code, templates and styles, so that an upgrade shows in every table's address."""
    files = [*TEMPLATES.rglob("*.html"), *PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.po")]
    files += [*STATIC.glob("*.js"), *STATIC.rglob("*.css")]
    return hashlib.blake2s(b"".join(map(Path.read_bytes, sorted(files))), digest_size=4).hexdigest()
