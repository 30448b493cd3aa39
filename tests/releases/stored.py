import gzip
import json
from pathlib import Path

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/links.json"))


def links_of(release):
    return json.loads((release / "links.json").read_text())


def put_database(release, folder):
    (folder / "scopa.sqlite3").write_bytes(gzip.decompress((release / "scopa.sqlite3.gz").read_bytes()))
