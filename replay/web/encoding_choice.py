"""The encodings other than UTF-8 that a form offers, which are those that Excel and Windows write."""

from typing import Final

ENCODINGS: Final = ("cp932", "gb18030", "cp1252")


def parse_encoding(field_value: str) -> str | None:
    return field_value if field_value in ENCODINGS else None
