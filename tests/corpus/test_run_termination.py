"""`corpus run` with an engine that hangs, and when it receives a signal."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import psutil
import pytest
from lxml import etree

from replay import corpus
from tests.support.cli import COMMAND, run_cli
from tests.support.mock_engine import build_engine_command, build_run_arguments

posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")


@pytest.fixture(autouse=True)
def _use_temporary_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def hand_cases(suite):
    return [case for case in suite if case.kind == "hand"][:24]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_for_engine_tree_exit():
    pids = json.loads(Path("pids.json").read_text())
    assert len(pids) == 4
    wait_until(lambda: not any(map(is_running, pids)))


def interrupt_hung_run(cases, signal_number, *options):
    """Run three cases, and send `signal_number` while the engine hangs on the second."""
    arguments = build_run_arguments(cases, "process tree", cases[1].id, ["--timeout", "600", *options])
    with subprocess.Popen(
        [*COMMAND, *arguments],
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: [signal.signal(number, signal.SIG_DFL) for number in (signal.SIGINT, signal.SIGHUP)],
    ) as process:
        try:
            wait_until(Path("pids.json").exists)
        finally:
            process.send_signal(signal_number)
        stdout, _ = process.communicate(timeout=60)
    wait_for_engine_tree_exit()
    return process.returncode, stdout


def test_run_stops_after_consecutive_timeouts(hand_cases):
    hanging_ids = ",".join(case.id for case in hand_cases[1:])
    result = run_cli(*build_run_arguments(hand_cases, "hang", hanging_ids, ["--timeout", "2"]))
    assert result.exit_code == 1 and result.output.startswith("3 failures: The engine did not respond within 2 s")
    assert "Stopped early, with 20 cases not run. The engine timed out" in result.output
    assert result.output.endswith("1 passed, 23 failed, 0 skipped.\n")


def test_run_stops_after_intermittent_timeouts(hand_cases):
    hanging_ids = ",".join(case.id for case in hand_cases[::2])
    result = corpus.run(build_engine_command(hand_cases, "hang", hanging_ids), hand_cases, timeout=1)
    timeout_count = sum("did not respond" in outcome.reason for outcome in result.outcomes)
    assert (result.stop_reason, timeout_count, len(result.outcomes)) == ("timeouts", 10, 24)


@posix
def test_timeout_kills_children_in_other_groups_and_sessions(hand_cases):
    assert corpus.run(build_engine_command(hand_cases, "process tree", "all"), hand_cases[:1], timeout=3).counts == {
        "failed": 1
    }
    wait_for_engine_tree_exit()


@posix
@pytest.mark.parametrize(("signal_name", "expected_status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGHUP", 129)])
def test_signal_reports_partial_results_and_kills_engine(hand_cases, signal_name, expected_status):
    status, stdout = interrupt_hung_run(hand_cases[:3], signal.Signals[signal_name], "--json", "--junit", "out.xml")
    report = json.loads(stdout)
    assert (status, report["passed"], report["not_run"], report["stop_reason"]) == (
        expected_status,
        1,
        2,
        "interrupted",
    )
    junit = etree.parse("out.xml").getroot()
    assert [junit.get(name) for name in ("tests", "skipped", "errors")] == ["4", "2", "1"]
    assert [len(junit.findall(f".//{tag}")) for tag in ("testcase", "skipped", "error")] == [4, 2, 1]


@posix
def test_text_report_states_interruption(hand_cases):
    _, stdout = interrupt_hung_run(hand_cases[:3], signal.SIGINT)
    assert stdout.endswith("with 2 cases not run. The run was interrupted.\n1 passed, 0 failed, 2 skipped.\n")


@posix
def test_sigkill_leaves_no_orphan_and_no_draft(hand_cases):
    assert interrupt_hung_run(hand_cases[:3], signal.SIGKILL, "--junit", "out.xml") == (-signal.SIGKILL, "")
    assert os.listdir() == ["pids.json"]
