"""The page with the real catalogues."""

import pytest

from replay.text.languages import Language
from tests.support.languages import find_english_phrases
from tests.support.viewer_pages import COLLECT_TEXT, FAULTY_DIRECTORY, MISSED_WINS_LOG, SCORE_SHEET


@pytest.mark.parametrize(
    "log", [FAULTY_DIRECTORY / "furiten-ron.xml", MISSED_WINS_LOG, SCORE_SHEET], ids=lambda path: path.stem
)
def test_no_english_is_left_in_page_or_ruling_sheet(open_page, log):
    page = open_page(log)
    assert find_english_phrases(page.evaluate(COLLECT_TEXT))
    for language in (Language.JAPANESE, Language.CHINESE):
        page.select_option("#language", language.value)
        assert page.get_attribute("html", "lang") == language.html_tag
        assert find_english_phrases(page.evaluate(COLLECT_TEXT)) == []


def test_long_hanchan_is_under_500_kilobytes(render_log):
    assert len(render_log(MISSED_WINS_LOG).encode()) < 500_000
