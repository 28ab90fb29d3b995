"""What the host's pages say of tables, and of what hosts have done."""

from dataclasses import dataclass

from engine.refusal import N_
from webapp.presenters.names import names_at
from webapp.presenters.titles import Registry, label_of
from webapp.presenters.words import Words
from webapp.services.tables.info import TableInfo

HANDLE_LENGTH = 10

DEEDS = {
    "made host": N_("%(name)s was made a host."),
    "dropped host": N_("%(name)s stopped being a host."),
    "made link": N_("A link back in was made for %(name)s."),
    "let in": N_("A browser was let in as %(name)s."),
    "renamed": N_("The account that is now %(name)s was renamed."),
    "blocked": N_("%(name)s was blocked."),
    "unblocked": N_("%(name)s was unblocked."),
    "closed table": N_("A table of %(name)s's was closed."),
    "unlisted table": N_("A table of %(name)s's was taken off the lobby."),
    "unnamed table": N_("The name of a table of %(name)s's was deleted."),
    "deleted line": N_("A line by %(name)s was deleted."),
    "dismissed report": N_("A report about %(name)s was dismissed."),
    "invited": N_("An invitation to the site was made."),
}


@dataclass(frozen=True)
class TableLine:
    info: TableInfo
    handle: str
    """Enough of its id to find it by. The whole is its link, which would let a host sit down."""
    game: str
    players: str
    state: str
    is_in_lobby: bool


def tables(titles: Registry, infos: list[TableInfo], _: Words) -> list[TableLine]:
    def line(info: TableInfo) -> TableLine:
        game = label_of(titles, info.game, _)
        is_in_lobby = info.listed and info.status == "waiting"
        state = {"waiting": _("Waiting"), "playing": _("In play")}.get(info.status, _("Ended"))
        players = _.series(names_at(info, _))
        return TableLine(
            info,
            info.id[:HANDLE_LENGTH],
            game,
            players,
            _("Listed") if is_in_lobby else state,
            is_in_lobby,
        )

    return [*map(line, infos)]
