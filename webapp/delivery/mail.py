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

from webapp.delivery import TIMEOUT, TryLater, Undeliverable

_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}
_WORD = r"[A-Za-z0-9!#$%&'*+/^_`{|}~-]+"
_ADDRESS = re.compile(rf"{_WORD}(\.{_WORD})*@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*")


def is_address(text: str) -> bool:
    return len(text) <= 254 and _ADDRESS.fullmatch(text) is not None


@dataclass(frozen=True)
class MailServer:
    scheme: str
    host: str
    port: int
    user: str
    password: str = field(repr=False)
    sender: str

    @classmethod
    def at(cls, url: str, sender: str) -> Self:
        parts = urlsplit(url)
        sends_password_in_clear = parts.scheme == "smtp" and parts.username
        if parts.scheme not in _PORTS or not parts.hostname or sends_password_in_clear:
            raise ValueError("not a usable SMTP address")
        user, password = unquote(parts.username or ""), unquote(parts.password or "")
        port = parts.port or _PORTS[parts.scheme]
        return cls(parts.scheme, parts.hostname, port, user, password, sender)


def send(server: MailServer, to: str, subject: str, body: str, unsubscribe: str | None) -> None:
    message = _message(server, to, subject, body, unsubscribe)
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


def _message(
    server: MailServer, to: str, subject: str, body: str, unsubscribe: str | None
) -> EmailMessage:
    # At the usual width a long link in a header would be folded into something else.
    message = EmailMessage(SMTP.clone(max_line_length=998))
    message["From"] = formataddr(("Fusefuda", server.sender))
    message["To"] = to
    message["Subject"] = subject
    message["Date"] = formatdate()
    message["Message-ID"] = make_msgid(domain=server.sender.partition("@")[2])
    message["Auto-Submitted"] = "auto-generated"
    if unsubscribe:
        message["List-Unsubscribe"] = f"<{unsubscribe}>"
        message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    message.set_content(body, cte="7bit" if body.isascii() else "base64")
    return message
