"""Read a record file into a Record, with errors that name the field or move at fault."""

from collections.abc import Mapping
from typing import Any, TypeVar, get_args

import msgspec

from engine.basics import Move, Seat
from engine.options import read_options
from engine.records.document import read_document
from engine.records.record import FORMAT, BadRecord, BadRecordMove, Record
from engine.refusal import N_
from engine.rules import AnyRules, read_move
from engine.text import plain, printable, quoted, whole_number

Kind = TypeVar("Kind")


def read_record(data: bytes, games: Mapping[str, AnyRules]) -> Record:
    """Read a record from a file's bytes, or raise a Refusal that says what is wrong.

    This checks only the form. `replay` checks that the deal and the moves obey the rules.
    """
    document = read_document(data)
    _check_format(document)
    name = _field(document, "game", str)
    rules = games.get(plain(name))
    if rules is None:
        raise BadRecord(
            N_("There is no game %(game)s; the games are %(games)s."),
            game=quoted(name),
            games=", ".join(games),
        )
    players = _read_players(rules, _field(document, "players", list))
    options = {} if document.get("options") is None else _field(document, "options", dict)
    moves = enumerate(_field(document, "moves", list), start=1)
    return Record(
        rules=rules,
        players=players,
        options=read_options(rules.options_type, options),
        deal=_read_deal(rules, _field(document, "deal", dict)),
        moves=tuple(_read_move(number, entry, len(players)) for number, entry in moves),
    )


def _field(document: dict[str, Any], key: str, kind: type[Kind]) -> Kind:
    if key not in document:
        raise _missing(key)
    value = document[key]
    if not isinstance(value, kind):
        raise _wrong(key)
    return value


def _missing(key: str) -> BadRecord:
    return BadRecord(N_("The record has no %(key)s."), key=quoted(key))


def _wrong(key: str) -> BadRecord:
    return BadRecord(
        N_("The record's %(key)s holds a value that cannot go there."), key=quoted(key)
    )


def _check_format(document: dict[str, Any]) -> None:
    found = _field(document, "format", object)
    if whole_number(found) != FORMAT:
        raise BadRecord(
            N_("The record has format %(found)s, and this version reads format %(known)s."),
            found=whole_number(found) or quoted(found),
            known=FORMAT,
        )


def _read_players(rules: AnyRules, names: list[object]) -> tuple[str, ...]:
    if len(names) not in rules.seats:
        raise BadRecord(
            N_("This game is for %(fewest)s to %(most)s players, and the record has %(count)s."),
            fewest=rules.seats[0],
            most=rules.seats[-1],
            count=len(names),
        )
    for seat, name in enumerate(names):
        if not isinstance(name, str) or not name.strip():
            raise BadRecord(N_("The record's %(key)s must be a name."), key=f'"players[{seat}]"')
    return tuple(printable(str(name).strip()) for name in names)


def _read_deal(rules: AnyRules, deal: dict[str, Any]) -> msgspec.Struct:
    values = {}
    for field in msgspec.structs.fields(rules.deal_type):
        path = f"deal.{field.name}"
        if field.name in deal:
            values[field.name] = _convert(_tidied(deal[field.name]), field.type, path)
        elif field.required:
            raise _missing(path)
    converted: msgspec.Struct = rules.deal_type(**values)
    return converted


def _convert(value: object, kind: Any, path: str) -> object:
    """Convert a value to a type, or raise BadRecord with the path of the first item at fault."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError:
        if isinstance(value, list) and ... in get_args(kind):  # tuple[Item, ...]
            for index, item in enumerate(value):
                _convert(item, get_args(kind)[0], f"{path}[{index}]")
        raise _wrong(path) from None


def _tidied(value: object) -> object:
    """Normalise the words in a JSON value, and turn numbers written as text into integers."""
    if isinstance(value, dict):
        return {printable(key): _tidied(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_tidied(item) for item in value]
    if (number := whole_number(value)) is not None:
        return number
    return printable(plain(value)) if isinstance(value, str) else value


def _read_move(number: int, entry: object, seats: int) -> tuple[Seat, Move]:
    match entry:
        case [given, str(text)]:
            seat = whole_number(given)
            if seat is not None and seat < seats:
                return Seat(seat), read_move(text)
            cause = BadRecord(N_("There is no seat %(seat)s."), seat=quoted(given))
        case _:
            cause = BadRecord(N_('A move is a seat and a text, such as [0, "draw"].'))
    raise BadRecordMove(number, cause)
