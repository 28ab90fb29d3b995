"""Offering pushes at a slow table: once in each browser, and again if they stop."""

from flask import session

from webapp.presenters.table_page import TablePage
from webapp.services.accounts.sign_ins import Account
from webapp.services.notices import devices
from webapp.web.context import site

# In the cookie: whom the offer was made to and, until it is answered, at which table.
_OFFER = "push_offer"


def due(account: Account, page: TablePage) -> devices.OwnPushes | None:
    """Give the browser's pushes if the offer is to be shown. It stays until it is answered."""
    if not (page.private and page.is_slow and page.info.is_active and devices.site_key(site())):
        return None
    own = devices.of_sign_in(site(), account)
    if own.are_wanted:
        return None if own.working else own
    if session.get(_OFFER, [None])[0] != account.id:
        session[_OFFER] = [account.id, page.info.id]
    return own if session[_OFFER][1] == page.info.id else None


def close(account: Account) -> None:
    session[_OFFER] = [account.id, None]
