"""Choosing which panels of a table to send to a tab.

Each panel has a digest of what it shows, and a tab's address lists the digests that it has. They
are made from the viewer's page alone, so the choice cannot tell of anything hidden.
"""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable, Iterator, Set
from hashlib import blake2s

import msgspec

from webapp.presenters.log_panel import Bookmark, LogNews
from webapp.presenters.play import Play
from webapp.presenters.table_page import TablePage

DIGEST_BYTES = 6
LOG = "log-sheet"

_DIGEST = re.compile(b".{%d}" % DIGEST_BYTES, re.DOTALL)
_SEEN = re.compile(r"((?:[\w-]{8})*)(?:\.(\d{1,5})-(\d{1,5})-([0-9a-f]+))?", re.ASCII)
_encode = msgspec.json.Encoder(enc_hook=vars).encode


class Patch(msgspec.Struct, frozen=True):
    """How to bring one tab up to date."""

    kept: Set[str]
    """The ids of the panels that the tab has already."""
    log_news: LogNews | None
    """For a log that is kept."""
    seen: str
    """What the tab has afterwards."""


def patch_for(page: TablePage, seen: str, key: bytes) -> Patch:
    """Compare a page with what a tab has seen, which may be nothing.

    Digests go into addresses, and so into proxies' logs. `key` keeps a reader of those from
    trying each card until one fits.
    """
    had, then = _read(seen)
    digests = {name: _digest(key, name, shown) for name, shown in what_panels_show(page)}
    kept = {name for name, digest in digests.items() if digest in had}
    if page.play is None:
        return Patch(kept, None, _write(digests.values(), None))
    now, news = page.play.log.bookmark(), None
    if then and then.events <= now.events and _log_digest(key, page, page.play, then) in had:
        kept.add(LOG)
        news = page.play.log.news(then, now)
    digests[LOG] = _log_digest(key, page, page.play, now)
    return Patch(kept, news, _write(digests.values(), now))


def what_panels_show(page: TablePage) -> Iterator[tuple[str, object]]:
    """Yield the id of each panel but the log, with all that its template reads."""
    info, private, play = page.info, page.private, page.play
    yield "table-bar", (info.status, info.name, info.game, page.poll_every)
    if play is None:
        invitations = private and (private.invited, private.could_invite)
        ways_in = page.invitation, invitations, page.newcomer_refusal, page.may_cancel
        plan = (
            info.game,
            info.seat_count,
            info.listed,
            info.first_sitter,
            page.options,
            page.changes,
        )
        yield "waiting-room", (info.status, info.sitters, info.maker_id, plan, ways_in, page.away)
    elif info.status == "playing":
        yield from _live_panels(page, play)
    else:
        offers = page.rematch_id, private and page.forms and page.forms.lives_in_browser
        yield "board", (play.position, info.sitters, offers, play.recap)
        yield "game-side", (play.position, page.names)
    if private and page.has_chat:
        yield "chat", (private.chat, private.has_earlier_chat, private.unread_chat, play is None)
    if private:
        yield "my-notes", (private.notes, page.forms and page.forms.answer)


def _live_panels(page: TablePage, play: Play) -> Iterator[tuple[str, object]]:
    info, private = page.info, page.private
    clock = page.countdown and (page.countdown.deadline, page.countdown.is_short)
    if private and play.recap:
        yield play.recap.id, (play.recap, info.move_count, private.drawn_in_absence)
    if info.went_back_to:
        yield "went-back", (info.went_back_to, private and private.may_call_off)
    shown = dict(play.shown)
    yield "above", (page.names, shown.pop("above"))
    yield "game-side", (page.names, shown.pop("side"), private and private.guesses, page.is_in_game)
    for seat in range(info.seat_count):
        marks = seat in play.moved, seat == info.to_move
        yield f"seat-{seat}", (page.badge(seat), marks, shown.pop(f"seat-{seat}"))
    yield "middle", (page.names, shown.pop("middle"))
    order = shown.pop("order")
    yield from shown.items()
    turn = page.needs_me and (play.position, play.help.hint)
    vote = page.me, page.would_abandon, page.has_deciding_vote, page.ended_proposal
    timing = clock, page.held_clock, page.clock_button
    yield "dock", (play.headline, play.latest, timing, turn, play.order, vote, page.invitation)
    if page.countdown or page.can_call_stand_in:
        yield "countdown", (clock, page.can_help_mover, page.warns_of_forfeit)
    if private and page.title.guesses and page.is_in_game:
        yield "guesses", (page.names, private.guesses)
    if page.changes_at_start:
        yield "changes", page.changes
    if page.away:
        yield "away", page.away
    if private and page.offers_order:
        fields = private.order_scope, play.order_fields, order
        done = play.recap and (play.recap.by_order, play.recap.last_made_for_me)
        yield (
            "order",
            (
                fields,
                play.presets,
                play.order,
                private.order_digest,
                done,
                page.needs_me and play.position,
            ),
        )
        yield "order-fields", fields
        if page.title.order_form and page.title.order_form.span_label:
            yield "order-span", (private.order_scope, play.order_fields)
        if play.presets:
            yield "presets", (private.order_scope, play.presets)
    if play.help.odds:
        yield "odds", play.help.odds
    if page.plays_alone:
        yield "speed", info.quick_bots
    if page.is_in_game:
        yield "leaving", vote


def _log_digest(key: bytes, page: TablePage, play: Play, bookmark: Bookmark) -> bytes:
    """Digest what must be the same for a log to be patched, and not drawn again."""
    if page.title.secrets_told is None or bookmark.events == 0:
        return _digest(key, LOG, (play.position, page.names, bookmark))
    return _digest(key, LOG, (page.info.status, page.names))


def _digest(key: bytes, name: str, shown: object) -> bytes:
    return blake2s(key + _encode((name, shown))).digest()[:DIGEST_BYTES]


def _write(digests: Iterable[bytes], log: Bookmark | None) -> str:
    listed = urlsafe_b64encode(b"".join(digests)).decode()
    return f"{listed}.{log.events}-{log.events_read}-{log.secrets_told:x}" if log else listed


def _read(seen: str) -> tuple[set[bytes], Bookmark | None]:
    """Read back what `_write` wrote. Anything else counts as having seen nothing."""
    found = _SEEN.fullmatch(seen)
    if found is None:
        return set(), None
    listed, events, events_read, secrets_told = found.groups()
    digests = set(_DIGEST.findall(urlsafe_b64decode(listed)))
    if events is None:
        return digests, None
    return digests, Bookmark(int(events), int(events_read), int(secrets_told, 16))
