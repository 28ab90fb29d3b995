"""Errors that are meant for people, and so can be translated."""


def N_(text: str) -> str:
    """Mark text for the translation catalogue, to be translated where it is shown."""
    return text


class Refusal(Exception):
    """Why something was not done, as one sentence with `%(name)s` blanks."""

    def __init__(self, sentence: str, **blanks: object) -> None:
        super().__init__(sentence % blanks)
        self.sentence = sentence
        self.blanks = blanks
