"""A QR code in the terminal."""

import io

import segno
from rich.console import Console

HALF_BLOCKS = "▀▄█"
# From the 256-colour cube, since a theme may redefine plain black and white.
BLACK, WHITE = "color(16)", "color(231)"


def print_qr_code(text: str, console: Console | None = None) -> None:
    """Dark on light whatever the terminal's theme, as some phones cannot read the inverse."""
    console = console or Console()
    code = segno.make_qr(text)
    if _can_print(HALF_BLOCKS, console.encoding) and not console.legacy_windows:
        drawing = io.StringIO()
        code.terminal(drawing, compact=True)  # The blocks that it draws are the light modules.
        for line in drawing.getvalue().splitlines():
            console.print(line, style=f"{WHITE} on {BLACK}", soft_wrap=True)
    elif console.color_system and not console.no_color:
        for row in code.matrix_iter():
            cells = (f"[on {BLACK if dark else WHITE}]  [/]" for dark in row)
            console.print("".join(cells), soft_wrap=True)
    else:
        for row in code.matrix_iter():
            console.print("".join("##" if dark else "  " for dark in row), soft_wrap=True)


def _can_print(characters: str, encoding: str) -> bool:
    try:
        characters.encode(encoding)
    except UnicodeEncodeError:
        return False
    return True
