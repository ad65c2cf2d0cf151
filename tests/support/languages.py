"""Finding English that was left in translated output."""

import re

# Commands and quoted keys are not translated.
_CODE = re.compile(r"`[^`]*`|riichi-replay[ \w-]*", re.ASCII)
# Two words in a row, of which one occurs only in prose.
_FUNCTION_WORDS = "the|an?|is|are|was|were|has|have|not|no|cannot|of|to|with|must|should|and|or|in|on|by|for|from"
_PHRASE = re.compile(
    rf"\b(?:[A-Za-z]{{2,}} (?:{_FUNCTION_WORDS})|(?i:{_FUNCTION_WORDS}) [a-z]{{2,}})\b(?![.=_-]\w)", re.ASCII
)
_ROUND_NAME = re.compile(r"\b(?:East|South|West|North) \d")


def find_english_phrases(text):
    text = _CODE.sub("", text)
    return sorted({*_PHRASE.findall(text), *_ROUND_NAME.findall(text)})
