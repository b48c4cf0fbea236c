"""Turns a text file's bytes into characters."""

import codecs
import re

from league.files.cells import quoted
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
# Western words have an accent here and there; other scripts are high bytes from end to end.
_OTHER_SCRIPT = re.compile(rb"([\x80-\xff])(?!\1)([\x80-\xff])(?!\2)[\x80-\xff]{2}")
_ACCENTED_WORD = re.compile(r"[A-Za-z]{0,20}[^\x00-\x7f\s][^\s,;]{0,20}")
_LINE_END = re.compile(r"\r\n?|\n")


def decode(data: bytes) -> tuple[str, list[str]]:
    """The file's text, and a note if its encoding had to be assumed."""
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise _unreadable(data[: error.start].decode(encoding, "replace")) from None
    # DOS programs end a file with Ctrl-Z.
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    if "\0" in text:
        line = _last_line(text[: text.index("\0")])
        raise RuleBroken(
            "nul_character", f"Line {line} has a NUL character: the file is damaged. {SAVE_AGAIN}"
        )
    if encoding == "cp1252" and (word := _ACCENTED_WORD.search(text)):
        return text, [
            f"The file was read as Windows-1252. If {quoted(word[0])} looks wrong, "
            "save the file as CSV UTF-8."
        ]
    return text, []


def _encoding(data: bytes) -> str:
    """Statistical detectors misjudge a table's few accented words, so none is asked."""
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
    if sound >= broken:
        return "utf-8"
    if foreign := _OTHER_SCRIPT.search(data):
        raise _unreadable(data[: foreign.start()].decode("latin-1"))
    return "cp1252"


def _unreadable(before: str) -> RuleBroken:
    return RuleBroken(
        "bad_encoding",
        f"Line {_last_line(before)} has characters in an encoding that cannot be read. "
        + SAVE_AGAIN,
    )


def _last_line(text: str) -> int:
    return len(_LINE_END.findall(text)) + 1
