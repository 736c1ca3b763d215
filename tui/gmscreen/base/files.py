"""Where things live, and reading the files that users bring."""

import io
import json
import math
import os
import re
import shutil
import tomllib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from gmscreen.base.errors import GmError, Objection
from gmscreen.base.words import plain

MAX_FILE_BYTES = 2_000_000
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
SESSION_SUFFIX = ".gmscreen"
_LOOKALIKES = {
    "\xa0": " That is a no-break space: type an ordinary one.",
    **dict.fromkeys("“”„‘’", ' That is a curly quote: type a straight one (").'),
}
_TRAILING_COMMA = re.compile(r",\s*[]}]")


def shipped() -> Path:
    """The built-in data: inside the package when installed, else at the top of the checkout."""
    package = Path(__file__).parents[1]
    return package / "tables" if (package / "tables").is_dir() else package.parents[1] / "tables"


def home() -> Path:
    """The folder of the user's sessions, tables, packs and settings."""
    if chosen := os.environ.get("GMSCREEN_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("gmscreen", appauthor=False)


def data_files(folder: Path, suffix: str) -> list[Path]:
    """The visible files of one type in and below a folder, in name order.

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
            if path.suffix.lower() == suffix:
                found.setdefault(os.path.realpath(path), path)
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


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """A file's text, from UTF-8, UTF-16 or Windows-1252 and whatever its line ends. `limit` is in bytes."""
    data = bytearray()
    with reporting("read", path), path.open("rb") as file:
        while chunk := file.read(2**20):
            data += chunk
            if len(data) > limit:
                raise GmError(f"{path} is too large: the limit is {limit // 1_000_000} MB.")
    text = data.decode() if path.is_relative_to(shipped()) else _decoded(bytes(data), path)
    return io.StringIO(text, newline=None).read()


def _decoded(data: bytes, path: Path) -> str:
    from charset_normalizer import from_bytes  # Imported late: built-in data does not need it.

    # The first encoding that fits counts: judged by its looks, text full of symbols is misread.
    matches = from_bytes(
        data, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    if not matches:
        raise GmError(f"{path} is not text that can be read. Save it again as UTF-8.")
    return str(min(matches, key=lambda match: ENCODINGS.index(match.encoding)))


def read_toml(path: Path) -> Any:
    """A TOML file's data, with all its text made plain."""
    return _parse(tomllib.loads, read_text(path), f"{path} is not valid TOML")


def read_json(path: Path) -> Any:
    """A JSON file's data, with all its text made plain."""
    return parse_json(read_text(path), str(path), _whole_if_it_is)


def parse_json(
    text: str,
    where: str,
    parse_float: Callable[[str], float] = float,
    clean: Callable[[str], str] = plain,
) -> Any:
    """JSON data with all its text made plain. A key that stands twice in one object is refused."""
    loads = partial(json.loads, object_pairs_hook=_unique, parse_float=parse_float)
    return _parse(loads, text, f"{where} is not valid JSON", clean)


def _whole_if_it_is(digits: str) -> float:
    """JSON has one kind of number, so 2.0 is 2."""
    return int(value) if (value := float(digits)).is_integer() else value


def _parse(
    loads: Callable[[str], Any], text: str, complaint: str, clean: Callable[[str], str] = plain
) -> Any:
    try:
        return _made_plain(loads(text), clean)
    except json.JSONDecodeError as error:
        fault = _at_its_cause(error)
        place = f"line {fault.lineno}, column {fault.colno}"
        raise GmError(f"{complaint}: {fault.msg} ({place}).{_pasted_hint(text, place)}") from error
    except ValueError as error:
        raise GmError(f"{complaint}: {error}.{_pasted_hint(text, str(error))}") from error
    except RecursionError as error:
        raise GmError(f"{complaint}: it is nested too deeply.") from error


def _pasted_hint(text: str, message: str) -> str:
    """A sentence, if a parser stopped at a character that only looks like the right one."""
    place = re.search(r"line ([0-9]+), column ([0-9]+)", message)
    if not place:
        return ""
    line, column = int(place[1]), int(place[2])
    character = text.split("\n")[line - 1][column - 1 : column]
    return _LOOKALIKES.get(character, "")


def _at_its_cause(error: json.JSONDecodeError) -> json.JSONDecodeError:
    """Name a trailing comma, whether Python stopped at it or, as before 3.13, at the bracket that follows."""
    comma = _TRAILING_COMMA.match(error.doc, error.doc.rfind(",", 0, error.pos + 1))
    if comma and error.pos < comma.end():
        return json.JSONDecodeError(
            "remove the comma before the closing bracket", error.doc, comma.start()
        )
    return error


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f'the key "{key}" stands twice in one entry')
        found[key] = value
    return found


def _made_plain(data: Any, clean: Callable[[str], str]) -> Any:
    if isinstance(data, str):
        return clean(data)
    if isinstance(data, list):
        return [_made_plain(item, clean) for item in data]
    if isinstance(data, dict):
        return {plain(key): _made_plain(value, clean) for key, value in data.items()}
    return data


def write_text(path: Path, pieces: Iterable[str], replace: bool = False) -> None:
    """Write a file that appears whole or not at all. One that exists is replaced only if the GM has said so.

    A link is written through, and a file that is replaced keeps its permissions.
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
    """A path as typed or pasted: perhaps in quotes, perhaps starting with ~."""
    return Path(os.path.expanduser(text.strip("\"'")))  # noqa: PTH111 - pathlib's raises on an unknown user
