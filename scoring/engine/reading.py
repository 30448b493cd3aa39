"""Reading JSON that anyone may have written: each reader returns a sound value or refuses."""

import json
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NoReturn

from scoring.engine.errors import Refusal

LONGEST_NAME = 200
LONGEST_QUOTE = 40
#: A list costs 3 bytes in a file and 64 in memory, so the size alone is no bound.
MOST_CONTAINERS, MOST_VALUES = 2_000_000, 6_000_000


def load_json(data: bytes, limit: int) -> Any:
    """The value in a UTF-8 or UTF-16 document of at most `limit` bytes."""
    if len(data) > limit:
        raise Refusal("json-too-big", kilobytes=limit // 1024)
    if data.count(b"[") + data.count(b"{") > MOST_CONTAINERS or data.count(b",") > MOST_VALUES:
        raise Refusal("json-too-many")
    try:
        return json.loads(data, object_pairs_hook=_without_repeats, parse_constant=_no_constant)
    except json.JSONDecodeError as error:
        raise Refusal("json-syntax", line=error.lineno, column=error.colno) from None
    except UnicodeDecodeError:
        raise Refusal("json-encoding") from None
    except RecursionError:
        raise Refusal("json-too-deep") from None
    except ValueError:
        raise Refusal("json-number") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for field, value in pairs:
        if field in fields:
            raise Refusal("field-twice", field=quoted(field))
        fields[field] = value
    return fields


def _no_constant(name: str) -> NoReturn:
    raise Refusal("json-number")


@contextmanager
def located(**place: Any) -> Iterator[None]:
    """Add where it happened, such as `round=2` or `side=0`, to any refusal raised inside."""
    try:
        yield
    except Refusal as refusal:
        refusal.values = place | refusal.values
        raise


def quoted(value: Any) -> str:
    """A short and printable form of a refused value, to repeat in a message."""
    if isinstance(value, Mapping):
        return "{…}"
    if isinstance(value, list | tuple):
        return "[…]"
    text = value if isinstance(value, str) else json.dumps(value, default=str)
    start = "".join(letter if letter.isprintable() else "?" for letter in text[:LONGEST_QUOTE])
    return start + "…" if len(text) > LONGEST_QUOTE else start


def read_object(
    raw: Any, field: str, known: Collection[str], required: Collection[str] = ()
) -> Mapping[str, Any]:
    if not isinstance(raw, Mapping):
        raise Refusal("not-an-object", field=field)
    for name in raw:
        if name not in known:
            raise Refusal("field-unknown", field=quoted(name))
    for name in required:
        if name not in raw:
            raise Refusal("field-missing", field=name)
    return raw


def read_list(raw: Any, field: str) -> list[Any]:
    if not isinstance(raw, list | tuple):
        raise Refusal("not-a-list", field=field)
    return list(raw)


def read_number(raw: Any, field: str, low: int, high: int) -> int:
    if type(raw) is not int or not low <= raw <= high:  # isinstance would let true and false through
        raise Refusal("not-a-number", field=field, low=low, high=high, value=quoted(raw))
    return raw


def read_switch(raw: Any, field: str) -> bool:
    if not isinstance(raw, bool):
        raise Refusal("not-a-switch", field=field)
    return raw


def read_choice(raw: Any, field: str, choices: Collection[str]) -> str:
    if not isinstance(raw, str) or raw not in choices:
        raise Refusal("not-a-choice", field=field, value=quoted(raw), choices=", ".join(choices))
    return raw


def read_name(raw: Any, field: str) -> str:
    """One line of text that any database can store and any terminal can print."""
    if (
        not isinstance(raw, str)
        or not 0 < len(raw.strip()) <= LONGEST_NAME
        or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in raw.strip())
    ):
        raise Refusal("not-a-name", field=field, value=quoted(raw), high=LONGEST_NAME)
    return raw.strip()
