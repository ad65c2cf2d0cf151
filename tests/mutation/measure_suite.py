"""Measure which of mutmut's mutants of the scoring and the checks a corpus file kills. docs/corpus.md has the results.

pip install mutmut
python tests/mutation/measure_suite.py --sample 600 --seed 1 > results.tsv

It needs an uncompiled install. Each mutant runs in a forked process, on only the cases that execute its statement. A
wrong answer, an exception or an infinite loop kills it. Each output line has a status, a category and the change.
"""

import argparse
import ast
import gc
import os
import re
import signal
import sys
import time
from collections import Counter, defaultdict
from contextlib import chdir
from functools import cache
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from mutmut.configuration import config
from mutmut.mutation.file_mutation import create_mutations

import replay
from replay import corpus
from replay.corpus.answer_comparison import find_wrong_fields
from replay.corpus.input_codec import decode_rules
from replay.corpus.reference_engine import DecodedInput
from tests.mutation.categories import categorize_mutant

ROOT = Path(replay.__file__).parents[1]
PATHS = sorted(
    path for package in ("scoring", "engine/checks") for path in (ROOT / "replay" / package).glob("[!_]*.py")
)
CASE_TIMEOUT_SECONDS = 1


class Mutant(NamedTuple):
    path: Path
    function_name: str  # empty outside a function
    span: tuple[int, int, int, int]  # the line and column of the start, and of the end
    original: str
    replacement: str
    category: str


@cache
def list_nodes(path, node_type):
    return [node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, node_type)]


def generate_mutants(path):
    """Unlike `mutmut run`, this keeps the mutants of constants and tables outside functions."""
    source = path.read_text("utf-8")
    module, mutations, *_ = create_mutations(str(path), source)
    calls, source_lines = list_nodes(path, ast.Call), source.splitlines()
    for mutation in mutations:
        function, span = mutation.contained_by_top_level_function, mutation.source_span
        function_name = getattr(getattr(function, "name", None), "value", "")
        span = (span.start_line, span.start_column, span.end_line, span.end_column)
        original, replacement = (module.code_for_node(node) for node in (mutation.original_node, mutation.mutated_node))
        category = categorize_mutant(path, calls, source_lines[span[0] - 1], function_name, span, original, replacement)
        yield Mutant(path, function_name, span, original, replacement, category)


def get_module(path):
    return import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))


def clear_caches(modules):
    for module in modules:
        for name, value in vars(module).items():
            if name.endswith("_CACHE"):
                value.clear()
            elif hasattr(value, "cache_clear"):
                value.cache_clear()


class CoveredCase:
    def __init__(self, case):
        self.case, self.input, self.rules = case, DecodedInput(case.request), decode_rules(case.rules)
        self.lines = defaultdict(set)  # by file name
        self.seconds = 0.0

    def passes(self):
        answer = self.input.compute_answer(self.rules)
        return answer.keys() >= self.case.expected.keys() and not find_wrong_fields(self.case, answer)


def measure_coverage(cases):
    monitoring, tool_id = sys.monitoring, sys.monitoring.COVERAGE_ID
    file_names, modules = set(map(str, PATHS)), list(map(get_module, PATHS))
    cached_modules = [module for module in modules if "cache" in Path(module.__file__).read_text("utf-8")]

    def record_line(code, line):
        if code.co_filename in file_names:
            case.lines[code.co_filename].add(line)
        return monitoring.DISABLE

    monitoring.use_tool_id(tool_id, "measure_suite")
    monitoring.register_callback(tool_id, monitoring.events.LINE, record_line)
    monitoring.set_events(tool_id, monitoring.events.LINE)
    for case in cases:
        clear_caches(cached_modules)
        monitoring.restart_events()
        start = time.process_time()
        assert case.passes(), case.case.id
        case.seconds = time.process_time() - start
    monitoring.set_events(tool_id, 0)
    monitoring.free_tool_id(tool_id)


def order_cases(cases, path):
    """Return the cases that execute `path`. Cheap ones come first, and those that resemble an earlier one last."""
    counts, ranked_cases = Counter(), []
    for case in sorted(cases, key=lambda case: case.seconds):
        if lines := case.lines.get(str(path)):
            signature = (case.case.kind, frozenset(lines), case.case.origin.get("title"))
            counts[signature] += 1
            ranked_cases.append((counts[signature] * case.seconds, case))
    return [case for _, case in sorted(ranked_cases, key=lambda item: item[0])]


def select_cases(mutant, ordered_cases):
    line = mutant.span[0]
    if not mutant.function_name:
        return sorted(ordered_cases, key=lambda case: line not in case.lines[str(mutant.path)])
    statements = [node for node in list_nodes(mutant.path, ast.stmt) if node.lineno <= line <= node.end_lineno]
    statement = max(statements, key=lambda node: node.lineno)
    lines = range(statement.lineno, statement.end_lineno + 1)
    cases = [case for case in ordered_cases if not case.lines[str(mutant.path)].isdisjoint(lines)]
    return cases or ordered_cases[:10]  # The statement may run at import time.


def apply_mutant(mutant):
    """Execute the changed source in its module, and update the names that other modules imported from it."""
    lines = mutant.path.read_text("utf-8").splitlines(keepends=True)
    start_line, start_column, end_line, end_column = mutant.span
    before = "".join(lines[: start_line - 1]) + lines[start_line - 1][:start_column]
    after = lines[end_line - 1][end_column:] + "".join(lines[end_line:])
    code = compile(before + mutant.replacement.strip() + after, mutant.path, "exec")
    namespace = vars(get_module(mutant.path))
    old_values = dict(namespace)
    yield  # An error up to here is this script's, and not a kill.
    exec(code, namespace)
    changed_names = [name for name, value in old_values.items() if namespace[name] is not value and name[:2] != "__"]
    for module in [module for name, module in sys.modules.items() if name.startswith("replay.")]:
        for name in changed_names:
            if vars(module).get(name, module) is old_values[name]:
                setattr(module, name, namespace[name])
    if any(name.endswith("_CACHE") for name in namespace):  # Another module may have cached this one's results.
        clear_caches(map(get_module, PATHS))


def run_mutant(mutant, cases, max_seconds):
    """Return the status, and the index of the last case that ran."""
    reader, writer = os.pipe()
    if (process_id := os.fork()) == 0:
        index, exit_status = 0, 2
        try:
            steps = apply_mutant(mutant)
            next(steps)
            exit_status = 1
            next(steps, None)
            for index, case in enumerate(takewhile(lambda _: time.process_time() < max_seconds, cases)):  # noqa: B007
                signal.setitimer(signal.ITIMER_VIRTUAL, CASE_TIMEOUT_SECONDS)  # Its signal ends the process.
                if not case.passes():
                    break
            else:
                exit_status = 0
        finally:
            os.write(writer, str(index).encode())
            os._exit(exit_status)
    os.close(writer)
    with open(reader) as stream:
        index = int(stream.read() or 0)
    exit_status = os.waitstatus_to_exitcode(os.waitpid(process_id, 0)[1])
    return {0: "survived", 2: "invalid"}.get(exit_status, "killed"), index


def describe_mutant(mutant):
    change = f"{mutant.original} => {mutant.replacement}"
    location = f"{mutant.path.relative_to(ROOT / 'replay')}:{mutant.span[0]}:{mutant.span[1]}"
    return "\t".join([mutant.category, location, mutant.function_name, " ".join(change.split())])


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--cases", default=corpus.SUITE)
    parser.add_argument("--sample", type=int, help="the number of mutants to draw at random; the default is all")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--max-seconds", type=float, default=60, help="the CPU time after which a mutant survives")
    parser.add_argument("--only", default="", help="a regular expression that a mutant's output line must match")
    arguments = parser.parse_args()
    with TemporaryDirectory() as directory, chdir(directory):  # mutmut reads its settings from the working directory
        Path("src").mkdir()
        config()
        mutants = [mutant for path in PATHS for mutant in generate_mutants(path)]
    print(len(mutants), "mutants:", dict(Counter(mutant.category for mutant in mutants)), file=sys.stderr)
    mutants = Random(arguments.seed).sample(mutants, arguments.sample or len(mutants))
    mutants = [mutant for mutant in mutants if re.search(arguments.only, describe_mutant(mutant))]
    cases = list(map(CoveredCase, corpus.cases(arguments.cases)))
    measure_coverage(cases)
    cases_by_path = {path: order_cases(cases, path) for path in PATHS}
    gc.freeze()  # so that the forked processes copy fewer pages
    totals = Counter()
    for mutant in mutants:
        selected_cases = select_cases(mutant, cases_by_path[mutant.path])
        status, index = run_mutant(mutant, selected_cases, arguments.max_seconds) if selected_cases else ("survived", 0)
        if status == "killed":  # A case that has killed one mutant of a file is likely to kill others.
            cases_by_path[mutant.path].remove(selected_cases[index])
            cases_by_path[mutant.path].insert(0, selected_cases[index])
        totals[mutant.category, status] += 1
        print(status, describe_mutant(mutant), sep="\t", flush=True)
    for (category, status), count in sorted(totals.items()):
        print(category, status, count, file=sys.stderr)


if __name__ == "__main__":
    main()
