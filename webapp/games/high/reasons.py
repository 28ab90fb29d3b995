"""Why a move is the best one in High!High?High!!, in a sentence made of what the seat knew."""

from engine.basics import Move
from engine.bots.high.facts import Facts
from engine.games.high.model import BANDS, DRAW, FULL_ROW, LEAVE, PLACE, RETURN
from engine.refusal import N_
from webapp.games.high.sentences import BAND_NAMES
from webapp.presenters.decisions import Reasons, first_that_holds
from webapp.presenters.words import Words, percent

UNLIKELY, WORTH_FEARING = 0.35, 0.1


def reason(_: Words, facts: Facts, best: Move, made: Move) -> str | None:
    """Say what speaks for the best move, if anything plain does. There is only one other move."""
    reasons = {DRAW: _drawing, LEAVE: _leaving, PLACE: _placing, RETURN: _returning}[best](facts)
    blanks = {
        "band": _(BAND_NAMES[facts["band"]]) if facts["band"] else "",
        "chance": percent(facts["clash"]),
        "above": _points_above(facts),
    }
    return first_that_holds(_, reasons, {**facts, **blanks})


def _drawing(facts: Facts) -> Reasons:
    tile, has_later_turn = facts["tile"], facts["laps_left"] > 1
    may_gain = facts["may_fit"] or (has_later_turn and not facts["is_stuck"])
    unseen_may_fit = facts["may_fit"] and not facts["number"]
    yield (
        facts["number"] and facts["may_fit"],
        N_("You have seen the top card: it is the %(number)s, and it fits your row."),
    )
    yield (
        may_gain and not tile,
        N_("No tile is left to leave for, and a card may still fit your row."),
    )
    yield (
        may_gain and has_later_turn and not facts["rivals_in"],
        N_("Everyone else has left, so the %(tile)s tile will still be there on your next turn."),
    )
    yield (
        unseen_may_fit and facts["band"] and min(BANDS[facts["band"]]) > tile,
        N_(
            "A %(band)s card is worth more than the %(tile)s tile, and your row has room for"
            " %(fitting_in_band)s of the %(unseen_in_band)s that you have not seen."
        ),
    )
    yield (
        not facts["row"] and has_later_turn,
        N_("Your row is empty, so any card fits, and leaving scores only %(tile)s."),
    )
    yield (
        unseen_may_fit and facts["fitting_in_band"] * 2 >= facts["unseen_in_band"],
        N_(
            "The top card is %(band)s, and your row has room for %(fitting_in_band)s of the"
            " %(unseen_in_band)s unseen %(band)s cards."
        ),
    )
    yield (
        has_later_turn and facts["fitting"] * 5 >= facts["unseen"] > 0,
        N_(
            "Staying keeps your later turns, and your row has room for %(fitting)s of the"
            " %(unseen)s cards that you have not seen."
        ),
    )
    yield (
        facts["is_followed"] and not facts["may_fit"] and not facts["is_stuck"],
        N_(
            "The %(band)s card on top cannot fit your row, but if you draw and return it, it goes"
            " under the deck before the next player's turn."
        ),
    )


def _leaving(facts: Facts) -> Reasons:
    tile, is_last_turn = facts["tile"], facts["laps_left"] == 1
    is_contested = tile and facts["rivals_in"] and not is_last_turn
    yield not facts["band"], N_("The deck is empty.")
    yield (
        tile and len(facts["row"]) == FULL_ROW,
        N_("Your row is full, and leaving takes the %(tile)s tile."),
    )
    yield (
        tile and facts["is_stuck"],
        N_("No card that is left can fit your row, and leaving takes the %(tile)s tile."),
    )
    yield facts["is_stuck"], N_("No card that is left can fit your row.")
    yield (
        tile and is_last_turn and not facts["may_fit"],
        N_("This is your last turn, the top card cannot fit, and leaving takes the %(tile)s tile."),
    )
    yield (
        is_contested and not facts["may_fit"],
        N_("The top card cannot fit your row, and a rival could take the %(tile)s tile first."),
    )
    yield (
        (is_contested or (tile and is_last_turn)) and facts["clash"] >= WORTH_FEARING,
        N_(
            "Leaving makes sure of the %(tile)s tile, while the top card could clash with a"
            " %(band)s card that a rival has placed."
        ),
    )
    yield (
        tile and is_last_turn,
        N_("This is the last lap, and so your last chance to take the %(tile)s tile."),
    )
    yield (
        is_contested,
        N_("Leaving makes sure of the %(tile)s tile, which a rival could take first."),
    )


def _placing(facts: Facts) -> Reasons:
    yield (
        facts["clash"] == 1,
        N_("A rival's row holds another %(number)s, and a clash would cost them that card too."),
    )
    yield (
        facts["clash"] == 0,
        N_("The %(number)s fits your row, and no rival's row can hold one now."),
    )
    yield (
        facts["clash"] <= UNLIKELY,
        N_(
            "The %(number)s fits your row, and the chance that a rival's row holds one is"
            " %(chance)s."
        ),
    )


def _returning(facts: Facts) -> Reasons:
    above, has_later_turn = _points_above(facts), facts["laps_left"] > 1
    yield not facts["may_fit"], N_("The %(number)s does not fit your row.")
    yield (
        facts["clash"] == 1,
        N_("A rival's row holds another %(number)s, and a clash would cost you this one."),
    )
    yield (
        above and facts["clash"] > 0,
        N_(
            "The chance that a rival's row holds another %(number)s is %(chance)s, and a clash"
            " would take the %(above)s points above it."
        ),
    )
    yield (
        has_later_turn and facts["fitting_after"] < facts["fitting"] - facts["copies"],
        N_(
            "With the %(number)s, your row would have room for %(fitting_after)s of the cards that"
            " you have not seen, where it now has room for %(fitting)s."
        ),
    )
    yield (
        above and facts["copies"] and facts["rivals_in"] and has_later_turn,
        N_(
            "Another %(number)s is still unseen, and if a rival placed it, a clash would take the"
            " %(above)s points above yours."
        ),
    )
    yield (
        facts["clash"] > UNLIKELY,
        N_("The chance that a rival's row holds another %(number)s is %(chance)s."),
    )


def _points_above(facts: Facts) -> int:
    return sum(one for one in facts["row"] if one > facts["number"])
