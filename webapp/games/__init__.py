"""The games that the site offers, each with its own sentences and page data."""

from webapp.games import high, psychic
from webapp.presenters.titles import registry

TITLES = registry(
    psychic.TITLE,
    high.TITLE,
)
GAMES = [title.game for title in TITLES.values()]
