"""Drawing a table for the visitor: as a whole page, or as a patch for a tab that has it open."""

import hashlib

from flask import get_template_attribute, render_template

from engine.refusal import Refusal
from webapp.presenters.table_page import Forms, TablePage, Visit
from webapp.services.play.orders import ChangedOrder, LateOrder, PlayedOrder
from webapp.services.play.player_view import PlayerView
from webapp.web import csrf, forms, preferences, sign_in
from webapp.web.context import is_poll, site, titles, words
from webapp.web.forms import WHOLE_FORM, errors_from
from webapp.web.panels import Panels
from webapp.web.poll_address import PollAddress, edition
from webapp.web.templating import public_link


class TableDrawing:
    """A table as it stands now. `action` is what the visitor just did there, if anything."""

    def __init__(
        self,
        table: PlayerView,
        action: str = "",
        refusal: Refusal | None = None,
        answer: str | None = None,
    ) -> None:
        account, url = sign_in.account(), f"/t/{table.info.id}"
        self._site, self._user_id = site(), account.id if account else None
        self._revision, self._has_remark = table.revision, bool(refusal or answer)
        # A poll must set no cookie, and a signed-out visitor's only form is in the waiting room.
        may_join = table.view is None and (csrf.browser_secret() or not is_poll())
        token = csrf.form_token() if account or may_join or refusal else ""
        errors = _errors(table, action, refusal, is_signed_in=bool(account)) if refusal else {}
        typed = forms.sent().fields if refusal else {}
        visit = Visit(
            Forms(url, token, self._site.identity.restored_at, errors, typed),
            link="" if table.info.status == "playing" else public_link(url),
            is_covered=preferences.is_covered(),
            lives_in_browser=bool(account and account.lives_in_browser),
            just_sent=action,
            answer=answer,
        )
        self.page = TablePage(titles()[table.info.game], table, self._user_id, words(), visit)

    def whole_page(self, *, offers_push: object = None) -> str:
        more = {"review": None, "offers_push": offers_push}
        return render_template("table/page.html", page=self.page, table=self._draw(""), **more)

    def patch(self, had: PollAddress) -> str:
        """Draw `#table` with a stub in place of each panel that the tab has already."""
        if had.edition != edition(self._site):
            return self._draw("") + render_template("table/upgraded.html")
        # The same remark again must be drawn again, since a script has taken the first away.
        return self._draw("" if self._has_remark else had.detail)

    def _draw(self, had: str) -> str:
        info = self.page.info
        facts = self._site.settings.secret_key, self._user_id, info.id, info.game, info.status
        panels = Panels(words().language, had, hashlib.blake2s(repr(facts).encode()).digest())

        def address(listed: str) -> PollAddress:
            return PollAddress.of(self._site, self._revision, self._user_id, listed)

        table = get_template_attribute("table/table.html", "table")
        return str(table(self.page, panels, address))


def _errors(
    table: PlayerView, action: str, refusal: Refusal, *, is_signed_in: bool
) -> dict[str, str]:
    if action == "plan":
        return {WHOLE_FORM: words().refusal(refusal)}
    offers_order = table.private is not None and table.private.order_scope is not None
    if isinstance(refusal, ChangedOrder | LateOrder | PlayedOrder) and offers_order:
        return errors_from(refusal, "order")
    # All that a visitor can send is a name.
    return errors_from(refusal, WHOLE_FORM if is_signed_in else "username")
