import io
import json
import zipfile
from pathlib import Path

import pytest
from xlsxwriter import Workbook

from scopa_site.commands import main
from scoring.engine.errors import Refusal
from scoring.sentences import sentence
from tournaments.exchange.lists import read_file, read_text

EXAMPLES = Path(__file__).parents[1] / "examples" / "entrants"
EXPECTED = json.loads((EXAMPLES / "expected.json").read_text(encoding="utf-8"))
EXPECTED |= {f"pairs.{kind}": EXPECTED["pairs.csv"] for kind in ("xlsx", "xls", "ods")}
ROSA, UGO = "Rosa Calà", "Ugo Forlì"


def workbook(**sheets):
    data = io.BytesIO()
    with Workbook(data) as book:
        for name, cells in sheets.items():
            sheet = book.add_worksheet(name)
            for address, value in cells.items():
                sheet.write(address, value)
    return data.getvalue()


def refused(data, **options):
    with pytest.raises(Refusal) as caught:
        read_file(data, **options)
    assert sentence(caught.value)
    return caught.value.code, caught.value.values.get("line")


@pytest.mark.parametrize("name", EXPECTED)
def test_the_command_reads_each_sample(name, capsys):
    assert main(["entrants", str(EXAMPLES / name), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"entrants": [{"players": p} for p in EXPECTED[name]]}


@pytest.mark.parametrize(
    "text",
    [
        "Rosa Calà e Ugo Forlì",
        "• Rosa Calà / Ugo Forlì ✅",
        "1️⃣ Rosa Calà & Ugo Forlì (pagato)",
        "Coppia 1: *Rosa Calà* – Ugo Forlì 333 1234567",
        "[12/12/25, 18:03:11] Anna: 1) Rosa Calà + Ugo Forlì",
        "12/12/25, 6:03 PM - Anna Neri: Rosa Calà, Ugo Forlì",
        "🏆 Torneo di Natale, ore 21\n\nCoppie:\n1. Rosa Calà - Ugo Forlì\n2.\nTotale: 1",
        "1\tRosa Calà\tUgo Forlì\t10",
        'sep=;\r"Player 1";"Player 2"\r"Rosa Calà";"Ugo Forlì"',
        "N.;Jugador 2;Teléfono jugador 1;Jugador 1\n1;Ugo Forlì;600123123;Rosa Calà\n2;;;\nTotal;1;;",
        "Équipe,Joueur 1,Joueur 2\nLes As,Rosa Calà,Ugo Forlì",
        "Giocatore 1;;Giocatore 2;\nCognome;Nome;Cognome;Nome\nCalà;Rosa;Forlì;Ugo",
        "Nome 1;Cognome 1;Nome 2;Cognome 2\nRosa;Calà;Ugo;Forlì",
        "\ufeffRosa Calà;Ugo Forlì;;\r\n",
        "Coppia 1;Rosa Calà;Ugo Forlì",
        "Squadra;Socio 1;Socio 2\nI Lupi;Rosa Calà;Ugo Forlì",
        "Coppia;Quota\nRosa Calà - Ugo Forlì;10,50",
    ],
)
def test_ways_to_write_a_pair(text):
    assert read_file(text.encode()).lineups == [[ROSA, UGO]]


@pytest.mark.parametrize(
    "text",
    [
        "Circolo;Player 1;Player 2\nCircolo Bari;Rosa Calà;\nCircolo Bari;;Ugo Forlì\nTotale;2 iscritti;",
        "Nom;Prénom\nCalà;Rosa\nForlì;Ugo",
        "Surname,Name\nCalà,Rosa\nForlì,Ugo",
        "Last name\tFirst name\nCalà\tRosa\nForlì\tUgo",
        "Apellidos;Nombre\nCalà;Rosa\nApellidos;Nombre\nForlì;Ugo",
        'Nominativo\n"Calà, Rosa"\n"Forlì, Ugo"',
        "Iscritti\nNome e cognome;Città\n Rosa\u00a0 Calà ;Bari\nUgo Forlì;\nTotale iscritti;2",
        "- Rosa Cala\u0300\n\n- Ugo Forlì\u200e\n",
    ],
)
def test_ways_to_write_singles(text):
    assert read_file(text.encode()).lineups == [[ROSA], [UGO]]


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("De Santis;Maria", "list-one-or-two", 1),
        ("Rosa Calà\nJosé Ortega y Gasset", "list-one-or-two", 2),
        ("Rosa Calà-Ugo Forlì", "list-one-or-two", 1),
        ("Rosa Calà - Ugo Forlì - Ada Neri", "list-too-many-names", 1),
        ("Bar Sport\n1. Rosa Calà\n2. Ugo Forlì", "list-title-or-name", 1),
        ("Ada Neri;Leo Bo\nPlayer 1;Player 2\nRosa Calà;Ugo Forlì", "list-title-or-name", 1),
        ("Rosa Calà\nci sono anche io", "list-not-a-name", 2),
        ("1. Ugo Forlì\n2. Rosa Calà del circolo", "list-not-a-name", 2),
        ("Squadra;Capo;Vice\nI Lupi;Rosa Calà;Ugo Forlì", "list-headings", 1),
        ("Rosa Calà\nCiao, ci vediamo: Ugo", "list-not-a-name", 2),
        ("Rosa Calà +1", "list-one-or-two", 1),
        ("Rosa Calà - da definire", "list-not-a-name", 1),
        ("Giocatore\n#REF!", "list-not-a-name", 2),
        ("Rosa Calà\nRiserve:\nUgo Forlì", "list-reserves", 2),
        ("Rosa Calà\nUgo Forlì ❌", "list-reserves", 2),
        ("Giocatore 1;Gioc. due\nRosa Calà;Ugo Forlì", "list-headings", 1),
        ("Player 1,Player 2\nCalà, Rosa,Ugo Forlì", "list-misaligned", 2),
        ("NiccolÃ² Neri", "list-garbled", 1),
        ('Rosa Calà\n"Ugo Forlì\nAda Neri\n', "list-quotes", 2),
        ("Giocatore 1;Giocatore 2\n", "list-empty", None),
        ("", "list-empty", None),
        ("%PDF-1.7", "list-not-text", None),
        ("PK\x03\x04 cut short", "list-damaged", None),
    ],
)
def test_doubt_is_refused_with_its_line(text, code, line):
    assert refused(text.encode()) == (code, line)


def test_what_is_left_out_is_reported():
    reading = read_text("Torneo di Natale\nRosa Calà\nTotale 1")
    assert [(row.line, row.text) for row in reading.skipped] == [(1, "Torneo di Natale"), (3, "Totale 1")]


def test_the_sheet_with_headings_is_read_and_two_need_a_choice():
    first, second = {"C3": "Player", "C4": ROSA}, {"A1": "Player", "A2": UGO}
    reading = read_file(workbook(Notes={"A1": "Bring cards"}, Monday=first))
    assert (reading.lineups, reading.other_sheets) == ([[ROSA]], ["Notes"])
    both = workbook(Monday=first, Friday=second)
    assert refused(both) == ("list-which-sheet", None)
    assert read_file(both, "friday").lineups == [[UGO]]


def test_a_sheet_s_own_row_number_is_named():
    assert refused(workbook(One={"C3": "Player", "C5": "who?"})) == ("list-not-a-name", 5)


def test_limits():
    names = [f"Rosa Calà{number}" for number in range(4097)]
    assert len(read_text("\n".join(names[:4096])).lineups) == 4096
    assert refused("\n".join(names).encode()) == ("list-too-long", None)
    assert refused(b"a" * (5 * 2**20 + 1)) == ("list-too-big", None)


def test_a_small_file_that_opens_huge_is_refused():
    assert refused(workbook(One={"A1": ROSA, "XFD1048576": UGO})) == ("list-sheet-too-big", None)
    data = io.BytesIO(workbook(One={"A1": ROSA}))
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * (51 * 2**20))
    assert refused(data.getvalue()) == ("list-sheet-too-big", None)


def test_a_phone_s_curly_apostrophe_is_the_plain_one():
    assert read_text("Niccolò D’Angiò\nMia Page").lineups == [["Niccolò D'Angiò"], ["Mia Page"]]


def test_greetings_are_left_out_and_reported():
    reading = read_text("Ciao a tutti!\n1. Rosa Calà e Ugo Forlì\nGrazie, ci vediamo sabato alle 20:30!")
    assert (reading.lineups, [row.line for row in reading.skipped]) == ([[ROSA, UGO]], [1, 3])
