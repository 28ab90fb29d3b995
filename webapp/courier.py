"""Sends the outbox, in a thread of its own, so that a dead mail server holds up no move."""

import logging
import threading
from contextlib import AbstractContextManager
from functools import partial

from webapp.background import repeating
from webapp.delivery import TryLater, Undeliverable, mail, webhooks
from webapp.presenters import letters
from webapp.presenters.titles import Registry
from webapp.services import post
from webapp.services.site import Site

logger = logging.getLogger(__name__)

IDLE_WAIT = 1.0


class Courier:
    def __init__(self, site: Site, titles: Registry) -> None:
        self._site, self._titles = site, titles

    def running(self) -> AbstractContextManager[None]:
        return repeating("courier", self.step, IDLE_WAIT, threading.Event())

    def step(self) -> bool:
        """Deal with one message. False if none was due."""
        parcel = post.claim(self._site)
        if parcel is None:
            return False
        try:
            if parcel.items:
                self._send(parcel)
        except TryLater as failure:
            logger.warning("A notice by %s is put off: %s", parcel.channel, failure)
            post.retry(self._site, parcel, failure.wait)
        except Undeliverable as failure:
            logger.warning("A notice by %s was refused: %s", parcel.channel, failure)
            post.refused(self._site, parcel)
        else:
            post.done(self._site, parcel)
        return True

    def _send(self, parcel: post.Parcel) -> None:
        settings = self._site.settings
        if parcel.channel == "webhook":
            text = letters.chat_message(
                self._titles, parcel, partial(webhooks.escape, parcel.address)
            )
            webhooks.send(parcel.address, text, settings.webhook_hosts)
        elif settings.mail is None:
            raise TryLater("no SMTP server is set")
        else:
            subject, body = letters.email(self._titles, parcel)
            mail.send(settings.mail, parcel.address, subject, body, parcel.unsubscribe)
