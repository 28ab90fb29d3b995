"""A program that plays in the arena: it reads a line for each decision, and answers with one."""

import os
import signal
import subprocess
import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import IO

import msgspec

from engine.arena import Forfeit, Guest, Turn
from engine.basics import Move
from engine.rules import read_move
from engine.text import quoted
from webapp.games import TITLES
from webapp.presenters import api

LONGEST_ANSWER = 200
# It leads the program's process group, and kills that when the arena's end of its pipe closes.
# So nothing is left behind, however the arena ends.
_GUARD = ("sh", "-c", "read line; kill -s KILL 0")


class Program(Guest):
    """It is started for each deal, and again after a forfeit."""

    def __init__(self, command: Sequence[str], game: str, seats: int, seconds: float) -> None:
        self._command, self._game, self._seats, self._seconds = command, game, seats, seconds
        self._running: tuple[ExitStack, int, IO[bytes], IO[bytes]] | None = None

    def choose(self, turn: Turn) -> Move:
        try:
            answer = self._ask(self._line(turn))
            move = read_move(answer)
            if move not in turn.view.legal:
                raise Forfeit(f"it answered {quoted(answer)}, which was not a legal move")
        except Forfeit:
            self.close()
            raise
        return move

    def close(self) -> None:
        if self._running:
            processes, group, _, _ = self._running
            self._running = None
            _kill(group)
            with suppress(BrokenPipeError):
                processes.close()

    def _line(self, turn: Turn) -> bytes:
        players = [api.Player(f"Player {seat + 1}", "bot") for seat in range(self._seats)]
        facts = {"id": turn.game_id, "version": turn.moves_made, "seat": turn.view.seat}
        shape, options = TITLES[self._game].for_programs, turn.view.table.options
        shown = api.table(
            shape, turn.view, options, game=self._game, status="playing", players=players, **facts
        )
        return msgspec.json.encode(shown) + b"\n"

    def _ask(self, line: bytes) -> str:
        _, group, to_it, from_it = self._running = self._running or self._start()
        is_late = threading.Event()

        def give_up() -> None:
            is_late.set()
            _kill(group)

        alarm, answer = threading.Timer(self._seconds, give_up), b""
        alarm.start()
        with suppress(BrokenPipeError):
            to_it.write(line)
            to_it.flush()
            answer = from_it.readline(LONGEST_ANSWER)
        alarm.cancel()
        if is_late.is_set():
            raise Forfeit(f"it gave no answer within {self._seconds:g} s")
        if not answer:
            raise Forfeit("it ended, or crashed, without an answer")
        return answer.decode("utf-8-sig", "replace").strip()

    def _start(self) -> tuple[ExitStack, int, IO[bytes], IO[bytes]]:
        pipe = subprocess.PIPE
        with ExitStack() as processes:
            group = processes.enter_context(
                subprocess.Popen(_GUARD, stdin=pipe, process_group=0)
            ).pid
            try:
                program = subprocess.Popen(
                    self._command, stdin=pipe, stdout=pipe, process_group=group
                )
            except OSError as error:
                raise Forfeit(f"it could not be started ({error.strerror})") from None
            processes.enter_context(program)
            processes.callback(program.kill)
            assert program.stdin
            assert program.stdout
            return processes.pop_all(), group, program.stdin, program.stdout


def _kill(group: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(group, signal.SIGKILL)
