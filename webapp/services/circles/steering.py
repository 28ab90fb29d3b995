"""Changing the games that a circle has been dealt, and that have not started."""

from msgspec.structs import replace

from engine.refusal import N_
from engine.text import isolated
from webapp.services.circles import access, dealing, hands
from webapp.services.notices import circle_news
from webapp.services.refusals import BadField, Conflict, Consent
from webapp.services.site import Site
from webapp.store import circle_games, circle_log, circles
from webapp.store.circle_games import Fixture


def drop_games(site: Site, link: str, user_id: int, consent: Consent) -> None:
    """Call off all games to come. Those that are running go on."""
    with access.as_organiser(site, link, user_id) as (db, circle):
        if fixtures := circle_games.fixtures_of(db, circle.id):
            question = N_("The games that have not started will be called off. Running ones go on.")
            # A yes that is sent again must not call off a later league.
            consent.need(
                question, N_("Call them off"), last=(fixtures[-1].id, fixtures[-1].players)
            )
            circle_games.remove_fixtures(db, [one.id for one in fixtures])
            access.log(site, db, circle, "dropped games", count=len(fixtures))


def withdraw(site: Site, link: str, user_id: int, consent: Consent) -> None:
    """Give up a member's games to come. A bot gets each, unless the organiser finds someone."""
    with access.as_member(site, link, user_id) as (db, circle):
        own = circle_games.fixtures_of(db, circle.id, user_id)
        if own := [one for one in own if user_id in one.coming]:
            question = N_(
                "You will be out of your games that have not started, and a bot or another member "
                "will play them."
            )
            consent.need(question, N_("Withdraw from them"))
            for fixture in own:
                withdrawn = [*fixture.withdrawn, user_id]
                circle_games.change_players(db, replace(fixture, withdrawn=withdrawn))
            circle_log.add(db, circle.id, user_id, "withdrew", site.clock(), count=len(own))
            circle_news.tell(site, db, circle, "withdrew", {circle.organiser_id} - {user_id})
            circles.check_by(db, circle.id, site.clock())


def substitute(
    site: Site, link: str, user_id: int, leaver_id: int | None, successor_id: int | None
) -> tuple[int, int]:
    """Give someone's games to come to another member, less those that the two share.

    Returns how many have been given, and how many stay.
    """
    with access.as_organiser(site, link, user_id) as (db, circle):
        members = {one.user_id: one for one in access.members_of(db, circle)}
        if leaver_id is None or successor_id not in members:
            raise BadField("successor", N_("Choose another member of the circle."))
        successor = members[successor_id]
        hands.check_available(successor, site.clock(), "successor")
        own = circle_games.fixtures_of(db, circle.id, leaver_id)
        if not own:
            raise Conflict(N_("That player has no games to come."))
        # Someone who has withdrawn can be given their own games back.
        given = [
            one
            for one in own
            if successor_id not in (one.coming if successor_id == leaver_id else one.players)
        ]
        if not given:
            sentence = N_("%(name)s is in all of those games already.")
            raise BadField("successor", sentence, name=isolated(successor.name))
        dealing.check_room(site, db, circle, [successor_id], sum(one.at_once for one in given))
        for fixture in given:
            circle_games.change_players(db, _passed(fixture, leaver_id, successor_id))
        circle_news.tell(site, db, circle, "enrolled", {successor_id} - {user_id})
        access.log(site, db, circle, "substituted", [leaver_id, successor_id], len(given))
        circles.check_by(db, circle.id, site.clock())
        return len(given), len(own) - len(given)


def _passed(fixture: Fixture, leaver_id: int, successor_id: int) -> Fixture:
    return replace(
        fixture,
        players=[successor_id if one == leaver_id else one for one in fixture.players],
        enrolled=[*{*fixture.enrolled} - {leaver_id}, successor_id],
        withdrawn=[one for one in fixture.withdrawn if one != leaver_id],
    )
