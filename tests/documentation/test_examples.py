"""The manual's links name real headings, and its examples on the fixtures run and print what it says."""

import glob
import re
import shlex
import shutil
from pathlib import Path

import pytest

from tests.support.cli import run_cli

ROOT = Path(__file__).parents[2]
PAGES = sorted((ROOT / "docs").rglob("*.md"))
WITH_EXAMPLES = ("diff", "disputes", "library", "results-sheets", "score", "standings")


def list_code_blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_page_examples_match_output(name, tmp_path, monkeypatch):
    page = (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")
    shutil.copytree(ROOT / "fixtures", tmp_path / "fixtures")
    monkeypatch.chdir(tmp_path)
    for text in list_code_blocks(page, "toml"):
        if text.startswith("# "):  # the file's name
            Path(text[2:].partition("\n")[0]).write_text(text, encoding="utf-8")
    commands = re.findall(r"^\$ riichi-replay (.*)\n((?:(?!```|\$ ).*\n)*)", page, re.MULTILINE)
    scripts = list_code_blocks(page, "python")
    assert len(commands) == page.count("$ riichi-replay")
    assert commands or scripts
    for command, expected_output in commands:
        process_result = run_cli(
            *(argument for pattern in shlex.split(command) for argument in sorted(glob.glob(pattern)) or [pattern])
        )
        assert process_result.exit_code in (0, 1), command
        remaining_output = process_result.output
        for passage in filter(None, expected_output.split("...\n")):
            assert passage in remaining_output, command
            remaining_output = remaining_output.partition(passage)[2]
    for script in scripts:
        exec(script, {})


def list_anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_between_pages_name_real_headings():
    links = [
        (page.parent / (file or page.name), anchor)
        for page in PAGES
        for file, anchor in re.findall(r"\]\(([\w./-]*)#([^)]+)\)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [(page.name, anchor) for page, anchor in links if anchor not in list_anchors(page)] == []
