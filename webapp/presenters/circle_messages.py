"""A circle's notices and posts in words. Subjects hold no user's text."""

from collections.abc import Callable, Iterator, Sequence
from zoneinfo import ZoneInfo

from engine.refusal import N_
from engine.text import isolated
from webapp.presenters.circle import some_of
from webapp.presenters.clock import moment
from webapp.presenters.titles import Registry, label_of
from webapp.presenters.words import Words
from webapp.services.notices.circle_news import CircleNews

_SUBJECTS = {
    "note": N_("Your circle has a new note"),
    "hand": N_("Someone in your circle wants to play"),
    "visitor": N_("Someone is waiting to join your circle"),
    "enrolled": N_("The organiser has put you in a game. You can withdraw on the circle's page"),
    "withdrew": N_("Someone has withdrawn from your league. You can give their games to another"),
    "entered": N_("A result of yours has been entered"),
    "post hello": N_("This circle's notes, deals and results will come here"),
    "post note": N_("A new note"),
    "post deal": N_("Games have been dealt"),
    "post result": N_("A result"),
    "post void": N_("This result counts again"),
}


def word(
    titles: Registry, kind: str, news: CircleNews, escape: Callable[[str], str], _: Words
) -> tuple[str, list[str]]:
    """Give a notice's subject and its lines. `escape` is applied to users' text."""
    is_void = news.result and news.result.voided_by
    subject = _("This result is void") if is_void else _(_SUBJECTS[kind])
    return subject, [*_lines(titles, news, lambda text: escape(isolated(text)), _)]


def _lines(
    titles: Registry, news: CircleNews, safe: Callable[[str], str], _: Words
) -> Iterator[str]:
    def named(names: Sequence[str]) -> list[str]:
        return [safe(name or _("Former player")) for name in names]

    yield _("Circle: %(name)s", name=safe(news.name))
    if note := news.note:
        yield safe(note.text)
        if note.starts_at:
            yield f"{moment(note.starts_at).astimezone(ZoneInfo(note.zone)):%Y-%m-%d %H:%M %Z}"
    if news.hands:
        yield " ".join((_("Hands up:"), _.series(named(news.hands))))
    if deal := news.deal:
        game = label_of(titles, deal.game, _)
        yield _.ngettext(
            "%(game)s, %(num)s game each",
            "%(game)s, %(num)s games each",
            deal.games,
            game=game,
        )
        yield some_of(named(deal.names), deal.players, _)
    if result := news.result:
        yield label_of(titles, result.game, _)
        for one in result.outcomes:
            # Discord would number "1." and "1." as a list, and so undo a tie.
            yield _("Place %(place)s: %(name)s", place=one.place, name=named([one.name])[0])
        if result.entered_by:
            yield _("Entered by %(name)s", name=named([result.author_name or ""])[0])
