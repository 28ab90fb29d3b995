import pytest

from tests.support.site import PASSWORD, soup, text_of

pytestmark = pytest.mark.both_databases(thorough=True)


@pytest.mark.parametrize(
    "name", ["光", "A", "ちえ", "Émile", "علي", "👩‍🚀", "葛\U000e0100城", "a b"]
)
def test_any_script_works_in_a_name(site, name):
    assert text_of(site.person(name).get("/"), "header bdi") == name
    assert site.stranger(name).enter("/login").status_code == 303


@pytest.mark.parametrize(
    ("name", "double"),
    [("Aki", "aki"), ("Aki", "ＡＫＩ"), ("Aki", " Aki　"), ("Aki", "A\u200dki"), ("アキ", "ｱｷ")],
)
def test_names_are_one_whatever_their_case_or_width(site, name, double):
    first, second = site.person(name), site.stranger(double)
    assert "taken" in text_of(second.enter(), "#username-error")
    assert second.enter("/login").status_code == 303
    assert second.id == first.id


@pytest.mark.parametrize("name", ["", "  ", "\u3164", "x" * 41, "a\x00b", "a\u202eb"])
def test_a_bad_name_is_refused_beside_its_field(site, name):
    response = site.stranger(name).enter()
    assert response.status_code == 422
    assert text_of(response, "#username-error")
    assert site.sql("SELECT * FROM users") == []


def test_a_refused_form_keeps_the_name_and_where_to_go_next(site):
    response = site.stranger("ちえ").enter("/register?next=/t/abc", password="short")
    assert "at least 8" in text_of(response, "#password-error")
    assert soup(response).select_one("#username")["value"] == "ちえ"
    assert soup(response).select_one("main form")["action"] == "/register?next=/t/abc"


@pytest.mark.parametrize(("name", "password"), [("Aki", "wrong one"), ("Nobody", PASSWORD)])
def test_a_wrong_name_or_password_does_not_sign_in(site, aki, name, password):
    visitor = site.stranger(name)
    assert visitor.enter("/login", password).status_code == 422
    assert visitor.id is None


def test_only_a_hash_of_the_password_is_stored(site, aki):
    assert PASSWORD not in str(site.everything_stored())
    assert site.sql("SELECT password_hash FROM users")[0][0].startswith("$argon2id$")


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/t/abc?x=1", "/t/abc?x=1"),
        ("http://localhost/t/abc", "/t/abc"),
        ("https://elsewhere.example/", "/"),
        ("//elsewhere.example", "/"),
        ("http://localhost//elsewhere.example", "/"),
        ("/\\elsewhere.example", "/"),
        ("/\t/elsewhere.example", "/"),
        ("/a\r\nSet-Cookie: x=1", "/"),
        ("javascript:alert(1)", "/"),
    ],
)
def test_next_is_followed_only_on_this_site(aki, wanted, reached):
    assert aki.post("/login", username="Aki", password=PASSWORD, next=wanted).location == reached


def test_signing_out(aki):
    assert aki.get("/logout").status_code == 405
    assert aki.post("/logout").status_code == 303
    assert aki.get("/account").location == "/login?next=/account"


def test_a_changed_password_ends_other_sign_ins(site, aki):
    phone = site.stranger("Aki")
    phone.enter("/login")
    refused = aki.post(
        "/account/password", current_password="not this", new_password="a new password"
    )
    assert text_of(refused, "#current_password-error")
    assert phone.get("/account").status_code == 200

    aki.post("/account/password", current_password=PASSWORD, new_password="a new password")
    assert "password is changed" in text_of(aki.get("/account"))
    assert phone.get("/account").status_code == 303
    assert phone.enter("/login").status_code == 422
    assert phone.enter("/login", "ａ ｎｅｗ password").status_code == 303
