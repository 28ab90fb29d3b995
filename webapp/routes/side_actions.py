"""What a player does beside the game: chat, notes, guesses, and putting things away."""

from functools import partial

from flask import Blueprint

from engine.refusal import N_
from engine.text import whole_number
from webapp.services.play import recaps
from webapp.services.tables import guesses
from webapp.services.tables import notes as private_notes
from webapp.services.tables.chat import mark_read, say
from webapp.web.context import site, titles
from webapp.web.forms import ChatForm, Form, LineForm, Number, Text, Word
from webapp.web.table_actions import Said, table_action

blueprint = Blueprint("side_actions", __name__)
action = partial(table_action, blueprint)


@action("/t/<token:table_id>/chat")
def chat(table_id: str, user_id: int, form: ChatForm) -> None:
    say(site(), table_id, user_id, form.message, form.after)


@action("/t/<token:table_id>/read-chat")
def read_chat(table_id: str, user_id: int, form: LineForm) -> None:
    mark_read(site(), table_id, user_id, form.line)


class EndingForm(Form, frozen=True):
    ending: Number = None


@action("/t/<token:table_id>/saw-ending")
def saw_ending(table_id: str, user_id: int, form: EndingForm) -> None:
    recaps.mark_ending_seen(site(), table_id, user_id, form.ending)


class DismissForm(Form, frozen=True):
    seen: Number = None


@action("/t/<token:table_id>/dismiss")
def dismiss(table_id: str, user_id: int, form: DismissForm) -> None:
    recaps.dismiss(site(), table_id, user_id, form.seen)


class NotesForm(Form, frozen=True):
    notes: Text = ""
    was: Text = ""


@action("/t/<token:table_id>/notes")
def notes(table_id: str, user_id: int, form: NotesForm) -> Said:
    if private_notes.save(site(), table_id, user_id, form.notes, form.was):
        return Said(N_("These notes had changed in another tab, so both texts are kept."))
    return Said(N_("Saved."))


class GuessForm(Form, frozen=True):
    guess: Word = ""


@action("/t/<token:table_id>/guess")
def guess(table_id: str, user_id: int, form: GuessForm) -> None:
    rival, _, guessed = form.guess.partition(" ")
    guesses.pencil(
        site(), table_id, user_id, whole_number(rival), guessed, lambda game: titles()[game].guesses
    )


@action("/t/<token:table_id>/no-tips")
def no_tips(table_id: str, user_id: int, form: Form) -> None:
    recaps.put_tips_away(site(), table_id, user_id)
