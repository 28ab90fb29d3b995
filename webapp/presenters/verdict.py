"""A game in three sentences: where it turned, the costliest decision, and cards or choices."""

from collections.abc import Mapping

from engine.judgement import Judgement
from webapp.presenters.course import Claim, Course
from webapp.presenters.decisions import reason_for, runner_up
from webapp.presenters.log import points
from webapp.presenters.titles import CoachWords
from webapp.presenters.words import Words, paragraph

# The least that is worth a mention, in points and as a share of a win.
NOTABLE_POINTS, NOTABLE_SHARE = 0.5, 0.05


def key_decisions(own: Mapping[int, Judgement]) -> list[int]:
    """Rank the costliest mistakes, and then the closest calls. An obvious move decides nothing."""

    def weight(number: int) -> tuple[bool, float]:
        judged = own[number]
        chance, other = judged.chances[judged.made], runner_up(judged, judged.made)
        closeness = chance * (1 - chance) - abs(judged.cost(other) - judged.gap)
        return judged.is_flagged, judged.gap if judged.is_flagged else closeness

    return sorted((at for at in own if own[at].charged_at is None), key=weight, reverse=True)


def costliest(
    coaching: CoachWords,
    _: Words,
    course: Course,
    own: Mapping[int, Judgement],
    name: str | None,
    was_close: bool,
) -> Claim:
    """Tell of a player's worst decision, or that there was no mistake. No `name` is the reader."""
    number = key_decisions(own)[0]
    judged, who = own[number], name or _("you")
    if not judged.is_flagged and was_close:
        said = _("It was a close game, and the coach found no clear mistake by %(who)s.", who=who)
    elif not judged.is_flagged:
        said = _("The coach found no clear mistake by %(who)s.", who=who)
    else:
        said = _(
            "%(whose)s costliest decision was on %(place)s: “%(made)s”, where “%(best)s” was"
            " better.",
            whose=_("%(name)s's", name=name) if name else _("Your"),
            place=place_of(_, course, number),
            made=coaching.say_move(_, judged.made),
            best=coaching.say_move(_, judged.best),
        )
        said = paragraph([said, reason_for(coaching, _, judged, judged.made) or ""])
    return Claim(said, number - 1)


def cards_or_choices(
    coaching: CoachWords, _: Words, own: Mapping[int, Judgement], name: str | None
) -> Claim:
    """Weigh a player's luck against their mistakes. It leads to the card that did most."""
    in_points = coaching.counts_in_points

    def luck_of(one: Judgement) -> float:
        return one.luck_in_points if in_points else one.luck - one.point_worth * one.luck_in_points

    def loss_of(one: Judgement) -> float:
        figures = one.margins if in_points else one.chances
        return max(figures[one.best] - figures[one.made], 0) if one.is_flagged else 0

    luck, loss = sum(map(luck_of, own.values())), sum(map(loss_of, own.values()))
    notable = NOTABLE_POINTS if in_points else NOTABLE_SHARE

    def amount(size: float) -> str:
        if size <= notable:
            return _("next to nothing")
        if in_points:
            return _("about %(points)s", points=points(_, round(size)))
        if size > 1:
            return _("more than a whole win, added up")
        return _("about %(share)s%% of a win", share=round(size * 100))

    blanks = {
        "who": name or _("you"),
        "mistakes": _("mistakes cost %(amount)s", amount=amount(loss)),
        "cards": _("the cards gave %(amount)s", amount=amount(luck))
        if luck > 0
        else _("the cards cost %(amount)s", amount=amount(-luck)),
    }
    if max(abs(luck), loss) <= notable:
        said = _("For %(who)s, neither luck nor mistakes made much difference.", **blanks)
    elif amount(abs(luck)) == amount(loss) and (in_points or loss <= 1):
        said = _(
            "For %(who)s, luck and choices did as much: %(cards)s, and %(mistakes)s.", **blanks
        )
    elif abs(luck) > loss:
        said = _("For %(who)s, luck did more than choices: %(cards)s, and %(mistakes)s.", **blanks)
    else:
        said = _("For %(who)s, choices did more than luck: %(mistakes)s, and %(cards)s.", **blanks)
    return Claim(said, max(own, key=lambda at: luck_of(own[at]) * (1 if luck > 0 else -1)))


def place_of(_: Words, course: Course, number: int) -> str:
    return course.place_of(number) or _("move %(number)s", number=number)
