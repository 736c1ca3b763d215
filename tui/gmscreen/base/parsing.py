"""TOML and JSON as data, with errors that say where the text is wrong."""

import json
import re
import tomllib
from collections.abc import Callable
from functools import partial
from typing import Any

from gmscreen.base.errors import GmError
from gmscreen.base.words import plain

_LOOKALIKES = {
    "\xa0": " That is a no-break space: type an ordinary one.",
    **dict.fromkeys("“”„‘’", ' That is a curly quote: type a straight one (").'),
}
_TRAILING_COMMA = re.compile(r",\s*[]}]")
# tomllib tells its position only in its message.
_TOML_POSITION = re.compile(r"line (?P<line>[0-9]+), column (?P<column>[0-9]+)")


def parse_toml(text: str, where: str) -> Any:
    """TOML data with all its text made plain."""
    return _parse(tomllib.loads, text, f"{where} is not valid TOML", plain)


def parse_json(
    text: str,
    where: str,
    parse_float: Callable[[str], float] = float,
    clean: Callable[[str], str] = plain,
) -> Any:
    """JSON data with all its text made plain. A key that stands twice in an object is refused."""
    loads = partial(json.loads, object_pairs_hook=_unique, parse_float=parse_float)
    return _parse(loads, text, f"{where} is not valid JSON", clean)


def _parse(
    loads: Callable[[str], Any], text: str, complaint: str, clean: Callable[[str], str]
) -> Any:
    try:
        return _made_plain(loads(text), clean)
    except json.JSONDecodeError as error:
        fault = _at_its_cause(error)
        place = f"line {fault.lineno}, column {fault.colno}"
        hint = _lookalike_hint(text, fault.lineno, fault.colno)
        raise GmError(f"{complaint}: {fault.msg} ({place}).{hint}") from error
    except tomllib.TOMLDecodeError as error:
        found = _TOML_POSITION.search(str(error))
        hint = _lookalike_hint(text, int(found["line"]), int(found["column"])) if found else ""
        raise GmError(f"{complaint}: {error}.{hint}") from error
    except ValueError as error:
        raise GmError(f"{complaint}: {error}.") from error
    except RecursionError as error:
        raise GmError(f"{complaint}: it is nested too deeply.") from error


def _lookalike_hint(text: str, line: int, column: int) -> str:
    """A sentence, if a parser stopped at a character that only looks like the right one."""
    lines = text.split("\n")
    character = "".join(lines[line - 1 : line])[column - 1 : column]
    return _LOOKALIKES.get(character, "")


def _at_its_cause(error: json.JSONDecodeError) -> json.JSONDecodeError:
    """Name a trailing comma, whether Python stopped at it or, as before 3.13, at the bracket."""
    last_comma = error.doc.rfind(",", 0, error.pos + 1)
    trailing = _TRAILING_COMMA.match(error.doc, last_comma)
    if trailing and error.pos < trailing.end():
        advice = "remove the comma before the closing bracket"
        return json.JSONDecodeError(advice, error.doc, trailing.start())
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
