"""Game records: who played, how the cards lay, and every move. See docs/records.md."""

from engine.records.document import MAX_BYTES
from engine.records.reading import read_record
from engine.records.record import BadRecord, BadRecordMove, Record, replay, write_record

__all__ = [
    "MAX_BYTES",
    "BadRecord",
    "BadRecordMove",
    "Record",
    "read_record",
    "replay",
    "write_record",
]
