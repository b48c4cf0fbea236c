import csv
import io
import random
import subprocess
import sys

import pytest

from league.catalogue.notation import COLUMNS, write_design
from league.catalogue.reading import read_catalogue
from league.catalogue.starter import starter_designs
from rulebook.dials import Equipment, HeatEffect, WeaponKind
from rulebook.errors import RuleBroken
from tests.league.files.saving import archive, parts_of, workbook
from tests.shared_data import shared_file


def grid(designs):
    return [list(COLUMNS), *(list(write_design(design).values()) for design in designs)]


def as_csv(rows, separator=","):
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator).writerows(rows)
    return saved.getvalue().encode()


def refusal(data):
    with pytest.raises(RuleBroken) as raised:
        read_catalogue(data)
    return raised.value


def test_the_published_dials_are_read():
    catalogue = read_catalogue(shared_file("published-dials.csv").read_bytes())
    assert [(each.code, each.points, each.figures.clicks) for each in catalogue.designs] == [
        ("AOD104", 133, 12),
        ("AOD091", 109, 9),
        ("AOD134", 159, 15),
    ]
    assert catalogue.notes == ['Ignored 1 unknown column: "printed_class".']
    hatchetman, blade, mangonel = (design.figures for design in catalogue.designs)
    assert hatchetman.primary.kind is WeaponKind.MELEE
    assert blade.dial[-1].equipment == {Equipment.SALVAGE}
    assert mangonel.heat_dial[3].effects == {HeatEffect.AMMO_EXPLOSION}


@pytest.mark.parametrize("separator", ",;\t")
def test_written_designs_come_back_from_a_csv_file(separator):
    designs = starter_designs()
    catalogue = read_catalogue(as_csv(grid(designs), separator))
    assert (catalogue.designs, catalogue.notes) == (designs, [])


def test_written_designs_come_back_from_a_workbook_that_holds_numbers_as_numbers():
    designs = starter_designs()
    rows = [[int(cell) if cell.isdigit() else cell for cell in row] for row in grid(designs)]
    assert read_catalogue(workbook(rows)).designs == designs


def test_a_price_list_from_a_european_spreadsheet_is_read():
    data = "Boutique\r\n\r\nPoints;Nom;Name\r\n109,0;x;Épée\r\n1\u00a0000;y;Cœur–2\r\n"
    designs = read_catalogue(data.encode("cp1252")).designs
    assert [(design.name, design.points) for design in designs] == [("Épée", 109), ("Cœur-2", 1000)]


def test_notes_name_the_designs_that_cannot_be_bought_or_played_by_a_worker():
    assert read_catalogue(b"name,points\nFerrule,300\nGantry,301\n").notes == [
        "Above 300 points, so cannot be bought: Gantry.",
        "For table matches only, as a worker needs both dials to play a design: "
        "Ferrule and Gantry.",
    ]


def test_a_heat_dial_with_no_vent_rating_gets_two_and_a_note():
    header, row = grid(starter_designs()[:1])
    row[COLUMNS.index("vent")] = ""
    catalogue = read_catalogue(as_csv([header, row]))
    assert catalogue.designs[0].figures.vent == 2
    assert catalogue.notes == [f"No vent rating, so given 2: {row[0]}."]


def test_the_same_design_twice_is_read_once():
    catalogue = read_catalogue(b"code,name,points\nF1,Ferrule,90\nf1,Ferrule,90.0\n")
    assert [design.code for design in catalogue.designs] == ["F1"]
    assert "Skipped, as the same design is on an earlier row: row 3." in catalogue.notes


def test_two_designs_may_not_share_a_code_in_any_case():
    assert refusal(b"code,name,points\nF1,Ferrule,90\nf1,Ferrule,95\n").detail == (
        'Row 3, code: Row 2 has a different design with the code "F1". Give each its own code.'
    )


def test_every_faulty_row_and_column_is_named_at_once():
    faults = refusal(b"Mechs\nname,points\n,lots\nSound,90\nGantry,#REF!\nJib,0\n").faults
    assert [fault.detail.split(":")[0] for fault in faults] == [
        "Row 3, name",
        "Row 3, points",
        "Row 5, points",
        "Row 6, points",
    ]


def test_a_file_that_is_wrong_throughout_is_not_checked_to_its_end():
    last = refusal(b"name,points\n" + b"Ferrule,lots\n" * 3000).faults[-1]
    assert last.detail.startswith("The file has at least 950 more problems.")


def test_a_header_alone_is_refused():
    assert refusal(b"name,points\n").code == "no_designs"


def mangled(data, chance):
    junk = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(junk) + 1)
        pieces = [chance.randbytes(2), bytes(chance.choices(b'",;\n\r\t -.019e<>', k=2)), b""]
        junk[start : start + chance.randint(0, 6)] = chance.choice(pieces)
    return bytes(junk)


def test_junk_is_read_or_refused_and_never_raises_anything_else():
    chance = random.Random(7)
    rows = grid(starter_designs()[:2])
    text, parts = as_csv(rows), parts_of(workbook(rows))
    del parts["docProps/core.xml"]  # It holds the time of saving.
    files = [chance.randbytes(chance.randint(0, 200)) for _ in range(200)]
    files += [mangled(text, chance) for _ in range(500)]
    files += [mangled(text.decode().encode("utf-16"), chance) for _ in range(100)]
    files += [archive(parts | {name: mangled(parts[name], chance)}) for name in sorted(parts) * 8]
    outcomes = set()
    for data in files:
        try:
            outcomes.add("read" if read_catalogue(data).designs else "nothing")
        except RuleBroken as refused:
            outcomes.add(refused.code)
    assert outcomes >= {"read", "bad_design", "not_a_table", "damaged_workbook"}
    assert "nothing" not in outcomes


def test_reading_a_catalogue_needs_no_django():
    script = "import sys, league.catalogue.starter; print('django' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
