"""The languages that text can be rendered in, and choosing one."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from itertools import islice
from pathlib import Path
from typing import Final

from replay.model.messages import InvalidValueError, Message, MessageError
from replay.text.translation import ENGLISH, use_translations
from replay.utilities.enums import ValueEnum

LOCALE_DIRECTORY: Final = Path(__file__).with_name("locales")
DOMAIN: Final = "messages"


class Language(ValueEnum):
    ENGLISH = "en"
    JAPANESE = "ja"
    CHINESE = "zh"

    @property
    def html_tag(self) -> str:
        """The value of the ``lang`` attribute, from which a browser chooses the form of each Han character."""
        return "zh-Hans" if self is Language.CHINESE else self.value

    @property
    def native_name(self) -> str:
        """The label for a language switch, which is the same in every language."""
        return {"en": "English", "ja": "日本語", "zh": "简体中文"}[self.value]


# Windows names a locale in English, as in Japanese_Japan.
_LANGUAGES_BY_NAME: Final = {name: language for language in Language for name in (language, language.name.lower())}
_active_language: Final = ContextVar("language", default=Language.ENGLISH)


def match_language(tags: Iterable[str]) -> Language | None:
    """Return the language of the first supported tag or locale name, such as ``zh-CN`` or ``ja_JP.UTF-8``."""
    names = (re.split("[^a-z]", tag.strip().lower())[0] for tag in tags)
    return next((_LANGUAGES_BY_NAME[name] for name in names if name in _LANGUAGES_BY_NAME), None)


def parse_language(tag: str) -> Language:
    if (language := match_language([tag])) is None:
        raise InvalidValueError(Message("cli:unknown_language", name=repr(tag), languages=list(Language)))
    return language


def get_active_language() -> Language:
    return _active_language.get()


@contextmanager
def use_language(tag: str | None) -> Iterator[None]:
    """Render in that language inside the block, in this thread or task only. None keeps the active language.

    An error that leaves the block keeps the language. Raises ValueError if `tag` is not supported.
    """
    if tag is None:
        yield
        return
    language = parse_language(tag)
    token = _active_language.set(language)
    try:
        with use_translations(load_translations(language)):
            try:
                yield
            except MessageError as error:
                error.args = (str(error),)
                raise
    finally:
        _active_language.reset(token)


def iterate_in_language[T](items: Iterator[T], tag: str | None) -> Iterator[T]:
    """Compute each item in that language, without activating it for the code that consumes them."""

    def generate_items() -> Iterator[T]:
        while True:
            with use_language(tag):
                next_items = list(islice(items, 1))
            if not next_items:
                return
            yield next_items[0]

    return items if tag is None else generate_items()


@cache
def load_translations(language: Language) -> NullTranslations:
    if language is Language.ENGLISH:
        return ENGLISH
    with open(LOCALE_DIRECTORY / language / "LC_MESSAGES" / f"{DOMAIN}.mo", "rb") as file:
        return GNUTranslations(file)
