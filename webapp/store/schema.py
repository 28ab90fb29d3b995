"""The database's tables. Times are seconds since the epoch. A change here needs a migration.

`models.py` says what the less obvious columns mean.
"""

from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    UniqueConstraint,
    false,
    text,
)

# SQLite migrations can drop only constraints that have names.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

_Word = String(16)
IS_DUE_FOR_PACKING = text("NOT is_packed AND status IN ('finished', 'abandoned')")
IS_DEBRIEFED = text("decisions > 0")
_IS_OF_A_CIRCLE = text("circle_id IS NOT NULL")
_IS_UNREAD = text("unread_chat IS NOT NULL")
_IS_COMMENTED = text("unread_comment IS NOT NULL")


def _required(name: str, *details: Any, **options: Any) -> Column[Any]:
    return Column(name, *details, nullable=False, **options)


def _table_id(**options: Any) -> Column[str]:
    """Make the column of a row that is deleted with its game table."""
    return Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), **options)


def _circle_id(**options: Any) -> Column[str]:
    """Make the column of a row that is deleted with its circle."""
    return _required("circle_id", Text, ForeignKey("circles.id", ondelete="CASCADE"), **options)


def _user_key(name: str) -> Column[int]:
    return Column(name, Integer, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True)


def _sign_in_id(**options: Any) -> Column[int]:
    """Make the column of a row that is deleted with the sign-in that made it."""
    parent = ForeignKey("sign_ins.id", ondelete="CASCADE")
    return _required("sign_in_id", Integer, parent, **options)


def _token_hashes() -> list[Column[str]]:
    """Make the columns by which a browser's token is known. See `signed_cookies.py`."""
    return [Column("token_hash", Text, index=True), Column("signed_hash", Text, index=True)]


def _ranking() -> list[Column[Any]]:
    """Make the columns that say how a season's players are ranked."""
    return [
        _required("ranked_by", _Word, server_default="total"),
        _required("ranked_games", Integer, server_default="5"),
    ]


users = Table(
    "users",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("name", Text),
    _required("name_key", Text, unique=True),
    _required("password_hash", Text),
    _required("sign_in_key", Text),
    _required("created_at", Double),
    _required("language", Text, server_default="en"),
    _required("sound", Boolean, server_default=false()),
    _required("muted", Text, server_default=""),
    Column("email", Text, index=True),
    Column("pending_email", Text),
    _required("email_notices", Boolean, server_default=false()),
    Column("link_mailed_at", Double),
    Column("webhook", Text),
    Column("mail_trouble", _Word),
    Column("webhook_trouble", _Word),
    Column("deleted_at", Double),
    Column("blocked_at", Double),
    Column("away_until", Double),
    _required("had_email", Boolean, server_default=false()),
    Column("refused_address", Text),
    Column("after_reset", Text),
    Column("owner_id", Integer, index=True),
    Column("owner_name", Text),
    Column("token_hash", Text, index=True),
    Column("token_due_to", Integer),
    _required("is_host", Boolean, server_default=false()),
    Column("let_in_at", Double),
    Column("let_in_by", Integer),
)

former_names = Table(
    "former_names",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("user_id", Integer, ForeignKey("users.id", ondelete="CASCADE"), index=True),
    _required("name", Text),
    _required("name_key", Text, index=True),
    _required("changed_at", Double),
    _required("is_by_host", Boolean),
    _required("is_shown", Boolean),
)

blocks = Table("blocks", metadata, _user_key("user_id"), _user_key("blocked_id"))

readmissions = Table(
    "readmissions",
    metadata,
    Column("code", Text, primary_key=True),
    _required("user_id", Integer, ForeignKey("users.id", ondelete="CASCADE"), index=True),
    _required("expires_at", Double),
    Column("host_id", Integer, ForeignKey("users.id", ondelete="CASCADE")),
    Column("token_hash", Text, index=True),
    _required("device", Text),
)

host_log = Table(
    "host_log",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("host_id", Integer, ForeignKey("users.id", ondelete="CASCADE")),
    _required("deed", Text),
    Column("user_id", Integer, ForeignKey("users.id", ondelete="CASCADE")),
    _required("made_at", Double),
)

wrong_passwords = Table(
    "wrong_passwords",
    metadata,
    Column("key", Text, primary_key=True),
    _required("clear_at", Double),
)

absences = Table(
    "absences",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("user_id", Integer, ForeignKey("users.id", ondelete="CASCADE"), index=True),
    _required("began_at", Double),
    _required("ends_at", Double),
)

sign_ins = Table(
    "sign_ins",
    metadata,
    Column("id", Integer, primary_key=True),
    *_token_hashes(),
    _required("user_id", Integer, ForeignKey("users.id", ondelete="CASCADE"), index=True),
    _required("device", Text),
    _required("created_at", Double),
    _required("used_at", Double),
    _required("was_let_in", Boolean, server_default=false()),
    sqlite_autoincrement=True,
)

device_links = Table(
    "device_links",
    metadata,
    _sign_in_id(primary_key=True, autoincrement=False),
    _required("code", Text, unique=True),
    _required("expires_at", Double),
)

pushes = Table(
    "pushes",
    metadata,
    Column("id", Integer, primary_key=True),
    _sign_in_id(index=True),
    _required("endpoint", Text, index=True),
    _required("address", Text),
    Column("trouble", _Word),
    # The outbox names a subscription by its id, which must never come to mean another.
    sqlite_autoincrement=True,
)

tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    _required("game", Text),
    _required("options", Text),
    _required("seat_count", Integer),
    _required("origin", _Word, server_default="site"),
    _required("maker_id", Integer, ForeignKey("users.id"), index=True),
    Column("request_key", Text, index=True),
    _required("listed", Boolean),
    _required("quick_bots", Boolean),
    _required("status", _Word),
    _required("revision", Integer),
    _required("move_count", Integer),
    Column("to_move", Integer),
    Column("rules_version", Integer),
    # This row's one secret. Only `moves.py` reads it.
    Column("deal", Text),
    _required("created_at", Double),
    _required("changed_at", Double),
    Column("pace", Integer),
    _required("pace_is_default", Boolean, server_default=false()),
    Column("turn_began_at", Double),
    Column("deadline", Double, index=True),
    _required("overdue", Boolean, server_default=false()),
    Column("rematch_id", Text),
    Column("shows_odds", Boolean),
    Column("debriefed_to", Integer),
    _required("name", Text, server_default=""),
    _required("newcomers", Integer, server_default="0"),
    _required("is_packed", Boolean, server_default=false()),
    Column("first_sitter", Integer),
    _required("awaits_ready", Boolean, server_default=false()),
    Column("paused_by", Integer),
    Column("paused_until", Double),
    Column("previous_id", Text),
    _required("shown_on_previous", Boolean, server_default=false()),
    Column("circle_id", Text),
    _required("is_dealt", Boolean, server_default=false()),
    Column("season", Integer),
    Column("started_at", Double),
    Column("went_back_to", Double),
    # The end of the last outage whose time the clock has been given back.
    Column("credited_until", Double),
    Column("proposed_pace", Text),
    _required("open_options", Text, server_default=""),
    Column("named_by", Integer),
    _required("is_kept_off_lobby", Boolean, server_default=false()),
    _required("has_let_ins", Boolean, server_default=false()),
    Index(None, "status", "listed", "created_at"),
    Index(
        "ix_tables_of_circles",
        "circle_id",
        "status",
        "changed_at",
        sqlite_where=_IS_OF_A_CIRCLE,
        postgresql_where=_IS_OF_A_CIRCLE,
    ),
    Index(
        "ix_tables_to_pack",
        "id",
        sqlite_where=IS_DUE_FOR_PACKING,
        postgresql_where=IS_DUE_FOR_PACKING,
    ),
)

seats = Table(
    "seats",
    metadata,
    Column("id", Integer, primary_key=True),
    _table_id(nullable=False),
    Column("number", Integer),
    Column("user_id", Integer, ForeignKey("users.id")),
    Column("ended_at", Double),
    Column("bot_level", Text),
    Column("name", Text),
    Column("score", Integer),
    Column("rank", Integer),
    Column("stand_in", _Word),
    _required("would_abandon", Boolean, server_default=false()),
    _required("revision", Integer, server_default="0"),
    Column("standing_order", Text, key="order"),
    Column("order_scope", Integer),
    _required("order_draft", Text, server_default="{}"),
    _required("moves_seen", Integer, server_default="0"),
    _required("drawn_in_absence", Text, server_default="[]"),
    _required("notes", Text, server_default=""),
    Column("hint", Text),
    Column("unread_chat", Integer),
    Column("unread_comment", Integer),
    _required("would_play_on", Boolean, server_default=false()),
    Column("namesake_id", Integer),
    _required("is_ready", Boolean, server_default=false()),
    _required("pauses", Integer, server_default="0"),
    _required("changes", Text, server_default=""),
    _required("guesses", Text, server_default="{}"),
    # Games that ended before schema 0010 count as watched.
    _required("ending_seen", Integer, server_default="1000000"),
    _required("decisions", Integer, server_default="0"),
    _required("given_away", Integer, server_default="0"),
    _required("own_moves", Integer, server_default="0"),
    _required("stand_in_moves", Integer, server_default="0"),
    _required("is_removed", Boolean, server_default=false()),
    _required("may_call_off", Boolean, server_default=false()),
    Column("proposal_ended_by", Integer),
    Column("asked_about", Integer),
    _required("is_called", Boolean, server_default=false()),
    _required("waits_for_turn", Boolean, server_default=false()),
    Column("agreed_to_pace_at", Double),
    _required("gets_tips", Boolean, server_default=false()),
    UniqueConstraint("table_id", "user_id"),
    Index(
        "ix_seats_debriefed",
        "user_id",
        "ended_at",
        sqlite_where=IS_DEBRIEFED,
        postgresql_where=IS_DEBRIEFED,
    ),
    Index(None, "user_id", "ended_at"),
    Index("ix_seats_unread", "user_id", sqlite_where=_IS_UNREAD, postgresql_where=_IS_UNREAD),
    Index(
        "ix_seats_commented", "user_id", sqlite_where=_IS_COMMENTED, postgresql_where=_IS_COMMENTED
    ),
    # Forms name a seat by its id, so a freed id must never come to mean somebody else.
    sqlite_autoincrement=True,
)

moves = Table(
    "moves",
    metadata,
    _table_id(primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("seat", Integer),
    Column("move", Text),
    Column("source", _Word),
    _required("made_at", Double),
    _required("events", Text),
    _required("snapshot", Text),
)

# All of a game's rows of `moves`, once it is over, as one compressed JSON list.
packs = Table("packs", metadata, _table_id(primary_key=True), _required("moves", LargeBinary))

tallies = Table(
    "tallies",
    metadata,
    _user_key("user_id"),
    Column("game", Text, primary_key=True),
    Column("among_people", Boolean, primary_key=True),
    _required("games", Integer),
    _required("wins", Integer),
    _required("places", Integer),
)

rivalries = Table(
    "rivalries",
    metadata,
    _user_key("user_id"),
    _user_key("rival_id"),
    _required("ahead", Integer),
    _required("level", Integer),
    _required("behind", Integer),
)

ratings = Table(
    "ratings",
    metadata,
    _user_key("user_id"),
    Column("game", Text, primary_key=True),
    _required("games", Integer),
    _required("mu", Double),
    _required("sigma", Double),
)

# A player's rating after each game. The ids give the order in which the games were rated.
rating_steps = Table(
    "rating_steps",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("user_id", Integer, ForeignKey("users.id", ondelete="CASCADE")),
    _required("game", Text),
    _required("table_id", Text),
    _required("mu", Double),
    Index(None, "user_id", "game", "id"),
)

circles = Table(
    "circles",
    metadata,
    Column("id", Text, primary_key=True),
    _required("link", Text, unique=True),
    _required("name", Text),
    _required("organiser_id", Integer, ForeignKey("users.id")),
    _required("season", Integer),
    _required("revision", Integer),
    Column("former_link", Text, index=True),
    Column("check_at", Double, index=True),
    _required("has_new_organiser", Boolean, server_default=false()),
    *_ranking(),
)

circle_notes = Table(
    "circle_notes",
    metadata,
    _circle_id(primary_key=True),
    _required("user_id", Integer, ForeignKey("users.id")),
    _required("text", Text),
    Column("starts_at", Double),
    _required("zone", Text),
)

circle_webhooks = Table(
    "circle_webhooks",
    metadata,
    _circle_id(primary_key=True),
    _required("url", Text),
    _required("language", Text),
    Column("trouble", _Word),
)

# When a member's latest notice of each kind from a circle went out, or will.
circle_notices = Table(
    "circle_notices",
    metadata,
    _circle_id(primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("user_id", Integer, primary_key=True),
    _required("due_at", Double),
)

circle_log = Table(
    "circle_log",
    metadata,
    Column("id", Integer, primary_key=True),
    _circle_id(index=True),
    _required("user_id", Integer, ForeignKey("users.id")),
    _required("deed", Text),
    _required("people", Text),
    _required("number", Integer),
    _required("made_at", Double),
)

members = Table(
    "members",
    metadata,
    Column("id", Integer, primary_key=True),
    _circle_id(),
    _required("user_id", Integer, ForeignKey("users.id", ondelete="CASCADE"), index=True),
    _required("standing", _Word),
    Column("hand_up_until", Double),
    Column("enrolled_until", Double),
    Column("unread_chat", Integer),
    UniqueConstraint("circle_id", "user_id"),
    # The ids say who has been a member longest.
    sqlite_autoincrement=True,
)

applicants = Table(
    "applicants",
    metadata,
    Column("id", Integer, primary_key=True),
    _circle_id(index=True),
    _required("name", Text),
    _required("password_hash", Text),
    _required("device", Text),
    *_token_hashes(),
    sqlite_autoincrement=True,
)

circle_chat = Table(
    "circle_chat",
    metadata,
    Column("id", Integer, primary_key=True),
    _circle_id(index=True),
    _required("user_id", Integer, ForeignKey("users.id")),
    _required("text", Text),
    _required("sent_at", Double),
)

fixtures = Table(
    "fixtures",
    metadata,
    Column("id", Integer, primary_key=True),
    _circle_id(index=True),
    _required("players", Text),
    _required("settings", Text),
    _required("at_once", Boolean),
    _required("season", Integer, server_default="1"),
    _required("enrolled", Text, server_default="[]"),
    _required("withdrawn", Text, server_default="[]"),
)

circle_results = Table(
    "circle_results",
    metadata,
    Column("id", Integer, primary_key=True),
    _circle_id(),
    _required("season", Integer),
    _required("table_id", Text),
    _required("game", Text),
    _required("user_id", Integer, ForeignKey("users.id")),
    _required("place", Integer),
    _required("points", Double),
    _required("made_at", Double, server_default="0"),
    Column("entered_by", Integer),
    Column("voided_by", Integer),
    Index(None, "circle_id", "season"),
    Index(None, "circle_id", "table_id"),
)

seasons = Table(
    "seasons",
    metadata,
    _circle_id(primary_key=True),
    Column("number", Integer, primary_key=True),
    _required("name", Text),
    *_ranking(),
)

judgements = Table(
    "judgements",
    metadata,
    _table_id(primary_key=True),
    Column("number", Integer, primary_key=True),
    _required("judgement", Text),
)

jobs = Table(
    "jobs",
    metadata,
    _table_id(primary_key=True),
    Column("kind", Text, primary_key=True),
    _required("move_count", Integer),
    _required("due_at", Double, index=True),
    _required("leased_until", Double),
    _required("attempts", Integer),
)

chat = Table(
    "chat",
    metadata,
    Column("id", Integer, primary_key=True),
    _table_id(nullable=False, index=True),
    _required("user_id", Integer, ForeignKey("users.id"), index=True),
    _required("move_count", Integer),
    _required("text", Text),
    _required("sent_at", Double),
    _required("is_comment", Boolean, server_default=false()),
)

invitations = Table(
    "invitations",
    metadata,
    _table_id(primary_key=True),
    Column("user_id", Integer, ForeignKey("users.id"), primary_key=True, index=True),
    _required("answer", _Word),
    Column("inviter_id", Integer),
)

# Each time that a host let someone into the account of a table's player.
let_ins = Table(
    "let_ins",
    metadata,
    Column("id", Integer, primary_key=True),
    _table_id(nullable=False, index=True),
    _required("user_id", Integer, ForeignKey("users.id", ondelete="CASCADE")),
    Column("host_id", Integer, ForeignKey("users.id", ondelete="CASCADE")),
    _required("made_at", Double),
)

# A report is about one of the three, and goes with it.
reports = Table(
    "reports",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("line_id", Integer, ForeignKey("chat.id", ondelete="CASCADE"), index=True),
    Column("circle_line_id", Integer, ForeignKey("circle_chat.id", ondelete="CASCADE"), index=True),
    _table_id(index=True),
    _required("text", Text),
    _required("author_id", Integer, ForeignKey("users.id", ondelete="CASCADE")),
    _required("user_id", Integer, ForeignKey("users.id", ondelete="CASCADE"), index=True),
    _required("made_at", Double),
    _required("is_dismissed", Boolean, server_default=false()),
    # Forms name a report by its id, so a freed id must never come to mean another.
    sqlite_autoincrement=True,
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("user_id", Integer, ForeignKey("users.id"), index=True),
    _required("channel", _Word),
    _required("kind", Text),
    _table_id(index=True),
    _required("due_at", Double, index=True),
    _required("leased_until", Double),
    _required("attempts", Integer),
    Column("push_id", Integer),
    Column("address", Text),
    Column("circle_id", Text, index=True),
    Column("subject", Text),
    # The sender deletes by id after sending, when a reused id could be a newer notice.
    sqlite_autoincrement=True,
)

heartbeat = Table(
    "heartbeat",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("beat_at", Double),
    # A health check flips it, since SQLite skips a write that changes nothing.
    _required("is_odd", Boolean, server_default=false()),
    Column("mail_trouble", Text),
    Column("backup_trouble", Text),
    Column("proxied_at", Double),
)


site = Table(
    "site",
    metadata,
    Column("identity", Text, primary_key=True),
    Column("key_digest", Text),
)

restores = Table(
    "restores",
    metadata,
    Column("made_at", Double, primary_key=True),
    _required("back_to", Double),
)


def columns_for(row_type: Any, table: Table) -> list[Column[Any]]:
    """List the columns that fill a struct, in the order of its fields."""
    return [table.c[name] for name in row_type.__struct_fields__ if name in table.c]
