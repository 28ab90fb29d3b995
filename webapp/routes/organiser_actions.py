"""What a circle's organiser can do there. Each is a plain form."""

from functools import partial

from flask import Blueprint, flash, url_for

from engine.text import whole_number
from webapp.presenters.words import paragraph
from webapp.services.circles import announcing, hands, membership, newcomers, standings, steering
from webapp.services.circles import chat as circle_chat
from webapp.web import preferences
from webapp.web.circle_forms import circle_action
from webapp.web.context import site, words
from webapp.web.forms import Form, LineForm, Number, Pressed, Text, Texts, Word, YesOrNo
from webapp.web.navigation import next_page

blueprint = Blueprint("organiser_actions", __name__)
action = partial(circle_action, blueprint)


class NoteForm(Form, frozen=True):
    note: Text = ""
    time: Text = ""
    was: Text = ""
    remove: Pressed = False


@action("/c/<token:link>/note")
def note(link: str, user_id: int, form: NoteForm) -> None:
    typed = ("", "") if form.remove else (form.note, form.time)
    announcing.pin(site(), link, user_id, *typed, preferences.time_zone(), form.was)


class WebhookForm(Form, frozen=True):
    url: Text = ""
    """With none, the webhook is removed."""
    was: Text = ""


@action("/c/<token:link>/webhook")
def webhook(link: str, user_id: int, form: WebhookForm) -> None:
    _ = words()
    if form.url.strip():
        announcing.set_webhook(site(), link, user_id, form.url, _.language)
        flash(_("A first message is on its way to that webhook."))
    else:
        announcing.remove_webhook(site(), link, user_id, form.was)
        flash(_("That address is removed."))


class EnrolForm(Form, frozen=True):
    member: Texts = ()
    everyone: Text = ""
    """The members that the form listed, with spaces between."""
    nobody: Pressed = False


@action("/c/<token:link>/enrol")
def enrol(link: str, user_id: int, form: EnrolForm) -> None:
    if form.nobody:
        hands.unenrol(site(), link, user_id)
    else:
        chosen = {*map(whole_number, form.everyone.split() or form.member)}
        hands.enrol(site(), link, user_id, chosen)


@action("/c/<token:link>/cancel")
def cancel(link: str, user_id: int, form: Form) -> None:
    _ = words()
    steering.drop_games(site(), link, user_id, form.consent)
    flash(_("No game is left to come."))


class SubstituteForm(Form, frozen=True):
    member: Number = None
    successor: Number = None


@action("/c/<token:link>/substitute")
def substitute(link: str, user_id: int, form: SubstituteForm) -> None:
    _ = words()
    given, kept = steering.substitute(site(), link, user_id, form.member, form.successor)
    said = [_.ngettext("%(num)s game has a new player.", "%(num)s games have a new player.", given)]
    if kept:
        said.append(
            _.ngettext(
                "%(num)s stays as it is, since both play in it.",
                "%(num)s stay as they are, since both play in them.",
                kept,
            )
        )
    flash(paragraph(said))


class RankingForm(Form, frozen=True):
    ranking: Word = ""
    count: Number = None
    number: Number = None
    """The season's."""
    was: Text = ""


@action("/c/<token:link>/ranking")
def ranking(link: str, user_id: int, form: RankingForm) -> None:
    _ = words()
    if form.was == f"{form.ranking} {form.count}":
        flash(_("Nothing was changed."))
        return
    standings.set_ranking(site(), link, user_id, form.ranking, form.count, form.number)
    flash(_("Saved."))


@action("/c/<token:link>/delete-line")
def delete_line(link: str, user_id: int, form: LineForm) -> str:
    circle_chat.delete(site(), link, user_id, form.line, form.consent)
    return next_page() or url_for("circles.earlier_chat", link=link)


class MemberForm(Form, frozen=True):
    member: Number = None


@action("/c/<token:link>/remove")
def remove(link: str, user_id: int, form: MemberForm) -> None:
    membership.remove(site(), link, user_id, form.member, form.consent)


@action("/c/<token:link>/let-back")
def let_back(link: str, user_id: int, form: MemberForm) -> None:
    membership.let_back(site(), link, user_id, form.member)


@action("/c/<token:link>/hand-on")
def hand_on(link: str, user_id: int, form: MemberForm) -> None:
    membership.hand_on(site(), link, user_id, form.member, form.consent)


@action("/c/<token:link>/take-on")
def take_on(link: str, user_id: int, form: Form) -> None:
    membership.take_on(site(), link, user_id)


@action("/c/<token:link>/replace-link")
def replace_link(link: str, user_id: int, form: Form) -> str:
    new = membership.replace_link(site(), link, user_id, form.consent)
    return url_for("circles.show", link=new)


class AdmitForm(Form, frozen=True):
    applicant: Number = None
    admit: YesOrNo = True


@action("/c/<token:link>/admit")
def admit(link: str, user_id: int, form: AdmitForm) -> None:
    newcomers.answer(site(), link, user_id, form.applicant, admits=form.admit)


class SeasonForm(Form, frozen=True):
    name: Text = ""
    number: Number = None


@action("/c/<token:link>/season")
def season(link: str, user_id: int, form: SeasonForm) -> None:
    standings.close_season(site(), link, user_id, form.name, form.number)
