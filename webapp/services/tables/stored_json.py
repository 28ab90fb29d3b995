"""Reading the JSON in a table's rows. What cannot be read fails that table alone."""

import logging
from typing import Any

from msgspec import Struct

from engine import snapshots
from engine.rules import AnyRules
from webapp.services.refusals import DamagedGame
from webapp.store.models import TableRow

logger = logging.getLogger(__name__)


def load(table: TableRow, stored: str, shape: object) -> Any:
    """Decode JSON into the given type. Raises DamagedGame."""
    try:
        return snapshots.load(stored, shape)
    except snapshots.UnreadableSnapshot as error:
        raise damaged(table, error) from None


def options_of(rules: AnyRules, table: TableRow) -> Struct:
    options: Struct = load(table, table.options, rules.options_type)
    return options


def damaged(table: TableRow, error: snapshots.UnreadableSnapshot) -> DamagedGame:
    """Log why a table cannot be read, and give the refusal to raise."""
    # A whole id is an invitation, so logs get only its start.
    logger.error("Table %.6s is damaged: %s", table.id, error)
    return DamagedGame()
