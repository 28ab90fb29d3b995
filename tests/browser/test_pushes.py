"""A push, from the offer to the tap. Only the browser's link to its own service is played by us."""

import json
from contextlib import closing
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.player import arrivals
from tests.support.push_service import PushService, Subscriber
from tests.support.server import Server, wait_for

SUBSCRIBE_TO = """({ endpoint, ...keys }) => {
    PushManager.prototype.subscribe = async () => ({ toJSON: () => ({ endpoint, keys }) });
}"""
# A push manager that remembers, and gives each new subscription the next endpoint.
PUSH_MANAGER = """({ endpoint, ...keys }) => {
    const bytes = (text) => Uint8Array.fromBase64(text, { alphabet: "base64url" });
    const store = self.localStorage ?? (self.store ??= {});
    PushManager.prototype.getSubscription = async () => store.siteKey ? {
        endpoint: endpoint + store.count,
        options: { applicationServerKey: bytes(store.siteKey) },
        toJSON() { return { endpoint: this.endpoint, keys }; },
        unsubscribe: async () => delete store.siteKey,
    } : null;
    PushManager.prototype.subscribe = function ({ applicationServerKey }) {
        if (!store.siteKey) store.count = Number(store.count ?? 0) + 1;
        store.siteKey = applicationServerKey;
        return this.getSubscription();
    };
}"""
SHOWN = "async () => (await registration.getNotifications()).map(({ title }) => title)"
# Only a real tap lets a worker open a window, so the address that it asks for is noted.
TAP = """async () => {
    const [notification] = await registration.getNotifications();
    return new Promise((resolve) => {
        clients.openWindow = async (address) => resolve(address);
        WindowClient.prototype.focus = async function () { resolve(`focus ${this.url}`); };
        dispatchEvent(new NotificationEvent("notificationclick", { notification }));
    });
}"""


@pytest.fixture
def service():
    with closing(PushService()) as opened:
        yield opened


@pytest.fixture
def arrive(tmp_path, service, whole_browser):
    with (
        Server(tmp_path, push_hosts=service.origin) as server,
        arrivals(whole_browser, server.address) as new_player,
    ):
        yield new_player


def test_the_service_worker_shows_a_push_opens_its_table_and_stores_no_page(arrive, service):
    aki = arrive("Aki", permissions=["notifications"]).register()
    table, page = aki.open_table(bots=1), aki.page
    devtools, registrations = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda news: registrations.extend(news["registrations"]),
    )
    devtools.send("ServiceWorker.enable")
    page.evaluate(SUBSCRIBE_TO, service.subscription())
    page.click("text=Turn on notifications")
    expect(page.locator(".notice.good")).to_contain_text("Notifications are on")
    assert (page.url, aki.has("#push-offer")) == (table, False)

    arrive("Ben").accept(table)
    push, [worker] = wait_for(service.take)[0], page.context.service_workers
    origin, _, path = table.partition("/t/")

    def deliver():
        data = Subscriber().decrypt(push.body).decode()
        where = {"origin": origin, "registrationId": registrations[0]["registrationId"]}
        # Unlike a real service, DevTools does not send a push again if it was not taken.
        push_it = partial(
            devtools.send, "ServiceWorker.deliverPushMessage", {"data": data, **where}
        )
        return wait_for(lambda: (push_it(), page.wait_for_timeout(300), worker.evaluate(SHOWN))[-1])

    # The seats are shuffled, so the first turn may be hers.
    assert (
        deliver()
        == deliver()
        in (["Your plan is wanted in Psychic Academy"], ["Your turn in Psychic Academy"])
    )
    assert worker.evaluate(TAP) == f"focus {table}"
    page.goto("/account#notices")
    deliver()
    assert worker.evaluate(TAP) == f"/t/{path}"
    assert page.evaluate("caches.keys()") == []


def test_an_iphone_is_told_of_its_extra_step(arrive):
    aki = arrive("Aki", user_agent="Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X)")
    aki.page.add_init_script("delete window.PushManager")
    aki.register().open_table()
    expect(aki.page.locator("#push-offer")).to_contain_text(
        "Add to Home Screen", use_inner_text=True
    )


def test_a_browser_renews_its_subscription_and_drops_an_earlier_accounts(arrive, service):
    def invite_a_push():
        table = aki.open_table(bots=1)
        ben.page.goto(table)
        ben.page.click("#table button.primary")
        return {push.path for push in wait_for(service.take)}

    def site_has():
        return page.request.get("/account/push/renewal").json()["working"]

    aki, ben = arrive("Aki", permissions=["notifications"]), arrive("Ben").register()
    page, phone = aki.page, f"{service.origin}/phone"
    page.add_init_script(f"({PUSH_MANAGER})({json.dumps(service.subscription())})")
    aki.register().page.goto("/account#notices")
    with page.expect_navigation():
        page.click("text=Turn on notifications")
    service.answer = 410, {}
    assert invite_a_push() == {"/phone1"}
    wait_for(lambda: not site_has())
    service.answer = 201, {}
    page.goto("/")
    expect(page.locator("#troubles")).to_have_count(0)
    assert site_has() == [f"{phone}2"]

    [worker] = page.context.service_workers
    worker.evaluate(PUSH_MANAGER, service.subscription("worker"))
    worker.evaluate("dispatchEvent(new ExtendableEvent('pushsubscriptionchange'))")
    wait_for(lambda: f"{service.origin}/worker1" in site_has())

    page.context.clear_cookies()
    aki.name = "Chie"
    page.goto("/register")
    aki.send_name()
    wait_for(lambda: page.evaluate("!localStorage.siteKey"))


def test_where_a_tag_is_ignored_the_earlier_push_is_closed(arrive):
    page = arrive("Aki", permissions=["notifications"]).page
    page.goto("/")
    page.evaluate("navigator.serviceWorker.register('/service-worker.js')")
    page.evaluate("navigator.serviceWorker.ready.then(() => 0)")
    [worker] = wait_for(lambda: page.context.service_workers)
    for title, url in (("old", "/t/a"), ("other", "/t/b"), ("new", "/t/a")):
        worker.evaluate("(push) => show(push)", {"title": title, "url": url, "tag": title})
        wait_for(lambda title=title: title in worker.evaluate(SHOWN))
    assert sorted(worker.evaluate(SHOWN)) == ["new", "other"]
