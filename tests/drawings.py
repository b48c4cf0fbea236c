"""Maps as the editor and the API send them."""


def piece(kind, *corners):
    return {"kind": kind, "corners": [list(corner) for corner in corners]}


def box(kind, left, top, right, bottom):
    return piece(kind, (left, top), (right, top), (right, bottom), (left, bottom))


def drawing(*pieces):
    return {"format": 1, "terrain": list(pieces)}


PILLAR = drawing(box("blocking", 16, 15.5, 20, 18.25))
POND = drawing(piece("deep_water", (10, 10), (14, 13), (12.5, 15), (8.5, 12)))
ON_A_START = drawing(box("blocking", 0, 0, 4, 4))
