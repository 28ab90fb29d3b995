"""Circles for tests."""

from collections import defaultdict
from fractions import Fraction

from tests.support.games import HIGH
from tests.support.site import soup

FRIENDS = ("Aki", "Ben", "ちえ", "Dara", "Émile", "Fumi", "Gen")


def circle_of(site, count, *, hands_up=False):
    """A circle's address, and its members. The first organises."""
    people = [site.person(name) for name in (*FRIENDS, *(f"P{at}" for at in range(20)))[:count]]
    circle = people[0].post("/circles/new", name="Fridays").location
    for person in people[1:]:
        person.post(f"{circle}/join")
    for person in people * hands_up:
        person.post(f"{circle}/ready")
    return circle, people


def tables_of(member, circle):
    return [link["href"] for link in soup(member.get(circle)).select("#tables .listings a")]


def dealt(site, count, **fields):
    circle, people = circle_of(site, count, hands_up=True)
    assert people[0].post(f"{circle}/deal", game=HIGH, **fields).status_code == 303
    return circle, people


def everyone_leaves(site, table):
    """Finish a game of High!High?High!! at once. Those who leave first get the better tiles."""
    while (info := site.info(table)).status == "playing":
        sitter = info.sitters[info.to_move]
        if sitter.bot_level or sitter.stand_in:
            site.run_bots()
        else:
            site.person(sitter.name).post(f"{table}/move", version=info.move_count, move="leave")


def by_hand(games, rule="total", count=0):
    """Count standings as the manual describes them: each player's rank, games, points and wins.

    A game is its players' places, with None for a guest, and then the places of all its seats.
    """
    own = defaultdict(list)
    for players, places in games:
        for player, place in players.items():
            if place:
                beaten = sum(one > place for one in places) + Fraction(places.count(place) - 1, 2)
                own[player].append((12 * beaten / (len(places) - 1), place == 1))
    figures, merits = {}, {}
    for player, played in own.items():
        points, wins = (
            sorted((one for one, _ in played), reverse=True),
            sum(won for _, won in played),
        )
        counted = sum(points[:count] if rule == "best" else points)
        figures[player] = len(played), float(counted), wins
        if rule != "average":
            merits[player] = counted, wins * (rule == "best")
        elif len(played) >= count:
            merits[player] = counted / len(played), len(played)
    ranks = {one: str(1 + sum(it > merits[one] for it in merits.values())) for one in merits}
    return {player: (ranks.get(player, ""), *figures[player]) for player in own}


def enter(member, circle, players, places=(1, 2, 3), **more):
    """Enter a game that was played with real cards."""
    fields = {"game": HIGH, "member": [one.id for one in players], "place": [*places]}
    return member.post(f"{circle}/result", **fields | more)
