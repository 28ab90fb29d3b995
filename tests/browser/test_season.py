"""Nine people play a season on their phones, and its organiser steers it."""

from playwright.sync_api import expect

from engine.records import read_record, replay
from tests.browser.player import SKIP_ANIMATIONS, next_to_move
from tests.browser.test_circle import tap
from tests.support.circles import FRIENDS, by_hand
from tests.support.games import ALL_RULES, HIGH


def open_folds(player, *ids):
    for one in ids:
        player.page.evaluate(SKIP_ANIMATIONS)
        player.page.click(f"#{one} > summary")


def play(reader, players, table):
    """Finish a game, and give its places by name, from its record."""
    for player in players:
        player.page.goto(table)
    while mover := next_to_move(players):
        mover.move("leave")
    record = read_record(reader.page.request.get(f"{table}/record.json").body(), ALL_RULES)
    return dict(zip(record.players, replay(record)[0].table.result.ranks, strict=True))


def enter(player, places):
    tap(player, "text=Enter a game played with real cards")
    player.page.check(f"[name=game][value={HIGH}]")
    for at, (name, place) in enumerate(places.items()):
        player.page.locator("[name=member]").nth(at).select_option(label=name)
        player.page.locator("[name=place]").nth(at).select_option(str(place))
    assert player.fits_its_screen()
    tap(player, "#enter .primary")


def test_a_league_a_dropout_real_cards_a_void_game_and_the_rest_called_off(arrive):
    phone = {"reduced_motion": "reduce", "has_touch": True, "is_mobile": True}
    people = {name: arrive(name, **phone) for name in (*FRIENDS, "Hiro", "Ines")}
    aki, ben, *_, ines = people.values()
    circle = aki.register().post("/circles/new", name="Fridays")
    for name, guest in [*people.items()][1:]:
        guest.post(f"{circle}/join", username=name)

    aki.page.goto(circle)
    open_folds(aki, "organise", "enrol")
    tap(aki, "text=Enrol everyone")
    ines.page.goto(circle)
    tap(ines, "#withdraw button")
    ines.page.goto("/about")
    expect(aki.page.locator("#deal-preview")).not_to_contain_text("Ines")
    aki.page.check(f"[name=game][value={HIGH}]")
    open_folds(aki, "deal-more")
    aki.page.fill("#games", "4")
    expect(aki.page.locator("#deal-preview")).to_contain_text("at 2 tables. That is 4 games each")
    tap(aki, "#deal-button")

    ben.page.goto(circle)
    open_folds(ben, "to-come")
    tap(ben, "#to-come button")
    tap(ben, "main .primary")
    aki.page.goto(circle)
    open_folds(aki, "organise", "steer")
    aki.page.select_option("#member", label="Ben (3) · has dropped out")
    aki.page.select_option("#successor", label="Ines")
    tap(aki, "text=Give them")

    def running():
        aki.page.goto(circle)
        expect(aki.page.locator("#tables .listings a")).to_have_count(2)
        rows = aki.page.locator("#tables .listings a").all()
        return {one.get_attribute("href"): one.locator(".who").inner_text() for one in rows}

    games = []
    for is_last in (False, True):
        tables = running()
        if is_last:
            open_folds(aki, "organise", "steer")
            tap(aki, "#cancel button")
            tap(aki, "main .primary")
        for table, names in tables.items():
            games.append(play(aki, [people[name] for name in people if name in names], table))
    assert [sum(name in one for one in games) for name in ("Ben", "Ines", "Aki")] == [1, 1, 2]

    ines.page.goto(circle)
    games.append({"Ines": 1, "Ben": 1, "Gen": 3, "Aki": 4})
    enter(ines, games[-1])
    enter(ines, {"Hiro": 1, "Dara": 2, "Fumi": 3})
    open_folds(ines, "results")
    tap(ines, "#entered li:first-child button")
    expect(ines.page.locator("#entered .void")).to_be_visible()
    assert not ines.has("#to-come, #tables .listings")

    for rule, count in (("average", 2), ("best", 2), ("total", 0)):
        aki.page.goto(circle)
        open_folds(aki, "organise", "season")
        aki.page.check(f"[name=ranking][value={rule}]")
        if count:
            aki.page.fill("#count", str(count))
        tap(aki, "[action$=ranking] button")
        rows = [
            row.split("\t") for row in aki.page.locator("#standings tbody tr").all_inner_texts()
        ]
        shown = {
            name.strip(): (rank.strip("–"), int(played), float(points), int(wins))
            for rank, name, points, played, _, wins in rows
        }
        assert shown == by_hand([(one, [*one.values()]) for one in games], rule, count)
        assert aki.fits_its_screen()
