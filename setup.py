"""The compile step. An editable install, or a machine with no C compiler, runs the same source uncompiled."""

import gc
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import find_packages, setup
from setuptools.command.build_ext import build_ext

# Only what runs for every move or round: each module adds seconds to an install.
COMPILED_MODULES = {
    "replay/model": "actions document events finding_codes findings game hand_value melds platform_claims results "
    "rule_choices rules tiles yaku",
    "replay/scoring": "*",
    "replay/engine": "*",
    "replay/engine/checks": "*",
    "replay/analysis": "alternative_rules complete_search error_dependence option_classification option_relevance "
    "option_search replay_cache rule_variants transition_search",
    "replay/report": "fingerprint rows settlement_columns",
    "replay/conversion": "event_equality",
    "replay/calculator": "hand_value input_parser validation",
    "importers/common": "converter_defects event_factories export_losses json_decoding json_fields json_limits "
    "json_lines move_lines parse_errors profiles result_spellings tenhou_ranks tenhou_rule_inference "
    "title_inference yaku_claims",
    "importers/events": "reader writer",
    "importers/majsoul": "codes copy_comparison dialects message_adapter protobuf_decoder reader round_results "
    "buttons running_totals waits wrappers",
    "importers/mjai": "codes reader round_results writer",
    "importers/riichi_city": "codes reader round_results seat_mapping waits",
    "importers/tenhou_json": "codes profiles reader round_results rule_inference turn_order writer",
    "importers/tenhou_xml": "codes move_tags omissions profiles reader round_results rule_inference tag_decoder "
    "tile_id_allocator writer xml_parser",
}
GROUP_NAME = "riichi_replay"
# mypyc's runtime and these modules share a translation unit, so that the C compiler inlines the calls between them.
ENGINE_FILE_PATTERN = re.compile(r"(?!__native_)|__native_replay___(engine|scoring|model___tiles)")
# Module bodies run once, and argument parsers only for calls from uncompiled code, but they are a third of the C code.
UNOPTIMIZED_DECLARATION_PATTERN = re.compile(r"^extern .*(?:__top_level__|CPyPy_).*", re.MULTILINE)


class ParallelBuild(build_ext):
    """Builds mypyc's shared library, which is the first extension, and then the small module that imports each part."""

    def build_extensions(self):
        compile_sources = self.compiler.compile

        def compile_in_parallel(sources, **options):
            with ThreadPoolExecutor() as executor:
                return list(executor.map(lambda source: compile_sources([source], **options)[0], sources))

        self.compiler.compile = compile_in_parallel
        self.parallel = True
        library, *modules = self.extensions
        self.extensions = [library]
        super().build_extensions()
        if os.path.exists(self.get_ext_fullpath(library.name)):  # without it, the modules would fail at import
            self.extensions = modules
            super().build_extensions()
            self.extensions = [library, *modules]


def write_translation_unit(path, sources):
    """Join C files, because parsing the headers takes longer than compiling a small module."""
    header = path.with_name(f"__native_internal_{GROUP_NAME}.h")
    declarations = UNOPTIMIZED_DECLARATION_PATTERN.findall(header.read_text(encoding="utf-8"))
    lines = [
        # mypyc overlooks the flag of the cached small integers, such as tiles, and so unboxes them on its slow path.
        '#include "mypyc_util.h"',
        "#undef CPY_LONG_TAG",
        "#define CPY_LONG_TAG(o) ((o)->long_value.lv_tag & ~(size_t)4)",
        f'#include "{header.name}"',
        "#if defined(__GNUC__) && !defined(__clang__)",
        *(f'__attribute__((optimize("O0"))) {declaration}' for declaration in declarations),
        "#endif",
        *(f'#include "{Path(source).name}"' for source in sources),
    ]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return str(path)


def create_extensions():
    if os.environ.get("RIICHI_REPLAY_COMPILE") == "0" or not {"bdist_wheel", "build_ext"} & set(sys.argv):
        return []
    from mypyc.build import mypycify

    paths = [
        path
        for directory, names in COMPILED_MODULES.items()
        for name in names.split()
        for path in Path(directory).glob(f"{name}.py")
    ]
    sources = sorted(str(path) for path in paths if path.stem != "__init__")
    # pip builds without the run-time libraries, so the project's strict settings cannot apply here.
    flags = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    # Without this, mypyc spends a third of its time in the garbage collector, which rescans the same live objects.
    gc.callbacks.append(lambda phase, info: gc.freeze())
    extensions = mypycify([*flags, *sources], group_name=GROUP_NAME, opt_level="2", debug_level="0", multi_file=True)
    library = extensions[0]
    engine_sources = [source for source in library.sources if ENGINE_FILE_PATTERN.match(Path(source).name)]
    other_sources = [source for source in library.sources if source not in engine_sources]
    library.sources = [
        write_translation_unit(Path("build/engine.c"), engine_sources),
        write_translation_unit(Path("build/other.c"), other_sources),
    ]
    for extension in extensions:
        extension.optional = True
        if sys.platform == "linux":  # calls into CPython go straight there
            extension.extra_compile_args = [*extension.extra_compile_args, "-fno-plt"]
    return extensions


setup(
    packages=[*find_packages(include=["replay*", "importers*"]), "replay.schema"],
    ext_modules=create_extensions(),
    cmdclass={"build_ext": ParallelBuild},
)
