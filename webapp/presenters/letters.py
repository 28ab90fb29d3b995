"""Notices in words. Subjects hold no user's text."""

from collections.abc import Callable

from engine.refusal import N_
from webapp.presenters.clock import time_left
from webapp.presenters.names import names_at
from webapp.presenters.titles import Registry
from webapp.presenters.words import Words, words_in
from webapp.services.post import Item, Parcel

LONGEST_NAME_LIST = 50

KIND_LABELS = {
    "invited": N_("I am invited to a table"),
    "started": N_("A game has started"),
    "turn": N_("It is my turn"),
    "hurry": N_("My time is running out"),
    "stand-in": N_("A bot has taken my seat"),
    "over": N_("A game is over"),
}
_HEADLINES = {
    "invited": N_("You are invited to %(game)s"),
    "started": N_("%(game)s has started"),
    "turn": N_("Your turn in %(game)s"),
    "hurry": N_("Time is running out in %(game)s"),
    "stand-in": N_("A bot is standing in for you in %(game)s"),
    "over": N_("%(game)s is over"),
    "hello": N_("Notices from Fusefuda will come here"),
    "confirm": N_("Confirm your address for Fusefuda"),
    "reset": N_("Choose a new password for Fusefuda"),
}
_EXPLANATIONS = {
    "confirm": N_(
        "Open this link within three days to use this address for the account %(name)s. "
        "If that is not you, ignore this message."
    ),
    "reset": N_(
        "Open this link within an hour to choose a new password for the account %(name)s. "
        "If you did not ask for that, ignore this message."
    ),
}


def email(titles: Registry, parcel: Parcel) -> tuple[str, str]:
    """The subject and the body."""
    _, first = words_in(parcel.language), parcel.items[0]
    subject = _headline(titles, first, _)
    if first.kind in _EXPLANATIONS:
        return subject, f"{_(_EXPLANATIONS[first.kind], name=parcel.name)}\n\n{first.link}\n"
    if (count := len({item.link for item in parcel.items})) > 1:
        subject = _("News from %(count)s of your tables", count=count)
    stop = _("To stop these messages: %(link)s", link=parcel.unsubscribe)
    return subject, f"{chat_message(titles, parcel, str)}\n\n-- \n{stop}\n"


def chat_message(titles: Registry, parcel: Parcel, escape: Callable[[str], str]) -> str:
    _ = words_in(parcel.language)
    paragraphs = []
    for item in parcel.items:
        line = _headline(titles, item, _)
        if table := item.table:
            seat = table.seat_of(parcel.user_id)
            others = _.series(name for at, name in enumerate(names_at(table, _)) if at != seat)
            if len(others) > LONGEST_NAME_LIST:
                others = f"{others[:LONGEST_NAME_LIST]}…"
            line = _("%(news)s, with %(names)s.", news=line, names=escape(others))
            if item.kind in ("turn", "hurry") and table.pace and table.deadline:
                line += f" ({time_left(table.deadline - parcel.now, _)})"
        paragraphs.append(f"{line}\n{item.link}")
    return "\n\n".join(paragraphs)


def _headline(titles: Registry, item: Item, _: Words) -> str:
    title = titles.get(item.table.game) if item.table else None
    return _(_HEADLINES[item.kind], game=_(title.label) if title else _("Unknown game"))
