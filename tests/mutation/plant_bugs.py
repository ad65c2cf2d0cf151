"""Plant each bug of planted_bugs.toml in a copy of its engine, and report whether a case that passed then fails.

npm install --prefix examples/majiang_adapter
python tests/mutation/plant_bugs.py majiang-core
python tests/mutation/plant_bugs.py mahjong
"""

import argparse
import shutil
import sys
import tomllib
from importlib.resources import files
from itertools import batched
from pathlib import Path
from tempfile import TemporaryDirectory

from replay import corpus

EXAMPLES = Path(__file__).parents[2] / "examples"
BUGS = tomllib.loads(Path(__file__).with_name("planted_bugs.toml").read_text("utf-8"))


def copy_engine(engine, directory):
    """Return the command that runs the copy, and the directory of its source."""
    if engine == "mahjong":
        shutil.copytree(str(files("mahjong")), directory / "mahjong", ignore=shutil.ignore_patterns("__pycache__"))
        return [sys.executable, "-B", shutil.copy(EXAMPLES / "mahjong_adapter.py", directory)], directory / "mahjong"
    shutil.copytree(EXAMPLES / "majiang_adapter", directory, dirs_exist_ok=True)
    return ["node", directory / "adapter.js"], directory / "node_modules/@kobalab/majiang-core/lib"


def find_first_failure(command, cases):
    for batch in batched(cases, 1000, strict=False):
        if failures := corpus.run(command, list(batch), timeout=60).failures:
            return failures[0].case.id
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("engine", choices=BUGS)
    parser.add_argument("--cases")
    parser.add_argument("--rules", default="tenhou")
    parser.add_argument("--only", default="", help="a part of the description of the bugs to plant")
    arguments = parser.parse_args()
    kinds = "hand" if arguments.engine == "mahjong" else "hand,round,decision"
    cases = corpus.cases(arguments.cases, kinds=kinds, rules=arguments.rules)
    with TemporaryDirectory() as directory:
        command, source_directory = copy_engine(arguments.engine, Path(directory))
        failed_ids = {failure.case.id for failure in corpus.run(command, cases, timeout=60).failures}
        cases = [case for case in cases if case.id not in failed_ids]
        for description, file_name, old_text, new_text in BUGS[arguments.engine]:
            if arguments.only in description:
                path = source_directory / file_name
                source = path.read_text("utf-8")
                assert old_text in source, description
                path.write_text(source.replace(old_text, new_text, 1), "utf-8")
                # The kind that most likely shows the bug comes first, which only saves time.
                first_kind = {"game.js": "round", "shoupai.js": "decision", "he.js": "decision"}.get(file_name, "hand")
                case_id = find_first_failure(command, sorted(cases, key=lambda case: case.kind != first_kind))
                print(case_id or "missed", description, sep="\t", flush=True)
                path.write_text(source, "utf-8")


if __name__ == "__main__":
    main()
