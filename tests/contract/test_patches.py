"""For every game: a page and the patches since then equal a fresh page."""

from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from tests.contract.kits import KITS
from tests.support.games import ALL_TITLES, random_game
from tests.support.site import DAY, Harness
from tests.support.tab import Tab, difference

MOST_STEPS = 60


def act(site, table, players, chance, kit):
    """Do one random thing at the table, as a browser without scripts would."""
    info, anyone, kind = site.info(table), chance.choice(players), chance.random()
    if chance.random() < 0.15:
        guess = f"{chance.randrange(len(players))} {chance.choice(('star', 'wave', ''))}"
        anyone.post(f"{table}/{chance.choice(('ready', 'pause', 'resume', 'guess'))}", guess=guess)
    elif kind < 0.70 and (legal := players[info.to_move].legal(table)):
        move = legal[0] if chance.random() < 0.6 else chance.choice(legal)
        players[info.to_move].post(f"{table}/move", version=info.move_count, move=move)
    elif kind < 0.76:
        anyone.post(f"{table}/chat", message=f"<b>{chance.random()}")
    elif kind < 0.90:
        tab = Tab(anyone, table)
        if tab.form("order") is not None:
            tab.send("order", **{"cancel": "on"} if kind < 0.78 else kit.order_fields(chance))
    elif kind < 0.93:
        anyone.post(f"{table}/dismiss", seen=chance.randint(0, info.move_count))
    elif kind < 0.95:
        players[0].post(f"{table}/abandon", agree=chance.choice(("true", "false")), sure="on")
    elif kind < 0.96 and not any(sitter.stand_in for sitter in info.sitters):
        site.wait(3 * DAY)
        if info.awaits_ready:
            # No clock ran out, and time alone is no news to a tab.
            anyone.post(f"{table}/chat", message="Anyone there?")
    else:
        for player in players:
            player.post(f"{table}/take-back")
    site.run_bots()


def check_patches(site, title, seed, steps=MOST_STEPS):
    chance, record = Random(seed), random_game(title.game.rules, seed)
    record = replace(record, moves=record.moves[: chance.randrange(len(record.moves))])
    odds, pace = chance.choice(("true", "false")), ("3d", "5m")[seed % 2]
    table, players = site.sit_down(record, ready=False, odds=odds, pace=pace)
    # Each tab has its own chance of polling after a step, so some fall far behind.
    viewers = [(players[0], 1), (players[1], 0.3), (players[-1], 0), (site.stranger(), 0.3)]
    tabs = [(Tab(visitor, table), keenness) for visitor, keenness in viewers]
    for step in range(steps):
        act(site, table, players, chance, KITS[title.name])
        is_last = step == steps - 1 or not site.info(table).is_active
        for tab, keenness in tabs:
            if is_last or chance.random() < keenness:
                before = tab.poll_url
                has_news = tab.poll().status_code == 200
                assert has_news == (tab.poll_url != before)
                assert not difference(tab.table, tab.fresh()), "a patched page is not a fresh one"
        if is_last:
            return


@pytest.mark.parametrize("title", ALL_TITLES.values(), ids=ALL_TITLES)
@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.thorough) for seed in range(2, 30))]
)
def test_a_page_and_its_patches_equal_a_fresh_page(site, title, seed):
    check_patches(site, title, seed)


def test_a_game_that_misreports_the_secrets_in_its_log_is_caught(tmp_path):
    title = replace(ALL_TITLES["psychic-academy"], secrets_told=lambda _: ())
    with (
        closing(Harness(tmp_path, {title.name: title})) as site,
        pytest.raises(AssertionError, match="not a fresh one"),
    ):
        check_patches(site, title, seed=1)
