"""The language of a command's text."""

import locale
import os
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import Final

from replay.text.languages import Language, match_language

LANGUAGE_OPTION: Final = "--language"


def find_language_argument(arguments: Sequence[str]) -> Language | None:
    """Read ``--language`` before the arguments are parsed, so that it also applies to help and usage errors."""
    own_arguments = takewhile(lambda argument: argument != "--", arguments)
    tokens = [token for argument in own_arguments for token in argument.split("=", 1)]
    return match_language(reversed([value for name, value in pairwise(tokens) if name == LANGUAGE_OPTION]))


def detect_locale_language() -> Language | None:
    """Read the variables that gettext reads. Windows sets none of them."""
    values = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return match_language((next(filter(None, values), None) or locale.setlocale(locale.LC_CTYPE)).split(":"))
