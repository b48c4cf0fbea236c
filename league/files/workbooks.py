"""Reads the sheets of an XLSX workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, time, timedelta
from typing import Any

from league.files.cells import became_date
from league.files.sheets import (
    MOST_COLUMNS,
    MOST_ROWS,
    MOST_TITLE_ROWS,
    SAVE_AGAIN,
    Line,
    Sheet,
    too_many_rows,
)
from rulebook.errors import RuleBroken

MOST_UNPACKED_BYTES = 40 * 1024 * 1024
MOST_SHEETS = 50
_LAST_EXCEL_ROW = 1_048_576
# A script writes formulas with no results. A formula whose result is empty text has t="str".
_UNCALCULATED = re.compile(rb'<c (?![^<>]*t="str")[^<>]*><f>[^<]*</f>(<v ?/>|<v></v>)?</c>')
_NEVER_CALCULATED = "This formula has no saved result. Open the file in a spreadsheet and save it."
_OTHER_ARCHIVES = {
    "content.xml": "an OpenDocument file (.ods)",
    "xl/workbook.bin": "a binary Excel workbook (.xlsb)",
    "word/document.xml": "a Word document",
    "Index/Document.iwa": "an Apple Numbers file",
}
# A zip with one of these in it is a document, not a folder of files.
DOCUMENT_PARTS = ("[Content_Types].xml", *_OTHER_ARCHIVES)


def read_sheets(data: bytes) -> list[Sheet]:
    """The visible sheets, with each formula's saved result in its place."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_archive(archive)
            parts = {part.filename: _unpack(archive, part) for part in archive.infolist()}
        calculated = not any(
            _UNCALCULATED.search(content)
            for name, content in parts.items()
            if name.startswith("xl/worksheets/")
        )
        with warnings.catch_warnings():
            # openpyxl warns of styles and extensions that it drops; only values matter here.
            warnings.simplefilter("ignore")
            return _visible_sheets(_stored(parts), calculated=calculated)
    except RuleBroken:
        raise
    except Exception as error:  # zipfile, zlib, the XML parser and openpyxl share no base class
        raise RuleBroken(
            "damaged_workbook", f"The workbook is damaged or incomplete. {SAVE_AGAIN}"
        ) from error


def _check_archive(archive: zipfile.ZipFile) -> None:
    names = set(archive.namelist())
    kind = next((kind for name, kind in _OTHER_ARCHIVES.items() if name in names), "")
    if kind or "[Content_Types].xml" not in names:
        raise RuleBroken(
            "unsupported_format",
            f"The file is {kind or 'a ZIP archive'}, which cannot be read. {SAVE_AGAIN}",
        )
    # No more of a part is unpacked than its stated size.
    if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
        raise RuleBroken(
            "file_too_large",
            f"The workbook unpacks to more than {MOST_UNPACKED_BYTES // 2**20} MB. "
            "Copy the table alone into a new workbook, or save it as CSV.",
        )


def _unpack(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    # zipfile cannot be told when to stop unpacking with the other methods.
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("No spreadsheet packs a part this way.")
    with archive.open(part) as packed:
        content = packed.read(part.file_size)
    if b"<!ENTITY" in content.replace(b"\0", b""):  # In UTF-16 too.
        raise ValueError("No spreadsheet declares entities, which can swell without limit.")
    return content


def _stored(parts: dict[str, bytes]) -> bytes:
    """openpyxl reads a part whole, and would unpack all of one that understates its size."""
    repacked = io.BytesIO()
    with zipfile.ZipFile(repacked, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return repacked.getvalue()


def _visible_sheets(data: bytes, *, calculated: bool) -> list[Sheet]:
    import openpyxl  # Slow to load, and most processes never read a workbook.

    book = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=calculated, keep_links=False
    )
    sheets = []
    room = MOST_ROWS + MOST_TITLE_ROWS + 1
    for sheet in book.worksheets[:MOST_SHEETS]:
        if sheet.sheet_state != "visible":
            continue
        lines = []
        for line in _lines(sheet, calculated=calculated):
            lines.append(line)
            if len(lines) > room:
                raise too_many_rows()
        room -= len(lines)
        sheets.append(Sheet(lines, title=sheet.title))
    return sheets


def _lines(sheet: Any, *, calculated: bool) -> Iterator[Line]:
    # The bounds are given because some programs state a sheet's size wrongly.
    rows = sheet.iter_rows(max_row=_LAST_EXCEL_ROW, max_col=MOST_COLUMNS, values_only=True)
    for number, values in enumerate(rows, start=1):
        if values.count(None) == len(values):
            continue
        filled = {index: value for index, value in enumerate(values) if value is not None}
        cells = [_text(filled.get(index, "")) for index in range(max(filled) + 1)]
        spoiled = {
            index: became_date(cells[index].removesuffix(" 00:00:00"))
            for index, value in filled.items()
            if isinstance(value, date | time | timedelta)
        }
        if not calculated:
            spoiled |= {index: _NEVER_CALCULATED for index in filled if cells[index][:1] == "="}
        if "".join(cells).strip():
            yield Line(number, cells, spoiled)


def _text(value: object) -> str:
    # A spreadsheet shows 15 digits, so a formula's 109.00000000000001 is 109 to its author.
    return f"{value:.15g}" if isinstance(value, float) else str(value)
