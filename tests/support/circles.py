"""Circles for tests."""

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
