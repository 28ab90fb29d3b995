"""Why a move is the best one in Psychic Academy, in a sentence made of what the seat knew."""

from engine.basics import Move
from engine.bots.psychic.facts import Facts
from engine.games.psychic.model import BID_AMOUNTS, BREAK, FOLD, PEEK, REST, RETURN, REVEAL
from engine.refusal import N_
from webapp.games.psychic.sentences import FACE_NAMES
from webapp.presenters.decisions import Reasons, first_that_holds
from webapp.presenters.words import Words, percent, signed

CHEAP_FOR_A_POINT = 4


def reason(_: Words, facts: Facts, best: Move, made: Move) -> str | None:
    """Say what speaks for the best move against the one that was made, if anything plain does."""
    bid, instead = BID_AMOUNTS.get(best, 0), BID_AMOUNTS.get(made, 0)
    others = {
        PEEK: _peeking,
        REST: _resting,
        REVEAL: _revealing,
        RETURN: _returning,
        FOLD: _folding,
    }
    blanks = {
        "card": _card(_, facts),
        "loss": percent(facts["loss"]),
        "fee": _fee(facts),
        "price": instead or facts["high_bid"] + 1,
        "bid": bid,
    }
    reasons = _bidding(facts, bid, instead) if bid else others[best](facts)
    return first_that_holds(_, reasons, {**facts, **blanks})


def _peeking(facts: Facts) -> Reasons:
    yield (
        facts["loss"] > 0,
        N_(
            "A peek costs %(fatigue)s of your %(hand)s PP, and unseen, this card is a −2 for you"
            " with a chance of %(loss)s."
        ),
    )
    yield (
        facts["hand"] > facts["fatigue"],
        N_("A peek costs %(fatigue)s of your %(hand)s PP, and shows what to bid."),
    )


def _resting(facts: Facts) -> Reasons:
    yield facts["hand"] < facts["fatigue"], N_("You cannot pay for a peek.")
    yield (
        facts["cards_left"] == 0,
        N_("A peek would cost %(fatigue)s PP, and at the end every 5 PP in hand score a point."),
    )
    yield (
        facts["hand"] > 2 * facts["fatigue"],
        N_("A peek would cost %(fatigue)s of your %(hand)s PP, and make folding dearer too."),
    )
    yield True, N_("A peek would cost %(fatigue)s of your %(hand)s PP.")


def _revealing(facts: Facts) -> Reasons:
    yield (
        facts["refund"] >= max(facts["rivals_refund"], 1),
        N_("Revealing the break gives you back %(refund)s PP, and no rival more than that."),
    )
    yield (
        facts["fatigue"] > 1 and facts["cards_left"],
        N_("Revealing the break takes your fatigue from %(fatigue)s back to 1."),
    )


def _returning(facts: Facts) -> Reasons:
    yield facts["face"] != BREAK, N_("Only a break can be revealed.")
    yield (
        facts["rivals_refund"] > facts["refund"],
        N_("Revealing the break would give a rival %(rivals_refund)s PP, and you only %(refund)s."),
    )
    yield True, N_("Put back, the break is worth nothing to whoever buys it.")


def _folding(facts: Facts) -> Reasons:
    is_wanted = round(facts["worth"], 1) > 0
    yield facts["hand"] <= facts["high_bid"], N_("You cannot beat the highest bid.")
    yield is_wanted, N_("%(card)s, but a bid puts %(price)s of your %(hand)s PP at stake.")
    yield True, N_("%(card)s, and folding costs %(fee)s PP.")


def _bidding(facts: Facts, bid: int, instead: int) -> Reasons:
    is_wanted = round(facts["worth"], 1) > 0
    yield (
        instead > bid and is_wanted,
        N_("%(card)s, and a bid of %(bid)s keeps you in for less than %(price)s."),
    )
    yield instead > bid, N_("%(card)s, and a bid of %(price)s risks more on it than %(bid)s does.")
    yield (
        is_wanted and bid >= facts["richest"],
        N_("%(card)s, and no rival who is still in can beat a bid of %(bid)s."),
    )
    yield (
        is_wanted and 0 < instead < bid,
        N_("%(card)s, and a bid of %(bid)s is dearer for a rival to beat than %(price)s."),
    )
    yield (
        is_wanted and facts["face"] is None and facts["informed"],
        N_("%(card)s, and a rival who has seen it is bidding."),
    )
    is_cheap = bid <= _fee(facts) + CHEAP_FOR_A_POINT * facts["worth"]
    yield (
        is_wanted and is_cheap,
        N_("%(card)s, and you can bid %(bid)s PP where folding costs %(fee)s."),
    )
    yield (
        bid <= _fee(facts) and instead in (0, bid),
        N_("%(card)s, but to buy it for %(bid)s PP costs no more than to fold, at %(fee)s."),
    )
    yield (
        bid < facts["richest"] and not is_wanted,
        N_(
            "%(card)s. A bid of %(bid)s makes a rival who wants it pay more, but if they all fold,"
            " you are left with it for %(bid)s of your %(hand)s PP."
        ),
    )


def _fee(facts: Facts) -> int:
    return min(facts["fatigue"], facts["hand"])


def _card(_: Words, facts: Facts) -> str:
    if face := facts["face"]:
        return _(
            "A %(face)s is %(worth)s for you",
            face=_(FACE_NAMES[face]),
            worth=signed(facts["worth"]),
        )
    return _("Unseen, this card averages %(worth)s for you", worth=signed(facts["worth"], 1))
