"""The `language` keyword of `score` and `waits`."""

import pytest
from rich.cells import cell_len

import replay


@pytest.mark.parametrize("language", ["ja", "zh"])
def test_text_keeps_language_after_call(language):
    value = replay.score("2234455m234p234s", "3m", tsumo=True, language=language)
    [wait, *_] = replay.waits("23456m234p23488s", language=language)
    texts = [value.as_dict()["reading"], wait.ron.explain(), replay.score(han=3, fu=40, language=language).explain()]
    assert [text.isascii() for text in texts] == [False] * 3
    assert (
        len({cell_len(line) for line in value.explain().splitlines() if line.endswith(("  2000", "  4000", "  8000"))})
        == 1
    )
    assert replay.score(han=3, fu=40).explain().isascii()
    with pytest.raises(replay.HandError) as raised:
        replay.score("123m", "1m", language=language)
    assert not str(raised.value).isascii()
