"""A table as one row of a list."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from engine.refusal import N_
from webapp.presenters.clock import moment
from webapp.presenters.log import points
from webapp.presenters.names import ORIGIN_LABELS, names_at
from webapp.presenters.titles import Registry, Title
from webapp.presenters.words import Words
from webapp.services.tables.info import TableInfo


@dataclass(frozen=True)
class Listing:
    id: str
    title: Title | None
    """None for a game that this site does not have."""
    name: str
    players: str
    is_waiting: bool
    status: str
    names: tuple[str, ...]
    needs_me: bool
    has_unread_chat: bool
    has_new_comment: bool
    remark: str | None
    """What else its reader should know: an origin, a vote, or that it does not count."""
    deadline: datetime | None
    """Of the reader's own move."""
    since: datetime | None
    """When the table ended or, if it waits for players, when someone last came or went."""


def listings(
    titles: Registry,
    tables: list[TableInfo],
    user_id: int | None,
    words: Words,
    unread: Collection[str] = (),
    ended_proposals: Collection[str] = (),
    wanting_plan: Collection[str] = (),
    commented: Collection[str] = (),
) -> list[Listing]:
    """Word each table as a row of a list, for this user. The last four are those of `Lobby`."""

    def listing(info: TableInfo) -> Listing:
        _, names, is_my_turn = words, names_at(info, words), info.needs(user_id)
        wants_plan = info.id in wanting_plan and not is_my_turn
        return Listing(
            id=info.id,
            title=titles.get(info.game),
            name=info.name,
            players=_.series(names),
            is_waiting=info.status == "waiting",
            status=_("Plan wanted") if wants_plan else _status(info, names, user_id, _),
            names=names,
            needs_me=is_my_turn or wants_plan,
            has_unread_chat=info.id in unread,
            has_new_comment=info.id in commented,
            remark=N_("proposal ended") if info.id in ended_proposals else _remark(info, user_id),
            deadline=moment(info.deadline) if is_my_turn and info.pace and info.deadline else None,
            since=None if info.status == "playing" else moment(info.changed_at),
        )

    return [listing(info) for info in tables]


def _remark(info: TableInfo, user_id: int | None) -> str | None:
    if info.origin in ("practice", "guided"):
        return ORIGIN_LABELS[info.origin]
    is_mine = info.status == "playing" and info.seat_of(user_id) is not None
    if is_mine and any(one.would_abandon for one in info.sitters):
        return N_("proposal to abandon")
    if is_mine and info.proposed_pace:
        return N_("new pace proposed")
    if is_mine and info.went_back_to:
        return N_("went back")
    return N_("not counted") if info.is_uncounted else None


def _status(info: TableInfo, names: tuple[str, ...], user_id: int | None, _: Words) -> str:
    if info.origin == "upload":
        return _("Uploaded record")
    if info.status == "waiting":
        return _.ngettext("%(num)s seat free", "%(num)s seats free", info.free_seats)
    if info.needs(user_id):
        return _("Your turn")
    seat = info.seat_of(user_id)
    own = None if seat is None else info.sitters[seat]
    if own and own.stand_in == "for good" and info.status != "abandoned":
        return _("Handed to a bot")
    if info.status == "playing" and own and own.stand_in:
        return _("A bot is standing in")
    if info.to_move is not None and info.to_move < len(names):
        return _("%(name)s's turn", name=names[info.to_move])
    if own is None or own.score is None:
        return outcome(info, names, _)
    if own.place == 1:
        return _("Won, %(points)s", points=points(_, own.score))
    return _("Place %(rank)s, %(points)s", rank=own.place, points=points(_, own.score))


def outcome(info: TableInfo, names: tuple[str, ...], _: Words) -> str:
    """Say how a game ended, to someone who need not have played in it."""
    if info.status != "finished":
        return _("Abandoned")
    winners = [name for name, one in zip(names, info.sitters, strict=True) if one.place == 1]
    return _("Won by %(names)s", names=_.series(winners)) if winners else _("No winner")
