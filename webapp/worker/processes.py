"""Child processes that never outlive the command that started them."""

import faulthandler
import multiprocessing
import os
import resource
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

LONGEST_WORK = 20.0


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


class ChildProcess(Executor):
    """Runs work in one child process, and starts another if that one dies or hangs."""

    def __init__(self, preload: Sequence[str] = (), patience: float = LONGEST_WORK) -> None:
        """Start the child, and import `preload` in it, so that the first work is on time."""
        self._preload, self._patience = preload, patience
        self._start()

    def submit(
        self,
        work: Callable[Arguments, Answer],
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Future[Answer]:
        task = partial(work, *args, **kwargs)
        try:
            return self._pool.submit(_or_die, self._patience, task)
        except BrokenExecutor:
            self._start()
            return self._pool.submit(_or_die, self._patience, task)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._pool.shutdown(wait, cancel_futures=cancel_futures)

    def _start(self) -> None:
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), prepare_child)
        self._pool.submit(_import_all, self._preload)


def _import_all(modules: Sequence[str]) -> None:
    for module in modules:
        import_module(module)


def _or_die(seconds: float, task: Callable[[], Answer]) -> Answer:
    faulthandler.dump_traceback_later(seconds, exit=True)
    try:
        return task()
    finally:
        faulthandler.cancel_dump_traceback_later()


def prepare_child() -> None:
    """Prepare a child process that works in the background."""
    # Ctrl-C reaches the whole process group, and the parent decides when this one stops.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # People's requests come before bots' thinking.
    os.nice(10)
    end_with_parent()
