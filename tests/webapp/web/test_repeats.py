from functools import partial

from tests.support.races import at_once
from tests.support.site import PASSWORD


def copy_of(site, visitor):
    copy = site.stranger()
    copy.cookies = visitor.cookies
    copy.token = visitor.token
    return copy


def test_two_sendings_at_once_both_get_the_new_sign_in(site, aki):
    browsers, fields = (
        [aki, copy_of(site, aki)],
        {"current_password": PASSWORD, "new_password": "x" * 8},
    )
    at_once(*(partial(one.post, "/account/password", **fields) for one in browsers))
    assert [one.get("/account").status_code for one in browsers] == [200, 200]


def test_a_copy_of_a_cookie_that_has_been_signed_out_is_given_no_newer_one(site, aki):
    thief = copy_of(site, aki)
    aki.post("/logout")
    aki.enter("/login")
    assert aki.post("/account/sign-out-others").location == "/account"
    assert thief.post("/account/sign-out-others").location.startswith("/login")
    assert thief.get("/account").status_code == 303


def test_a_question_is_never_taken_for_a_repeat(site, aki, ben):
    table = aki.open_table(bots=1)
    ben.post(f"{table}/join")
    propose = partial(aki.post, f"{table}/abandon", agree="true", pressed="propose")
    assert propose().status_code == 303
    ben.post(f"{table}/hand-over", sure="on")
    assert "deciding vote" in propose().text
