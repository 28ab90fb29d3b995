"""Who may register, and who may sit down at one more table."""

from itsdangerous import BadData, URLSafeSerializer
from sqlalchemy.orm import Session

from engine.refusal import N_
from webapp.services import limits
from webapp.services.refusals import Forbidden
from webapp.services.site import Site
from webapp.store import queries
from webapp.store.models import TableRow

_CLOSED = N_("This site is not taking new players.")


def invitation_link(site: Site, seconds: float) -> str:
    """Anyone who has it can register until it runs out."""
    if site.settings.registration == "closed":
        raise Forbidden(_CLOSED)
    token = _signer(site).dumps(int(site.clock() + seconds))
    return f"{site.settings.public_url}/register?invitation={token}"


def check_may_register(site: Site, invitation: str, table_id: str | None) -> None:
    """The link to a table that has a free seat, and is not in the lobby, is an invitation too."""
    if site.settings.registration == "closed":
        raise Forbidden(_CLOSED)
    if site.settings.registration == "open" or _is_valid(site, invitation):
        return
    with site.database.read() as session:
        table = session.get(TableRow, table_id) if table_id else None
        if table is None or table.status != "waiting" or table.listed:
            raise Forbidden(
                N_("This site is by invitation. Ask a player for the link to an open table.")
            )


def check_game_is_on(site: Site, game: str) -> None:
    if game in site.settings.games_off:
        raise Forbidden(N_("The site's host has switched this game off."))


def check_new_table(site: Site, session: Session, user_id: int, game: str) -> None:
    check_seat(site, session, user_id, game)
    site.spend(limits.NEW_TABLES, user_id)


def check_seat(site: Site, session: Session, user_id: int, game: str) -> None:
    check_game_is_on(site, game)
    most = limits.MOST_ACTIVE_TABLES
    if site.settings.rate_limits and queries.count_active_tables(session, user_id) >= most:
        raise limits.TooMuch(
            N_("You are at %(most)s tables. Finish or leave one first."), most=most
        )


def _is_valid(site: Site, invitation: str) -> bool:
    try:
        return bool(site.clock() < _signer(site).loads(invitation))
    except BadData:
        return False


def _signer(site: Site) -> URLSafeSerializer:
    return URLSafeSerializer(site.settings.secret_key, salt="invitation to register")
