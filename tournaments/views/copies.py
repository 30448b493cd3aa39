"""The latest rendering of each page that is the same for everyone, kept in this process."""

import gzip
import secrets
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from threading import Lock
from time import monotonic

#: In a full hall something changes several times a second. Requests for a fragment of more bytes than
#: this share one rendering for a few seconds: fewer than lie between two polls, so the next catches up.
LARGE, SHARED_FOR, WHILE_REDRAWN = 40_000, 3.0, 4.5
#: Stands where each visitor's own CSRF token goes.
BLANK = secrets.token_hex(16)
GZIP = 16 + zlib.MAX_WBITS


class Page:
    """A whole page, compressed as far as its first token."""

    def __init__(self, html: bytes) -> None:
        self.head, blank, rest = html.partition(BLANK.encode())
        self.rest = blank + rest
        self.packer = zlib.compressobj(wbits=GZIP)
        self.packed_head = self.packer.compress(self.head) + self.packer.flush(zlib.Z_FULL_FLUSH)

    def filled(self, token: str, *, packed: bool) -> bytes:
        rest = self.rest.replace(BLANK.encode(), token.encode())
        if not packed:
            return self.head + rest
        packer = self.packer.copy()
        return self.packed_head + packer.compress(rest) + packer.flush()


@dataclass
class Copy:
    stamp: str
    begun: float
    html: bytes
    #: Around the fragment, for a visitor who is not signed in.
    page: Page | None = None

    @cached_property
    def packed(self) -> bytes:
        return gzip.compress(self.html, compresslevel=6)


@dataclass
class Shelf:
    latest: Copy | None = None
    drawing: Lock = field(default_factory=Lock)

    def copy(self, stamp: str, draw: Callable[[], str], *, patient: bool) -> Copy:
        """One thread draws, and the others use what it drew."""
        if found := self.fitting(stamp, WHILE_REDRAWN if self.drawing.locked() else SHARED_FOR, patient):
            return found
        with self.drawing:
            if found := self.fitting(stamp, SHARED_FOR, patient):
                return found
            self.latest = Copy(stamp, monotonic(), draw().encode())
            return self.latest

    def fitting(self, stamp: str, seconds: float, patient: bool) -> Copy | None:
        copy = self.latest
        if copy is None or copy.stamp == stamp:
            return copy
        return copy if patient and len(copy.html) > LARGE and monotonic() - copy.begun < seconds else None


@lru_cache(maxsize=48)
def shelf_for(*address: object) -> Shelf:
    return Shelf()
