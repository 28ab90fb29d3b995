"""Each form is declared, and one that starts a sign-in can be sent twice."""

from functools import partial

import pytest

from tests.support.races import at_once
from tests.support.site import PASSWORD
from webapp.web.forms import Form, Number, Texts, Word, YesOrNo
from webapp.web.routing import App


def copy_of(site, visitor):
    copy = site.stranger()
    copy.cookies, copy.token = visitor.cookies, visitor.token
    return copy


def test_a_route_that_takes_a_post_must_declare_its_form():
    with pytest.raises(TypeError, match="must declare a form"):
        App(__name__).post("/undeclared")(lambda: "")


def test_a_field_is_read_as_its_type_says_or_has_its_default():
    class Sample(Form, frozen=True):
        seats: Number = 4
        level: Word = "normal"
        listed: YesOrNo = True
        kinds: Texts = ()

    def view(form: Sample):
        return [form.seats, form.level, form.listed, form.kinds]

    app = App(__name__)
    app.post("/")(view)
    sent = {"seats": " ５", "level": "ＥＡＳＹ", "listed": "false", "kinds": ["a", "b"]}
    assert app.test_client().post("/", data=sent).json == [5, "easy", False, ["a", "b"]]
    blank = {"seats": "many", "level": " ", "listed": ""}
    assert app.test_client().post("/", data=blank).json == [4, "normal", True, []]


def test_two_sendings_at_once_both_get_the_new_sign_in(site, aki):
    browsers, form = [aki, copy_of(site, aki)], aki.form_with("/account", "#new_password")
    form |= {"current_password": PASSWORD, "new_password": "x" * 8}
    at_once(*(partial(one.post, "/account/password", **form) for one in browsers))
    assert [one.get("/account").status_code for one in browsers] == [200, 200]


def test_a_copy_of_a_cookie_gets_no_newer_one_by_a_form_of_its_own(site, aki):
    thief, passwords = copy_of(site, aki), {"current_password": PASSWORD, "new_password": "x" * 8}
    form = thief.form_with("/account", "#new_password")
    aki.setting("password", **passwords)
    assert thief.post("/account/password", **form, **passwords).location.startswith("/login")
    assert thief.get("/account").status_code == 303


def test_a_question_is_never_taken_for_a_repeat(site, aki, ben):
    table = aki.open_table(bots=1)
    ben.post(f"{table}/join")
    propose = partial(aki.post, f"{table}/abandon", agree="true", pressed="propose")
    assert propose().status_code == 303
    ben.post(f"{table}/hand-over", sure="on")
    assert "deciding vote" in propose().text
