"""Sending the outbox, in a thread for each channel, so that a slow server holds up nothing else."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from webapp.channels import Channel, Misconfigured, Rejected, TryLater, Undeliverable
from webapp.channels.email import Email
from webapp.channels.push import Push, contact_for
from webapp.channels.webhook import Webhook
from webapp.presenters import messages
from webapp.presenters.titles import Registry
from webapp.services.admin import health
from webapp.services.notices import dispatch
from webapp.services.site import Site
from webapp.store.models import ChannelName
from webapp.worker.threads import repeating

logger = logging.getLogger(__name__)

IDLE_WAIT = 1.0


class Sender:
    """Puts due notices into words, and hands each to its channel."""

    def __init__(self, site: Site, titles: Registry) -> None:
        self._site, self._titles = site, titles
        mail = site.settings.mail
        contacts = [f"mailto:{mail.sender}"] if mail else []
        contacts.append(contact_for(site.settings.public_url))
        self._channels: dict[ChannelName, Channel] = {
            "email": Email(site.settings.mail),
            "webhook": Webhook(site.settings.webhook_hosts, site.settings.public_url),
            "push": Push(site.settings.push_hosts, site.settings.secret_key, site.clock, contacts),
        }

    @contextmanager
    def running(self) -> Iterator[None]:
        """Keep sending in the background until the block ends."""
        with ExitStack() as threads:
            for name in self._channels:
                send = partial(self._send_one, name)
                threads.enter_context(repeating(f"{name} sender", send, IDLE_WAIT))
            yield

    def step(self) -> int:
        """Deal with one message of each channel, and return how many were due."""
        return sum(map(self._send_one, self._channels))

    def _send_one(self, name: ChannelName) -> bool:
        batch = dispatch.claim(self._site, name)
        if batch is None:
            return False
        channel = self._channels[name]
        try:
            if batch.items:
                escape = partial(channel.escape, batch.address)
                channel.send(batch.address, messages.compose(self._titles, batch, escape))
        except Misconfigured as failure:
            dispatch.retry(self._site, batch)
            health.note_mail(self._site, str(failure))
        except TryLater as failure:
            logger.warning("A notice by %s is put off: %s", name, failure)
            dispatch.retry(self._site, batch, failure.wait)
        except Rejected as failure:
            logger.warning("A notice by %s is dropped: %s", name, failure)
            dispatch.give_up(self._site, batch)
        except Undeliverable as failure:
            logger.warning("A notice by %s was refused: %s", name, failure)
            dispatch.stop_channel(self._site, batch)
        except Exception:
            logger.exception("A notice by %s failed, and is put off", name)
            dispatch.retry(self._site, batch)
        else:
            dispatch.done(self._site, batch)
            if name == "email" and batch.items:
                health.note_mail(self._site, None)
        return True
