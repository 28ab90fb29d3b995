"""Why a move is the best one in High!High?High!!, in a sentence made of what the seat knew."""

from engine.basics import Move
from engine.bots.high.facts import Facts
from engine.games.high.model import BAND_OF, DRAW, FULL_ROW, LEAVE, PLACE
from webapp.games.high.sentences import BAND_NAMES
from webapp.presenters.words import Words, percent

LIKELY = 0.25


def reason(_: Words, facts: Facts, best: Move, made: Move) -> str:
    """Say what speaks for the best move. There is only ever one other."""
    if best in (DRAW, LEAVE):
        return _drawing(_, facts) if best == DRAW else _leaving(_, facts)
    return _placing(_, facts) if best == PLACE else _returning(_, facts)


def _drawing(_: Words, facts: Facts) -> str:
    if facts["fits"]:
        return _("You have seen the top card: it is the %(number)s, and it fits your row.", **facts)
    if not facts["tile"]:
        return _("No tile is left, so leaving would gain you nothing.")
    if not facts["rivals_in"]:
        return _("Everyone else has left, so nobody can take the %(tile)s tile from you.", **facts)
    if not facts["row"]:
        return _("Your row is empty, so any card fits, and leaving scores only %(tile)s.", **facts)
    if facts["fitting_in_band"] and not facts["number"]:
        return _(
            "The top card is %(band)s, and your row has room for %(good)s of the %(all)s unseen"
            " %(band)s cards, where leaving scores %(tile)s.",
            **_top_card(_, facts),
        )
    return _(
        "The top card does not fit, but staying keeps your later turns, and your row has room for"
        " %(fitting)s of the %(unseen)s cards that you have not seen.",
        **facts,
    )


def _leaving(_: Words, facts: Facts) -> str:
    blanks, good = _top_card(_, facts), facts["fitting_in_band"]
    if not facts["tile"] or not facts["band"]:
        return _(
            "Your row has room for %(fitting)s of the %(unseen)s cards that you have not seen.",
            **facts,
        )
    if len(facts["row"]) == FULL_ROW:
        return _("Your row is full, and leaving takes the %(tile)s tile.", **blanks)
    if not (facts["fits"] if facts["number"] else good):
        return _("Leaving takes the %(tile)s tile, and the top card cannot fit your row.", **blanks)
    if facts["rivals_in_band"] and (facts["clash"] or not facts["number"]):
        return _(
            "Leaving makes sure of the %(tile)s tile, while the top card is %(band)s, and a rival"
            " has placed a %(band)s card that it could clash with.",
            **blanks,
        )
    if facts["laps_left"] == 1:
        return _(
            "This is the last lap, and so your last chance to take the %(tile)s tile.", **blanks
        )
    if facts["rivals_in"]:
        return _(
            "Leaving makes sure of the %(tile)s tile, which a rival could take first.", **blanks
        )
    return _("Leaving takes the %(tile)s tile, and keeps your row as it is.", **blanks)


def _top_card(_: Words, facts: Facts) -> dict[str, object]:
    band = _(BAND_NAMES[facts["band"]]) if facts["band"] else ""
    good, unseen = facts["fitting_in_band"], facts["unseen_in_band"]
    return {"tile": facts["tile"], "band": band, "good": good, "all": unseen}


def _placing(_: Words, facts: Facts) -> str:
    if facts["clash"] == 1:
        return _("A rival's row holds another %(number)s, which yours can bring down.", **facts)
    if not facts["clash"]:
        return _("The %(number)s fits your row, and no rival's row can hold one now.", **facts)
    return _(
        "The %(number)s fits your row, and the chance that a rival's row holds one is %(chance)s.",
        chance=percent(facts["clash"]),
        **facts,
    )


def _returning(_: Words, facts: Facts) -> str:
    number, clash = facts["number"], facts["clash"]
    above = sum(one for one in facts["row"] if one > number)
    blanks = {**facts, "above": above, "band": _(BAND_NAMES[BAND_OF[number]])}
    narrows = facts["laps_left"] > 1 and facts["fitting_after"] < facts["fitting"] - facts["copies"]
    if not facts["fits"]:
        return _("The %(number)s does not fit your row.", **blanks)
    if clash == 1:
        return _("A rival's row holds another %(number)s, so this one can clash.", **blanks)
    if above and (clash >= LIKELY or (not narrows and facts["copies"])):
        return _(
            "The %(number)s can still clash, and would then take the %(above)s points above it.",
            **blanks,
        )
    if clash >= LIKELY or (clash and not narrows):
        return _.ngettext(
            "The %(number)s can still clash: %(num)s is unseen,"
            " and a rival has placed a %(band)s card.",
            "The %(number)s can still clash: %(num)s are unseen,"
            " and a rival has placed a %(band)s card.",
            facts["copies"],
            **blanks,
        )
    if narrows:
        return _(
            "With the %(number)s, your row would have room for %(fitting_after)s of the cards that"
            " you have not seen, where it now has room for %(fitting)s.",
            **blanks,
        )
    return _(
        "The %(number)s adds only %(number)s to your score, and takes one of five places.", **blanks
    )
