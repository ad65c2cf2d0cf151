"""Parsing a user's TOML file, within limits on its lines and its nesting."""

import re
import tomllib
from typing import Any, Final

from replay.utilities.text_files import FileReadError

MAX_LINE_LENGTH: Final = 2000
MAX_KEY_DEPTH: Final = 32  # tomllib's time and memory grow with the square of a dotted key's depth

_KEY_PART: Final = r"""\.[ \t]*+(?:[A-Za-z0-9_-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY: Final = re.compile(f"(?:{_KEY_PART}){{{MAX_KEY_DEPTH}}}")
_CAPITALIZED_BOOLEAN: Final = re.compile(r"^([\w \t-]+=[ \t]*)(true|false)\b", re.IGNORECASE | re.MULTILINE)


class TomlSyntaxError(FileReadError):
    """The caller can add an example of what its kind of file should hold."""


def lowercase_booleans(text: str) -> str:
    return _CAPITALIZED_BOOLEAN.sub(lambda match: match[1] + match[2].lower(), text)


def parse_toml(text: str) -> dict[str, Any]:
    """Parse `text`, accepting ``true`` and ``false`` in any letter case. Raises FileReadError."""
    lines = text.split("\n")
    if max(map(len, lines)) > MAX_LINE_LENGTH:
        raise FileReadError("files:line_too_long", limit=MAX_LINE_LENGTH)
    if _DEEP_KEY.search(text):
        raise FileReadError("files:key_too_deep", limit=MAX_KEY_DEPTH)
    try:
        return tomllib.loads(lowercase_booleans(text))
    except RecursionError:
        raise FileReadError("files:nested_too_deeply") from None
    except tomllib.TOMLDecodeError as error:
        line = repr(lines[error.lineno - 1][:80])
        raise TomlSyntaxError("files:not_toml", reason=error.msg, line_number=error.lineno, line=line) from None
