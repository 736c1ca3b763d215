"""Telling the GM that a pack has changed on disk."""

from pathlib import Path

from gmscreen.base.words import listed
from gmscreen.session.pack_files import PackNews


def changed_words(news: PackNews) -> str:
    """Such as "house.json has changed"."""
    verb = "has" if len(news.changed) == 1 else "have"
    return f"{listed(Path(path).name for path in news.changed)} {verb} changed"


def announcement(news: PackNews) -> str:
    """The news in full, for any tab."""
    lines = []
    if news.changed:
        lines.append(f"{changed_words(news)}. Press ctrl+r on the Teams tab to reload.")
    if news.faults:
        lines += ["A pack is broken, so it stays as it was loaded.", *news.faults]
    return "\n".join(lines)


def reminder(news: PackNews) -> str:
    """The news for the Teams tab's status line."""
    if news.changed:
        return f"{changed_words(news)}. Press ctrl+r to reload."
    return "A pack is broken, so it stays as it was loaded. ctrl+r says why." if news.faults else ""
