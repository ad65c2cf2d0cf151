"""Sending cases to an engine, restarting it after a protocol error, and stopping early if it does not respond."""

import os
import shlex
import time
from collections.abc import Iterable, Sequence
from contextlib import closing
from typing import Final

from replay.corpus import selection
from replay.corpus.case import Case, CaseResult, CaseStatus, evaluate_response
from replay.corpus.errors import CorpusError
from replay.corpus.execution.engine_process import (
    EngineProcess,
    EngineProtocolError,
    InvalidResponseError,
    ResponseTimeoutError,
)
from replay.corpus.execution.known_failures import read_known_failures
from replay.corpus.execution.process_tree import Watchdog
from replay.corpus.execution.run_result import RunResult, StopReason
from replay.model.messages import Message
from replay.sources import Source

DEFAULT_TIMEOUT_SECONDS: Final = 10.0
MAX_TIMEOUT_SECONDS: Final = 86400.0
MAX_CASES_WITHOUT_RESPONSE: Final = 20  # An engine that responds to none of these does not implement the protocol.
MAX_CONSECUTIVE_TIMEOUTS: Final = 3
MAX_TOTAL_TIMEOUTS: Final = 10

STOP_MESSAGES: Final = {
    StopReason.NO_ANSWER: Message("corpus:stop.no_answer", count=MAX_CASES_WITHOUT_RESPONSE),
    StopReason.TIMEOUTS: Message("corpus:stop.timeouts", count=MAX_CONSECUTIVE_TIMEOUTS, total=MAX_TOTAL_TIMEOUTS),
    StopReason.INTERRUPTED: Message("corpus:stop.interrupted"),
}


class RunInterrupted(KeyboardInterrupt):
    """The KeyboardInterrupt that `run` raises. Its attribute `run` has the results so far."""

    def __init__(self, partial_result: RunResult) -> None:
        super().__init__()
        self.run = partial_result


def run(
    command: str | Sequence[Source],
    cases: Iterable[Case] | None = None,
    *,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    known_failures: Source | None = None,
) -> RunResult:
    """Send `cases`, by default the bundled suite, to a program that implements the protocol of docs/corpus.md.

    `command` is run without a shell. `timeout` is in seconds, applies to each response, and includes the engine's
    startup. On Ctrl-C the engine is killed and `RunInterrupted` is raised. `known_failures` is a file of the ids of
    accepted failures.
    """
    arguments = shlex.split(command) if isinstance(command, str) else [os.fspath(argument) for argument in command]
    if not arguments:
        raise CorpusError(Message("corpus:empty_command"))
    if not 0 < timeout <= MAX_TIMEOUT_SECONDS:
        raise CorpusError(Message("corpus:invalid_timeout", limit=MAX_TIMEOUT_SECONDS, timeout=timeout))
    selected_cases = selection.cases() if cases is None else list(cases)
    known_ids = frozenset[str]() if known_failures is None else read_known_failures(known_failures)
    stop_reason = None
    with closing(Watchdog()) as watchdog:
        session = _EngineSession(arguments, timeout, watchdog)
        try:
            for case in selected_cases:
                if stop_reason := session.get_stop_reason():
                    break
                session.run_case(case)
            session.stop_engine(graceful=True)
        except KeyboardInterrupt:
            stop_reason = StopReason.INTERRUPTED
        finally:
            session.stop_engine(graceful=False)
    for result in session.results:
        result.is_known_failure = result.status is CaseStatus.FAILED and result.case.id.lower() in known_ids
    if stop_reason is None:
        return RunResult(session.results, known_failure_ids=known_ids)
    status = CaseStatus.SKIPPED if stop_reason is StopReason.INTERRUPTED else CaseStatus.FAILED
    cause = Message("corpus:result.not_run", reason=STOP_MESSAGES[stop_reason])
    not_run = [CaseResult(case, status, cause) for case in selected_cases[len(session.results) :]]
    run_result = RunResult(session.results + not_run, stop_reason, len(not_run), known_ids)
    if stop_reason is StopReason.INTERRUPTED:
        raise RunInterrupted(run_result)
    return run_result


class _EngineSession:
    def __init__(self, command: list[str], timeout: float, watchdog: Watchdog) -> None:
        self.results: list[CaseResult] = []
        self._command = command
        self._timeout = timeout
        self._watchdog = watchdog
        self._engine: EngineProcess | None = None  # None before the first case and after a protocol error
        self._has_responded = False
        self._consecutive_timeout_count = 0
        self._total_timeout_count = 0

    def get_stop_reason(self) -> StopReason | None:
        if (
            self._consecutive_timeout_count >= MAX_CONSECUTIVE_TIMEOUTS
            or self._total_timeout_count >= MAX_TOTAL_TIMEOUTS
        ):
            return StopReason.TIMEOUTS
        if not self._has_responded and len(self.results) >= MAX_CASES_WITHOUT_RESPONSE:
            return StopReason.NO_ANSWER
        return None

    def stop_engine(self, graceful: bool) -> None:
        if self._engine is not None:
            self._engine.stop_process(graceful)

    def run_case(self, case: Case) -> None:
        start_time, was_running = time.perf_counter(), self._engine is not None
        result, error = self._send_case(case)
        if was_running and isinstance(error, InvalidResponseError):
            # The invalid line may be extra output from the previous case. It is, if a new process responds correctly.
            first_error = error
            result, error = self._send_case(case)
            if error is None:
                self.results[-1].status = CaseStatus.FAILED
                self.results[-1].cause = Message("corpus:result.extra_output", error=first_error.message)
        is_timeout = isinstance(error, ResponseTimeoutError)
        self._consecutive_timeout_count = self._consecutive_timeout_count + 1 if is_timeout else 0
        self._total_timeout_count += is_timeout
        result.seconds = time.perf_counter() - start_time
        self.results.append(result)

    def _send_case(self, case: Case) -> tuple[CaseResult, EngineProtocolError | None]:
        self._engine = self._engine or EngineProcess(self._command, self._watchdog)
        try:
            response = self._engine.send_request(case.request, self._timeout)
        except EngineProtocolError as error:
            self._engine = None
            return CaseResult(case, CaseStatus.FAILED, error.message), error
        self._has_responded = True
        return evaluate_response(case, response), None
