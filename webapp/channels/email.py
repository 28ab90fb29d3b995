"""Plain-text mail over SMTP."""

import re
import smtplib
import ssl
from base64 import b64encode
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formataddr, formatdate, make_msgid
from typing import NoReturn, Self
from urllib.parse import unquote, urlsplit

import email_validator

from webapp.channels import Channel, Message, Misconfigured, Rejected, TryLater, Undeliverable

TIMEOUT = 30.0
# A server may deliver the message before it answers, so giving up early makes copies (RFC 5321).
TIMEOUT_AFTER_MESSAGE = 600.0

_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}
# Encoded lines may have 76 characters. A link in a header must stay whole, and so is set raw.
_POLICY = SMTP.clone(max_line_length=76, refold_source="none")

# Servers often answer RCPT with their verdict on the sender, so the words count with the codes.
_ABOUT_THE_SITE = re.compile(
    rb"sender|relay|rcpthosts|helo|authenticat|client host|your account|outgoing|not verified",
    re.IGNORECASE,
)
_POLICY_CODE = re.compile(rb"\b5\.(7\.\d|1\.[78]\b)")
_ECHOED_ADDRESS = re.compile(rb"\S*@\S*")
_NO_SUCH_ADDRESS = re.compile(
    rb"^5\.(1\.(1|2|3|6|10)|2\.1)\b|no such|unknown|not exist|not found|unrouteable|qualified|"
    rb"invalid (recipient|address|mailbox)|mailbox unavailable|disabled",
    re.IGNORECASE,
)


# A club's own mail server may well be `localhost`, or under `.local`.
email_validator.SPECIAL_USE_DOMAIN_NAMES.clear()


def read_address(text: str) -> str | None:
    """Spell an address as mail carries it, such as `a@xn--bcher-kva.example`, if it is one."""
    try:
        return email_validator.validate_email(
            text, check_deliverability=False, globally_deliverable=False, allow_smtputf8=False
        ).ascii_email
    except email_validator.EmailNotValidError:
        return None


@dataclass(frozen=True)
class MailServer:
    """An SMTP server, and the address that the site's mail is from."""

    scheme: str
    host: str
    port: int
    user: str
    password: str = field(repr=False)
    sender: str

    @classmethod
    def at(cls, url: str, sender: str) -> Self:
        """Read a server from its URL. Raises ValueError."""
        parts = urlsplit(url)
        sends_password_in_clear = parts.scheme == "smtp" and parts.username
        if parts.scheme not in _PORTS or not parts.hostname or sends_password_in_clear:
            raise ValueError("not a usable SMTP address")
        user, password = (
            unquote(part or "", errors="strict") for part in (parts.username, parts.password)
        )
        host, port = parts.hostname.encode("idna").decode(), parts.port or _PORTS[parts.scheme]
        return cls(parts.scheme, host, port, user, password, sender)


@dataclass(frozen=True)
class Email(Channel):
    """The channel for email. Without a server, messages wait until the host sets one."""

    server: MailServer | None

    def send(self, address: str, message: Message) -> None:
        if self.server is None:
            raise TryLater("no SMTP server is set")
        with connected(self.server) as connection:
            code, reply = connection.mail(self.server.sender)
            if code != 250:
                raise smtplib.SMTPResponseException(code, reply)
            code, reply = connection.rcpt(address)
            if code not in (250, 251):
                _refuse_recipient(code, reply)
            assert connection.sock is not None
            connection.sock.settimeout(TIMEOUT_AFTER_MESSAGE)
            code, reply = connection.data(_as_email(self.server, address, message).as_bytes())
            connection.sock.settimeout(TIMEOUT)
            if code >= 500 and _is_about_the_site(reply):
                raise _wont_send(code)
            if code != 250:
                raise (Rejected if code >= 500 else TryLater)(f"SMTP {code} after the message")


@contextmanager
def connected(server: MailServer) -> Iterator[smtplib.SMTP]:
    """Connect and sign in. Raises Misconfigured, also for a failure inside the block."""
    name, context = server.sender.partition("@")[2], ssl.create_default_context
    try:
        if server.scheme == "smtps":
            opened: smtplib.SMTP = smtplib.SMTP_SSL(
                server.host, server.port, name, timeout=TIMEOUT, context=context()
            )
        else:
            opened = smtplib.SMTP(server.host, server.port, name, timeout=TIMEOUT)
        with closing(opened) as connection:
            if server.scheme == "smtp+starttls":
                connection.starttls(context=context())
            connection.ehlo_or_helo_if_needed()
            if server.user:
                _log_in(connection, server.user, server.password)
            yield connection
            # The message is accepted, so a failed QUIT must not get it sent again.
            with suppress(OSError):
                connection.quit()
    except smtplib.SMTPAuthenticationError as error:
        raise Misconfigured(
            f"the user or the password is refused (SMTP {error.smtp_code})"
        ) from None
    except smtplib.SMTPResponseException as error:
        raise Misconfigured(f"SMTP {error.smtp_code}") from None
    except OSError as error:
        raise Misconfigured(f"no connection ({type(error).__name__})") from None


def _log_in(connection: smtplib.SMTP, user: str, password: str) -> None:
    """Sign in. SMTP takes UTF-8 here (RFC 4616), and smtplib only ASCII."""
    if (user + password).isascii():
        connection.login(user, password)
        return
    has_plain = "PLAIN" in connection.esmtp_features.get("auth", "").upper().split()
    code, reply = connection.docmd("AUTH", "PLAIN" if has_plain else "LOGIN")
    for answer in [f"\0{user}\0{password}"] if has_plain else [user, password]:
        if code == 334:
            code, reply = connection.docmd(b64encode(answer.encode()).decode())
    if code != 235:
        raise smtplib.SMTPAuthenticationError(code, reply)


def _refuse_recipient(code: int, reply: bytes) -> NoReturn:
    """Raise what a refusal of RCPT means for the mail, the address or the host."""
    reply = _ECHOED_ADDRESS.sub(b"", reply)
    # Greylisting also speaks of the sender, and passes by itself.
    if code < 500 and b"relay" not in reply.lower():
        raise TryLater(f"SMTP {code}")
    if code == 530 or _POLICY_CODE.search(reply) or _is_about_the_site(reply):
        raise _wont_send(code)
    if code in (501, 504, 551, 553, 556) or _NO_SUCH_ADDRESS.search(reply):
        raise Undeliverable(f"SMTP {code}")
    raise Rejected(f"SMTP {code}")


def _is_about_the_site(reply: bytes) -> bool:
    return _ABOUT_THE_SITE.search(_ECHOED_ADDRESS.sub(b"", reply)) is not None


def _wont_send(code: int) -> Misconfigured:
    return Misconfigured(f"the server will not send for the site (SMTP {code})")


def _as_email(server: MailServer, to: str, notice: Message) -> EmailMessage:
    message = EmailMessage(_POLICY)
    message["From"] = formataddr(("Fusefuda", server.sender))
    # Raw, or an address like "=?utf-8?q?a?=@b" would be decoded into another.
    message.set_raw("To", to)
    message["Subject"] = notice.subject
    message["Date"] = formatdate()
    message.set_raw("Message-ID", make_msgid(domain=server.sender.partition("@")[2]))
    message["Auto-Submitted"] = "auto-generated"
    if notice.unsubscribe:
        message.set_raw("List-Unsubscribe", f"<{notice.unsubscribe}>")
        message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    message.set_content(notice.body, cte="7bit" if notice.body.isascii() else "base64")
    return message
