"""The base class of errors that are shown to people, and so can be translated."""


def N_(text: str) -> str:
    """Mark text for the translation catalogue, to be translated where it is shown."""
    return text


class Refusal(Exception):
    """An error that tells a person why something was not done.

    The sentence and its `%(name)s` blanks are kept apart, so that it can be translated later.
    """

    def __init__(self, sentence: str, **blanks: object) -> None:
        super().__init__(sentence % blanks)
        self.sentence = sentence
        self.blanks = blanks
