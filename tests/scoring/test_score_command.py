import argparse
import json

from scopa_site.commands import score

GAME = {
    "rules": "standard",
    "sides": ["Noi", "Loro"],
    "rounds": [
        {"sides": [{"cards": 23, "coins": 5, "won": ["settebello"], "scope": 9}, {"won": ["primiera"]}]}
    ],
}


def run(folder, games, *options):
    paths = [folder / f"{number}.json" for number in range(len(games))]
    for path, game in zip(paths, games, strict=True):
        path.write_text(json.dumps(game))
    parser = argparse.ArgumentParser()
    score.add_arguments(parser)
    return score.run(parser.parse_args([*map(str, paths), *options]))


def test_a_refused_file_keeps_its_place_and_the_others_are_scored(tmp_path, capsys):
    assert run(tmp_path, [GAME | {"rounds": [{"sides": [{}, {}]}]}, GAME], "--json") == 1
    refused, scored = map(json.loads, capsys.readouterr().out.splitlines())
    assert refused == {"error": "Round 1: Who took Carte? The entry does not settle it."}
    assert (scored["totals"], scored["winner"]) == ([11, 1], 0)


def test_the_score_sheet_says_why_and_who_won(tmp_path, capsys):
    assert run(tmp_path, [GAME]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert {"Carte 1 - 23 cards to 17", "Denari - - tied at 5 coins", "Total 11 1", "Noi won."} <= set(lines)
