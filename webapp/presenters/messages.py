"""Notices in words. Subjects hold no user's text."""

from collections.abc import Callable
from urllib.parse import urlsplit

from engine.refusal import N_
from engine.text import isolated
from webapp.channels import Message
from webapp.presenters import circle_messages
from webapp.presenters.clock import time_left
from webapp.presenters.names import names_at
from webapp.presenters.titles import Registry, label_of
from webapp.presenters.words import Words, paragraph, words_in
from webapp.services.notices.dispatch import Batch, Item
from webapp.services.tables.info import TableInfo

LONGEST_NAME_LIST = 50

KIND_LABELS = {
    "invited": N_("I am invited to a table"),
    "started": N_("A game has started"),
    "turn": N_("It is my turn, or my plan is wanted"),
    "hurry": N_("My time is running out"),
    "stand-in": N_("A bot has taken my seat"),
    "over": N_("A game is over"),
    "note": N_("A circle has a new note"),
    "hand": N_("A first hand goes up in a circle"),
    "visitor": N_("Someone waits to join a circle that I organise"),
    "enrolled": N_("An organiser has put me in a game"),
    "withdrew": N_("Someone withdraws from a league that I organise"),
    "entered": N_("A result of mine is entered or voided"),
}
_COST_OF_A_STAND_IN = N_("If it makes most of your choices, you are placed last.")
_ON_THE_CLOCK = ("turn", "hurry")
_HEADLINES = {
    "invited": N_("You are invited to %(game)s"),
    "started": N_("%(game)s has started"),
    "turn": N_("Your turn in %(game)s"),
    "plan": N_("Your plan is wanted in %(game)s"),
    "hurry": N_("Time is running out in %(game)s"),
    "stand-in": N_("A bot is standing in for you in %(game)s"),
    "over": N_("%(game)s is over"),
    "hello": N_("Notices from Fusefuda will come here"),
    "confirm": N_("Confirm your address for Fusefuda"),
    "reset": N_("Choose a new password for Fusefuda"),
    "replaced": N_("Your Fusefuda account no longer uses this address"),
    "let-in": N_("The site's host has let someone into your Fusefuda account"),
    "reported": N_("A player has reported something on Fusefuda"),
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
    "replaced": N_(
        "This address has been taken off the account %(name)s. If you did not do that, "
        "set a new password, or ask whoever runs the site for help."
    ),
    "let-in": N_(
        "The site's host has signed a browser in to the account %(name)s. If that was not for "
        "you, open your account page and sign out everywhere else."
    ),
}


def compose(titles: Registry, batch: Batch, escape: Callable[[str], str]) -> Message:
    """Put a batch of notices into words. `escape` is applied to users' text."""
    _, first = words_in(batch.language), batch.items[0]
    if first.circle:
        subject, lines = circle_messages.word(titles, first.kind, first.circle, escape, _)
        if batch.channel == "push":
            return Message(subject, " · ".join(lines), path=urlsplit(first.link).path)
        return _with_footer(subject, "\n".join([subject, *lines, first.link]), batch, _)
    if batch.channel == "push":
        return _push(titles, batch, _)
    subject = _headline(titles, first, _)
    if first.kind in _EXPLANATIONS:
        explanation = _(_EXPLANATIONS[first.kind], name=escape(isolated(batch.name)))
        return Message(subject, f"{explanation}\n\n{first.link}\n")
    if (count := len({item.link for item in batch.items})) > 1:
        subject = _("News from %(count)s of your tables", count=count)
    return _with_footer(subject, _news(titles, batch, escape, _), batch, _)


def _with_footer(subject: str, body: str, batch: Batch, _: Words) -> Message:
    if batch.unsubscribe:
        stop = _("To stop these messages: %(link)s", link=batch.unsubscribe)
        body += f"\n\n-- \n{stop}\n"
    return Message(subject, body, batch.unsubscribe)


def _push(titles: Registry, batch: Batch, _: Words) -> Message:
    """Word the latest of the notices about one table."""
    item = batch.items[-1]
    parts = [isolated(item.table.name), _others(item.table, batch, _)] if item.table else []
    return Message(
        subject=_headline(titles, item, _),
        body=" · ".join(filter(None, [*parts, _time_left(item, batch, _)])),
        path=urlsplit(item.link).path,
    )


def _news(titles: Registry, batch: Batch, escape: Callable[[str], str], _: Words) -> str:
    paragraphs = []
    for item in batch.items:
        line = _headline(titles, item, _)
        if item.table and item.table.name:
            line = _(
                "%(news)s, at “%(table)s”.", news=line, table=escape(isolated(item.table.name))
            )
        elif item.table:
            others = escape(_others(item.table, batch, _))
            line = _("%(news)s, with %(names)s.", news=line, names=others)
        if left := _time_left(item, batch, _):
            line += f" ({left})"
        if item.kind == "stand-in":
            line = paragraph((line, _(_COST_OF_A_STAND_IN)))
        paragraphs.append(f"{line}\n{item.link}")
    return "\n\n".join(paragraphs)


def _others(table: TableInfo, batch: Batch, _: Words) -> str:
    seat = table.seat_of(batch.user_id)
    others = _.series(name for at, name in enumerate(names_at(table, _)) if at != seat)
    return isolated(f"{others[:LONGEST_NAME_LIST]}…") if len(others) > LONGEST_NAME_LIST else others


def _time_left(item: Item, batch: Batch, _: Words) -> str | None:
    table = item.table
    if item.kind in _ON_THE_CLOCK and table and table.pace and table.deadline:
        return time_left(table.deadline - batch.now, _)
    return None


def _headline(titles: Registry, item: Item, _: Words) -> str:
    return _(_HEADLINES[item.kind], game=label_of(titles, item.table.game if item.table else "", _))
