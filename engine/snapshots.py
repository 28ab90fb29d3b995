"""Save states and events as JSON, and load them again. Loading runs no rules."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import msgspec

from engine.rules import AnyRules, AnyState

FORMAT = 1
"""The version of the stored format, for both a snapshot and the events beside it."""

_encoder = msgspec.json.Encoder(order="deterministic")


class UnreadableSnapshot(Exception):
    """Stored JSON is damaged, or has an unknown format.

    The message never quotes the data, which holds hidden cards.
    """


class _Envelope(msgspec.Struct):
    format: int
    state: msgspec.Raw


def dump(value: object) -> str:
    """Encode a value as JSON, with sets and dictionary keys in a fixed order."""
    return _encoder.encode(value).decode()


def load(text: str | msgspec.Raw, shape: object) -> Any:
    """Decode JSON into the type `shape`, or raise UnreadableSnapshot."""
    try:
        return _decoder(shape).decode(text)
    except (msgspec.DecodeError, TypeError):
        raise UnreadableSnapshot("stored JSON does not have the expected shape") from None


def dump_state(state: AnyState) -> str:
    """Encode a state as JSON, together with the snapshot format's version."""
    return dump({"format": FORMAT, "state": state})


def load_state(rules: AnyRules, text: str) -> AnyState:
    """Decode a state written by `dump_state`, or raise UnreadableSnapshot."""
    envelope: _Envelope = load(text, _Envelope)
    if envelope.format != FORMAT:
        raise UnreadableSnapshot(f"unknown snapshot format {envelope.format}")
    state: AnyState = load(envelope.state, rules.state_type)
    return state


def load_events(rules: AnyRules, batches: Iterable[str]) -> list[list[Any]]:
    """Decode the events of several moves, given one string from `dump` for each move."""
    shape = list[list[rules.event_type]]  # type: ignore[name-defined]
    batches = list(batches)
    events: list[list[Any]] = load(f"[{','.join(batches)}]", shape)
    if len(events) != len(batches):
        raise UnreadableSnapshot("a move's events are not one list")
    return events


@cache
def _decoder(shape: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(shape)
