"""Turns a text file's bytes into characters."""

import codecs
import re

from league.files.sheets import SAVE_AGAIN
from rulebook.errors import RuleBroken

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_SAMPLE_BYTES = 4096
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_LINE_END = re.compile(r"\r\n?|\n")


def decode(data: bytes) -> tuple[str, list[str]]:
    """The file's text, and a note if its encoding had to be assumed."""
    notes = []
    encoding = _evident_encoding(data)
    if encoding is None:
        encoding = "cp1252"
        notes.append(
            "The file was read as Windows-1252. If accented letters look wrong, "
            "save it as CSV UTF-8."
        )
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = _last_line(data[: error.start].decode(encoding, "replace"))
        raise RuleBroken(
            "bad_encoding", f"Line {line} has a character that cannot be read. {SAVE_AGAIN}"
        ) from None
    # DOS programs end a file with Ctrl-Z.
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    if "\0" in text:
        line = _last_line(text[: text.index("\0")])
        raise RuleBroken(
            "nul_character", f"Line {line} has a NUL character: the file is damaged. {SAVE_AGAIN}"
        )
    return text, notes


def _evident_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE_BYTES]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if abs(even - odd) > len(sample) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    if len(_CONTROL.findall(sample)) > max(2, len(sample) / 50):
        raise RuleBroken("not_a_table", f"The file is binary data, not a table. {SAVE_AGAIN}")
    readable = data.decode("utf-8", "replace")
    broken = readable.count("\ufffd") - data.count("\ufffd".encode())
    sound = len(readable) - len(readable.encode("ascii", "ignore")) - broken
    return "utf-8" if sound >= broken else None


def _last_line(text: str) -> int:
    return len(_LINE_END.findall(text)) + 1
