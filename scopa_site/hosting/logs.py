"""Whoever reads the log must not be able to score a game with it."""

import logging
import re

# Every token has at least 22 such letters. Going by shape covers paths, referrers and exceptions alike.
LONG_WORD = re.compile(r"[A-Za-z0-9_-]{20,}")
EXCEPTION = re.compile(r"[A-Za-z]+(Error|Exception|DoesNotExist)")


class WithoutTokens(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        lines = super().format(record).split("\n")
        return "\n".join(line if line.startswith('  File "') else LONG_WORD.sub(hide, line) for line in lines)


def hide(word: re.Match[str]) -> str:
    return word[0] if EXCEPTION.fullmatch(word[0]) else "[hidden]"
