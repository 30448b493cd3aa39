"""Times one call of py4swiss's Dutch engine, which reads a chess tournament report (TRF)."""

import json
import sys
import time
from pathlib import Path

from py4swiss.engines import DutchEngine
from py4swiss.trf import TrfParser


def game_text(game):
    if not game["opponent"]:
        return "  0000 - U"
    return f"  {game['opponent']:4} {'wb'[game['side']]} {'0=1'[game['points']]}"


source = Path(sys.argv[1])
event = json.loads(source.read_text())
lines = [
    f"001 {player['id']:4}      {'Entrant':33} 2000".ljust(80)
    + f"{player['score'] / 2:4.1f} {player['id']:4}"
    + "".join(map(game_text, player["games"]))
    for player in event["players"]
]
report = source.with_suffix(".trf")
report.write_text("\n".join([*lines, f"XXR {event['turns']}", "XXC white1", ""]))
parsed = TrfParser.parse(report)
wall, cpu = time.perf_counter(), time.process_time()
pairings = DutchEngine.generate_pairings(parsed)
spent = {"wall": time.perf_counter() - wall, "cpu": time.process_time() - cpu}
print(json.dumps(spent | {"pairs": [[pair.white, pair.black] for pair in pairings if pair.black]}))
