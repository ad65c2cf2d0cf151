"""Messages and list separators that every area uses."""

from typing import Final

from replay.text.templates import Catalog, Term, Text

# A separator stands between two placeholders, because gettext cannot translate a text to an empty one.
_COMMA: Final = Term("list separator", "{left}, {right}")
_SEMICOLON: Final = Term("list separator", "{left}; {right}")
_SPACE: Final = Term("list separator", "{left} {right}")
_BETWEEN_SENTENCES: Final = Term("sentence separator", "{left} {right}")

# Each style has the separator between items, and the one before the last item.
LIST_STYLES: Final = {
    "comma": (_COMMA, _COMMA),
    "and": (_COMMA, Term("list separator", "{left} and {right}")),
    "or": (_COMMA, Term("list separator", "{left} or {right}")),
    "semicolon": (_SEMICOLON, _SEMICOLON),
    "space": (_SPACE, _SPACE),
    "sentences": (_BETWEEN_SENTENCES, _BETWEEN_SENTENCES),
}

CATALOG: Final[Catalog] = {
    "verbatim": Text("{text}"),
    "sentences": Text("{sentences:sentences}"),
    "located": Text("{location}: {message}"),
    "with_suggestions": Text("{message} Did you mean {suggestions:or}?"),
    "round": Text("{wind:wind} {number}"),
    "round_with_honba": Text("{wind:wind} {number}, {honba} honba"),
    "seat": Text("{wind:wind}"),
    "named_seat": Text("{wind:wind} ({name})"),
}
