"""Psychic Academy on the site."""

from pathlib import Path

from engine.bots.psychic import BOTS, COACH, SPARRING
from engine.game import Game, Orders
from engine.games.psychic import RULES, model, orders, turns
from engine.games.psychic.presets import PRESETS
from engine.refusal import N_
from webapp.games.psychic import api, auctions, ending, lessons, page, sentences, story
from webapp.games.psychic.coaching import COACHING
from webapp.games.psychic.order_form import ORDER_FORM
from webapp.games.psychic.summary import SUMMARY
from webapp.presenters.game_length import Length, Lengths
from webapp.presenters.titles import OptionWords, Title

ORDERS = Orders(
    order_type=orders.Order,
    scope=orders.scope,
    next_move=orders.next_move,
    remainder=orders.remainder,
    presets=PRESETS,
    is_open=orders.is_open,
)
TITLE = Title(
    game=Game(RULES, BOTS, ORDERS, COACH, SPARRING, turns.is_out),
    label=N_("Psychic Academy"),
    blurb=N_("Peek, bluff and bid for cards that only you know the worth of."),
    pitch=(
        N_("You have a secret mark, which sets what each card is worth to you."),
        N_("Cards are auctioned one at a time, most of them face down."),
        N_("Pay to peek, or read the others' bids. The best score tops the class."),
    ),
    options={
        "length": OptionWords(
            N_("Length"), {"short": N_("Short, 16 cards"), "long": N_("Long, 22 cards")}
        ),
    },
    narrate=sentences.narrate,
    secrets_told=sentences.secrets_told,
    summary=SUMMARY,
    remark=sentences.remark,
    page_data=page.page_data,
    constants={
        "score_table": page.SCORE_TABLE,
        "face_names": sentences.FACE_NAMES,
        "face_up_rounds": model.FACE_UP_ROUNDS,
        "full_pp": model.FULL_PP,
        "sales_in": auctions.sales_in,
    },
    lesson=lessons.lesson,
    example=Path(__file__).with_name("example.json"),
    story=story.story,
    ending=ending.ending,
    guesses=model.SYMBOLS,
    who_starts=N_("The author of Psychic Academy has whoever dreamt most recently start."),
    order_form=ORDER_FORM,
    lengths=Lengths(
        {2: Length(2.6, 91), 3: Length(3.4, 137), 4: Length(4.7, 182), 5: Length(5.4, 228)},
        scale=lambda options: len(options.pack) / len(model.Options().pack),
    ),
    coaching=COACHING,
    for_programs=api.SHAPE,
    stylesheet="games/psychic-academy.css",
)
