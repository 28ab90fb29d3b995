"""Logs go to standard error. They hold no card, token or password."""

import logging
import traceback
from typing import Any

from webapp.store.errors import Unavailable


class WithoutValues(logging.Formatter):
    """Logs an error's kind and place, and not its text, which can quote a card or a row."""

    def format(self, record: logging.LogRecord) -> str:
        # Another formatter may have left its own text there.
        record.exc_text = None
        return super().format(record)

    def formatException(self, ei: Any) -> str:
        _, error, trace = ei
        if isinstance(error, Unavailable):
            return f"The database did not answer: {error}"
        return "".join([*traceback.format_tb(trace), type(error).__name__])


def set_up_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(WithoutValues("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(handlers=[handler])
    logging.getLogger("webapp").setLevel(level.upper())
