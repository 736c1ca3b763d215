"""The quest file that the docs show, and the twist that they add to it."""

import re
from pathlib import Path

_PAGE = Path(__file__).parents[2] / "docs" / "quest-file.md"
CELLAR, TWIST = re.findall(r"```toml\n(.*?)```", _PAGE.read_text(encoding="utf-8"), re.DOTALL)[:2]
