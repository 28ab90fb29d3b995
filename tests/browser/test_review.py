import pytest
from playwright.sync_api import expect

from tests.support.games import EXAMPLES, example


def reviewing(arrive, name, **options):
    aki = arrive("Aki", **options).register()
    aki.page.goto("/records/new")
    aki.page.set_input_files("#record", EXAMPLES / f"{name}.json")
    aki.page.click("main .primary")
    aki.page.wait_for_url("**/review")
    return aki


def press(page, key):
    before = page.url
    page.keyboard.press(key)
    page.wait_for_url(lambda address: address != before)
    return int(page.inner_text("#position").split()[1])


@pytest.mark.parametrize("name", ["psychic-long-5", "high-three-rounds-5"])
def test_stepping_through_by_keyboard_and_playing_on_from_the_middle(arrive, name):
    aki, last = reviewing(arrive, name), len(example(name).moves)
    page = aki.page
    assert [press(page, key) for key in ("ArrowRight", "ArrowRight", "ArrowLeft")] == [1, 2, 1]
    stops = [1]
    while stops[-1] < last:
        assert aki.fits_its_screen()
        stops.append(press(page, "Shift+ArrowRight"))
    assert len(stops) > 20
    expect(page.locator(".standings")).to_be_visible()
    assert [press(page, key) for key in ("Shift+ArrowLeft", "Home")] == [stops[-2], 0]

    page.fill("[type=range]", str(last // 2))
    page.wait_for_url(lambda address: f"move={last // 2}&" in address)
    seats = page.locator(".seat").count()
    page.click("#play-on summary")
    page.click("#play-on .primary")
    expect(page.locator("#origin")).to_have_text("Practice")
    assert page.locator(".seat").count() == seats
    assert page.get_attribute("[name=version]", "value") == str(last // 2)
    aki.move(aki.offered()[-1])


def test_a_review_works_without_javascript(arrive):
    page = reviewing(arrive, "high-4", java_script_enabled=False).page
    page.click("[aria-label='Next move']")
    page.click("#eyes >> text=Ben")
    page.fill("[type=range]", "20")
    page.click(".stepper button")
    expect(page.locator("#position")).to_have_text("Move 20 of 43")
    page.click("#log >> text=Ben started a row with a pink 12.")
    page.wait_for_url(lambda address: address.endswith("?move=4&seat=1"))


def test_quick_presses_all_count_and_the_page_stays_where_it_was_scrolled(arrive):
    page = reviewing(arrive, "psychic-short-4").page
    page.evaluate("scrollTo(0, 40)")
    for _ in range(12):
        page.keyboard.press("ArrowRight")
    page.wait_for_url(lambda address: address.endswith("?move=12&seat=all"))
    assert (page.input_value("[type=range]"), page.evaluate("scrollY")) == ("12", 40)
