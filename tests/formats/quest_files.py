"""The quest file that the docs show."""

import re
from pathlib import Path

_PAGE = Path(__file__).parents[2] / "docs" / "quest-file.md"
CELLAR = re.findall(r"```toml\n(.*?)```", _PAGE.read_text(encoding="utf-8"), re.DOTALL)[0]
