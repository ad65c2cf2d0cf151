"""The example adapters on the bundled suite. Each adapter explains its expected differences."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from replay import corpus
from replay.corpus.execution.known_failures import read_known_failures
from tests.support.cli import run_cli

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_mahjong_differs_only_on_renhou_and_dealer_fourteen(suite):
    result = corpus.run([sys.executable, EXAMPLES / "mahjong_adapter.py"], suite, timeout=60)
    assert result.by_kind["hand"]["passed"] > 3000
    for failure in result.failures:
        rules, hand = failure.case.rules, failure.case.input
        assert hand["first_turn"], failure.format_report()
        assert rules["dealer_fourteen"] if hand["tsumo"] else rules["renhou"] == "mangan", failure.format_report()


def test_riichienv_differs_only_as_documented(suite):
    python = os.environ.get("RIICHI_REPLAY_RIICHIENV_PYTHON", sys.executable)
    if subprocess.run([python, "-c", "import riichienv"], capture_output=True).returncode:
        pytest.skip("install riichienv, or name a Python that has it in RIICHI_REPLAY_RIICHIENV_PYTHON")
    result = corpus.run([python, EXAMPLES / "riichienv_adapter.py"], suite, timeout=60)
    assert all(result.by_kind[kind]["passed"] > 200 for kind in corpus.CaseKind)
    known_situations = {"indicator.owed_at_kan", "indicator.owed_at_north", "yaku.tenhou", "kan.closed_robbed"}
    for failure in result.failures:
        rules, situations = failure.case.rules, set(failure.case.situations)
        is_pao = rules["players"] == 3 and "pao.tsumo" in situations
        # The adapter compares neither the origin of an added kan's pon nor the tiles of the ura indicators.
        if failure.case.expected.get("code") in ("call.other_pon", "dora.listed"):
            continue
        assert known_situations & situations or is_pao or rules["kuikae"] == "allowed", failure.format_report()


def test_majiang_core_differs_only_in_known_failures(suite):
    adapter = EXAMPLES / "majiang_adapter"
    if not shutil.which("node") or not (adapter / "node_modules" / "@kobalab" / "majiang-core").is_dir():
        pytest.skip("install Node.js, and run `npm install --prefix examples/majiang_adapter`")
    known_path = adapter / "known-failures.txt"
    options = ["--exclude", "bookkeeping", "--known-failures", known_path, "--timeout", 60, "--json"]
    result = run_cli("corpus", "run", *options, "--", "node", adapter / "adapter.js")
    report, known_ids = json.loads(result.stdout), read_known_failures(known_path)
    assert result.exit_code == 0, report["causes"]
    assert report["passed"] > 5000 and report["fixed"] == []
    assert any(case.id in known_ids and case.input.get("concealed", []).count("0p") == 2 for case in suite)
