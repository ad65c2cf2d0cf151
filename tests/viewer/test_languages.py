"""One page holds every language."""

import re
from gettext import NullTranslations

import pytest

import replay
from replay.text import languages
from replay.text.translation import ENGLISH
from tests.support.cli import run_cli
from tests.support.explanations import FURITEN_RON, build_named_game, save_named_game
from tests.support.viewer_pages import (
    COLLECT_TEXT,
    FAULTY_DIRECTORY,
    SCORE_SHEET,
    at_each_size,
    get_caption,
)


class SymbolTranslations(NullTranslations):
    """Replaces each word outside a placeholder with `symbol`, repeated to take about 1.3 times the bytes."""

    def __init__(self, symbol):
        super().__init__()
        self.symbol = symbol

    def gettext(self, message):
        return re.sub(
            r"({[^{}]*})|[A-Za-z]+", lambda match: match[1] or self.symbol * (len(match[0]) // 2 + 1), message
        )

    def ngettext(self, msgid1, msgid2, n):
        return self.gettext(msgid2)

    def pgettext(self, context, message):
        return self.gettext(message)


@pytest.fixture(autouse=True)
def pseudo_translations(monkeypatch):
    translations = {"en": ENGLISH, "ja": SymbolTranslations("あ"), "zh": SymbolTranslations("中")}
    monkeypatch.setattr(languages, "load_translations", translations.get)


def get_language_tag(page):
    return page.get_attribute("html", "lang")


@pytest.mark.parametrize(
    ("log", "data_words"),
    [
        (build_named_game(FURITEN_RON.replace("1000", "2000"), ("1", "2", "3", "")), {"events", "standard"}),
        (FAULTY_DIRECTORY / "changed-wall.xml", {"Robin", "changed", "wall", "xml", "tenhou"}),
        (
            SCORE_SHEET,
            {
                "Aki",
                "Ben",
                "Cho",
                "Dee",
                "Spring",
                "Open",
                "round",
                "table",
                "forgotten",
                "honba",
                "csv",
                "ema",
                "score",
                "sheet",
            },
        ),
    ],
    ids=["scenario", "file", "score-sheet"],
)
def test_all_text_follows_switch(open_page, log, data_words):
    page = open_page(None, html=replay.view(log))
    page.select_option("#language", "ja")
    text = page.evaluate(COLLECT_TEXT)
    assert "あああ" in text
    assert "中中" not in text
    assert set(re.findall("[A-Za-z]{3,}", text)) - data_words == {"riichi", "replay", "SHA", "Shift", "End"}


@at_each_size
def test_switch_keeps_step_and_survives_reload_and_back(open_page):
    page = open_page(build_named_game(FURITEN_RON), "#E1/4")
    page.click("#round-end")
    caption = get_caption(page)
    page.select_option("#language", "zh")
    page.reload()
    assert (get_language_tag(page), page.input_value("#language")) == ("zh-Hans", "zh")
    assert "CJK SC" in page.evaluate("getComputedStyle(document.body).fontFamily")
    page.select_option("#language", "en")
    assert get_caption(page) == caption
    page.select_option("#language", "ja")
    page.go_back()
    page.wait_for_function("() => location.hash === '#E1/4?language=ja'")
    assert (get_language_tag(page), "あ" in get_caption(page)) == ("ja", True)


@pytest.mark.parametrize(
    ("arguments", "locale", "expected"),
    [
        ([], "zh-TW", "zh-Hans"),
        ([], "fr-FR", "en"),
        (["--language", "en"], "ja-JP", "en"),
        (["--language", "zh"], "ja-JP", "zh-Hans"),
    ],
)
def test_first_language_is_option_else_browsers(open_page, tmp_path, arguments, locale, expected):
    html = run_cli("view", save_named_game(tmp_path, FURITEN_RON), "-o", "-", *arguments).stdout
    assert get_language_tag(open_page(None, html=html, browser_options={"locale": locale})) == expected


def test_preview_without_scripts_is_in_given_language(open_page):
    html = replay.view(build_named_game(FURITEN_RON), language="ja")
    page = open_page(None, html=html, browser_options={"java_script_enabled": False})
    assert (get_language_tag(page), set(page.inner_text(".verdict b"))) == ("ja", {"あ"})


def test_unknown_language_is_rejected():
    with pytest.raises(ValueError, match="'fr'"):
        replay.view(build_named_game(FURITEN_RON), language="fr")
