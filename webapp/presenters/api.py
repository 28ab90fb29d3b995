"""What the API and the arena send to a program. These shapes are stable: only add to them.

The docstrings of these structs go into the OpenAPI description.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from engine.options import spell
from engine.views import AnyView

GameView = TypeVar("GameView")
Status = Literal["waiting", "playing", "finished", "abandoned", "cancelled"]


@dataclass(frozen=True)
class ViewShape:
    """How a game shows itself to programs."""

    view_type: type[Struct]
    """A struct that is tagged with the game's name, in the field `game`."""
    build: Callable[[AnyView], Struct]


class Player(Struct):
    """Whoever sits in a seat. Only a program has an owner."""

    name: str
    kind: Literal["person", "program", "bot"]
    owner: str | None = None


class Result(Struct):
    """The end of a game, by seat. Ties share a rank."""

    scores: list[int]
    ranks: list[int]


class Table(Struct, Generic[GameView]):
    """A table as one seat sees it. `seat` is null for a spectator, and until the game starts."""

    id: str
    game: str
    status: Status
    version: Annotated[int, Meta(description="The number of moves so far.")]
    seat: int | None
    to_move: int | None
    legal: Annotated[list[str], Meta(description="The caller's moves. It is empty out of turn.")]
    view: GameView | None
    result: Result | None
    players: list[Player]
    options: dict[str, str]
    deadline: Annotated[float | None, Meta(description="In seconds since 1970, in UTC.")] = None


class Listed(Struct):
    """A table at which the program sits or, if `seated` is false, to which it is invited."""

    id: str
    game: str
    status: Status
    seated: bool
    my_turn: bool
    stand_in: Annotated[bool, Meta(description="Whether a bot has taken over. Join to return.")]


class Tables(Struct):
    """The tables that are waiting or running."""

    tables: list[Listed]


class MoveRequest(Struct, forbid_unknown_fields=True):
    """One of a table's `legal` moves, with its `version`."""

    version: Annotated[int, Meta(ge=0)]
    move: str


class Record(Struct):
    """A game that is over, in the format of its record file."""

    format: int
    game: str
    players: list[str]
    options: dict[str, Any]
    deal: dict[str, Any]
    moves: Annotated[list[list[int | str]], Meta(description="Each is a seat and its move.")]


class Error(Struct):
    """Why a call was refused. The code is stable, and the message is for people."""

    code: str
    message: str


def table(
    shape: ViewShape | None, view: AnyView | None, options: Struct, **facts: Any
) -> Table[Struct]:
    """Show a view to a program. `facts` are the fields that do not come from it."""
    result = view.table.result if view else None
    is_running = view is not None and facts["status"] == "playing"
    return Table(
        to_move=view.table.to_move if view and is_running else None,
        legal=list(view.legal) if view else [],
        view=shape.build(view) if shape and view else None,
        result=result and Result([*result.scores], [*result.ranks]),
        options={name: spell(getattr(options, name)) for name in options.__struct_fields__},
        **facts,
    )
