"""A stamp that changes with anything that changes what a page looks like."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

SUFFIXES = {".py", ".html", ".css", ".js", ".svg", ".png", ".toml", ".po"}


def stamp(folders: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for folder in folders:
        for path in sorted(folder.rglob("*")):
            if path.suffix in SUFFIXES:
                digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
