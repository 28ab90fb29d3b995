"""Offering pushes once: in each browser, at the first slow table that a player sits down at."""

from flask import session

from webapp.presenters.table_page import TablePage
from webapp.services.accounts.sign_ins import Account
from webapp.services.notices import devices
from webapp.web.context import site

# In the cookie: whom the offer was made to and, until it is answered, at which table.
_OFFER = "push_offer"


def is_due(account: Account, page: TablePage) -> bool:
    """Say whether to show the offer. It stays at its table until it is answered."""
    if not (page.private and page.is_slow and page.info.is_active and devices.site_key(site())):
        return False
    if session.get(_OFFER, [None])[0] != account.id:
        session[_OFFER] = [account.id, page.info.id]
    return session[_OFFER][1] == page.info.id and not devices.endpoints_of(site(), account)


def close(account: Account) -> None:
    session[_OFFER] = [account.id, None]
