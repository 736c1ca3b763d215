"""An address as a QR code for a terminal."""

from itertools import zip_longest

import segno

_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def code_lines(url: str) -> list[str]:
    """Two rows of modules a line, with the margin. They must be drawn in black on white."""
    rows = [tuple(row) for row in segno.make_qr(url).matrix_iter()]
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=(0,) * len(rows))
    return ["".join(map(_BLOCKS.__getitem__, zip(*pair, strict=True))) for pair in pairs]
