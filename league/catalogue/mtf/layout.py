"""Takes an `.mtf` file apart into its `key:value` lines and its lists of slots."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from league.files.cells import keyword, tidy
from rulebook.classic.locations import Location
from rulebook.errors import RuleBroken

MOST_LINES = 1000

HEADINGS = {
    Location.LEFT_ARM: "Left Arm",
    Location.RIGHT_ARM: "Right Arm",
    Location.LEFT_TORSO: "Left Torso",
    Location.RIGHT_TORSO: "Right Torso",
    Location.CENTRE_TORSO: "Center Torso",
    Location.HEAD: "Head",
    Location.LEFT_LEG: "Left Leg",
    Location.RIGHT_LEG: "Right Leg",
}
ARMOUR_KEYS = {
    Location.LEFT_ARM: "LA Armor",
    Location.RIGHT_ARM: "RA Armor",
    Location.LEFT_TORSO: "LT Armor",
    Location.RIGHT_TORSO: "RT Armor",
    Location.CENTRE_TORSO: "CT Armor",
    Location.HEAD: "HD Armor",
    Location.LEFT_LEG: "LL Armor",
    Location.RIGHT_LEG: "RL Armor",
}
REAR_ARMOUR_KEYS = {
    Location.LEFT_TORSO: "RTL Armor",
    Location.RIGHT_TORSO: "RTR Armor",
    Location.CENTRE_TORSO: "RTC Armor",
}
# Ours are written as comments, which other programs skip.
CODE_KEY, POINTS_KEY = "Solaris code", "Solaris points"

_LINE_END = re.compile(r"\r{0,2}\n|\r")
_OUR_COMMENT = re.compile(r"# ?(?=solaris (code|points) ?:)", re.IGNORECASE)
_HEADING = re.compile(r"head|(front|rear)?(left|right|center)(arm|torso|leg)")
# A slot may hold colons, as in `Cargo:SIZE:2.0`, and so may `1 ISLRM20, Left Torso, Ammo:12`.
_KEY = re.compile(r"([^:,]{1,40}):(?!size:)(.*)", re.IGNORECASE)


@dataclass
class Layout:
    """Keys and headings are held as `keyword` spells them. Either may come more than once."""

    values: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    sections: dict[str, list[list[str]]] = field(default_factory=lambda: defaultdict(list))

    def all(self, key: str) -> list[str]:
        """The different values that the key is given."""
        return list(dict.fromkeys(filter(None, self.values.get(keyword(key), ()))))

    def lists(self, heading: str) -> list[list[str]]:
        return self.sections.get(keyword(heading), [])

    @property
    def slot_names(self) -> list[str]:
        """What the slots hold, in a biped's locations or any others."""
        found = [each for key, each in self.sections.items() if _HEADING.fullmatch(key)]
        return list(dict.fromkeys(name for lists in found for names in lists for name in names))


def read_layout(text: str) -> Layout:
    lines = _LINE_END.split(text, MOST_LINES)
    if len(lines) > MOST_LINES:
        raise RuleBroken("file_too_large", f"An .mtf file may have at most {MOST_LINES:,} lines.")
    layout = Layout()
    opening = below = layout.sections.setdefault("version", [[]])[0]
    for line in map(tidy, lines):
        if ours := _OUR_COMMENT.match(line):
            line = line[ours.end() :]
        if not line or line.startswith("#"):
            continue
        found = _KEY.fullmatch(line)
        if not found:
            below.append(line)
            continue
        key, value = keyword(found[1]).replace("centre", "center"), found[2].strip()
        layout.values[key].append(value)
        below = opening if key == "version" else []
        if key == "weapons" or (_HEADING.fullmatch(key) and not value):
            layout.sections[key].append(below)
    if "version" in layout.values:
        # The old layout gives the name and model as the two bare lines after the version.
        for key, value in zip(("chassis", "model"), opening, strict=False):
            layout.values.setdefault(key, [value])
    return layout
