from playwright.sync_api import expect

from tests.support.server import wait_for
from tests.support.site import PASSWORD

PHONE, DESKTOP = {"width": 360, "height": 700}, {"width": 1280, "height": 800}
expect.set_options(timeout=20_000)


class Player:
    def __init__(self, browser, address, name, viewport=PHONE, **options):
        self.name, self.faults = name, []
        context = browser.new_context(base_url=address, viewport=viewport, **options)
        context.on("request", lambda sent: sent.url.startswith(address) or self._fault(sent.url))
        context.on("weberror", lambda error: self._fault(error.error))
        context.on("console", lambda log: "Security Policy" in log.text and self._fault(log.text))
        self.page = context.new_page()

    def _fault(self, what):
        self.faults.append(str(what))

    def send_name(self):
        self.page.fill("#username", self.name)
        self.page.fill("#password", PASSWORD)
        with self.page.expect_navigation():
            self.page.click("main .primary")

    def register(self):
        self.page.goto("/register")
        self.send_name()
        return self

    def open_table(self, **choices):
        self.page.goto("/tables/new")
        for name, value in choices.items():
            self.page.check(f'[name={name}][value="{value}"]')
        self.page.click("main .primary")
        self.page.wait_for_url("**/t/*")
        return self.page.url

    def accept(self, invitation):
        self.page.goto(invitation)
        self.page.click("#table a.primary")
        self.send_name()
        assert self.page.url == invitation
        with self.page.expect_navigation():
            self.page.click("#table button.primary")

    def has(self, selector):
        return self.page.locator(selector).count() > 0

    def offered(self):
        return [one.get_attribute("value") for one in self.page.locator("[name=move]").all()]

    def move(self, move):
        turn = self.page.locator("#" + self.page.get_attribute(".moves", "id"))
        self.page.click(f'[name=move][value="{move}"]')
        if move.startswith("bid"):
            self.page.click(".bidding button")
        expect(turn).to_have_count(0)

    def fits_its_screen(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def seat_friends(players, **choices):
    invitation = players[0].register().open_table(seats=len(players), **choices)
    for guest in players[1:]:
        guest.accept(invitation)


def next_to_move(players):
    """Whoever learns, by polling alone, that it is their turn; or None at the end."""

    def look():
        return [player for player in players if player.has(".moves")] or (
            all(player.has("#result") for player in players) and [None]
        )

    return wait_for(look)[0]
