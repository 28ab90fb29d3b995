"""A program that plays in the arena: it reads a line for each decision, and answers with one."""

import os
import select
import subprocess
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import partial

import msgspec

from engine.arena import Forfeit, Guest, Turn
from engine.basics import Move
from engine.rules import read_move
from engine.text import quoted
from webapp.games import TITLES
from webapp.presenters import api

LONGEST_ANSWER = 200
# It kills the program's process group when the arena's end of its pipe closes. So nothing is left
# behind, however the arena ends.
_GUARD = ("sh", "-c", 'read line; kill -s KILL -- "-$0" 2>/dev/null')


class Program(Guest):
    """An outside program as a player. It is started for each deal, and again after a forfeit."""

    def __init__(self, command: Sequence[str], game: str, seats: int, seconds: float) -> None:
        self._command, self._game, self._seats, self._seconds = command, game, seats, seconds
        self._shape = TITLES[game].for_programs
        self._running: tuple[ExitStack, int, int] | None = None
        self._unread = b""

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
            self._running[0].close()
        self._running, self._unread = None, b""

    def _line(self, turn: Turn) -> bytes:
        players = [api.Player(f"Player {seat + 1}", "bot") for seat in range(self._seats)]
        facts = {"id": turn.game_id, "version": turn.moves_made, "seat": turn.view.seat}
        shape, options = self._shape, turn.options
        shown = api.table(
            shape, turn.view, options, game=self._game, status="playing", players=players, **facts
        )
        return msgspec.json.encode(shown) + b"\n"

    def _ask(self, line: bytes) -> str:
        self._running = self._running or self._start()
        to_it, from_it = self._running[1:]
        deadline = time.monotonic() + self._seconds
        while line or (b"\n" not in self._unread and len(self._unread) < LONGEST_ANSWER):
            waited_for: tuple[list[int], list[int]] = ([], [to_it]) if line else ([from_it], [])
            if not any(select.select(*waited_for, [], max(deadline - time.monotonic(), 0))):
                raise Forfeit(f"it gave no answer within {self._seconds:g} s")
            with suppress(BrokenPipeError):
                if line:
                    line = line[os.write(to_it, line) :]
                    continue
                if read := os.read(from_it, LONGEST_ANSWER):
                    self._unread += read
                    continue
            raise Forfeit("it ended, or crashed, without an answer")
        answer, _, self._unread = self._unread.partition(b"\n")
        return answer.decode("utf-8-sig", "replace").strip()

    def _start(self) -> tuple[ExitStack, int, int]:
        """Start the program. Return a stack that ends it, and the pipes to and from it."""
        run = partial(subprocess.Popen, stdin=subprocess.PIPE, start_new_session=True)
        with ExitStack() as processes:
            try:
                program = processes.enter_context(run(self._command, stdout=subprocess.PIPE))
            except OSError as error:
                raise Forfeit(f"it could not be started ({error.strerror})") from None
            processes.callback(program.kill)
            processes.enter_context(run([*_GUARD, str(program.pid)]))
            assert program.stdin
            assert program.stdout
            os.set_blocking(program.stdin.fileno(), False)
            return processes.pop_all(), program.stdin.fileno(), program.stdout.fileno()
