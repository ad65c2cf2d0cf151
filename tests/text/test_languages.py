"""Japanese and Chinese through the commands and the library."""

import json
import re
from pathlib import Path

import pytest
from rich.cells import cell_len

import replay
from replay.cli import COMMANDS
from replay.text.languages import Language
from tests.support.cli import run_cli, run_process
from tests.support.games import DEMO_DIRECTORY
from tests.support.languages import find_english_phrases
from tests.support.reports import read_all_rows

FIXTURES = DEMO_DIRECTORY.parent
FAULTY = DEMO_DIRECTORY / "faulty"
FURITEN_RON = FAULTY / "furiten-ron.xml"
SHEET = FIXTURES / "score-sheets" / "table-3-forgotten-honba.csv"
EVENT = FIXTURES / "league" / "event.toml"
FURITEN = {"en": "furiten", "ja": "フリテン", "zh": "振听"}

COMMAND_LINES = [
    ["audit", FAULTY, SHEET, FIXTURES / "mjai", "damaged.xml", "--jobs", 1],
    ["findings"],
    ["standings"],
    ["audit", *sorted(DEMO_DIRECTORY.glob("clean/game-*")), "--db", "clean.db", "--jobs", 1],
    ["standings", "clean.db", "--results", FIXTURES / "event" / "results-by-game.csv", "--games"],
    ["standings", "--event", EVENT, "--db", "league.db", "--games"],
    ["explain", FURITEN_RON],
    ["explain", FURITEN_RON, "E1", "--rules", "ema-2016", "--wall", "--calls"],
    ["explain", FURITEN_RON, "E1", "--turn", 12],
    ["explain", FAULTY / "wrong-payment.xml", "S2"],
    ["explain", SHEET],
    ["explain", FURITEN_RON, "N4"],
    ["view", FURITEN_RON, "-o", "page.html"],
    ["diff", DEMO_DIRECTORY / "clean" / "game-1.xml", FAULTY / "wrong-payment.xml"],
    ["score", "2234455m234p234s", "--win", "3m", "--tsumo", "--honba", 1],
    ["score", "23456m234p23488s"],
    ["score", "--han", 3, "--fu", 40],
    ["score", "23456m234p23488s", "--win", "1m", "--discards", "4m"],
    ["rules"],
    ["rules", "show", "tenhou"],
    ["rules", "show", "broken.toml"],
    ["audit", "absent.xml"],
    ["audit", "--jobz"],
    ["audit"],
    ["--help"],
    *([command, "--help"] for command in COMMANDS if command != "corpus"),
]

translated = pytest.mark.parametrize("language", ["ja", "zh"])


@translated
def test_commands_print_no_english_sentence(language):
    Path("damaged.xml").write_text('<mjloggm ver="2.3"><GO type="x"/>')
    Path("broken.toml").write_text('extends = "tenhou"\nkuitann = true\n')
    phrases = {}
    for arguments in COMMAND_LINES:
        result = run_cli("--language", language, *arguments)
        assert result.exit_code != 4 and not result.output.isascii(), arguments
        phrases[" ".join(map(str, arguments))] = find_english_phrases(result.output.replace(str(FIXTURES), ""))
    assert {command: found for command, found in phrases.items() if found} == {}


def test_english_output_is_detected():
    assert find_english_phrases(run_cli("audit", FURITEN_RON).output)


@pytest.mark.parametrize(
    ("variables", "arguments", "expected"),
    [
        ({"LANG": "ja_JP.UTF-8"}, [], "ja"),
        ({"LANG": "ja_JP.UTF-8", "LC_ALL": "zh_CN.UTF-8"}, [], "zh"),
        ({"LANG": "ja_JP.UTF-8"}, ["--language=en"], "en"),
        ({"LANG": "de_DE.UTF-8"}, [], "en"),
    ],
)
def test_option_overrides_locale(variables, arguments, expected):
    environment = {"LANGUAGE": "", "LC_ALL": "", "LC_MESSAGES": "", "PYTHONUTF8": "1"} | variables
    output = run_process("audit", FURITEN_RON, *arguments, env=environment).stdout.decode()
    assert [language for language, word in FURITEN.items() if re.search(rf"{word}(?![.-])", output)] == [expected]


@pytest.mark.parametrize("encoding", ["ascii", "cp932"])
@pytest.mark.parametrize("arguments", [["explain", FURITEN_RON], ["audit", "--help"]], ids=["explain", "help"])
def test_console_without_the_characters_gets_escapes(encoding, arguments):
    result = run_process(*arguments, "--language", "zh", env={"PYTHONIOENCODING": encoding})
    assert result.returncode in (0, 1) and result.stdout and not result.stderr


@translated
def test_report_is_stored_in_english_and_listed_in_any_language(language):
    english = json.loads(run_cli("audit", FAULTY, "--json", "--jobs", 1).stdout)
    english_rows = read_all_rows()
    assert FURITEN[language] in run_cli("findings", "--language", language).stdout
    Path("audit.db").unlink()
    other = json.loads(run_cli("audit", FAULTY, "--json", "--jobs", 1, "--language", language).stdout)
    assert read_all_rows() == english_rows
    assert other.keys() == english.keys() and other["verdicts"] == english["verdicts"]


@translated
def test_columns_line_up(language):
    output = run_cli("score", "2234455m234p234s", "--win", "3m", "--language", language).stdout
    fu_rows = [line for line in output.splitlines() if re.fullmatch(r"  \S.*  +\d+ ?符", line)]
    assert len(fu_rows) > 1 and len(set(map(cell_len, fu_rows))) == 1


@pytest.mark.parametrize("language", Language)
def test_library_keeps_the_language_of_a_result(language):
    audit = replay.audit(FURITEN_RON, language=language)
    with pytest.raises(replay.HandError) as raised:
        replay.score("23456m234p23488s", "1m", discards="4m", language=language)
    texts = [
        next(audit.findings()).message,
        next(replay.findings(language=language)).message,
        replay.judge(FURITEN_RON, language=language).findings[0].message,
        replay.explain(FURITEN_RON, language=language).game.findings[0].message,
        str(raised.value),
    ]
    assert [text for text in texts if FURITEN[language] not in text] == []
    value = replay.score("2234455m234p234s", "3m", language=language)
    assert {"en": "4 han 40 fu", "ja": "40符4翻", "zh": "4番40符"}[language] in value.explain()
    assert "while furiten" in next(replay.findings()).message


def test_unknown_language_is_value_error():
    with pytest.raises(ValueError, match="no language 'fr'"):
        replay.explain(FURITEN_RON, language="fr")
