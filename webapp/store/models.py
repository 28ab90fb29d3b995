"""The schema. Times are seconds since the epoch. A change here needs a migration."""

from typing import ClassVar, Literal, TypeAlias

from sqlalchemy import Double, ForeignKey, Index, MetaData, String, Text, UniqueConstraint
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

Status: TypeAlias = Literal["waiting", "playing", "finished", "cancelled"]
Source: TypeAlias = Literal["player", "bot"]


class Base(DeclarativeBase):
    # SQLite migrations can drop only constraints that have names.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map: ClassVar = {str: Text, float: Double}


class UserRow(Base):
    __tablename__ = "users"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    name_key: Mapped[str] = mapped_column(unique=True)
    password_hash: Mapped[str]
    sign_in_key: Mapped[str]
    """Every sign-in carries it, so replacing it ends them all."""
    created_at: Mapped[float]


class TableRow(Base):
    """All but `deal` is public, so lists and polls read it and never open a snapshot."""

    __tablename__ = "tables"
    __table_args__ = (Index(None, "status", "listed", "created_at"),)

    id: Mapped[str] = mapped_column(primary_key=True)
    game: Mapped[str]
    options: Mapped[str]
    seat_count: Mapped[int]
    maker_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    request_key: Mapped[str | None] = mapped_column(index=True)
    """Tells a repeated click on the form that made the table from a wish for another."""
    listed: Mapped[bool]
    quick_bots: Mapped[bool] = mapped_column(default=False)
    status: Mapped[Status] = mapped_column(String(16), default="waiting")
    revision: Mapped[int] = mapped_column(default=0)
    """Rises with every change that anyone watching can see."""
    move_count: Mapped[int] = mapped_column(default=0)
    to_move: Mapped[int | None]
    rules_version: Mapped[int | None]
    deal: Mapped[str | None] = mapped_column(deferred=True)
    created_at: Mapped[float]
    changed_at: Mapped[float]

    seats: Mapped[list["SeatRow"]] = relationship(
        order_by="(SeatRow.number, SeatRow.id)", cascade="all, delete-orphan"
    )

    def touch(self, now: float) -> None:
        self.revision += 1
        self.changed_at = now

    def seat_of(self, user_id: int | None) -> "SeatRow | None":
        return next((seat for seat in self.people if seat.user_id == user_id), None)

    @property
    def people(self) -> list["SeatRow"]:
        return [seat for seat in self.seats if seat.user_id is not None]


class SeatRow(Base):
    __tablename__ = "seats"
    # Forms name a seat by its id, so a freed id must never come to mean somebody else.
    __table_args__ = (UniqueConstraint("table_id", "user_id"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    table_id: Mapped[str] = mapped_column(ForeignKey("tables.id", ondelete="CASCADE"))
    number: Mapped[int | None]
    """Drawn when the game starts."""
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"), index=True)
    bot_level: Mapped[str | None]
    score: Mapped[int | None]
    rank: Mapped[int | None]

    user: Mapped[UserRow | None] = relationship(lazy="joined")


class MoveRow(Base):
    """A move, what it caused, and the state after it. Number 0 is the deal, with no move."""

    __tablename__ = "moves"

    table_id: Mapped[str] = mapped_column(
        ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True)
    seat: Mapped[int | None]
    move: Mapped[str | None]
    source: Mapped[Source | None] = mapped_column(String(16))
    made_at: Mapped[float]
    events: Mapped[str]
    snapshot: Mapped[str]


class JobRow(Base):
    """Something that the worker must do at a table, unless a move comes first."""

    __tablename__ = "jobs"

    table_id: Mapped[str] = mapped_column(
        ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True
    )
    kind: Mapped[str] = mapped_column(primary_key=True)
    move_count: Mapped[int]
    due_at: Mapped[float] = mapped_column(index=True)
    leased_until: Mapped[float] = mapped_column(default=0)
    attempts: Mapped[int] = mapped_column(default=0)
