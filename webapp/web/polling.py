"""The `seen` of a poll's address, which says what the page shows and to whom.

It is the revision, the user's id and, for a table, the release and what its panels show, with
dots between.
"""

import hashlib
from functools import cache
from pathlib import Path

from flask import Response

from webapp.paths import PACKAGE, STATIC, TEMPLATES
from webapp.web import sign_in
from webapp.web.context import this_request
from webapp.web.navigation import go_to, this_page

REVISION = "fusefuda.revision"
"""Where in the WSGI environment a table's poll leaves the revision that it has read."""


def seen(revision: str, user_id: int | None) -> str:
    """Write the `seen` of the home page's poll, which also starts a table's."""
    return f"{revision}.{user_id or 0}"


def table_seen(revision: str, user_id: int | None, panels: str = "") -> str:
    """Write the `seen` of a table's poll. Without `panels`, it is the part that shows news."""
    return f"{seen(revision, user_id)}.{release()}.{panels}"


def panels_seen() -> str:
    """Read what the asking tab's panels show. A tab from another release has none to keep."""
    return _sent().partition(f".{release()}.")[2]


def is_from_earlier_release() -> bool:
    """Say whether the asking tab has a table that was drawn before an upgrade."""
    return f".{release()}." not in _sent()


def _sent() -> str:
    asked = this_request()
    return asked.form.get("panels", "") if asked.method == "POST" else asked.args.get("seen", "")


def reload_unless_drawn_for(user_id: int | None) -> Response | None:
    """Load the whole page again if someone has signed in or out since it was drawn."""
    drawn_for = this_request().args.get("seen", "").split(".")[1:2]
    if drawn_for in ([], [str(user_id or 0)]):
        return None
    return go_to(this_page()) if user_id else sign_in.ask_to_sign_in()


@cache
def release() -> str:
    """Digest the code, templates and styles, so that an upgrade shows in every table's address."""
    files = [*TEMPLATES.rglob("*.html"), *PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.po")]
    files += [*STATIC.glob("*.js"), *STATIC.rglob("*.css")]
    return hashlib.blake2s(b"".join(map(Path.read_bytes, sorted(files))), digest_size=4).hexdigest()
