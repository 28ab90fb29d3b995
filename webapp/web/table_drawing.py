"""Drawing a table for the visitor: as a whole page, or as a patch for a tab that has it open."""

import hashlib
from functools import cached_property

from flask import render_template, session

from engine.refusal import Refusal
from webapp.presenters.panels import Patch, patch_for
from webapp.presenters.table_page import Forms, TablePage
from webapp.services.play import player_view
from webapp.services.play.orders import ChangedOrder, LateOrder, PlayedOrder
from webapp.web import polling, sign_in
from webapp.web.context import is_poll, site, this_request, titles, words
from webapp.web.drawing_caches import csrf_token, table_url
from webapp.web.forms import WHOLE_FORM, errors_from


class TableDrawing:
    """A table as it stands now. `action` is what the visitor just did there, if anything."""

    def __init__(
        self,
        table_id: str,
        user_id: int | None,
        action: str = "",
        refusal: Refusal | None = None,
        answer: str | None = None,
    ) -> None:
        self._user_id, self._refusal = user_id, refusal
        revision = this_request().environ.get(polling.REVISION)
        table = player_view.load(site(), table_id, self._user_id, revision)
        self._seen_before = polling.panels_seen()
        self._revision = table.revision
        # A poll must set no cookie, and a signed-out visitor's only form is in the waiting room.
        may_join = table.view is None and ("csrf_token" in session or not is_poll())
        token = csrf_token() if user_id or may_join else ""
        self._csrf_secret = token.partition(".")[0]
        account = sign_in.account()
        forms = Forms(
            table_url(table_id),
            token,
            action,
            bool(account and account.lives_in_browser),
            answer,
            site().identity.restored_at,
        )
        self.page = TablePage(titles()[table.info.game], table, self._user_id, words(), forms)

    def whole_page(self, *, offers_push: object = None) -> str:
        return self._render("table/page.html", self._compare(""), offers_push=offers_push)

    def patch(self) -> str:
        """Draw `#table` with a stub in place of each panel that the tab has already."""
        drawn = self._render(self.page.template, self._patch)
        is_old = polling.is_from_earlier_release()
        return drawn + render_template("table/upgraded.html") if is_old else drawn

    def has_news(self) -> bool:
        """Say whether the tab needs a new panel, or only a new address to keep its polls quiet."""
        now = polling.table_seen(site(), self._revision, self._user_id, self._patch.seen)
        return now != this_request().args.get("seen")

    @cached_property
    def _patch(self) -> Patch:
        return self._compare(self._seen_before)

    def _compare(self, seen: str) -> Patch:
        if self._refusal:
            # Its sentence can be in any panel, so all are drawn now, and again next time.
            return Patch(frozenset(), None, "")
        return patch_for(self.page, seen, self._key())

    def _key(self) -> bytes:
        """Digest the site's secret with all that every panel depends on."""
        facts = site().settings.secret_key, self.page.info.id, self._user_id, self._csrf_secret
        return hashlib.blake2s(repr((*facts, words().language)).encode()).digest()

    def _errors(self) -> dict[str, str]:
        if self._refusal is None:
            return {}
        if (
            isinstance(self._refusal, ChangedOrder | LateOrder | PlayedOrder)
            and self.page.offers_order
        ):
            return errors_from(self._refusal, "order")
        # All that a visitor can send is a name.
        return errors_from(self._refusal, WHOLE_FORM if self._user_id else "username")

    def _render(self, template: str, patch: Patch, **more: object) -> str:
        errors = self._errors()
        return render_template(
            template,
            page=self.page,
            review=None,
            kept=patch.kept,
            log_news=patch.log_news,
            seen=polling.table_seen(site(), self._revision, self._user_id, patch.seen),
            errors=errors,
            notice=errors.get(WHOLE_FORM),
            # What was sent goes back into its form, in case no script has kept it there.
            typed=this_request().form.to_dict(flat=False) if self._refusal else {},
            **more,
        )
