"""Twin games: their hidden cards differ, and one viewer cannot tell. Nor must the site tell."""

from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from engine.game import think
from engine.records import replay
from engine.refusal import Refusal
from engine.views import knowledge_of, view_of
from tests.contract.kits import KITS
from tests.support.games import random_game
from tests.support.site import HTMX, Harness


def twin_of(record, viewer, chance, remembers):
    kit = KITS[record.rules.name]
    wanted = kit.observed(record, viewer, remembers)
    for _ in range(150):
        other = replace(record, deal=kit.vary(record.deal, chance))
        if kit.observed(other, viewer, remembers) == wanted:
            with suppress(Refusal):
                replay(other)
                record = other
    return record


def running_game(rules, seed):
    game = random_game(rules, seed)
    return replace(game, moves=game.moves[: Random(seed).randrange(len(game.moves))])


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
    for bot in title.game.bots.values():
        assert think(bot, one, seed) == think(bot, other, seed) in one.legal


def check_pages(title, seed, spectator):
    record = running_game(title.game.rules, seed)
    viewer = None if spectator else seed % len(record.players)
    twin = twin_of(record, viewer, Random(seed), remembers=False)
    assert twin.deal != record.deal
    # A signed token holds the second at which it was made.
    with patch("itsdangerous.TimestampSigner.get_timestamp", return_value=1_800_000_000):
        one, other = (all_that_is_sent(title, game, viewer) for game in (record, twin))
    assert one == other, "twins look different"


def all_that_is_sent(title, record, viewer):
    with (
        TemporaryDirectory() as folder,
        closing(Harness(Path(folder), {title.name: title}, secret_key="the same")) as site,
    ):
        table, players = site.sit_down(record)
        visitors = [site.stranger(), site.person("Zoe")] if viewer is None else [players[viewer]]
        version, answers = len(record.moves), []
        for visitor in visitors:
            for headers in ({}, {"Accept-Language": "ja", **HTMX}):
                pages = [table, f"{table}/poll", visitor.poll_address(table), "/", "/poll"]
                pages += [f"{table}/record.json", f"{table}/review"]
                answers += [visitor.get(page, headers=headers) for page in pages]
                for at, move in ((version + 1, "fold"), (version, "?"), (version, "bid 99")):
                    answers.append(visitor.post(f"{table}/move", headers, version=at, move=move))
        return [(answer.status, list(answer.headers), answer.data) for answer in answers]
