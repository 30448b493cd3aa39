"""The loop that every command over files shares: one answer a file, in order."""

import argparse
import json
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from scoring.engine.errors import Refusal
from scoring.sentences import sentence

#: What `--json` prints, and a function that gives the text for people.
Answer = tuple[Mapping[str, Any], Callable[[], str]]


def add_file_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path)
    parser.add_argument("--json", action="store_true", help="print one line of JSON a file")


def each_file(args: argparse.Namespace, limit: int, read: Callable[[bytes], Answer]) -> int:
    """Print what `read` makes of each file. It gets one byte past `limit` at most, so it can refuse."""
    status = 0
    for path in args.files:
        try:
            with path.open("rb") as file:
                data, text = read(file.read(limit + 1))
        except OSError as error:
            problem = _("Cannot read %(file)s: %(cause)s.") % {"file": path, "cause": error.strerror}
        except Refusal as refusal:
            problem = sentence(refusal)
        else:
            heading = f"{path}\n" if len(args.files) > 1 else ""
            print(json.dumps(data) if args.json else heading + printable(text()))
            continue
        status = 1
        if args.json:
            print(json.dumps({"error": problem}))
        else:
            print(printable(f"{path}: {problem}"), file=sys.stderr)
    return status


def printable(text: str) -> str:
    """Names come from files, and must not steer the terminal."""
    return "".join(letter if letter.isprintable() or letter == "\n" else " " for letter in text)


def columns(rows: Iterable[Sequence[object]]) -> str:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
