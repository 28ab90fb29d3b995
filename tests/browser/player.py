import re
from contextlib import contextmanager
from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.support.server import wait_for
from tests.support.site import PASSWORD

PHONE, DESKTOP = {"width": 360, "height": 700}, {"width": 1280, "height": 800}
SMALL_PHONE = {"width": 360, "height": 640}
expect.set_options(timeout=20_000)

POLL_NOW = """() => {
    for (const poller of document.querySelectorAll("#table, #afterwards, #lists"))
        poller.dispatchEvent(new CustomEvent("every"));
}"""
TURN_OR_POLL = f"""() => document.querySelector(".moves") ? "my turn"
    : document.querySelector("#result") ? "over" : ({POLL_NOW})()"""
DIFFERENCE = """async () => {
    const html = await (await fetch(location.href)).text();
    const [patched, fresh] = [document, new DOMParser().parseFromString(html, "text/html")].map(
        (page) => [...page.querySelectorAll("#table *:not(time, [data-deadline], [data-confirms])")]
            .filter((one) => !one.closest("#push-offer"))
            .map((one) => [
                one.tagName, one.id, [...one.classList].filter((name) => !name.startsWith("htmx")),
                one.children.length ? "" : one.textContent.trim(),
            ].join("|")));
    const at = fresh.findIndex((one, at) => one !== patched[at]);
    return at < 0 && fresh.length === patched.length ? null : [patched[at], fresh[at]];
}"""
# The guards against a double tap are animations, and only their own tests need to wait for them.
SKIP_ANIMATIONS = "for (const one of document.getAnimations()) one.finish()"
SKIP_ENDING = "document.querySelector('#ending [data-skips]')?.click()"


class Player:
    def __init__(self, browser, address, name, viewport=PHONE, **options):
        self.name, self.faults = name, []
        context = browser.new_context(base_url=address, viewport=viewport, **options)
        # The policy allows no other host, so a request to one is reported here.
        context.on("console", lambda log: "Security Policy" in log.text and self._fault(log.text))
        context.on("weberror", lambda error: self._fault(error.error))
        self.page = context.new_page()

    def _fault(self, what):
        self.faults.append(str(what))

    def send_name(self):
        self.page.fill("#username", self.name)
        self.page.fill("#password", PASSWORD)
        with self.page.expect_navigation():
            self.page.click("main .primary")

    def post(self, address, **fields):
        """Send a form with this browser's cookies, and draw no page. Gives where it leads."""
        sending = self.page.context.request
        token = re.search('name="csrf_token" value="(.*?)"', sending.get("/login").text())[1]
        answer = sending.post(address, form={"csrf_token": token, **fields}, max_redirects=0)
        assert answer.status == 303, answer.text()
        return urljoin(answer.url, answer.headers["location"])

    def register(self):
        self.post("/register", username=self.name, password=PASSWORD)
        return self

    def open_table(self, **choices):
        self.page.goto(self.post("/tables/new", **choices))
        return self.page.url

    def accept(self, invitation):
        self.page.goto(invitation)
        self.page.fill("#username", self.name)
        with self.page.expect_navigation():
            self.page.click("#table button.primary")
        assert self.page.url == invitation

    def has(self, selector):
        return self.page.locator(selector).count() > 0

    def offered(self):
        return self.page.eval_on_selector_all("[name=move]", "(all) => all.map((one) => one.value)")

    def by_hand(self):
        """Put the question aside, if the table asks one on this turn."""
        self.page.evaluate("document.querySelector('.by-hand')?.setAttribute('open', '')")
        return self

    def move(self, move):
        turn = self.page.locator("#" + self.page.get_attribute(".moves", "id"))
        self.page.evaluate(f"{SKIP_ENDING}; {SKIP_ANIMATIONS}")
        self.by_hand()
        self.page.click(f'[name=move][value="{move}"]')
        if move.startswith("bid"):
            self.page.click(".bidding button")
        turn.wait_for(state="detached")

    def double_tap(self, selector, gap=350, across=0.5):
        """Tap one spot twice, whatever is under the finger the second time."""
        target = self.page.locator(selector).first
        target.click(trial=True)
        box = target.bounding_box()
        spot = box["x"] + box["width"] * across, box["y"] + box["height"] / 2
        self.page.mouse.click(*spot)
        self.page.wait_for_timeout(gap)
        self.page.mouse.click(*spot)

    def hold_answers(self):
        """Let forms reach the site, and keep their answers back. Gives what lets them through."""
        held = []

        def hold(route):
            if route.request.method != "POST":
                return route.fallback()
            return held.append((route, route.fetch(max_redirects=0)))

        def let_through():
            self.page.wait_for_timeout(100)
            count = len(held)
            for route, response in held:
                route.fulfill(response=response)
            self.page.unroute("**/*")
            return count

        self.page.route("**/*", hold)
        return let_through

    def another_tab(self, address=None):
        tab = self.page.context.new_page()
        tab.goto(address or self.page.url)
        return tab

    def poll(self):
        """Ask for news now, rather than wait for the page's own timer."""
        self.page.evaluate(POLL_NOW)

    def differs_from_a_fresh_page(self):
        """None if the patched table reads as a newly loaded one does, and else both."""
        return self.page.evaluate(DIFFERENCE)

    def fits_its_screen(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@contextmanager
def arrivals(browser, address):
    """Open a browser of its own for each person. None may meet a script error or another host."""
    players = []

    def arrive(name, **options):
        players.append(Player(browser, address, name, **options))
        return players[-1]

    yield arrive
    for player in players:
        player.page.context.close()
    assert not (faults := [fault for player in players for fault in player.faults]), faults


def seat_friends(players, **choices):
    """Start a game, and show it to each. All but the first have no password."""
    table = players[0].register().post("/tables/new", seats=len(players), **choices)
    for guest in players[1:]:
        guest.post(f"{table}/join", username=guest.name)
    for player in players:
        player.page.goto(table)


def seat_friends_by_hand(players, **choices):
    """The same through the pages themselves, so that the first learns of the start by polling."""
    host = players[0]
    host.page.goto("/register")
    host.send_name()
    host.page.goto("/tables/new")
    host.page.click("#more > summary")
    for name, value in {"seats": len(players), **choices}.items():
        host.page.check(f'[name={name}][value="{value}"]')
    host.page.click("main .primary")
    host.page.wait_for_url("**/t/*")
    for guest in players[1:]:
        guest.accept(host.page.url)


def alone(arrive, game, choices=(), **options):
    """Aki against four bots, at her turn."""
    aki = arrive("Aki", **options).register()
    table = aki.post("/tables/new", game=game, seats=5, bots=4, odds="false", **dict(choices))
    wait_for(lambda: 'name="move"' in aki.page.context.request.get(table).text())
    aki.page.goto(table)
    return aki


def three_friends(arrive, options=(), **choices):
    """Their browsers in playing order, each at the table, for a game that has just started."""
    players = [arrive(name, **dict(options)) for name in ("Aki", "Ben", "Chie")]
    seat_friends(players, **choices)
    first = next(player for player in players if player.has(".moves"))
    order = [first.name, *first.page.locator(".rivals .name bdi").all_inner_texts()]
    return sorted(players, key=lambda player: order.index(player.name))


def next_to_move(players):
    """Whoever learns, by polling alone, that it is their turn; or None at the end."""

    def look():
        states = [player.page.evaluate(TURN_OR_POLL) for player in players]
        if "my turn" in states:
            return [players[states.index("my turn")]]
        return set(states) == {"over"} and [None]

    return wait_for(look)[0]
