"""Reading the tables from which the bundled suite is constructed.

A row is ``input -> expectations``, under an ``== Title`` line. It stands for several variants:

- ``{x|y}`` advances together with every other ``{}`` of the row, as in a scenario.
- ``[x|y]`` is combined with every other choice. Without a ``|``, brackets are plain text.
- The suits ``a``, ``b`` and ``c`` become m, p and s in each of three rotations.
"""

import re
from collections.abc import Callable, Iterator
from importlib.resources import files
from itertools import product
from typing import Final, NamedTuple

from replay.corpus.protocol import JsonObject
from replay.scenarios.loader import expand_choices, split_sections

_INDEPENDENT_CHOICE: Final = re.compile(r"\[([^][]*\|[^][]*)\]")
_SUIT_VARIABLE: Final = re.compile(r"(?<=\d)[abc](?![a-z])")
# The first one comes first because it leaves out man, as a three-player set does, if the row has no suit c.
_SUIT_ROTATIONS: Final = tuple(str.maketrans("abc", suits) for suits in ("psm", "smp", "mps"))


class TableRow(NamedTuple):
    input: str
    expectations: list[str]
    origin: JsonObject
    is_first_rotation: bool


def process_table_rows(directory_name: str, add_cases: Callable[[TableRow], None]) -> None:
    """Call `add_cases` for every variant of every row. It raises an exception if the row's expectations do not hold."""
    errors = []
    for row in _generate_rows(directory_name):
        try:
            add_cases(row)
        except (AssertionError, ValueError) as error:
            error.add_note(f"{row.input} -> {' '.join(row.expectations)}")
            errors.append(error)
    if errors:
        raise ExceptionGroup(directory_name, errors)


def _generate_rows(directory_name: str) -> Iterator[TableRow]:
    directory = files("replay.corpus.generation") / "tables" / directory_name
    for file in sorted(directory.iterdir(), key=lambda file: file.name):
        for title, body in split_sections(file.read_text("utf-8")):
            origin = {"table": f"{directory_name}/{file.name.removesuffix('.txt')}", "title": title}
            for line in filter(None, body.splitlines()):
                for variant in _expand_row(line):
                    for index, text in enumerate(dict.fromkeys(_rotate_suits(variant))):
                        row_input, _, expectations = text.partition("->")
                        yield TableRow(row_input.strip(), expectations.split(), origin, index == 0)


def _expand_row(line: str) -> Iterator[str]:
    for variant in expand_choices(line):
        parts = _INDEPENDENT_CHOICE.split(variant)
        for pieces in product(*(part.split("|") if index % 2 else [part] for index, part in enumerate(parts))):
            yield "".join(pieces)


def _rotate_suits(text: str) -> list[str]:
    def rotate(rotation: dict[int, int]) -> str:
        return _SUIT_VARIABLE.sub(lambda match: match[0].translate(rotation), text)

    return [rotate(rotation) for rotation in _SUIT_ROTATIONS]
