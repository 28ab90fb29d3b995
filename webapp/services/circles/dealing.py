"""Seating all who have a hand up or are enrolled, and starting each game when it is due."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import chain

from engine.levels import DEFAULT_LEVEL
from engine.lookahead import dice_from
from engine.refusal import N_
from webapp.services import limits
from webapp.services.circles import access, hands, membership, schedule
from webapp.services.notices import circle_news
from webapp.services.play import turns
from webapp.services.refusals import BadField, Conflict, Forbidden
from webapp.services.seating import admission, opening, seats
from webapp.services.seating.opening import Plan
from webapp.services.site import Site
from webapp.store import circle_games, circles, jobs, users
from webapp.store.circle_games import Fixture
from webapp.store.circles import CircleRow
from webapp.store.database import Transaction
from webapp.store.models import SeatRow

MOST_GAMES = 30
MOST_TO_COME = 5000
# In one transaction, which moves at other tables wait for. The worker starts the rest.
TABLES_AT_ONCE = 70
# Added to the first turn of a later game, whose players are still watching an ending.
TIME_TO_MOVE_OVER = 60


class TooFewHands(Conflict):
    pass


@dataclass(frozen=True)
class Preview:
    """What a deal would do now."""

    names: list[str]
    sizes: list[int]
    """Of the tables of one round. There are none if the players are too few."""


def preview(site: Site, link: str, user_id: int, plan: Plan) -> Preview:
    with site.database.read() as db:
        circle = access.find_own(db, link, user_id)
        taken = hands.in_next_deal(circle, access.members_of(db, circle), user_id, site.clock())
    names = [one.name for one in taken if not one.is_away(site.clock())]
    preferred, allowed = opening.check(site, plan)[0], site.games[plan.game].rules.seats
    is_enough = len(names) >= allowed[0]
    return Preview(names, schedule.table_sizes(len(names), preferred, allowed) if is_enough else [])


def check_games(games: int | None) -> int:
    if games is None or not 1 <= games <= MOST_GAMES:
        sentence = N_("Each player can be dealt 1 to %(most)s games.")
        raise BadField("games", sentence, most=MOST_GAMES)
    return games


def deal(
    site: Site, link: str, user_id: int, plan: Plan, games: int | None, *, at_once: bool
) -> str | None:
    """Deal all who are in the next deal and not away into that many games each, all or nothing.

    The plan's seats are the size of table that is preferred. Returns the dealer's own table.
    """
    games = check_games(games)
    settings = opening.columns_of(site, replace(plan, bots=0, listed=False, first_sitter=None))
    settings["named_by"] = user_id
    admission.check_game_is_on(site, plan.game)
    allowed = site.games[plan.game].rules.seats
    with access.as_member(site, link, user_id) as (db, circle):
        if games > 1 and user_id != circle.organiser_id:
            raise Forbidden(N_("Only the organiser can deal a league. You can deal one game."))
        players, enrolled = _players(site, db, circle, user_id, allowed[0])
        sizes = schedule.table_sizes(len(players), settings.pop("seat_count"), allowed)
        if circle_games.count_fixtures(db, circle.id) + len(sizes) * games > MOST_TO_COME:
            raise Conflict(N_("A circle can have %(most)s games to come."), most=MOST_TO_COME)
        check_room(site, db, circle, players, games if at_once else 1)
        site.spend(limits.DEALS, user_id)
        rounds = schedule.rounds_of(sizes, games, dice_from(site.chance))
        groups = [[players[at] for at in group] for tables in rounds for group in tables]
        # The first round starts at once, even for someone who is still in another game.
        circle_games.add_fixtures(
            db, circle, groups[: len(sizes)], enrolled, settings, at_once=True
        )
        if later := groups[len(sizes) :]:
            circle_games.add_fixtures(db, circle, later, enrolled, settings, at_once)
            access.log(site, db, circle, "dealt league", count=games)
        if user_id == circle.organiser_id:
            circles.leave_out(db, circle.id, players)
        else:
            circles.change_members(db, circle.id, players, hand_up_until=None)
        circle_news.post_deal(site, db, circle, plan.game, players, games)
        return _start_due(site, db, circle, user_id)


def _players(
    site: Site, db: Transaction, circle: CircleRow, dealer_id: int, fewest: int
) -> tuple[list[int], set[int]]:
    """List whom a deal seats, and which of them are not ready, or refuse if they are too few."""
    now = site.clock()
    taken = hands.in_next_deal(circle, access.members_of(db, circle), dealer_id, now)
    players = [one.user_id for one in taken if not one.is_away(now) and users.hold(db, one.user_id)]
    if len(players) < fewest <= len(taken):
        sentence = N_("A deal needs at least %(fewest)s hands up from members who are not away.")
        raise Conflict(sentence, fewest=fewest)
    if len(players) < fewest:
        raise TooFewHands(N_("A deal needs at least %(fewest)s hands up."), fewest=fewest)
    return players, {one.user_id for one in taken if not one.has_hand_up(now)} - {dealer_id}


def check_a_circle(site: Site) -> bool:
    """Start the games that have fallen due in one circle. Return whether any was due a check."""
    with site.database.connect() as db:
        circle_id = circles.due_for_check(db, site.clock())
    if circle_id:
        with site.database.write() as db:
            if circle := circles.find(db, circle_id, lock=True):
                membership.keep_an_organiser(db, circle)
                _start_due(site, db, circle, None)
    return circle_id is not None


def check_room(
    site: Site, db: Transaction, circle: CircleRow, players: list[int], games: int
) -> None:
    """Refuse unless each player can sit at that many more tables, after those about to start."""
    due = [one.coming for one in circle_games.fixtures_of(db, circle.id) if one.at_once]
    coming = Counter(chain.from_iterable(due))
    if not all(admission.has_room(site, db, one, games + coming[one]) for one in players):
        sentence = N_("Someone would be at more than %(most)s tables at once.")
        raise Conflict(sentence, most=limits.MOST_ACTIVE_TABLES)


def _start_due(site: Site, db: Transaction, circle: CircleRow, actor_id: int | None) -> str | None:
    """Start each game whose players are free, and return the actor's first new table."""
    now, present = site.clock(), access.members_of(db, circle)
    members = {one.user_id for one in present if not one.is_locked_out}
    away = {one.user_id for one in present if one.is_away(now)}
    busy = circle_games.busy_players(db, circle.id)
    due: list[Fixture] = []
    for fixture in circle_games.fixtures_of(db, circle.id):
        players = members.intersection(fixture.coming)
        are_free = players.isdisjoint(away) and (fixture.at_once or players.isdisjoint(busy))
        if len(due) < TABLES_AT_ONCE and (are_free or len(players) < 2):
            due.append(fixture)
            busy |= players
    circle_games.remove_fixtures(db, [fixture.id for fixture in due])
    circles.touch(
        db,
        circle.id,
        check_at=now if len(due) == TABLES_AT_ONCE else hands.next_change(present, now),
    )
    own = None
    for fixture in due:
        people = [one for one in fixture.coming if one in members and users.hold(db, one)]
        if len(people) > 1 and fixture.settings["game"] in site.games:
            table_id = _start(site, db, circle, fixture, people, actor_id)
            own = own or (table_id if actor_id in people else None)
        else:
            # Its players are free again.
            circles.check_by(db, circle.id, now)
    return own


def _start(
    site: Site,
    db: Transaction,
    circle: CircleRow,
    fixture: Fixture,
    people: list[int],
    actor_id: int | None,
) -> str:
    """Open a game's table and deal its cards. Bots sit in for those who have withdrawn or left."""
    # The table's host starts its first clock, and so should be someone who is there.
    people = sorted(people, key=lambda one: one in fixture.enrolled)
    count = len(fixture.players)
    own = {"circle_id": circle.id, "season": fixture.season, "is_dealt": True}
    sitters = [SeatRow(user_id=one, is_ready=one not in fixture.enrolled) for one in people]
    sitters += seats.bots([DEFAULT_LEVEL] * (count - len(people)))
    with opening.new_table(
        site, db, people[0], seat_count=count, **own, **fixture.settings
    ) as table:
        seats.add(site, db, table, actor_id, sitters)
        if not fixture.at_once and table.deadline and not turns.is_slow(table.pace):
            jobs.clear(db, table.id)
            turns.set_deadline(db, table, table.deadline + TIME_TO_MOVE_OVER, site.clock())
    return table.id
