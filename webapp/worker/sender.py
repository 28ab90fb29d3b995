"""Sending the outbox, in a thread of its own, so that a dead mail server holds up no move."""

import logging
import threading
from contextlib import AbstractContextManager
from functools import partial

from webapp.channels import Channel, Rejected, TryLater, Undeliverable
from webapp.channels.email import Email
from webapp.channels.push import Push
from webapp.channels.webhook import Webhook
from webapp.presenters import messages
from webapp.presenters.titles import Registry
from webapp.services.notices import dispatch
from webapp.services.site import Site
from webapp.worker.threads import repeating

logger = logging.getLogger(__name__)

IDLE_WAIT = 1.0


class Sender:
    """Puts due notices into words, and hands each to its channel."""

    def __init__(self, site: Site, titles: Registry) -> None:
        self._site, self._titles = site, titles
        self._channels: dict[str, Channel] = {
            "email": Email(site.settings.mail),
            "webhook": Webhook(site.settings.webhook_hosts),
            "push": Push(site.settings.push_hosts, site.settings.secret_key, site.clock),
        }

    def running(self) -> AbstractContextManager[None]:
        """Keep sending in the background until the block ends."""
        return repeating("sender", self.step, IDLE_WAIT, threading.Event())

    def step(self) -> bool:
        """Deal with one message. Return False if none was due."""
        batch = dispatch.claim(self._site)
        if batch is None:
            return False
        channel = self._channels[batch.channel]
        try:
            if batch.items:
                escape = partial(channel.escape, batch.address)
                channel.send(batch.address, messages.compose(self._titles, batch, escape))
        except TryLater as failure:
            logger.warning("A notice by %s is put off: %s", batch.channel, failure)
            dispatch.retry(self._site, batch, failure.wait)
        except Rejected as failure:
            logger.warning("A notice by %s is dropped: %s", batch.channel, failure)
            dispatch.done(self._site, batch)
        except Undeliverable as failure:
            logger.warning("A notice by %s was refused: %s", batch.channel, failure)
            dispatch.refused(self._site, batch)
        else:
            dispatch.done(self._site, batch)
        return True
