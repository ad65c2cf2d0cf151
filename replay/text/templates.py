"""The entries of a catalog."""

from collections.abc import Mapping
from dataclasses import dataclass
from gettext import NullTranslations
from typing import Any


@dataclass(frozen=True, slots=True)
class Text:
    """A whole sentence or a self-contained phrase, with ``{name}`` placeholders."""

    source: str

    def translate_source(self, translations: NullTranslations) -> str:
        return translations.gettext(self.source)


@dataclass(frozen=True, slots=True)
class Term:
    """A word or a label. `context` tells a translator which meaning it has."""

    context: str
    source: str

    def translate_source(self, translations: NullTranslations) -> str:
        return translations.pgettext(self.context, self.source)


@dataclass(frozen=True, slots=True)
class Plural:
    """A text whose form depends on the parameter named `count_parameter`, which is a number or a list."""

    singular: str
    plural: str
    count_parameter: str = "count"


type Template = Text | Term | Plural
type Catalog = dict[str, Template]
type TermTable = Mapping[Any, Term | Text]
