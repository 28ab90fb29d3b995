"""High!High?High!! on the site."""

from pathlib import Path

from engine.bots.high import BOTS, COACH, SPARRING
from engine.game import Game, Orders
from engine.games.high import RULES, model, orders, turns
from engine.games.high.presets import PRESETS
from engine.refusal import N_
from webapp.games.high import api, ending, lessons, page, sentences, story
from webapp.games.high.coaching import COACHING
from webapp.games.high.order_form import ORDER_FORM
from webapp.games.high.summary import SUMMARY
from webapp.presenters.game_length import Length, Lengths
from webapp.presenters.titles import OptionWords, Title

ORDERS = Orders(
    order_type=orders.Order,
    scope=orders.scope,
    next_move=orders.next_move,
    remainder=orders.remainder,
    presets=PRESETS,
    is_open=orders.is_open,
    starts_with=orders.starts_with,
)
TITLE = Title(
    game=Game(RULES, BOTS, ORDERS, COACH, SPARRING, turns.is_out),
    label=N_("High!High?High!!"),
    blurb=N_("Build a rising row of high numbers that nobody else holds."),
    pitch=(
        N_("Draw cards in secret, and keep up to five in rising order."),
        N_("Share a number with a rival, and you both lose it and all above it."),
        N_("Leave early for a bonus, or stay for one more card."),
    ),
    options={
        "setup": OptionWords(
            N_("Set-up"),
            {"six-up": N_("Six face up"), "boxed": N_("By player count")},
            N_("By player count, 3 or 5 players start with only one card face up."),
        ),
        "rounds": OptionWords(N_("Rounds"), {str(count): str(count) for count in range(1, 6)}),
        "memory_aid": OptionWords(
            N_("Memory aid"),
            {"false": N_("Off"), "true": N_("On")},
            N_(
                "Off is the published rule: you cannot look at a card again once it is down. "
                "Automatic turns it on at 12 hours or more for each move, or with the odds panel."
            ),
        ),
    },
    narrate=sentences.narrate,
    secrets_told=sentences.secrets_told,
    summary=SUMMARY,
    remark=sentences.remark,
    page_data=page.page_data,
    constants={
        "bands": model.BANDS,
        "band_of": model.BAND_OF,
        "band_names": sentences.BAND_NAMES,
        "endings": sentences.ENDINGS,
        "full_row": model.FULL_ROW,
        "where_they_went": page.where_they_went,
    },
    quick_options={"memory_aid": "true"},
    slow_options={"memory_aid": "true"},
    lesson=lessons.lesson,
    guided_options={"memory_aid": "true", "rounds": "2"},
    example=Path(__file__).with_name("example.json"),
    story=story.story,
    ending=ending.ending,
    order_form=ORDER_FORM,
    lengths=Lengths(
        {2: Length(0.8, 28), 3: Length(1.5, 39), 4: Length(1.9, 46), 5: Length(1.9, 58)},
        scale=lambda options: options.rounds,
    ),
    coaching=COACHING,
    for_programs=api.SHAPE,
    stylesheet="games/high-high-high.css",
)
