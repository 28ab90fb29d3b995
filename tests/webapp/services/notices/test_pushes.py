import re
from contextlib import closing

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.games import example
from tests.support.push_service import CURVE, PushService, Subscriber, from_text, to_text
from tests.support.site import DAY, PASSWORD, Harness, soup, text_of
from webapp.channels import posting
from webapp.services.admin import health
from webapp.services.notices import devices
from webapp.settings import DEFAULT_PUSH_HOSTS

pytestmark = pytest.mark.both_databases(thorough=True)


@pytest.fixture
def service():
    with closing(PushService()) as opened:
        yield opened


@pytest.fixture
def settings_for_site(service):
    return {"push_hosts": service.origin}


def my_turn(site, service, **fields):
    """I have subscribed, and a push about my turn will be due in a minute."""
    table, players = site.sit_down(example("high-4", 0), **fields)
    assert players[1].post("/account/push", **service.subscription()).status_code == 303
    players[0].move(table, "leave")
    return table, players[1]


def pushed(site, service, after=60):
    site.wait(after)
    site.deliver()
    return service.take()


def site_key(visitor):
    return soup(visitor.get("/account")).select_one(".push")["data-key"]


def test_the_tests_own_decryption_reads_the_example_in_rfc_8291():
    private = int.from_bytes(from_text("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94"))
    body = from_text(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmY"
        "WAmS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexS"
        "gSxsj_Qulcy4a-fN"
    )
    text = Subscriber(private, from_text("BTBZMqHH6r4Tts7J_aSIgg")).decrypt(body)
    assert text == b"When I grow up, I want to be a watermelon"


def test_a_push_decrypts_to_the_news_and_its_table(site, service):
    table, me = my_turn(site, service, name="<Friday> 金曜")
    [push] = pushed(site, service)
    others = [sitter.name for sitter in site.info(table).sitters if sitter.name != me.name]
    assert push.shown == {
        "title": "Your turn in High!High?High!!",
        "body": f"<Friday> 金曜 · {', '.join(others)} · 71 hours left",
        "url": table,
        "tag": push.headers["Topic"],
    }
    assert (push.headers["Content-Encoding"], push.headers["Urgency"]) == ("aes128gcm", "high")
    assert int(push.headers["TTL"]) >= 3 * DAY
    assert table.removeprefix("/t/") not in str(push.headers)


def test_a_push_is_signed_with_the_key_that_the_browser_was_given(site, service):
    _, me = my_turn(site, service)
    [push] = pushed(site, service)
    token, key = re.fullmatch("vapid t=(.+), k=(.+)", push.headers["Authorization"]).groups()
    public = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, from_text(site_key(me)))
    claims = jwt.decode(token, public, ["ES256"], {"verify_exp": False}, audience=service.origin)
    assert key == site_key(me)
    assert 0 < claims["exp"] - site.clock.now <= DAY
    assert claims["sub"].startswith("https://")


def test_the_key_follows_the_secret_key(site, aki, tmp_path_factory):
    keys = []
    for secret in (site.settings.secret_key, "another"):
        with closing(Harness(tmp_path_factory.mktemp("site"), secret_key=secret)) as other:
            keys.append(site_key(other.person("Aki")))
    assert keys[0] == site_key(aki) != keys[1]


def test_the_longest_names_fit_the_4096_bytes_that_a_service_must_take(site, service):
    host, *guests = (site.person("😀" * 39 + letter) for letter in "abcde")
    host.post("/account/push", **service.subscription())
    table = host.open_table(seats=5, name="😀" * 80)
    for guest in guests:
        guest.post(f"{table}/join")
    assert 500 < len(pushed(site, service)[0].body) <= 4096


def test_pushes_about_one_table_share_a_topic_and_others_do_not(site, service, aki):
    aki.post("/account/push", **service.subscription())
    for _ in range(2):
        table, players = site.sit_down(example("high-4", 0))
    started = pushed(site, service, after=0)
    for player in sorted(players, key=lambda one: one is not aki):
        player.post(f"{table}/abandon", agree="true", sure="on")
    [over] = (push for push in pushed(site, service, after=0) if push.shown["url"] == table)
    topics = {push.shown["url"]: push.headers["Topic"] for push in started}
    assert (over.headers["Topic"], len(set(topics.values()))) == (topics[table], 2)
    assert re.fullmatch("[A-Za-z0-9_-]{1,32}", topics[table])


@pytest.mark.parametrize("status", [404, 410])
def test_a_dead_subscription_is_dropped_and_my_other_device_is_not(site, service, status):
    _, me = my_turn(site, service)
    service.answer = (status, {})
    assert len(pushed(site, service)) == 1
    tablet = site.stranger(me.name)
    tablet.enter("/login")
    tablet.post("/account/push", **service.subscription("tablet"))
    assert [push.path for push in pushed(site, service, 2.5 * DAY)] == ["/tablet"]
    assert "are on" not in text_of(me.get("/account"), "#by-push").split(".")[0]


@pytest.mark.parametrize("status", [413, 400, 403, 301, 307])
def test_a_refused_message_is_dropped_with_no_redirect_and_the_next_is_sent(site, service, status):
    my_turn(site, service)
    service.answer = (status, {"Location": f"{service.origin}/elsewhere"})
    counts = [len(pushed(site, service, wait)) for wait in (60, 3600, 2.5 * DAY)]
    assert counts == [1, 0, 1]


@pytest.mark.parametrize(
    ("answer", "wait"),
    [((500, {}), 30), ((503, {"Retry-After": "200"}), 200), ((429, {"Retry-After": "120"}), 120)],
)
def test_a_busy_service_is_tried_again_when_it_says(site, service, answer, wait):
    my_turn(site, service)
    service.answer = answer
    assert len(pushed(site, service)) == 1
    service.answer = (201, {})
    assert [len(pushed(site, service, after)) for after in (wait - 1, 1, 3600)] == [0, 1, 0]


@pytest.mark.parametrize("how", ["sign out", "remove", "from elsewhere", "blocked"])
def test_a_devices_pushes_end_with_its_sign_in(site, service, how):
    _, me = my_turn(site, service)
    laptop = site.stranger(me.name)
    laptop.enter("/login")
    {
        "sign out": lambda: me.post("/logout"),
        "remove": lambda: me.post("/account/push", remove=""),
        "from elsewhere": lambda: laptop.post("/account/sign-out-others"),
        "blocked": lambda: site.sql("UPDATE users SET blocked_at = 1"),
    }[how]()
    assert pushed(site, service) == []


def test_changing_my_password_here_keeps_this_devices_pushes(site, service):
    _, me = my_turn(site, service)
    me.post("/account/password", current_password=PASSWORD, new_password="a new password")
    assert "running out" in pushed(site, service, 2.5 * DAY)[-1].shown["title"]


def test_subscribing_twice_or_past_the_limit_keeps_only_the_newest(site, service, monkeypatch):
    monkeypatch.setattr(devices, "MOST_DEVICES", 2)
    _, me = my_turn(site, service)
    pushed(site, service)
    for device in ("a", "b", "b"):
        me.post("/account/push", **service.subscription(device))
    assert sorted(push.path for push in pushed(site, service, 2.5 * DAY)) == ["/a", "/b"]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("endpoint", "https://push.example/1"),
        ("endpoint", ""),
        ("p256dh", to_text(b"\4" + bytes(64))),
        ("p256dh", "あ"),
        ("auth", "c2hvcnQ"),
    ],
)
def test_a_bad_subscription_gets_a_sentence_and_is_not_stored(site, service, aki, field, value):
    response = aki.post("/account/push", **service.subscription() | {field: value})
    assert (response.status_code, bool(text_of(response, f"#{field}-error"))) == (422, True)
    assert site.sql("SELECT * FROM pushes") == []


def test_a_host_that_has_left_the_list_gets_nothing(site, service):
    my_turn(site, service)
    with closing(PushService()) as unlisted:
        site.sql(
            "UPDATE pushes SET address = replace(address, ?, ?)", service.origin, unlisted.origin
        )
        assert (pushed(site, unlisted), site.sql("SELECT trouble FROM pushes")) == (
            [],
            [("stopped",)],
        )


@pytest.mark.parametrize(
    ("url", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("https://push.apple.com.other.example/", False),
        ("https://other.example/.push.apple.com/", False),
        ("https://other.example#.push.apple.com/", False),
        ("http://web.push.apple.com/a", False),
    ],
)
def test_the_default_list_of_hosts(url, allowed):
    assert posting.is_allowed(url, DEFAULT_PUSH_HOSTS.split(", ")) == allowed


def test_pushes_are_offered_once_at_a_slow_table(site, aki):
    def is_offered(table):
        return bool(soup(aki.get(table)).select("#push-offer"))

    live, alone = aki.open_table(pace="90s"), aki.open_table(bots=2)
    first, second = aki.open_table(), aki.open_table(pace="12h")
    assert [*map(is_offered, (live, alone, first, first, second))] == [0, 0, 1, 1, 0]
    form = aki.form_with(first, "#push-offer [name=decline]")
    assert aki.post("/account/push", decline="", **form).location == first
    assert not is_offered(first)


def test_the_site_can_be_added_to_a_home_screen(site):
    visitor = site.stranger()
    manifest = visitor.get(soup(visitor.get("/")).select_one("[rel=manifest]")["href"]).json
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    for icon in manifest["icons"]:
        with visitor.get(icon["src"]) as picture:
            width = int.from_bytes(picture.data[16:20])
        assert icon["sizes"] == f"{width}x{width}"


def test_a_subscription_that_has_ended_is_told_of_offered_again_and_renewed(site, service):
    table, me = my_turn(site, service)
    service.answer = 410, {}
    pushed(site, service)
    assert "have stopped" in text_of(me.get("/"), "#troubles")
    assert "have stopped" in text_of(me.get(table), "#push-offer")
    assert me.get("/account/push/renewal").json["stopped"] == [f"{service.origin}/phone"]
    service.answer = 201, {}
    assert me.post("/account/push/renewal", **service.subscription("new")).status_code == 204
    assert not soup(me.get("/")).select("#troubles")
    assert [push.path for push in pushed(site, service, after=2.5 * DAY)] == ["/new"]


def test_a_renewal_turns_nothing_on_for_someone_who_never_asked(site, service, aki):
    aki.post("/account/push/renewal", **service.subscription())
    assert site.sql("SELECT * FROM pushes") == []


def test_an_endpoint_belongs_to_its_latest_subscriber(site, service):
    _, me = my_turn(site, service)
    site.person("Zoe").post("/account/push", **service.subscription())
    assert pushed(site, service) == []
    assert "have stopped" in text_of(me.get("/"), "#troubles")
    me.post("/account/troubles")
    assert not soup(me.get("/")).select("#troubles")


def test_no_thanks_in_safari_leaves_the_home_screen_apps_pushes_on(site, service):
    _, me = my_turn(site, service)
    me.post("/account/push", decline="")
    [push] = pushed(site, service)
    assert push.headers["Urgency"] == "high"


@pytest.mark.parametrize(
    ("sender", "contact"),
    [("fusefuda@localhost", "https://cards.example"), ("a@club.example", "mailto:a@club.example")],
)
def test_the_contact_is_worked_out_when_sending(site, service, tmp_path, database, sender, contact):
    my_turn(site, service)
    mail = {"smtp_url": "smtp://127.0.0.1:9", "mail_from": sender, "database_url": database}
    with closing(Harness(tmp_path, push_hosts=service.origin, **mail)) as restarted:
        [push] = pushed(restarted, service)
    token = re.search("t=(.*?),", push.headers["Authorization"])[1]
    assert jwt.decode(token, options={"verify_signature": False})["sub"] == contact


def test_a_refusal_reaches_the_doctor_and_the_player_until_a_push_is_taken(site, service):
    _, me = my_turn(site, service)
    for status, is_shown, after in ((403, True, 60), (201, False, 2.5 * DAY)):
        service.answer = status, {}
        assert pushed(site, service, after)
        assert ("pushes" in [one.topic for one in health.troubles(site.site)]) == is_shown
        assert ("did not take" in me.get("/account").text) == is_shown
