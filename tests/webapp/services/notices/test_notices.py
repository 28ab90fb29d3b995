import re
from contextlib import closing
from dataclasses import replace

import pytest

from tests.support.games import example
from tests.support.receivers import Hook, Mailbox
from tests.support.site import DAY, PASSWORD, PUBLIC_URL, Harness, soup, text_of
from webapp.channels import posting
from webapp.services.notices import dispatch
from webapp.settings import DEFAULT_WEBHOOK_HOSTS
from webapp.store import outbox

pytestmark = pytest.mark.both_databases(thorough=True)


@pytest.fixture
def mailbox():
    with closing(Mailbox()) as opened:
        yield opened


@pytest.fixture
def hook():
    with closing(Hook()) as opened:
        yield opened


@pytest.fixture
def site(tmp_path, database, mailbox, hook):
    settings = {"smtp_url": mailbox.url, "mail_from": "site@cards.example"}
    with closing(
        Harness(tmp_path, database_url=database, webhook_hosts=hook.origin, **settings)
    ) as harness:
        yield harness


def link_in(message):
    return re.search(rf"{PUBLIC_URL}(\S+)", message.get_content())[1]


def with_email(site, mailbox, person, address="me@mail.example"):
    person.post("/account/email", email=address)
    site.deliver()
    assert person.post(link_in(*mailbox.take())).status_code == 303
    return person


def with_hook(site, hook, person, url):
    person.post("/account/webhook", webhook=url)
    site.deliver()
    assert "will come here" in str(hook.take())
    return person


def game(site, **fields):
    """Seat 0 is to move, then seat 1."""
    return site.sit_down(example("high-4", 0), **fields)


def subjects(site, mailbox, after):
    site.wait(after)
    site.deliver()
    return [message["Subject"] for message in mailbox.take()]


def test_an_address_gets_nothing_but_its_link_until_it_is_confirmed(site, mailbox):
    table, players = game(site)
    players[1].post("/account/email", email=" Me@Mail.example ")
    players[0].move(table, "leave")
    site.deliver(after=60)
    [message] = mailbox.take()
    assert (message["To"], message["From"]) == ("me@mail.example", "Fusefuda <site@cards.example>")
    assert site.stranger().get(link_in(message)).status_code == 200
    assert site.sql("SELECT count(email) FROM users") == [(0,)]
    tries = site.stranger(), players[0], players[1], site.stranger()
    assert [one.post(link_in(message)).status_code for one in tries] == [403, 403, 303, 404]


@pytest.mark.parametrize(
    "typed", ["", "me", "a@b.example\r\nBcc: c@d.example", "a@b.example, c@d.example"]
)
def test_a_bad_address_is_refused_and_kept(site, aki, typed):
    response = aki.post("/account/email", email=typed)
    assert (response.status_code, bool(text_of(response, "#email-error"))) == (422, True)
    assert site.sql("SELECT * FROM outbox") == []


def test_the_start_my_turn_a_reminder_and_the_end_in_my_language(site, mailbox, aki, ben):
    with_email(site, mailbox, aki).post("/language", language="ja")
    table = aki.open_table("high-high-high", seats=3, bots=1, pace="1d")
    ben.post(f"{table}/join")
    assert subjects(site, mailbox, 0) == ["High!High?High!!が始まりました"]
    if ben.legal(table):
        ben.move(table, "leave")
    subjects(site, mailbox, 0)
    site.sql("DELETE FROM outbox")
    aki.move(table, "draw")
    assert subjects(site, mailbox, 60) == ["High!High?High!!であなたの手番です"]
    assert subjects(site, mailbox, 0.75 * DAY - 61) == []
    assert subjects(site, mailbox, 1) == ["High!High?High!!の持ち時間が残りわずかです"]
    aki.press(table, "abandon", sure="on")
    ben.press(table, "abandon", sure="on")
    assert subjects(site, mailbox, 0) == ["High!High?High!!が終了しました"]


def test_someone_whose_time_ran_out_is_called_back(site, mailbox):
    _, players = game(site, pace="90s")
    with_email(site, mailbox, players[0])
    assert subjects(site, mailbox, 90) == ["A bot is standing in for you in High!High?High!!"]


def test_polling_is_not_presence(site, mailbox):
    table, players = game(site)
    me = with_email(site, mailbox, players[1])
    players[0].move(table, "leave")
    site.wait(59)
    me.get(me.poll_address(table))
    site.deliver(after=1)
    [message] = mailbox.take()
    assert (message["Subject"], link_in(message)) == ("Your turn in High!High?High!!", table)
    assert "71 hours left" in message.get_content()


@pytest.mark.parametrize("how", ["order", "move"])
def test_a_turn_already_played_is_not_announced(site, mailbox, how):
    table, players = game(site)
    me = with_email(site, mailbox, players[1])
    if how == "order":
        me.press(table, "order")
    players[0].move(table, "leave")
    if how == "move":
        me.move(table, "leave")
    assert subjects(site, mailbox, 3600) == []


def test_several_tables_go_in_one_message(site, mailbox, aki):
    games = [game(site) for _ in range(3)]
    with_email(site, mailbox, aki)
    for table, players in games:
        for player in players[: players.index(aki)]:
            player.move(table, "leave")
        aki.move(table, "draw")
        site.wait(10)
    site.deliver(after=30)
    [message] = mailbox.take()
    assert message["Subject"] == "News from 3 of your tables"
    assert all(PUBLIC_URL + table in message.get_content() for table, _ in games)


def test_a_kind_of_notice_can_be_switched_off(site, mailbox):
    table, players = game(site)
    with_email(site, mailbox, players[1]).setting("notices", by_email="on", kind="hurry")
    players[0].move(table, "leave")
    assert subjects(site, mailbox, 60) == []
    assert subjects(site, mailbox, 2.5 * DAY) == ["Time is running out in High!High?High!!"]


def test_one_click_unsubscribes(site, mailbox):
    table, players = game(site)
    with_email(site, mailbox, players[0]).move(table, "draw")
    site.deliver(after=60)
    raw, [message] = mailbox.raw[0].decode(), mailbox.take()
    link = re.search(rf"^List-Unsubscribe: <{PUBLIC_URL}(\S+)>\r$", raw, re.MULTILINE)[1]
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert link in message.get_content()
    mail_program = site.app.test_client()
    assert mail_program.post(link[:-3]).status_code == 404
    assert mail_program.get(link).status_code == 200
    assert site.sql("SELECT count(*) FROM users WHERE email_notices") == [(1,)]
    assert mail_program.post(link, data={"List-Unsubscribe": "One-Click"}).status_code == 200
    assert subjects(site, mailbox, 2.5 * DAY) == []


@pytest.mark.parametrize("failure", ["down", "451 4.3.0 Busy", "554 5.7.1 Relay denied"])
def test_a_failing_mail_server_loses_no_notice(site, mailbox, failure):
    table, players = game(site)
    with_email(site, mailbox, players[1])
    if failure == "down":
        mailbox.close()
    else:
        mailbox.refusal = failure
    assert players[0].move(table, "leave").status_code == 303
    assert [subjects(site, mailbox, 3600) for _ in range(3)] == [[], [], []]
    if failure == "down":
        mailbox.start()
    mailbox.refusal = None
    assert [len(subjects(site, mailbox, 3600)) for _ in range(2)] == [1, 0]


def test_a_notice_claimed_by_a_sender_that_dies_is_still_sent(site, mailbox, aki):
    aki.post("/account/email", email="me@mail.example")
    assert dispatch.claim(site.site, "email")
    assert [len(subjects(site, mailbox, wait)) for wait in (0, outbox.LEASE)] == [0, 1]


def test_an_address_that_does_not_exist_is_switched_off_and_the_player_told(site, mailbox):
    table, players = game(site)
    with_email(site, mailbox, players[0]).move(table, "draw")
    mailbox.refusal = "550 5.1.1 No such user"
    site.deliver(after=60)
    assert "refused a message to me@mail.example" in text_of(players[0].get("/account"), "main")
    assert site.sql("SELECT * FROM outbox") == []


@pytest.mark.parametrize("typed", ["ａｋｉ", "ME@mail.example"])
def test_a_confirmed_address_resets_the_password_once(site, mailbox, aki, typed):
    with_email(site, mailbox, aki)
    site.wait(60)
    phone = site.stranger("Aki")
    for _ in range(3):
        phone.post("/email/reset", username=typed)
    site.deliver()
    link = link_in(*mailbox.take())
    assert phone.post(link, new_password="short").status_code == 422
    assert phone.post(link, new_password="a new password").status_code == 303
    assert phone.post(link, new_password="another password").status_code == 404
    assert aki.get("/account").status_code == 303
    assert phone.enter("/login", "a new password").status_code == 303


def test_a_reset_link_expires_and_needs_a_confirmed_address(site, mailbox, aki, ben):
    with_email(site, mailbox, aki)
    ben.post("/account/email", email="ben@mail.example")
    subjects(site, mailbox, 60)
    answers = [site.stranger().post("/email/reset", username=name) for name in ("Aki", "Ben", "No")]
    assert len({(answer.status, answer.location) for answer in answers}) == 1
    site.deliver()
    link = link_in(*mailbox.take())
    site.wait(3601)
    assert site.stranger().get(link).status_code == 404


def told_of_a_turn(site, hook, url, rival="Ben"):
    record = replace(example("high-boxed-3", 0), players=("Aki", rival, "C"))
    table, players = site.sit_down(record)
    me = with_hook(site, hook, site.person("Aki"), url)
    for player in players[: players.index(me)]:
        player.move(table, "leave")
    me.move(table, "draw")
    return table, me


RUDE = "@everyone **x** <!here> [a](b.co)"


def test_discord_gets_text_with_no_markup_and_no_mentions(site, hook):
    table, _ = told_of_a_turn(site, hook, f"{hook.discord}?thread_id=5", RUDE)
    site.deliver(after=60)
    [(path, payload)] = hook.take()
    assert path == "/api/v10/webhooks/1/key?thread_id=5&wait=true"
    assert re.fullmatch(rf"DiscordBot \({PUBLIC_URL}, [\d.]+\)", hook.agent)
    assert (payload["allowed_mentions"], payload["flags"]) == ({"parse": []}, 4)
    assert "@\u200beveryone \\*\\*x\\*\\* \\<!here\\> \\[a\\](b.\u200bco)" in payload["content"]
    assert payload["content"].endswith(f"\n{PUBLIC_URL}{table}")


def test_slack_gets_text_with_no_markup_and_no_mentions(site, hook):
    told_of_a_turn(site, hook, hook.slack, RUDE)
    site.deliver(after=60)
    [(_, payload)] = hook.take()
    assert payload["mrkdwn"] is False
    assert "@\u200beveryone **x** &lt;!here&gt;" in payload["text"]


@pytest.mark.parametrize(
    ("answer", "wait"), [((500, {}), 30), (None, 30), ((429, {"Retry-After": "90.5"}), 90.5)]
)
def test_a_busy_webhook_is_tried_again_when_it_says(site, hook, answer, wait):
    told_of_a_turn(site, hook, hook.discord)
    hook.answer = answer
    site.deliver(after=60)
    hook.answer, counts = (204, {}), []
    for seconds in (wait - 1, 1, 3600):
        site.deliver(after=seconds)
        counts.append(len(hook.requests))
    assert counts == [1, 2, 2]


@pytest.mark.parametrize("status", [302, 307, 400, 401, 403, 404, 410])
def test_a_refusal_drops_the_message_and_only_a_dead_webhook_is_removed(site, hook, status):
    _, me = told_of_a_turn(site, hook, hook.slack)
    hook.answer = (status, {"Location": f"{hook.origin}/elsewhere"})
    site.deliver(after=60)
    site.deliver(after=3600)
    assert [path for path, _ in hook.take()] == ["/services/key"]
    is_removed = "it was removed" in text_of(me.get("/account"), "main")
    assert is_removed == (status in (401, 404, 410))


@pytest.mark.parametrize(
    ("url", "allowed"),
    [
        ("https://discord.com/api/webhooks/1/key", True),
        ("https://hooks.slack.com/services/T/B/key", True),
        ("http://discord.com/api/webhooks/1/key", False),
        ("https://discord.com:8443/api/webhooks/1/key", False),
        ("https://discord.com.other.example/", False),
        ("https://discord.com@other.example/", False),
        ("https://other.example/discord.com/", False),
        ("https://discord.com/a b", False),
    ],
)
def test_the_default_list_of_hosts(url, allowed):
    assert posting.is_allowed(url, DEFAULT_WEBHOOK_HOSTS.split(", ")) == allowed


def test_a_webhook_off_the_list_is_refused_when_saved_and_when_sent(site, hook, aki):
    with closing(Hook()) as unlisted:
        response = aki.post("/account/webhook", webhook=unlisted.slack)
        assert (response.status_code, soup(response).select_one("#webhook")["value"]) == (
            422,
            unlisted.slack,
        )
        aki.post("/account/webhook", webhook=hook.slack)
        assert "/services/key" not in aki.get("/account").text
        site.sql("UPDATE users SET webhook = ?", unlisted.slack)
        site.deliver()
        assert unlisted.requests == []


def test_a_mistyped_address_can_be_withdrawn_and_the_confirmed_one_stays(site, mailbox, aki):
    with_email(site, mailbox, aki)
    site.wait(60)
    aki.post("/account/email", email="typo@mail.example", email_password=PASSWORD)
    site.deliver()
    link = link_in(*mailbox.take())
    assert not soup(site.stranger().get(link)).select("main form")
    aki.post("/account/email", remove="typo@mail.example")
    assert aki.get(link).status_code == 404
    assert site.sql("SELECT email, pending_email FROM users") == [("me@mail.example", None)]


@pytest.mark.parametrize("removed_first", [False, True])
def test_a_change_of_address_takes_the_password_and_the_old_one_is_told(
    site, mailbox, aki, removed_first
):
    with_email(site, mailbox, aki)
    site.wait(60)
    if removed_first:
        aki.post("/account/email", remove="me@mail.example")
    assert text_of(aki.post("/account/email", email="new@mail.example"), "#email_password-error")
    aki.post("/account/email", email="new@mail.example", email_password=PASSWORD)
    site.deliver()
    mail = mailbox.take()
    aki.post(link_in(mail.pop()))
    site.deliver()
    [told] = mail + mailbox.take()
    assert (told["To"], "no longer uses" in told["Subject"]) == ("me@mail.example", True)
    assert aki.post("/account/email", remove="me@mail.example").status_code == 422


def test_a_second_address_that_is_refused_is_named_and_the_first_goes_on(site, mailbox, aki):
    with_email(site, mailbox, aki)
    site.wait(60)
    mailbox.refusal = "550 5.1.1 No such user"
    aki.post("/account/email", email="typo@mail.example", email_password=PASSWORD)
    site.deliver()
    assert "refused a message to typo@mail.example" in text_of(aki.get("/account"), "main")
    assert soup(aki.get("/account")).select("[name=by_email][checked]")


def test_a_tab_from_before_the_address_was_confirmed_does_not_switch_email_off(site, mailbox, aki):
    form = aki.form_with("/account", "[name=sound]")
    with_email(site, mailbox, aki)
    aki.post("/account/notices", sound="on", kind=form["was"].split(), **form)
    assert site.sql("SELECT sound, email_notices, muted FROM users") == [(True, True, "")]


def test_a_reset_tells_of_the_wait_lifts_the_lock_and_leads_to_my_table(
    tmp_path, database, mailbox
):
    settings = {"smtp_url": mailbox.url, "mail_from": "site@cards.example", "rate_limits": "on"}
    with closing(Harness(tmp_path, database_url=database, **settings)) as site:
        table, phone = (
            with_email(site, mailbox, site.person("Aki")).open_table(),
            site.stranger("Aki"),
        )
        site.wait(60)
        assert [phone.enter("/login", f"wrong {n}").status_code for n in range(11)][-1] == 429
        forgot = soup(phone.get(f"/login?next={table}")).select_one("#way-back a")["href"]
        asked = phone.post(
            soup(phone.get(forgot)).select_one("main form")["action"], username="Aki"
        )
        assert "one link a minute" in text_of(phone.get(asked.location), ".notice.good")
        site.deliver()
        assert (
            site.stranger().post(link_in(*mailbox.take()), new_password="a new one").location
            == table
        )
        assert phone.enter("/login", "a new one").status_code == 303


@pytest.mark.parametrize(
    ("refusal", "is_switched_off", "who_is_told"),
    [
        ("550 relay not permitted", False, "host"),
        ("550 5.1.0 Sender address rejected", False, "host"),
        ("553 that domain isn't in my list of allowed rcpthosts (#5.7.1)", False, "host"),
        ("550 Client host rejected: cannot find your hostname, unknown", False, "host"),
        ("550 5.3.0 Your account is disabled", False, "host"),
        ("454 4.7.1 Relay access denied", False, "host"),
        ("554 after the message: Email address is not verified", False, "host"),
        ("550 5.1.1 <senderson@mail.example>: User unknown", True, "player"),
        ("552 5.2.2 Mailbox full", False, "player"),
        ("554 refused after the message", False, "player"),
        ("504 5.5.2 need fully-qualified address", True, "player"),
        ("550 5.1.1 no such user", True, "player"),
    ],
)
def test_only_a_dead_address_is_switched_off(site, mailbox, refusal, is_switched_off, who_is_told):
    table, players = game(site, pace="7d")
    me = with_email(site, mailbox, players[1])
    setattr(mailbox, "verdict" if "after" in refusal else "refusal", refusal)
    players[0].move(table, "leave")
    site.deliver(after=60)
    assert site.sql("SELECT email_notices FROM users WHERE id = ?", me.id) == [
        (not is_switched_off,)
    ]
    told = {
        "host": "the last mail was not taken" in me.get("/healthz/worker").text,
        "player": bool(soup(me.get("/account")).select("#troubles")),
    }
    assert [who for who, is_told in told.items() if is_told] == [who_is_told]
    assert len(site.sql("SELECT * FROM outbox")) == (who_is_told == "host")


def test_an_address_that_is_entered_again_can_still_be_removed(site, mailbox, aki):
    with_email(site, mailbox, aki)
    site.clock.now += 60
    aki.post("/account/email", email="me@mail.example", email_password=PASSWORD)
    aki.post("/account/email", remove="me@mail.example")
    assert site.sql("SELECT email, pending_email FROM users") == [(None, None)]


@pytest.mark.parametrize(
    "address", ["aki=cards@cards.example", "what?@cards.example", "=?utf-8?q?ben?=@cards.example"]
)
def test_an_unusual_address_gets_its_mail(site, mailbox, aki, address):
    aki.post("/account/email", email=address)
    site.deliver()
    assert f"To: {address}\r\n".encode() in mailbox.raw[0]


@pytest.mark.parametrize("status", [400, 503])
def test_a_webhook_that_takes_nothing_is_shown_until_it_works_again(site, hook, aki, status):
    hook.answer = status, {}
    aki.post("/account/webhook", webhook=hook.discord)
    for _ in range(9):
        site.deliver(after=3600)
    for page in ("/", "/account"):
        assert "did not take the last message" in text_of(aki.get(page), "#troubles")
    hook.answer = 200, {}
    aki.post("/account/webhook", webhook=hook.discord)
    site.deliver()
    assert not soup(aki.get("/")).select("#troubles")
