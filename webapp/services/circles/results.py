"""Entering a game that was played with real cards, and taking any result out of the standings."""

from collections.abc import Sequence

from engine.refusal import N_
from engine.state import ranks_of
from engine.text import isolated, quoted
from webapp.services import limits
from webapp.services.accounts import sign_ins
from webapp.services.circles import access
from webapp.services.notices import circle_news
from webapp.services.play.turns import HOUR
from webapp.services.refusals import BadField, Conflict, Consent, Forbidden
from webapp.services.site import Site
from webapp.store import circle_log, circle_results
from webapp.store.circle_results import Result
from webapp.store.circles import CircleRow, Member
from webapp.store.database import Transaction

__all__ = ["Result"]

PAGE_SIZE = 30
# One game may be entered by two of its players, or again after Back. These bound the search.
SAME_EVENING, CHECKED_FOR_REPEATS = 6 * HOUR, 20

Placing = Sequence[tuple[int | None, int | None]]
"""Each player's id and place. None stands for something that was not a number."""


def choices(site: Site, link: str, user_id: int) -> tuple[CircleRow, list[Member]]:
    """Load a circle, with its members by name."""
    with site.database.read() as db:
        circle = access.find_own(db, link, user_id)
        return circle, sorted(access.members_of(db, circle), key=lambda one: one.name.casefold())


def enter(
    site: Site, link: str, user_id: int, game: str, placing: Placing, form_id: str, consent: Consent
) -> None:
    """Count a game in the open season. The same one from the same form counts once."""
    with access.as_member(site, link, user_id) as (db, circle):
        places = _checked(site, game, placing, access.members_of(db, circle))
        # No table's id has a capital.
        facts = user_id, form_id or site.token(), game, sorted(places.items())
        result_id = f"E{sign_ins.token_from(site, facts)[:19]}"
        if circle_results.find(db, circle.id, result_id):
            return
        _ask_if_entered(site, db, circle, game, places, consent)
        site.spend(limits.RESULTS, user_id)
        about = {"table_id": result_id, "game": game, "season": circle.season}
        about |= {"made_at": site.clock(), "entered_by": user_id}
        circle_results.add(db, circle.id, places, [*places.values()], **about)
        circle_news.tell(site, db, circle, "entered", places.keys() - {user_id}, result_id)
        circle_news.post(site, db, circle.id, "post result", result_id)


def set_void(
    site: Site, link: str, user_id: int, result_id: str, consent: Consent, *, is_void: bool
) -> None:
    """Take a game out of the standings, or put it back. Ratings are not touched."""
    with access.as_member(site, link, user_id) as (db, circle):
        result = circle_results.find(db, circle.id, result_id)
        if result is None:
            raise Conflict(N_("The circle has no such result."))
        if not may_void(circle, result, user_id):
            raise Forbidden(N_("Only the circle's organiser can do that."))
        if is_void != (result.voided_by is not None):
            if result.season < circle.season:
                question = N_("That game's season is closed, and its champion may change.")
                consent.need(question, N_("Void") if is_void else N_("Put back"))
            site.spend(limits.RESULTS, user_id)
            circle_results.set_voided_by(db, circle.id, result.id, user_id if is_void else None)
            players = [one.user_id for one in result.outcomes]
            deed: circle_log.Deed = "voided" if is_void else "put back"
            circle_log.add(db, circle.id, user_id, deed, site.clock(), players, len(players))
            circle_news.tell(site, db, circle, "entered", {*players} - {user_id}, result.id)
            circle_news.post(site, db, circle.id, "post void", result.id)


def may_void(circle: CircleRow, result: Result, user_id: int) -> bool:
    """Say whether a member has a say. An author cannot overrule the organiser, or a champion."""
    is_own = result.entered_by == user_id and result.voided_by in (None, user_id)
    return user_id == circle.organiser_id or (is_own and result.season == circle.season)


def page_of(
    site: Site, link: str, user_id: int, season: int, page: int
) -> tuple[list[Result], bool]:
    """List one page of a season's results, and say whether there are more. Pages count from 1."""
    with site.database.read() as db:
        circle_id, skip = access.find_own(db, link, user_id).id, (page - 1) * PAGE_SIZE
        found = circle_results.of_season(db, circle_id, season, skip, PAGE_SIZE + 1)
    return found[:PAGE_SIZE], len(found) > PAGE_SIZE


def _checked(site: Site, game: str, placing: Placing, members: list[Member]) -> dict[int, int]:
    """Give each player's place, or refuse with one sentence."""
    if game not in site.games:
        raise BadField("game", N_("There is no game %(game)s here."), game=quoted(game))
    seats, names = site.games[game].rules.seats, {one.user_id: one.name for one in members}
    if len(placing) not in seats:
        sentence = N_("This game is for %(fewest)s to %(most)s players.")
        raise BadField("member", sentence, fewest=seats[0], most=seats[-1])
    places: dict[int, int] = {}
    for user_id, place in placing:
        if user_id not in names:
            raise BadField("member", N_("Choose members of the circle."))
        if user_id in places:
            sentence = N_("%(name)s is there twice.")
            raise BadField("member", sentence, name=isolated(names[user_id]))
        places[user_id] = place or 0
    if ranks_of([(-place,) for place in places.values()]) != tuple(places.values()):
        sentence = N_("Places start at 1 and skip only after a tie, as in 1, 2, 3 or 1, 1, 3.")
        raise BadField("member", sentence)
    return places


def _ask_if_entered(
    site: Site,
    db: Transaction,
    circle: CircleRow,
    game: str,
    places: dict[int, int],
    consent: Consent,
) -> None:
    for one in circle_results.latest_entered(db, circle, CHECKED_FOR_REPEATS):
        is_alike = (one.game, {its.user_id: its.place for its in one.outcomes}) == (game, places)
        is_recent = site.clock() - one.made_at < SAME_EVENING and not one.voided_by
        if is_alike and is_recent:
            question = N_("%(name)s has just entered the same result. Was this another game?")
            consent.need(question, N_("Count it too"), name=isolated(one.author_name or "?"))
            return
