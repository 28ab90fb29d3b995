"""Why a move is the best one in Psychic Academy, in a sentence made of what the seat knew."""

from engine.basics import Move
from engine.bots.psychic.facts import Facts
from engine.games.psychic.model import BID_AMOUNTS, BREAK, FOLD, PEEK, REST, RETURN, REVEAL
from engine.refusal import N_
from webapp.games.psychic.sentences import FACE_NAMES
from webapp.presenters.words import Words, percent, signed

LOOKS = {
    PEEK: N_(
        "A peek costs %(fatigue)s of your %(hand)s PP, and unseen, this card is a −2 for you"
        " with a chance of %(loss)s."
    ),
    REST: N_("A peek would cost %(fatigue)s of your %(hand)s PP, and make folding dearer too."),
    REVEAL: N_(
        "Revealing the break gives you back %(refund)s PP, and no rival more than %(most)s."
    ),
    RETURN: N_(
        "Revealing the break would give a rival %(most)s PP, and you %(refund)s;"
        " put back, it is worth nothing to whoever buys it."
    ),
}


def reason(_: Words, facts: Facts, best: Move, made: Move) -> str:
    """Say what speaks for the best move, against the one that was made if that is another."""
    if best == RETURN and facts["face"] != BREAK:
        return _("Only a break can be revealed.")
    if best == REST and facts["hand"] < facts["fatigue"]:
        return _("You cannot pay for a peek.")
    if best not in LOOKS:
        return _auction(_, facts, best, made)
    if best == REST and not facts["cards_left"]:
        return _(
            "A peek would cost %(fatigue)s PP, and at the end every 5 PP in hand score a point.",
            **facts,
        )
    if best == PEEK and not facts["loss"]:
        return _("A peek costs %(fatigue)s of your %(hand)s PP, and shows what to bid.", **facts)
    blanks = {**facts, "loss": percent(facts["loss"]), "most": facts["rivals_refund"]}
    return _(LOOKS[best], **blanks)


def _auction(_: Words, facts: Facts, best: Move, made: Move) -> str:
    bid, instead = BID_AMOUNTS.get(best, 0), BID_AMOUNTS.get(made, 0)
    blanks = {
        "card": _card(_, facts),
        "fee": min(facts["fatigue"], facts["hand"]),
        "hand": facts["hand"],
        "price": instead or facts["high_bid"] + 1,
        "bid": bid,
    }
    if best == FOLD and facts["hand"] <= facts["high_bid"]:
        return _("You cannot beat the highest bid.")
    if best == FOLD and facts["worth"] <= 0:
        return _("%(card)s, and folding costs only %(fee)s PP.", **blanks)
    if best == FOLD:
        return _("%(card)s, but a bid puts %(price)s of your %(hand)s PP at stake.", **blanks)
    if instead > bid and facts["worth"] <= 0:
        return _("%(card)s, and a bid of %(price)s risks more on it than %(bid)s does.", **blanks)
    if instead > bid:
        return _("%(card)s, and a bid of %(bid)s keeps you in for less than %(price)s.", **blanks)
    if bid >= facts["richest"]:
        return _("%(card)s, and no rival who is still in can beat a bid of %(bid)s.", **blanks)
    if 0 < instead < bid:
        return _(
            "%(card)s, and a bid of %(bid)s is dearer for a rival to beat than %(price)s.", **blanks
        )
    if facts["worth"] <= 0:
        return _("%(card)s, but a bid of %(bid)s makes a rival who wants it pay more.", **blanks)
    if facts["face"] is None and facts["informed"]:
        return _("%(card)s, and a rival who has seen it is bidding.", **blanks)
    return _("%(card)s, and you can bid %(bid)s PP where folding costs %(fee)s.", **blanks)


def _card(_: Words, facts: Facts) -> str:
    if face := facts["face"]:
        return _(
            "A %(face)s is %(worth)s for you",
            face=_(FACE_NAMES[face]),
            worth=signed(facts["worth"]),
        )
    return _("Unseen, this card averages %(worth)s for you", worth=signed(facts["worth"], 1))
