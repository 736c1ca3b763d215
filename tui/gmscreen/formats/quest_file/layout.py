"""What the writer and the reader of quest files agree on."""

from typing import get_args

from gmscreen.quest.scenario.parts import PieceKind

FORMAT = "gmscreen quest"
VERSION = 1
SUFFIX = ".toml"
PIECE_KINDS: tuple[PieceKind, ...] = get_args(PieceKind)
MAX_BYTES = 1_000_000
MAX_ENTRIES = 1000
"""Of one list, such as the monsters or a room's finds."""
MAX_TEXT = 20_000
MAX_DEPTH = 16
