"""Child processes that never outlive the command that started them."""

import multiprocessing
import os
import queue
import resource
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

LONGEST_START = 60.0
LONGEST_IDLE = 60.0
# People's requests come before bots' thinking, and that before everything else.
BOTS_NICENESS, LOWEST_PRIORITY = 10, 19


def end_with_parent() -> None:
    """Exit when the parent does, even after a `kill -9`, so as not to hold its port."""
    parent = multiprocessing.parent_process()

    def watch() -> None:
        if parent is not None:
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, name="parent-watch", daemon=True).start()


def allow_open_files() -> None:
    """Raise the limit on open files, since each connection is one and 1,024 is soon reached."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def prepare_child(niceness: int = BOTS_NICENESS) -> None:
    """Prepare a child process that works in the background."""
    # Ctrl-C reaches the whole process group, and the parent decides when this one stops.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(niceness)
    end_with_parent()


class ProcessPool(Executor):
    """Runs work in up to `most` processes, which start when they are needed and end when idle.

    One that dies, or takes over `timeout` seconds, is killed, and its work gets BrokenExecutor.
    """

    def __init__(self, timeout: float, most: int = 1, niceness: int = BOTS_NICENESS) -> None:
        self._timeout, self._most, self._niceness = timeout, most, niceness
        self._waiting: queue.SimpleQueue[tuple[Future[Any], Callable[[], Any]]] = (
            queue.SimpleQueue()
        )
        self._children: set[_Child] = set()
        self._lock, self._busy, self._is_shut = threading.Lock(), 0, False

    def submit(
        self,
        work: Callable[Arguments, Answer],
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Future[Answer]:
        future: Future[Answer] = Future()
        with self._lock:
            self._waiting.put((future, partial(work, *args, **kwargs)))
            self._grow()
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Kill the children. Whatever they were doing can be done again."""
        with self._lock:
            self._is_shut = True
            for child in self._children:
                child.process.kill()

    def _grow(self) -> None:
        wanted = min(self._most, self._busy + self._waiting.qsize())
        while len(self._children) < wanted and not self._is_shut:
            self._children.add(child := _Child(self._niceness))
            threading.Thread(target=self._feed, args=(child,), name="feeder", daemon=True).start()

    def _feed(self, child: "_Child") -> None:
        """Hand one child its work, until it fails or is not needed."""
        with suppress(BrokenExecutor):
            child.answer(LONGEST_START)
            while self._feed_once(child):
                pass
        child.process.kill()
        with self._lock:
            self._children.discard(child)
            self._grow()
        child.process.join()

    def _feed_once(self, child: "_Child") -> bool:
        try:
            future, task = self._waiting.get(timeout=LONGEST_IDLE)
        except queue.Empty:
            return False
        self._count_busy(1)
        try:
            result, error = child.run(task, self._timeout)
        except Exception as failure:
            result, error = None, failure
        self._count_busy(-1)
        if error is None:
            future.set_result(result)
        else:
            future.set_exception(error)
        return not isinstance(error, BrokenExecutor)

    def _count_busy(self, change: int) -> None:
        with self._lock:
            self._busy += change


class _Child:
    def __init__(self, niceness: int) -> None:
        spawning = multiprocessing.get_context("spawn")
        self._pipe, other_end = spawning.Pipe()
        self.process = spawning.Process(target=_work, args=(other_end, niceness), daemon=True)
        self.process.start()
        other_end.close()

    def run(self, task: Callable[[], Any], timeout: float) -> Any:
        with suppress(OSError):
            self._pipe.send(task)
        return self.answer(timeout)

    def answer(self, timeout: float) -> Any:
        with suppress(OSError, EOFError):
            if self._pipe.poll(timeout):
                return self._pipe.recv()
        raise BrokenExecutor


def _work(pipe: Connection, niceness: int) -> None:
    prepare_child(niceness)
    with suppress(OSError, EOFError):
        pipe.send("ready")
        while True:
            task = pipe.recv()
            outcome: tuple[object, Exception | None]
            try:
                outcome = task(), None
            except Exception as error:
                outcome = None, error
            pipe.send(outcome)
