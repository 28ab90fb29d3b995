"""Mail as it goes over the wire."""

import re
import ssl
from contextlib import closing
from email import message_from_bytes, policy

import pytest
from aiosmtpd.smtp import AuthResult

from tests.support.receivers import Mailbox
from tests.support.server import make_certificate
from webapp.channels import Message, Misconfigured, email

SUBJECT = "サイキック・アカデミーであなたの番です。" * 3
LINK = "https://cards.example/email/unsubscribe/" + "x" * 80


def send(url, body="こんにちは。" * 80):
    server = email.MailServer.at(url, "site@cards.example")
    email.Email(server).send("me@mail.example", Message(SUBJECT, body, LINK))


@pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")
@pytest.mark.parametrize("scheme", ["smtp+starttls", "smtps"])
def test_over_tls_with_a_password(tmp_path, monkeypatch, scheme):
    def check(_server, _session, _envelope, _mechanism, given):
        is_right = given.login == b"me" and given.password.decode() in ("p@ss", "grün")
        return AuthResult(success=is_right, handled=False)

    make_certificate(tmp_path)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(tmp_path / "fullchain.pem", tmp_path / "privkey.pem")
    how = {"tls_context": tls, "require_starttls": True}
    if scheme == "smtps":
        how = {"ssl_context": tls, "auth_require_tls": False}
    with closing(Mailbox(authenticator=check, auth_required=True, **how)) as mailbox:
        url = f"{scheme}://me:{{}}@127.0.0.1:{mailbox.port}"
        with pytest.raises(Misconfigured, match="SSLCertVerificationError"):
            send(url.format("p%40ss"))
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "fullchain.pem"))
        for password in ("p%40ss", "grün", "gr%C3%BCn"):
            send(url.format(password))
        for wrong in ("pass", "grön"):
            with pytest.raises(Misconfigured, match="password is refused"):
                send(url.format(wrong))
        assert [message["Subject"] for message in mailbox.take()] == [SUBJECT] * 3


def test_japanese_is_sent_in_short_lines_and_the_link_whole():
    with closing(Mailbox()) as mailbox:
        send(mailbox.url)
    [raw] = mailbox.raw
    long = [line for line in raw.decode("ascii").splitlines() if len(line) > 76]
    assert long == [f"List-Unsubscribe: <{LINK}>"]
    assert max(map(len, re.findall(rb"=\?utf-8\S+", raw))) <= 75
    assert (
        message_from_bytes(raw, policy=policy.default).get_content().strip() == "こんにちは。" * 80
    )


def test_a_server_may_take_its_time_over_the_final_dot(monkeypatch):
    monkeypatch.setattr(email, "TIMEOUT", 1)
    with closing(Mailbox()) as mailbox:
        mailbox.delay = 1.5
        send(mailbox.url)
    assert len(mailbox.raw) == 1
