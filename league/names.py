"""Names as people type them."""

import unicodedata

from rulebook.errors import RuleBroken

LONGEST_NAME = 80
LONGEST_CALLSIGN = 40
LONGEST_STABLE = 60
LONGEST_REASON = 200


def tidy_name(text: str, what: str, longest: int = LONGEST_NAME) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not name_key(name):
        raise RuleBroken("blank_name", f"{what} cannot be blank.")
    if len(name) > longest:
        raise RuleBroken(
            "name_too_long", f"{what} can have {longest} characters; this one has {len(name)}."
        )
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise RuleBroken("bad_name", f"{what} cannot hold control characters.")
    return name


def name_key(text: str) -> str:
    """What two names share when they differ only in case, spacing or invisible marks."""
    letters = unicodedata.normalize("NFKC", text).casefold()
    words = ("".join(c for c in word if c.isprintable()) for word in letters.split())
    return " ".join(word for word in words if word)


# Letters that are not an ASCII letter plus an accent.
_PLAIN = str.maketrans(
    {
        "ł": "l",
        "ø": "o",
        "đ": "d",
        "ð": "d",
        "\u0131": "i",
        "æ": "ae",
        "œ": "oe",
        "þ": "th",
        "’": "'",
    }
)


def search_key(text: str) -> str:
    """A name as it is typed in a hurry: `Åsa Łęcka` is found by `asa lecka`."""
    if text.isascii() and text.isprintable():  # A search asks this of a whole league's names.
        return " ".join(text.lower().split())
    letters = unicodedata.normalize("NFKD", name_key(text).translate(_PLAIN))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
