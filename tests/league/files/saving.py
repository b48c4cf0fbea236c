"""Files as a spreadsheet would save them."""

import io
import zipfile

import openpyxl


def workbook(rows, hidden=(), **more_sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, cells in ({"First": rows} | more_sheets).items():
        sheet = book.create_sheet(title)
        for row in cells:
            sheet.append(row)
        if title in hidden:
            sheet.sheet_state = "hidden"
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def archive(parts):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in parts.items():
            packed.writestr(name, content)
    return saved.getvalue()


def parts_of(book):
    with zipfile.ZipFile(io.BytesIO(book)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def with_sheet_edited(book, old, new):
    parts = parts_of(book)
    sheet = parts["xl/worksheets/sheet1.xml"]
    assert old in sheet
    return archive(parts | {"xl/worksheets/sheet1.xml": sheet.replace(old, new)})
