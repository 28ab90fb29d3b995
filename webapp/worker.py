"""The worker makes the bots' moves and keeps the clocks, whether or not anyone is watching."""

import logging
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager, suppress

from engine.basics import Move
from engine.game import think
from webapp.background import repeating
from webapp.services import bot_turns, clocks, play
from webapp.services.downtime import Heartbeat
from webapp.services.refusals import Conflict
from webapp.services.site import Site
from webapp.store import jobs

logger = logging.getLogger(__name__)

IDLE_WAIT = 0.1
MOST_THINKING = 8


class Worker:
    def __init__(self, site: Site, thinkers: Executor) -> None:
        self._site = site
        self._thinkers = thinkers
        self._turns: dict[jobs.Job, Future[Move]] = {}
        self._wake = threading.Event()

    def step(self) -> int:
        """Start on the turns that are near, and land those that are due. Says how many it ended."""
        for job in clocks.claim(self._site):
            with self._put_off_on_failure(job):
                clocks.ring(self._site, job)
        thinking = sum(not thought.done() for thought in self._turns.values())
        for job in bot_turns.claim(self._site, most=MOST_THINKING - thinking):
            with self._put_off_on_failure(job):
                self._begin(job)
        now = self._site.clock()
        ready = [job for job, move in self._turns.items() if move.done() and job.due_at <= now]
        for job in ready:
            # A Conflict means that another worker, or the seat's own player, got there first.
            with self._put_off_on_failure(job), suppress(Conflict):
                move = self._turns.pop(job).result()
                play.make_move(self._site, job.table_id, play.BOT, job.move_count, move)
        return len(ready)

    @contextmanager
    def running(self) -> Iterator[None]:
        bot_turns.apply_delay(self._site)
        heartbeat = Heartbeat(self._site)

        def beat_and_step() -> int:
            heartbeat.beat()
            return self.step()

        try:
            with repeating("worker", beat_and_step, IDLE_WAIT, self._wake):
                yield
        finally:
            heartbeat.stop()
            for job in self._turns:
                jobs.release(self._site.database, job)

    def _begin(self, job: jobs.Job) -> None:
        if question := bot_turns.question_for(self._site, job):
            thought = self._thinkers.submit(think, question.bot, question.knowledge, question.seed)
            self._turns[job] = thought
            # Waking early for a turn that is not yet due would let its thinking set the beat.
            if job.due_at <= self._site.clock():
                thought.add_done_callback(lambda _: self._wake.set())

    @contextmanager
    def _put_off_on_failure(self, job: jobs.Job) -> Iterator[None]:
        try:
            yield
        except Exception:
            logger.exception(
                "A %s job at table %.6s failed, and is put off", job.kind, job.table_id
            )
            jobs.put_off(self._site.database, job, self._site.clock())
