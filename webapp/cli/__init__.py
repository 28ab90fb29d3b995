"""The `fusefuda` command. See docs/reference.md."""

import io
import os
import sys
from collections.abc import Sequence

import click


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Names come in any script, whatever the terminal's locale says.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Nothing here multiplies matrices, and idle threads would catch signals and take memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imported late, since every child process imports this module again and needs no command.
    from webapp.cli.commands import fusefuda

    try:
        return fusefuda.main(argv, prog_name="fusefuda", standalone_mode=False) or 0
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except click.Abort:
        return 130
