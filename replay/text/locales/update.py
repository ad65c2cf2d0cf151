"""Merge the English source into each .po file, and compile it: ``python -m replay.text.locales.update``."""

import pkgutil
import tomllib
from collections.abc import Iterator
from importlib import import_module
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import Final

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import replay.text
from replay.text.common import LIST_STYLES
from replay.text.languages import DOMAIN, LOCALE_DIRECTORY, Language
from replay.text.templates import Plural, Template, Term, Text

TRANSLATED_LANGUAGES: Final = (Language.JAPANESE, Language.CHINESE)
# Only engine authors and maintainers read these.
_ENGLISH_ONLY_PREFIXES: Final = ("corpus:", "corpus.", "corpus_", "scenarios:", "selfplay:", "situations:")
_TRANSLATED_EXCEPTIONS: Final = ("corpus_command:help.corpus",)


def get_po_path(language: Language) -> Path:
    return LOCALE_DIRECTORY / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def read_catalog(language: Language) -> Catalog:
    with get_po_path(language).open("rb") as file:
        return read_po(file, locale=language)


def compile_catalog(catalog: Catalog) -> bytes:
    output = BytesIO()
    write_mo(output, catalog)
    return output.getvalue()


def extract_catalog() -> Catalog:
    """Return every English text to translate. Each has a comment that lists the ids that use it."""
    catalog = Catalog()
    for name, template in (*_iterate_source_templates(), *_iterate_schema_templates()):
        if name in _TRANSLATED_EXCEPTIONS or not name.startswith(_ENGLISH_ONLY_PREFIXES):
            source = (template.singular, template.plural) if isinstance(template, Plural) else template.source
            catalog.add(source, context=template.context if isinstance(template, Term) else None, auto_comments=[name])
    return catalog


def update_catalog(language: Language, source: Catalog) -> None:
    """A new or changed text gets an empty entry, and an entry that is no longer used is deleted."""
    catalog = read_catalog(language)
    catalog.update(source, no_fuzzy_matching=True, update_creation_date=False)
    with get_po_path(language).open("wb") as file:
        write_po(file, catalog, width=0, ignore_obsolete=True)
    get_po_path(language).with_suffix(".mo").write_bytes(compile_catalog(read_catalog(language)))


def _iterate_source_templates() -> Iterator[tuple[str, Template]]:
    for style, separators in LIST_STYLES.items():
        yield from ((f"common.{style}", separator) for separator in separators)
    for module_info in pkgutil.walk_packages(replay.text.__path__, "replay.text."):
        module, name = import_module(module_info.name), module_info.name.removeprefix("replay.text.")
        yield from ((f"{name}:{key}", template) for key, template in getattr(module, "CATALOG", {}).items())
        for table, terms in getattr(module, "TERMS", {}).items():
            yield from ((f"{name}.{table}", term) for term in terms.values())


def _iterate_schema_templates() -> Iterator[tuple[str, Template]]:
    schema = files("replay.schema")
    tables = tomllib.loads((schema / "options.toml").read_text("utf-8"))
    for file in sorted((schema / "rulesets").iterdir(), key=lambda file: file.name):
        if file.is_file():
            tables[file.name] = tomllib.loads(file.read_text("utf-8"))
    for name, table in tables.items():
        yield from ((f"schema:{name}", Text(table[key])) for key in ("section", "title", "about") if key in table)


if __name__ == "__main__":
    for translated_language in TRANSLATED_LANGUAGES:
        update_catalog(translated_language, extract_catalog())
