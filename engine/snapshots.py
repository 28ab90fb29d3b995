"""States and events as JSON. Reading them back runs no rules."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import msgspec

from engine.rules import AnyRules, AnyState

FORMAT = 1
"""Covers a snapshot and the events that are stored beside it."""

_encoder = msgspec.json.Encoder(order="deterministic")


class UnreadableSnapshot(Exception):
    """Its message never quotes the data, which holds secrets."""


class _Envelope(msgspec.Struct):
    format: int
    state: msgspec.Raw


def dump(value: object) -> str:
    return _encoder.encode(value).decode()


def load(text: str | msgspec.Raw, shape: object) -> Any:
    try:
        return _decoder(shape).decode(text)
    except (msgspec.DecodeError, TypeError):
        raise UnreadableSnapshot("stored JSON does not have the expected shape") from None


def dump_state(state: AnyState) -> str:
    return dump({"format": FORMAT, "state": state})


def load_state(rules: AnyRules, text: str) -> AnyState:
    envelope: _Envelope = load(text, _Envelope)
    if envelope.format != FORMAT:
        raise UnreadableSnapshot(f"unknown snapshot format {envelope.format}")
    state: AnyState = load(envelope.state, rules.state_type)
    return state


def load_events(rules: AnyRules, batches: Iterable[str]) -> list[list[Any]]:
    """The events of several moves, each move's stored by `dump`."""
    shape = list[list[rules.event_type]]  # type: ignore[name-defined]
    batches = list(batches)
    events: list[list[Any]] = load(f"[{','.join(batches)}]", shape)
    if len(events) != len(batches):
        raise UnreadableSnapshot("a move's events are not one list")
    return events


@cache
def _decoder(shape: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(shape)
