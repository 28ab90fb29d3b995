"""Starting a server, and weighing its processes. Needs Linux's /proc."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from benchmarks.load.release import ROOT
from benchmarks.load.stock import SETTINGS

SECONDS_TO_START = 60


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    def megabytes(self) -> float:
        """The resident memory of its processes, with each shared page counted once (PSS)."""
        pids = [self.pid]
        for children in Path(f"/proc/{self.pid}/task").glob("*/children"):
            pids += map(int, children.read_text().split())
        summaries = []
        for pid in pids:
            # An idle child may have ended since it was listed.
            with suppress(ProcessLookupError, FileNotFoundError):
                summaries.append(Path(f"/proc/{pid}/smaps_rollup").read_text())
        return sum(int(text.partition("Pss:")[2].split()[0]) for text in summaries) * 1024 / 1e6


def serving_site(
    data: Path, cwd: Path = ROOT, processes: int = 1, database_url: str = ""
) -> AbstractContextManager[Server]:
    """Run `fusefuda serve` from the code in `cwd`."""
    command = ["-m", "webapp", "serve", "--data", data, "--processes", processes]
    return serving(lambda port: [*command, "--port", port], cwd, database_url)


@contextmanager
def serving(
    arguments: Callable[[int], list[object]], cwd: Path = ROOT, database_url: str = ""
) -> Iterator[Server]:
    """Run Python with the arguments that `arguments` gives for a free port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    inherited = {name: value for name, value in os.environ.items() if "FUSEFUDA_" not in name}
    command = [sys.executable, *map(str, arguments(port))]
    env = inherited | SETTINGS | {"FUSEFUDA_DATABASE_URL": database_url}
    with subprocess.Popen(command, env=env, cwd=cwd, stdout=subprocess.DEVNULL) as process:
        try:
            _wait_for(port)
            yield Server(port, process.pid)
        finally:
            process.terminate()


def _wait_for(port: int) -> None:
    for _ in range(SECONDS_TO_START * 10):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)
    raise RuntimeError("the server did not start")
