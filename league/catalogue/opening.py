"""Tells a table of designs from `.mtf` files, by content, and reads whichever a league can use."""

import re

from league.catalogue.mtf.archives import MTF_NAME, ZIP_MARKS, names_in
from league.catalogue.mtf.collection import read_mechs
from league.catalogue.mtf.reading import MOST_FILE_BYTES
from league.catalogue.reading import Catalogue, read_catalogue, read_price_list
from league.files.tables import check_size
from league.files.workbooks import DOCUMENT_PARTS
from rulebook.errors import RuleBroken

_MTF_LINE = re.compile(
    rb"(?:^|[\r\n])[ \t]*(chassis|config|mass|walk mp|version)[ \t]*:", re.IGNORECASE
)
_NOT_A_PRICE_LIST = ("no_header", "unsupported_format", "not_a_table")


def read_for_league(data: bytes, *, classic: bool) -> Catalogue:
    check_size(data)
    if classic:
        return read_mechs(data) if is_mtf(data) or _is_plain_zip(data) else _price_list(data)
    if is_mtf(data):
        raise RuleBroken(
            "wrong_game",
            "An .mtf file holds a classic BattleTech design, and this league plays Dark Age. "
            "Choose a CSV or XLSX catalogue.",
        )
    return read_catalogue(data)


def is_mtf(data: bytes) -> bool:
    """So is a zip with an `.mtf` file in it."""
    if data.startswith(ZIP_MARKS):
        return any(map(MTF_NAME.search, names_in(data)))
    # Without its zero bytes, UTF-16 shows the same words. One such line may be a table's title.
    keys = _MTF_LINE.findall(data[:MOST_FILE_BYTES].replace(b"\0", b""))
    return len(set(keys)) > 1


def _is_plain_zip(data: bytes) -> bool:
    return data.startswith(ZIP_MARKS) and set(names_in(data)).isdisjoint(DOCUMENT_PARTS)


def _price_list(data: bytes) -> Catalogue:
    try:
        return read_price_list(data)
    except RuleBroken as refusal:
        if refusal.code not in _NOT_A_PRICE_LIST:
            raise
        raise RuleBroken(
            "not_an_mtf",
            "The file is not a mech in MegaMek's .mtf form, a zip of such files, "
            "or a CSV or XLSX price list with the columns name and points.",
        ) from None
