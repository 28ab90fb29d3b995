"""Twin games: their hidden cards differ, and one viewer cannot tell. Nor must the site tell."""

import re
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from engine.coach import Decision
from engine.game import think
from engine.records import replay, write_record
from engine.refusal import Refusal
from engine.views import knowledge_of, view_of
from tests.contract.kits import KITS
from tests.support.games import random_game, steps
from tests.support.programs import Program
from tests.support.push_service import Subscriber
from tests.support.site import DAY, HTMX, Harness, titles_in
from webapp.presenters import messages
from webapp.presenters.decisions import reason_for
from webapp.presenters.words import words_in
from webapp.services.notices import dispatch

SETTINGS = {"secret_key": "the same", "push_hosts": "http://127.0.0.1:1"}


def twin_of(record, viewer, chance, remembers):
    """The same moves on another deal, which the viewer cannot tell from this one."""
    kit, twin = KITS[record.rules.name], record
    wanted = kit.observed(record, viewer, remembers)
    for _ in range(150):
        other = replace(record, deal=kit.vary(twin.deal, chance))
        if other.deal != record.deal and kit.observed(other, viewer, remembers) == wanted:
            with suppress(Refusal):
                replay(other)
                twin = other
    assert twin.deal != record.deal, "these are not twins, but one game"
    return twin


def running_game(rules, seed):
    game = random_game(rules, seed)
    # Not at a forced move, which the site would make at once.
    tables = [state.table for state, _ in steps(game)][:-1]
    stops = [at for at, table in enumerate(tables) if not rules.forced(table, table.to_move)]
    return replace(game, moves=game.moves[: Random(seed).choice(stops)])


def check_views(title, seed):
    record = running_game(title.game.rules, seed)
    for viewer in (None, *range(len(record.players))):
        twin = twin_of(record, viewer, Random(seed), remembers=False)
        one, other = (view_of(game.rules, *replay(game), viewer) for game in (record, twin))
        assert repr(one) == repr(other), "twins look different"


def check_bots(title, seed):
    record = running_game(title.game.rules, seed)
    seat = replay(record)[0].table.to_move
    twin = twin_of(record, seat, Random(seed), remembers=True)
    one, other = (knowledge_of(game.rules, *replay(game), seat) for game in (record, twin))
    assert repr(one) == repr(other), "twins look different"
    bots, coach = title.game.bots, title.game.coach
    if coach:
        coach = replace(coach, samples=50)
        bots = {**bots, "expert": coach.expert}
    for bot in bots.values():
        assert think(bot, one, seed) == think(bot, other, seed) in one.legal
    if coach:
        judged = [coach.judge(Decision(known, one.legal[0], {}), seed) for known in (one, other)]
        assert judged[0] == judged[1]
        reasons = [reason_for(title.coaching, words_in("en"), it, it.made) for it in judged]
        assert reasons[0] == reasons[1]
        assert title.coaching.odds(one) == title.coaching.odds(other)


@contextmanager
def one_moment():
    """A signed token holds the second at which it was made, and a cookie when it expires."""
    with (
        patch("itsdangerous.TimestampSigner.get_timestamp", return_value=1_800_000_000),
        patch("werkzeug.http.http_date", return_value="Fri, 15 Jan 2100 08:00:00 GMT"),
    ):
        yield


def check_pages(title, seed, spectator):
    record = running_game(title.game.rules, seed)
    viewer = None if spectator else seed % len(record.players)
    twin = twin_of(record, viewer, Random(seed), remembers=False)
    with one_moment():
        one, other = (all_that_is_sent(title, game, viewer) for game in (record, twin))
    assert one == other, "twins look different"


def check_patches(title, seed, spectator):
    """From each earlier revision, the patch that brings a viewer's tab up to date is the same."""
    record = running_game(title.game.rules, seed)
    viewer = None if spectator else seed % len(record.players)
    twin = twin_of(record, viewer, Random(seed), remembers=True)
    with one_moment():
        one, other = (all_patches(title, game, viewer) for game in (record, twin))
    assert one == other, "twins look different"


def all_patches(title, record, viewer):
    with fresh_site(title) as site:
        table, players = site.sit_down(replace(record, moves=()), odds="true")
        visitor = site.stranger() if viewer is None else players[viewer]
        urls, answers = [visitor.poll_address(table)], []
        for _ in site.making_moves(table, players, record.moves):
            answers.append(visitor.get(urls[-1], headers=HTMX))
            urls += re.findall('hx-get="(.*?)"', answers[-1].text)
        answers += [visitor.get(url, headers=HTMX) for url in urls]
        return [(answer.status, list(answer.headers), answer.data) for answer in answers]


def check_api(title, seed, spectator):
    record = running_game(title.game.rules, seed)
    viewer = None if spectator else seed % len(record.players)
    twin = twin_of(record, viewer, Random(seed), remembers=False)
    one, other = (all_api_answers(title, game, viewer) for game in (record, twin))
    assert one == other, "twins look different"


def all_api_answers(title, record, viewer):
    with fresh_site(title) as site:
        table, players = site.sit_down(record)
        program, version = Program(site, site.person("Zoe")), len(record.moves)
        if viewer is not None:
            site.sql(
                "UPDATE seats SET user_id = ? WHERE user_id = ?", program.id, players[viewer].id
            )
        answers = [program.get(path) for path in (table, "", f"{table}/record")]
        assert answers[0].json["seat"] == viewer
        answers.append(program.get(table, {"If-None-Match": answers[0].headers["ETag"]}))
        for at, move in ((version + 1, "fold"), (version, "?"), (version, "bid 99")):
            answers.append(program.move(table, at, move))
        answers.append(program.join(table))
        return [(answer.status, list(answer.headers), answer.data) for answer in answers]


def check_reviews(title, seed):
    record = running_game(title.game.rules, seed)
    seat = seed % len(record.players)
    twin = twin_of(record, seat, Random(seed), remembers=True)
    pages = []
    with one_moment():
        for game in (record, twin):
            with fresh_site(title) as site:
                reader, made = site.person("Zoe"), len(game.moves)
                review = reader.upload(write_record(game)).location
                pages.append(
                    [
                        reader.get(f"{review}?move={at}&seat={seat}").data
                        for at in (0, made // 2, made)
                    ]
                )
    assert pages[0] == pages[1], "twins look different"


@contextmanager
def fresh_site(title):
    with (
        TemporaryDirectory() as folder,
        closing(Harness(Path(folder), {title.name: title}, **SETTINGS)) as site,
    ):
        yield site


def all_that_is_sent(title, record, viewer):
    with fresh_site(title) as site:
        for name in record.players:
            site.person(name)
        # Before the deal, so that each is also called for a plan.
        site.sql("UPDATE users SET webhook = 'never sent'")
        table, players = site.sit_down(record, odds="true")
        sent = _notices_after_a_wait(site, table, players)
        for seat, player in enumerate(players):
            # Rivals guess from their own secrets, so their guesses differ between the twins.
            told = titles_in(player.get(table), ".desk .mark")
            guess = told[0] if told and seat != viewer else "star"
            player.post(f"{table}/guess", guess=f"{(seat + 1) % len(players)} {guess}")
        visitors = [site.stranger(), site.person("Zoe")] if viewer is None else [players[viewer]]
        version, answers = len(record.moves), []
        for visitor in visitors:
            for headers in ({}, {"Accept-Language": "ja", **HTMX}):
                pages = [table, f"{table}/poll", visitor.poll_address(table), "/", "/poll"]
                pages += [f"{table}/record.json", f"{table}/review", f"{table}/log.txt"]
                answers += [visitor.get(page, headers=headers) for page in pages]
                for at, move in ((version + 1, "fold"), (version, "?"), (version, "bid 99")):
                    answers.append(visitor.post(f"{table}/move", headers, version=at, move=move))
        return sent, [(answer.status, list(answer.headers), answer.data) for answer in answers]


def _notices_after_a_wait(site, table, players):
    """Everyone who is not to move saves an order, and then is told all that there is to tell."""
    mover, subscription = players[site.info(table).to_move], Subscriber().keys
    kinds = cycle(({"preset": "steady"}, {"span": "all", "look": "peek", "keep": "9"}, {}))
    for player in players:
        player.post("/account/push", endpoint=f"http://127.0.0.1:1/{player.id}", **subscription)
        if player is not mover and 'id="order"' in player.get(table).text:
            assert player.press(table, "order", limit="3", **next(kinds)).status_code == 303
    site.wait(2.5 * DAY)
    batches = [
        batch
        for channel in ("webhook", "push")
        for batch in iter(partial(dispatch.claim, site.site, channel), None)
    ]
    assert {batch.channel for batch in batches} == {"webhook", "push"}
    return [messages.compose(site.titles, batch, str) for batch in batches]


def check_presets(title, seed):
    """The ready-made orders rest on nothing that their player may no longer look at."""
    record = running_game(title.game.rules, seed)
    seat = seed % len(record.players)
    twin = twin_of(record, seat, Random(seed), remembers=False)
    one, other = (view_of(game.rules, *replay(game), seat) for game in (record, twin))
    for preset in title.game.orders.presets.values():
        assert preset(one) == preset(other), "twins look different"


def check_plans(title, seed):
    """The viewer's question, its starting values, its notice and the recap are the same."""
    record = running_game(title.game.rules, seed)
    position, seats = replay(record)[0].table, range(len(record.players))
    viewer = max(seats, key=lambda seat: (title.game.orders.is_open(position, seat), seat ^ seed))
    twin = twin_of(record, viewer, Random(seed), remembers=False)
    with one_moment():
        one, other = (_questions(title, game, viewer, seed) for game in (record, twin))
    assert one == other, "twins look different"
    return one


def _questions(title, record, viewer, seed):
    with fresh_site(title) as site:
        table, players = site.sit_down(replace(record, moves=()))
        site.sql("UPDATE users SET webhook = 'never sent' WHERE id = ?", players[viewer].id)
        # It is cancelled at once, and leaves its answers to start the next question from.
        if site.info(table).to_move != viewer:
            players[viewer].press(table, "order", most=seed % 16, keep="7", beyond="ask")
            players[viewer].press(table, "order", cancel="on")
        list(site.making_moves(table, players, record.moves))
        site.wait(3600)
        batches = iter(partial(dispatch.claim, site.site, "webhook"), None)
        notices = [messages.compose(site.titles, batch, str) for batch in batches]
        pages = [players[viewer].get(page).text for page in (table, "/", "/turns")]
        return notices, pages


def check_orders(title, seed):
    """An order's moves, on twins that its owner cannot tell apart, are the same."""
    rules, orders = title.game.rules, title.game.orders
    record = running_game(rules, seed)
    seat = replay(record)[0].table.to_move
    twin = twin_of(record, seat, Random(seed), remembers=True)
    one, other = (knowledge_of(rules, *replay(game), seat) for game in (record, twin))
    order, _ = title.order_form.read(KITS[title.name].order_fields(Random(seed)))
    assert orders.scope(one.table, seat) is not None
    assert orders.next_move(order, one) == orders.next_move(order, other) in (*one.legal, None)
