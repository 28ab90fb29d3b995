"""The schema. Times are seconds since the epoch. A change here needs a migration."""

from typing import ClassVar, Literal, TypeAlias

from sqlalchemy import Double, ForeignKey, Index, MetaData, String, Text, UniqueConstraint, false
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

Status: TypeAlias = Literal["waiting", "playing", "finished", "abandoned", "cancelled"]
Source: TypeAlias = Literal["player", "bot", "order", "forced", "stand-in", "copy"]
Origin: TypeAlias = Literal["site", "upload", "practice", "guided", "example"]
StandIn: TypeAlias = Literal["for now", "for good"]
Answer: TypeAlias = Literal["open", "declined", "removed"]
Channel: TypeAlias = Literal["email", "webhook"]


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

    language: Mapped[str] = mapped_column(server_default="en")
    sound: Mapped[bool] = mapped_column(server_default=false())
    muted: Mapped[str] = mapped_column(server_default="")
    """The kinds of notice that are not wanted, with spaces between."""
    email: Mapped[str | None] = mapped_column(index=True)
    """Confirmed."""
    pending_email: Mapped[str | None]
    email_notices: Mapped[bool] = mapped_column(server_default=false())
    link_mailed_at: Mapped[float | None]
    webhook: Mapped[str | None]
    undeliverable: Mapped[Channel | None] = mapped_column(String(16))
    """The channel that was last switched off because its other end refused a notice."""
    deleted_at: Mapped[float | None]
    blocked_at: Mapped[float | None]


class TableRow(Base):
    """Holds no secret but `deal`, so lists and polls read it and never open a snapshot."""

    __tablename__ = "tables"
    __table_args__ = (Index(None, "status", "listed", "created_at"),)

    id: Mapped[str] = mapped_column(primary_key=True)
    game: Mapped[str]
    options: Mapped[str]
    seat_count: Mapped[int]
    origin: Mapped[Origin] = mapped_column(String(16), default="site", server_default="site")
    maker_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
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
    pace: Mapped[int | None]
    """Seconds for each move, or None for no limit."""
    pace_is_default: Mapped[bool] = mapped_column(server_default=false())
    turn_began_at: Mapped[float | None]
    deadline: Mapped[float | None] = mapped_column(index=True)
    """With no limit, when the others may call a stand-in."""
    overdue: Mapped[bool] = mapped_column(server_default=false())
    rematch_id: Mapped[str | None]
    shows_odds: Mapped[bool | None]
    """None for only when one person plays alone."""
    debriefed_to: Mapped[int | None]
    """How many moves have been judged, once a debrief has been asked for."""

    seats: Mapped[list["SeatRow"]] = relationship(
        order_by="(SeatRow.number, SeatRow.id)", cascade="all, delete-orphan"
    )

    def touch(self, now: float) -> None:
        self.revision += 1
        self.changed_at = now

    def end(self, status: Status, now: float) -> None:
        self.status, self.to_move = status, None
        for seat in self.seats:
            seat.order, seat.ended_at = None, now

    def touch_players(self) -> None:
        """For a change that the players can see, and spectators cannot."""
        for seat in self.people:
            seat.revision += 1

    @property
    def seat_to_move(self) -> "SeatRow | None":
        return None if self.to_move is None else self.seats[self.to_move]

    def seat_of(self, user_id: int | None) -> "SeatRow | None":
        return next((seat for seat in self.people if seat.user_id == user_id), None)

    @property
    def people(self) -> list["SeatRow"]:
        return [seat for seat in self.seats if seat.user_id is not None]


class SeatRow(Base):
    __tablename__ = "seats"
    # Forms name a seat by its id, so a freed id must never come to mean somebody else.
    __table_args__ = (
        UniqueConstraint("table_id", "user_id"),
        Index(None, "user_id", "ended_at"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    table_id: Mapped[str] = mapped_column(ForeignKey("tables.id", ondelete="CASCADE"))
    number: Mapped[int | None]
    """Drawn when the game starts."""
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    ended_at: Mapped[float | None]
    """When the table ended. Lists start from this, so years of old games do not slow them."""
    bot_level: Mapped[str | None]
    name: Mapped[str | None]
    """Only in an uploaded record, whose players are neither accounts nor bots."""
    score: Mapped[int | None]
    rank: Mapped[int | None]

    stand_in: Mapped[StandIn | None] = mapped_column(String(16))
    would_abandon: Mapped[bool] = mapped_column(server_default=false())

    # The rest is for this seat's eyes only.
    revision: Mapped[int] = mapped_column(default=0, server_default="0")
    """Rises with every change that this seat can see and the table's revision does not count."""
    order: Mapped[str | None] = mapped_column("standing_order")
    order_scope: Mapped[int | None]
    order_draft: Mapped[str] = mapped_column(default="{}", server_default="{}")
    """The fields of the latest order forms, to start the next one from."""
    moves_seen: Mapped[int] = mapped_column(default=0, server_default="0")
    drawn_in_absence: Mapped[str] = mapped_column(default="[]", server_default="[]")
    notes: Mapped[str] = mapped_column(server_default="")
    hint: Mapped[str | None]

    user: Mapped[UserRow | None] = relationship(lazy="joined")

    @property
    def played_by_bot(self) -> bool:
        return self.bot_level is not None or self.stand_in is not None

    def catch_up(self, move_count: int) -> None:
        """The player is here, and has seen all that happened."""
        self.moves_seen, self.drawn_in_absence = move_count, "[]"
        self.revision += 1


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


class JudgementRow(Base):
    """The debrief's view of the move of this number."""

    __tablename__ = "judgements"

    table_id: Mapped[str] = mapped_column(
        ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True)
    judgement: Mapped[str]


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


class ChatRow(Base):
    __tablename__ = "chat"

    id: Mapped[int] = mapped_column(primary_key=True)
    table_id: Mapped[str] = mapped_column(ForeignKey("tables.id", ondelete="CASCADE"), index=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    move_count: Mapped[int]
    text: Mapped[str]
    sent_at: Mapped[float]

    user: Mapped[UserRow] = relationship(lazy="joined")


class InvitationRow(Base):
    """Someone who has no seat at a waiting table, and was invited to it or removed from it."""

    __tablename__ = "invitations"

    table_id: Mapped[str] = mapped_column(
        ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True
    )
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True, index=True)
    answer: Mapped[Answer] = mapped_column(String(16), default="open")

    user: Mapped[UserRow] = relationship(lazy="joined")


class OutboxRow(Base):
    """A notice to send. It is put into words when its turn comes, if it is still true then."""

    __tablename__ = "outbox"
    # The courier deletes by id after sending, when a reused id could be a newer notice.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    channel: Mapped[Channel] = mapped_column(String(16))
    kind: Mapped[str]
    table_id: Mapped[str | None] = mapped_column(
        ForeignKey("tables.id", ondelete="CASCADE"), index=True
    )
    due_at: Mapped[float] = mapped_column(index=True)
    leased_until: Mapped[float] = mapped_column(default=0)
    attempts: Mapped[int] = mapped_column(default=0)


class HeartbeatRow(Base):
    """When a worker was last known to be running, or 0. There is one row."""

    __tablename__ = "heartbeat"

    id: Mapped[int] = mapped_column(primary_key=True)
    beat_at: Mapped[float]
