"""The one error that engines and services raise for what a person can put right."""

from typing import Any


class Refusal(Exception):
    """A cause, as a code and values. `scoring.sentences` turns it into the reader's language."""

    def __init__(self, code: str, /, **values: Any) -> None:
        super().__init__(code, values)
        self.code = code
        self.values = values
