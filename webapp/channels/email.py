"""Plain-text mail over SMTP."""

import re
import smtplib
import ssl
from contextlib import closing, suppress
from dataclasses import dataclass, field
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formataddr, formatdate, make_msgid
from typing import Self
from urllib.parse import unquote, urlsplit

from webapp.channels import TIMEOUT, Message, TryLater, Undeliverable

_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}
_WORD = r"[A-Za-z0-9!#$%&'*+/^_`{|}~-]+"
_ADDRESS = re.compile(rf"{_WORD}(\.{_WORD})*@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*")


def is_address(text: str) -> bool:
    return len(text) <= 254 and _ADDRESS.fullmatch(text) is not None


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
        user, password = unquote(parts.username or ""), unquote(parts.password or "")
        port = parts.port or _PORTS[parts.scheme]
        return cls(parts.scheme, parts.hostname, port, user, password, sender)


@dataclass(frozen=True)
class Email:
    """The channel for email. Without a server, messages wait until the host sets one."""

    server: MailServer | None

    def escape(self, address: str, text: str) -> str:
        return text

    def send(self, address: str, message: Message) -> None:
        if self.server is None:
            raise TryLater("no SMTP server is set")
        _send(self.server, address, _as_email(self.server, address, message))


def _send(server: MailServer, to: str, message: EmailMessage) -> None:
    try:
        with closing(_connect(server)) as connection:
            if server.scheme == "smtp+starttls":
                connection.starttls(context=ssl.create_default_context())
            if server.user:
                connection.login(server.user, server.password)
            connection.send_message(message, server.sender, [to])
            # It has been accepted, so a bad goodbye must not get it sent twice.
            with suppress(OSError):
                connection.quit()
    except smtplib.SMTPRecipientsRefused as error:
        code, reply = error.recipients[to]
        # 5.7.x is about the sender's rights, which the host can mend.
        if code >= 550 and not reply.startswith(b"5.7."):
            raise Undeliverable(f"SMTP {code}") from None
        raise TryLater(f"SMTP {code}") from None
    except smtplib.SMTPResponseException as error:
        raise TryLater(f"SMTP {error.smtp_code}") from None
    except OSError as error:
        raise TryLater(type(error).__name__) from None


def _connect(server: MailServer) -> smtplib.SMTP:
    name = server.sender.partition("@")[2]
    if server.scheme == "smtps":
        context = ssl.create_default_context()
        return smtplib.SMTP_SSL(server.host, server.port, name, timeout=TIMEOUT, context=context)
    return smtplib.SMTP(server.host, server.port, name, timeout=TIMEOUT)


def _as_email(server: MailServer, to: str, notice: Message) -> EmailMessage:
    # At the usual width a long link in a header would be folded into something else.
    message = EmailMessage(SMTP.clone(max_line_length=998))
    message["From"] = formataddr(("Fusefuda", server.sender))
    message["To"] = to
    message["Subject"] = notice.subject
    message["Date"] = formatdate()
    message["Message-ID"] = make_msgid(domain=server.sender.partition("@")[2])
    message["Auto-Submitted"] = "auto-generated"
    if notice.unsubscribe:
        message["List-Unsubscribe"] = f"<{notice.unsubscribe}>"
        message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    message.set_content(notice.body, cte="7bit" if notice.body.isascii() else "base64")
    return message
