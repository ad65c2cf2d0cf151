"""Rendering a message through gettext.

A placeholder's format specification is one of these:

- a number format, as in ``{points:+,}``;
- a table of terms, for one value or a list: ``{meld_type:meld}`` uses the table ``meld`` in replay/text/terms.py, and
  ``{source:hands.fu_source}`` the table ``fu_source`` in replay/text/hands.py;
- a list style of `replay.text.common`, as in ``{names:or}``. A list without one is separated by commas.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import NullTranslations
from importlib import import_module
from string import Formatter
from typing import Any, Final

from replay.model.messages import Message, Parameter
from replay.text.common import LIST_STYLES
from replay.text.templates import Catalog, Plural, Template, TermTable

ENGLISH: Final = NullTranslations()

_TABLE_NAME: Final = re.compile(r"[a-z][a-z_.]+")
_active_translations: Final = ContextVar("translations", default=ENGLISH)


@contextmanager
def use_translations(translations: NullTranslations) -> Iterator[None]:
    """Render with `translations` inside the block, in this thread or task only."""
    token = _active_translations.set(translations)
    try:
        yield
    finally:
        _active_translations.reset(token)


def is_english_active() -> bool:
    return _active_translations.get() is ENGLISH


def render_message(message: Message) -> str:
    """Raises KeyError if the catalog has no such entry, or a placeholder has no parameter."""
    return _fill_template(get_template(message.id), message.parameters)


def render_text(message_id: str, /, **parameters: Parameter) -> str:
    return _fill_template(get_template(message_id), parameters)


def render_english(message: Message) -> str:
    """For text that is stored, which must not depend on the active language."""
    with use_translations(ENGLISH):
        return render_message(message)


def format_term(table: str, value: object) -> str:
    """Return the name of `value`, such as ``open kan`` for ``("meld", MeldType.OPEN_KAN)``."""
    return get_term_table(table)[value].translate_source(_active_translations.get())


def translate_source_text(text: str) -> str:
    """Translate English that has no placeholder and is held without its id: help, or a description in schema/."""
    return _active_translations.get().gettext(text) if text else ""


@cache
def get_template(message_id: str) -> Template:
    catalog_name, _, key = message_id.partition(":")
    try:
        catalog: Catalog = import_module(f"replay.text.{catalog_name}").CATALOG
    except ModuleNotFoundError, AttributeError:
        raise KeyError(message_id) from None
    return catalog[key]


@cache
def get_term_table(name: str) -> TermTable:
    module_name, _, key = name.rpartition(".")
    table: TermTable = import_module(f"replay.text.{module_name or 'terms'}").TERMS[key]
    return table


def _fill_template(template: Template, parameters: dict[str, Any]) -> str:
    translations = _active_translations.get()
    if isinstance(template, Plural):
        count = parameters[template.count_parameter]
        count = len(count) if isinstance(count, list | tuple) else abs(count)
        pattern = translations.ngettext(template.singular, template.plural, count)
    else:
        pattern = template.translate_source(translations)
    return "".join(
        literal if name is None else literal + _format_parameter(parameters[name], specification)
        for literal, name, specification in parse_pattern(pattern)
    )


@cache
def parse_pattern(pattern: str) -> list[tuple[str, str | None, str]]:
    """Return each literal text with the name and format specification of the placeholder that follows it."""
    return [(literal, name, specification or "") for literal, name, specification, _ in Formatter().parse(pattern)]


def _format_parameter(value: object, specification: str) -> str:
    if isinstance(value, Message):
        return render_message(value)
    if isinstance(value, list | tuple):
        if specification in LIST_STYLES:
            return _join_items([_format_parameter(item, "") for item in value], specification)
        return _join_items([_format_parameter(item, specification) for item in value], "comma")
    return format_term(specification, value) if _TABLE_NAME.fullmatch(specification) else format(value, specification)


def _join_items(items: list[str], style: str) -> str:
    if len(items) < 2:
        return "".join(items)
    translations = _active_translations.get()
    separator, last_separator = (
        term.translate_source(translations).format(left="", right="") for term in LIST_STYLES[style]
    )
    return separator.join(items[:-1]) + last_separator + items[-1]
