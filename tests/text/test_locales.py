"""Each .po file has every current text, with the same placeholders, and its .mo file is compiled from it."""

import re
from functools import cache

import pytest

from replay.text.locales.update import TRANSLATED_LANGUAGES, compile_catalog, extract_catalog, get_po_path, read_catalog
from replay.text.translation import parse_pattern

UPDATE_HINT = "run `python -m replay.text.locales.update`, and translate the empty entries"
load_catalog = cache(read_catalog)

pytestmark = pytest.mark.parametrize("language", TRANSLATED_LANGUAGES)


def list_entries(catalog):
    return [entry for entry in catalog if entry.id]


def list_forms(value):
    return [value] if isinstance(value, str) else list(value)


def collect_placeholders(value):
    return {(name, style) for form in list_forms(value) for _, name, style in parse_pattern(form) if name is not None}


def test_entries_match_the_source(language):
    actual, expected = (
        {(entry.context, entry.id) for entry in list_entries(catalog)}
        for catalog in (load_catalog(language), extract_catalog())
    )
    assert actual == expected, UPDATE_HINT


def test_every_entry_is_translated(language):
    entries = list_entries(load_catalog(language))
    assert [entry.id for entry in entries if entry.fuzzy or not all(list_forms(entry.string))] == [], UPDATE_HINT


def test_placeholders_are_unchanged(language):
    entries = [
        entry for entry in list_entries(load_catalog(language)) if not entry.auto_comments[0].startswith("schema:")
    ]
    assert [entry.id for entry in entries if collect_placeholders(entry.id) != collect_placeholders(entry.string)] == []


def test_command_line_options_are_unchanged(language):
    def collect_options(value):
        return set(re.findall(r"--[a-z][a-z-]*[a-z]", " ".join(list_forms(value))))

    entries = list_entries(load_catalog(language))
    assert [entry.id for entry in entries if collect_options(entry.id) != collect_options(entry.string)] == []


def test_compiled_catalog_is_current(language):
    compiled = get_po_path(language).with_suffix(".mo").read_bytes()
    assert compiled == compile_catalog(load_catalog(language)), UPDATE_HINT
