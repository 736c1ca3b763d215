"""Finding, reading and writing the user's files."""

import io
import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from gmscreen.base.errors import GmError, Objection
from gmscreen.base.parsing import parse_json, parse_toml

MAX_FILE_BYTES = 2_000_000
SESSION_SUFFIX = ".gmscreen"
_ODDS: dict[str | None, float] = {"Windows-1252": 3}
"""One accent is too little to judge by: on its looks alone, "Café" may be taken for Greek."""
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


def shipped() -> Path:
    """The built-in data: inside the package when installed, else at the top of the checkout."""
    package = Path(__file__).parents[1]
    installed = package / "tables"
    return installed if installed.is_dir() else package.parents[1] / "tables"


def home() -> Path:
    """The folder of the user's sessions, tables, packs and settings."""
    chosen = os.environ.get("GMSCREEN_HOME")
    if chosen:
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("gmscreen", appauthor=False)


def data_files(folder: Path, suffix: str | None = None) -> list[Path]:
    """The visible files, of one type or of any, in and below a folder, in name order.

    Links are followed. What can be reached in several ways, as in a loop, counts once.
    """
    entered: set[str] = set()
    found: dict[str, Path] = {}
    for here, folders, files in os.walk(folder, followlinks=True):
        real = os.path.realpath(here)
        if real in entered:
            folders.clear()
            continue
        entered.add(real)
        folders[:] = _visible(folders)
        for name in _visible(files):
            path = Path(here, name)
            if suffix is None or path.suffix.lower() == suffix:
                target = os.path.realpath(path) if path.is_symlink() else f"{real}{os.sep}{name}"
                found.setdefault(target, path)
    return sorted(found.values())


def _visible(names: Iterable[str]) -> list[str]:
    return sorted(name for name in names if not name.startswith("."))


@contextmanager
def reporting(doing: str, path: Path) -> Iterator[None]:
    """Turn the system's refusals into a message that names the file."""
    try:
        yield
    except OSError as error:
        raise GmError(f"Cannot {doing} {path}: {error.strerror or error}.") from error
    except UnicodeDecodeError as error:
        raise GmError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from error


class Decoded(NamedTuple):
    """A file's text, with plain line ends. `encoding` is None for any kind of Unicode."""

    text: str
    encoding: str | None


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """A file's bytes, of which there may be no more than `limit`."""
    data = bytearray()
    with reporting("read", path), path.open("rb") as file:
        while chunk := file.read(2**20):
            data += chunk
            if len(data) > limit:
                raise GmError(f"{path} is too large: the limit is {limit // 1_000_000} MB.")
    return bytes(data)


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """A file's text, whatever its encoding and its line ends. `limit` is in bytes."""
    return decoded(read_bytes(path, limit), path).text


def decoded(data: bytes, path: Path) -> Decoded:
    """The text that a file's bytes hold."""
    encoding = "utf-8-sig" if _is_utf_8(data, path) else _detected(data, path)
    with reporting("read", path):
        text = io.TextIOWrapper(io.BytesIO(data), encoding).read()
    return Decoded(text, None if encoding.lower().startswith("utf") else encoding)


def _is_utf_8(data: bytes, path: Path) -> bool:
    """UTF-8 with a few stray bytes is refused, because any other reading would garble the rest."""
    text = data.decode(errors="surrogateescape")
    stray = _STRAY_BYTE.search(text)
    if not stray:
        return "\0" not in text.strip("\0")  # Inside a text, they are a sign of UTF-16.
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    if 2 * len(_STRAY_BYTE.findall(text)) > beyond_ascii or "\0" in text:
        return False
    line = text.count("\n", 0, stray.start()) + 1
    raise GmError(f"{path} is UTF-8 but for a character in line {line}. Type that one again.")


def _detected(data: bytes, path: Path) -> str:
    import chardet  # Imported late: it is slow to load.

    guesses = chardet.detect_all(
        data, ignore_threshold=True, max_bytes=len(data), prefer_superset=True
    )
    best = max(guesses, key=lambda guess: guess["confidence"] * _ODDS.get(guess["encoding"], 1))
    if not best["encoding"]:
        raise GmError(f"{path} is not text that can be read. Save it again as UTF-8.")
    return best["encoding"]


def encoding_notes(path: Path) -> list[str]:
    """A line that names the encoding taken for a file, unless it is Unicode or cannot be read."""
    with suppress(GmError, OSError):
        encoding = path.is_file() and decoded(read_bytes(path), path).encoding
        if encoding:
            return [f"Read as {encoding}. If its letters look wrong, save it again as UTF-8."]
    return []


def read_toml(path: Path) -> Any:
    """A TOML file's data, with all its text made plain."""
    return parse_toml(read_text(path), str(path))


def read_json(path: Path) -> Any:
    """A JSON file's data, with all its text made plain."""
    return parse_json(read_text(path), str(path), whole_if_it_is)


def whole_if_it_is(digits: str) -> float:
    """JSON has one kind of number, so 2.0 is 2."""
    value = float(digits)
    return int(value) if value.is_integer() else value


def write_text(path: Path, pieces: Iterable[str], replace: bool = False) -> None:
    """Write a file that appears whole or not at all.

    One that exists is replaced only with `replace`, and keeps its permissions. A link is written
    through.
    """
    with reporting("write", path):
        target = Path(os.path.realpath(path))
        if SESSION_SUFFIX in (path.suffix.lower(), target.suffix.lower()):
            raise GmError(f"{path} would be a session file. Choose another name.")
        if os.path.lexists(path) and not path.is_file():
            raise GmError(f"Cannot write {path}: it is not an ordinary file.")
        if path.exists() and not replace:
            raise Objection(f"{path} exists already, and would be replaced.")
        draft = target.with_name(f".gmscreen-{os.getpid()}.tmp")
        try:
            with draft.open("w", encoding="utf-8", newline="") as file:
                if target.exists():
                    _copy_permissions(target, draft)
                file.writelines(pieces)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def _copy_permissions(original: Path, draft: Path) -> None:
    if hasattr(os, "chown"):
        status = original.stat()
        with suppress(OSError):  # Only a member of the group may hand a file to it.
            os.chown(draft, -1, status.st_gid)
    shutil.copymode(original, draft)


def typed_path(text: str) -> Path:
    """A path as typed, pasted or dragged in: perhaps quoted or escaped, perhaps starting with ~."""
    unquoted = text.strip("\"'")
    if sys.platform != "win32" and "\\" in text and not os.path.lexists(unquoted):
        with suppress(ValueError):  # It is not one word of a shell's, so it stands as it is.
            (unquoted,) = shlex.split(text)
    return Path(os.path.expanduser(unquoted))  # noqa: PTH111 - pathlib's raises on an unknown user


def for_a_shell(path: Path) -> str:
    """A path as one word of a suggested command. The Command Prompt knows only double quotes."""
    return f'"{path}"' if sys.platform == "win32" else shlex.quote(str(path))
