"""The worker moves the bots, keeps the clocks, starts leagues' games and writes debriefs."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from engine.basics import Move
from engine.game import think
from engine.judgement import Judgement
from webapp.services.admin.heartbeat import Heartbeat
from webapp.services.archive import debriefs
from webapp.services.circles import dealing
from webapp.services.play import bot_turns, clocks, moves
from webapp.services.refusals import Conflict, Unavailable
from webapp.services.site import Site
from webapp.store import jobs
from webapp.worker.threads import repeating

logger = logging.getLogger(__name__)

IDLE_WAIT = 0.1
MOST_THINKING = 64


@dataclass(frozen=True)
class _Turn:
    decision: bot_turns.Decision
    thought: Future[Move]
    is_second_try: bool = False

    @property
    def lost_its_process(self) -> bool:
        return self.thought.done() and isinstance(self.thought.exception(), BrokenExecutor)

    def move(self) -> Move:
        """Give the bot's move or, if it failed, the fallback's."""
        decision, thought = self.decision, self.thought
        if error := thought.exception():
            # Only the kind of error, since its text could hold a card.
            logger.error("A bot failed (%s), so the fallback moves for it", type(error).__name__)
        elif thought.result() in decision.knowledge.legal:
            return thought.result()
        return think(decision.fallback, decision.knowledge, decision.seed)


class Worker:
    """Runs the jobs that fall due. Bots think in `thinkers`, and the coach in `judges`."""

    def __init__(self, site: Site, thinkers: Executor, judges: Executor | None = None) -> None:
        self._site = site
        self._thinkers, self._judges = thinkers, judges or thinkers
        self._turns: dict[jobs.Job, _Turn] = {}
        self._batches: dict[jobs.Job, Future[dict[int, Judgement]]] = {}
        self._wake = threading.Event()

    def step(self, clocks_until: float | None = None) -> int:
        """Start on what is near, finish what is due, and return how many things were finished."""
        for job in clocks.claim(self._site, clocks_until):
            with self._put_off_on_failure(job):
                clocks.run_job(self._site, job)
        return self._move_bots() + self._debrief() + dealing.check_a_circle(self._site)

    def _move_bots(self) -> int:
        thinking = sum(not turn.thought.done() for turn in self._turns.values())
        for job in bot_turns.claim(self._site, most=MOST_THINKING - thinking):
            # Its lease can run out while it waits for a process.
            if job not in self._turns:
                with self._put_off_on_failure(job):
                    if decision := bot_turns.decision_for(self._site, job):
                        self._think(job, decision)
        for job, turn in [*self._turns.items()]:
            if turn.lost_its_process and not turn.is_second_try:
                self._think(job, turn.decision, is_second_try=True)
        now = self._site.clock()
        # A turn due later than THINKING_TIME from now means that the clock was set back.
        ready = [
            job
            for job, turn in self._turns.items()
            if turn.thought.done() and not 0 < job.due_at - now <= bot_turns.THINKING_TIME
        ]
        for job in ready:
            # A Conflict means that another worker, or the seat's own player, got there first.
            with self._put_off_on_failure(job), suppress(Conflict):
                move = self._turns.pop(job).move()
                moves.make_move(self._site, job.table_id, moves.BOT, job.move_count, move)
        return len(ready)

    def _debrief(self) -> int:
        """Judge one batch of moves at a time."""
        for job in () if self._batches else debriefs.claim(self._site):
            with self._put_off_on_failure(job):
                self._batches[job] = self._judges.submit(debriefs.batch_for(self._site, job))
                self._batches[job].add_done_callback(lambda _: self._wake.set())
        done = [job for job, batch in self._batches.items() if batch.done()]
        for job in done:
            with self._put_off_on_failure(job):
                debriefs.store(self._site, job, self._batches.pop(job).result())
        return len(done)

    @contextmanager
    def running(self, are_pages_up: Callable[[], bool] = lambda: True) -> Iterator[None]:
        """Keep working in the background until the block ends."""
        bot_turns.shorten_pauses(self._site)
        heartbeat = Heartbeat(self._site, are_pages_up)

        def beat_and_step() -> int:
            try:
                return self.step(clocks_until=heartbeat.beat())
            except Unavailable:
                heartbeat.note_failure()
                raise

        try:
            with repeating("worker", beat_and_step, IDLE_WAIT, self._wake):
                yield
        finally:
            # Without the database, the leases simply run out.
            with suppress(Unavailable):
                heartbeat.stop()
                for job in (*self._turns, *self._batches):
                    jobs.release(self._site.database, job)

    def _think(
        self, job: jobs.Job, decision: bot_turns.Decision, *, is_second_try: bool = False
    ) -> None:
        thought = self._thinkers.submit(think, decision.bot, decision.knowledge, decision.seed)
        self._turns[job] = _Turn(decision, thought, is_second_try)
        # Only when due, or the time that a move lands could reveal how long the bot thought.
        if job.due_at <= self._site.clock():
            thought.add_done_callback(lambda _: self._wake.set())

    @contextmanager
    def _put_off_on_failure(self, job: jobs.Job) -> Iterator[None]:
        try:
            yield
        except Unavailable:
            raise
        except Exception:
            logger.exception(
                "A %s job at table %.6s failed, and is put off", job.kind, job.table_id
            )
            jobs.put_off(self._site.database, job, self._site.clock())
