import pytest

from tests.support.circles import circle_of, dealt, everyone_leaves, tables_of
from tests.support.site import HTMX, PASSWORD, soup, text_of
from webapp.services.circles import membership

pytestmark = pytest.mark.both_databases(thorough=True)


def members(viewer, circle):
    return [one.text for one in soup(viewer.get(circle)).select("#members li a")]


def test_a_visitor_joins_by_name_alone_and_finds_the_circle_at_home(site):
    circle, [aki] = circle_of(site, 1)
    mio = site.stranger()
    assert mio.post(f"{circle}/join", username="aki").status_code == 422
    assert mio.post(f"{circle}/join", username="Mio").location == circle
    assert "lives in this browser" in mio.get(circle).text
    assert members(aki, circle) == ["Aki", "Mio"]
    assert soup(mio.get("/")).select_one("#my-circles .listings a")["href"] == circle


@pytest.mark.both_databases
def test_nothing_inside_reaches_an_outsider_and_a_tables_link_works_as_any(site):
    circle, people = circle_of(site, 3, hands_up=True)
    outsiders = [site.stranger(), site.person("Zoe")]
    pages = ["/poll", f"/players/{people[0].id}", "/history"]
    pages += [circle + path for path in ("", "/poll", "/chat", "/standings", "/standings.csv")]

    def seen():
        return [one.get(page) for one in outsiders for page in pages]

    before = [(answer.status, answer.data) for answer in seen()]
    people[0].post(f"{circle}/chat", message="Psst")
    table = people[0].post(f"{circle}/deal", game="high-high-high").location
    waiting = people[1].open_table(circle=circle[3:], listed="true")
    people[1].post(f"{waiting}/settings", listed="true")
    assert [(answer.status, answer.data) for answer in seen()] == before
    everyone_leaves(site, table)
    inside = table[3:], waiting[3:], "Ben", "ちえ"
    assert not any(secret in answer.text for answer in seen() for secret in inside)

    assert tables_of(people[2], circle) == [waiting]
    assert outsiders[1].post(f"{waiting}/join").status_code == 303
    for page in (table, waiting, f"{waiting}/circle"):
        answer = outsiders[1].get(page)
        assert not any(secret in answer.text for secret in (circle[3:], "Fridays"))
    assert people[0].get(f"{table}/circle").location == circle
    assert outsiders[1].post("/tables/new", circle=circle[3:]).status_code == 403


def test_members_invite_one_another_before_any_game(site):
    _, (aki, ben) = circle_of(site, 2)
    table = aki.open_table()
    assert [one["value"] for one in soup(aki.get(table)).select("#opponents option")] == ["Ben"]
    assert aki.post(f"{table}/invite", opponent="ben").status_code == 303
    assert table in str(soup(ben.get("/")).select("#invitations"))


def test_the_organiser_removes_replaces_the_link_and_hands_on(site):
    circle, (aki, ben, chie) = circle_of(site, 3)
    assert soup(aki.post(f"{circle}/remove", member=ben.id)).select("#question-text")
    aki.post(f"{circle}/remove", member=ben.id, sure="on")
    assert (ben.post(f"{circle}/join").status_code, members(ben, circle)) == (403, [])
    aki.post(f"{circle}/let-back", member=ben.id)
    new = aki.post(f"{circle}/replace-link", sure="on").location
    assert (
        site.person("Zoe").post(f"{circle}/join").status_code == ben.get(circle).status_code == 404
    )
    assert new in chie.get(circle).text
    ben.post(f"{new}/join")
    aki.post(f"{new}/hand-on", member=ben.id, sure="on")
    assert aki.post(f"{new}/remove", member=chie.id, sure="on").status_code == 403
    assert members(ben, new) == ["Aki", "ちえ", "Ben"]


def test_the_longest_standing_member_takes_over_and_an_empty_circle_goes(site):
    circle, (aki, ben, chie) = dealt(site, 3, games=2)
    aki.post(f"{circle}/leave", sure="on")
    assert "organiser" in text_of(chie.get(circle), f"#member-{ben.id}")
    ben.post("/account/delete", password=PASSWORD)
    assert "organiser" in text_of(chie.get(circle), f"#member-{chie.id}")
    [table] = tables_of(chie, circle)
    chie.post(f"{circle}/leave", sure="on")
    assert chie.get(circle).status_code == 404
    everyone_leaves(site, table)
    assert site.info(table).status == "finished"


def test_a_rematch_with_someone_who_was_removed_is_not_the_circles(site):
    circle, (aki, ben, _) = dealt(site, 3)
    [table] = tables_of(aki, circle)
    everyone_leaves(site, table)
    assert "See how it ended" in text_of(aki.get(circle), "#results")
    aki.post(f"{circle}/remove", member=ben.id, sure="on")
    assert not site.info(aki.post(f"{table}/rematch").location).is_of_a_circle


def test_a_full_circle_says_so_and_makes_no_account(site, monkeypatch):
    monkeypatch.setattr(membership, "MOST_MEMBERS", 2)
    circle, _ = circle_of(site, 2)
    assert "has 2 members" in site.stranger().post(f"{circle}/join", username="Mio").text
    assert site.sql("SELECT count(*) FROM users") == [(2,)]


def test_by_invitation_the_organiser_admits_each_new_account(site):
    circle, (aki, ben) = circle_of(site, 2)
    object.__setattr__(site.settings, "registration", "invitation")
    mio, ren = site.stranger(), site.stranger()
    for visitor, name in ((mio, "Mio"), (mio, "Mio"), (ren, "Ren")):
        assert visitor.post(f"{circle}/join", username=name).location == circle
    assert site.stranger().post(f"{circle}/join", username="mio").status_code == 422
    poll = mio.poll_address(circle, "#waiting")
    assert (mio.get(poll, headers=HTMX).status_code, mio.get("/account").status_code) == (204, 303)
    assert not soup(ben.get(circle)).select("#applicants")
    first, second = (one["value"] for one in soup(aki.get(circle)).select("[name=applicant]"))
    assert ben.post(f"{circle}/admit", applicant=first).status_code == 403
    aki.post(f"{circle}/admit", applicant=first)
    aki.post(f"{circle}/admit", applicant=second, admit="false")
    assert mio.get(poll, headers=HTMX).headers["HX-Redirect"] == circle
    assert (members(mio, circle), members(ren, circle)) == (["Aki", "Ben", "Mio"], [])
    object.__setattr__(site.settings, "registration", "closed")
    assert ren.post(f"{circle}/join", username="Ren").status_code == 403
