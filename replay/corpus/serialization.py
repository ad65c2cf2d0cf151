"""A corpus file in JSON Lines: a header, a line for each set of rules, and then the cases that refer to them."""

import gzip
import hashlib
import io
import os
import re
import zlib
from collections.abc import Generator, Iterable
from contextlib import closing, nullcontext, suppress
from pathlib import Path
from typing import IO, Any, Final

import orjson

from replay.corpus.answer_comparison import REQUIRED_FIELDS
from replay.corpus.case import Case
from replay.corpus.errors import CorpusError
from replay.corpus.protocol import PROTOCOL_VERSION, CaseKind, JsonObject
from replay.model.messages import InvalidValueError, Message
from replay.sources import Source
from replay.utilities.text_files import detect_encoding

SUITE: Final = Path(__file__).with_name("suite.jsonl.gz")
MAX_LINE_LENGTH: Final = 1 << 20  # The longest real case has about 20,000 characters.

_BUILT_HEADER: Final = re.compile(r'\{"type":"corpus","version":[0-9]+,"cases":([0-9]{1,9})\}\n')
_DECODING_ERRORS: Final = (UnicodeError, EOFError, zlib.error, gzip.BadGzipFile)


def compute_digest(*values: object) -> str:
    """Case ids contain this digest, so it must not change between releases."""
    return hashlib.sha256(orjson.dumps(values, option=orjson.OPT_SORT_KEYS)).hexdigest()[:12]


def write_cases(stream: IO[bytes], cases: Iterable[Case], case_count: int, path: Source = "") -> None:
    """The same cases always give the same bytes. They are compressed if `path` ends in ``.gz``.

    The rules of a list come first. Those of an iterator, which is never held in memory, precede their first use.
    """
    is_compressed = os.fspath(path).lower().endswith(".gz")
    with gzip.GzipFile("", "wb", fileobj=stream, mtime=0) if is_compressed else nullcontext(stream) as output:
        written_ids: set[str] = set()

        def write_rules(case: Case) -> str:
            rules_id = f"{case.ruleset}-{compute_digest(case.rules)}"
            if rules_id not in written_ids:
                written_ids.add(rules_id)
                write_record({"type": "rules", "id": rules_id, "name": case.ruleset, "options": case.rules})
            return rules_id

        def write_record(record: JsonObject) -> None:
            output.write(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))

        write_record({"type": "corpus", "version": PROTOCOL_VERSION, "cases": case_count})
        for case in cases if isinstance(cases, list) else ():
            write_rules(case)
        for case in cases:
            write_record(_encode_case(case, write_rules(case)))


def serialize_cases(cases: Iterable[Case], path: Source = "") -> bytes:
    stream, case_list = io.BytesIO(), list(cases)
    write_cases(stream, case_list, len(case_list), path)
    return stream.getvalue()


def is_built_corpus(path: Path) -> bool:
    """Whether `path` is one output of `serialize_cases`, and not a concatenated or extended file."""
    with suppress(*_DECODING_ERRORS), closing(_read_lines(path)) as lines:
        if header := _BUILT_HEADER.fullmatch(next(lines, "")):
            case_count = 0
            for line in lines:
                if not line.startswith(('{"type":"case",', '{"type":"rules",')):
                    return False
                case_count += line.startswith('{"type":"case",')
            return case_count == int(header[1])
    return False


def read_cases(path: Source) -> list[Case]:
    """Of several cases with one id, the last is kept. Raises `CorpusError` for an invalid or empty file."""
    parser, path_text = _CorpusParser(), os.fspath(path)
    try:
        for line_number, line in enumerate(_read_lines(path), 1):
            try:
                parser.parse_line(line)
            except InvalidValueError as error:
                message = Message("corpus:file.line_error", path=path_text, line=line_number, error=error.message)
                raise CorpusError(message) from None
    except _DECODING_ERRORS as error:
        raise CorpusError(Message("corpus:file.undecodable", path=path_text, error=str(error))) from None
    if parser.case_count < parser.declared_count:
        raise CorpusError(
            Message("corpus:file.truncated", path=path_text, count=parser.declared_count, actual=parser.case_count)
        )
    if not parser.cases:
        raise CorpusError(Message("corpus:file.empty", path=path_text))
    return list(parser.cases.values())


def _encode_case(case: Case, rules_id: str) -> JsonObject:
    return {
        "type": "case",
        "id": case.id,
        "kind": case.kind,
        "rules": rules_id,
        "origin": case.origin,
        "situations": case.situations,
        "codes": case.codes,
        "depends_on": case.depends_on,
        "input": case.input,
        "expected": case.expected,
        **({"also": case.also} if case.also else {}),
    }


def _read_lines(path: Source) -> Generator[str]:
    """A line that exceeds `MAX_LINE_LENGTH` is cut one character after the limit."""
    with open(path, "rb") as file:
        stream: Any = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
        with io.TextIOWrapper(stream, detect_encoding(stream.peek(4)[:4])) as text:
            yield from iter(lambda: text.readline(MAX_LINE_LENGTH + 1), "")


class _CorpusParser:
    """Accepts several concatenated files, each with its own header."""

    def __init__(self) -> None:
        self.cases: dict[str, Case] = {}
        self.case_count = 0  # including duplicates
        self.declared_count = 0  # the sum over the headers
        self._has_header = False
        self._rules_records: dict[str, JsonObject] = {}

    def parse_line(self, line: str) -> None:
        if len(line) > MAX_LINE_LENGTH:
            raise InvalidValueError(Message("corpus:file.line_too_long", limit=MAX_LINE_LENGTH))
        if line.isspace():
            return
        try:
            record = orjson.loads(line)
        except orjson.JSONDecodeError:
            raise InvalidValueError(Message("corpus:file.not_json")) from None
        match record:
            case {"type": "corpus"}:
                if record.get("version") != PROTOCOL_VERSION:
                    raise InvalidValueError(Message("corpus:file.unsupported_version", version=PROTOCOL_VERSION))
                self._has_header = True
                self.declared_count += _get_field(record, "cases", int, default=0)
            case {"type": "rules"} if self._has_header:
                self._rules_records[_get_field(record, "id", str)] = record
            case {"type": "case"} if self._has_header:
                case = self._decode_case(record)
                self.cases[case.id] = case
                self.case_count += 1
            case _:
                raise InvalidValueError(Message("corpus:file.unknown_record"))

    def _decode_case(self, record: JsonObject) -> Case:
        kind = _get_field(record, "kind", str)
        if kind not in CaseKind:
            raise InvalidValueError(Message("corpus:file.invalid_kind", kinds=list(CaseKind)))
        rules_record = self._rules_records.get(_get_field(record, "rules", str))
        if rules_record is None:
            raise InvalidValueError(Message("corpus:file.undefined_rules"))
        case = Case(
            id=_get_field(record, "id", str),
            kind=CaseKind(kind),
            ruleset=_get_field(rules_record, "name", str),
            rules=_get_field(rules_record, "options", dict),
            input=_get_field(record, "input", dict),
            expected=_get_field(record, "expected", dict),
            also=_get_list_field(record, "also", dict),
            situations=_get_list_field(record, "situations", str),
            codes=_get_list_field(record, "codes", str),
            origin=_get_field(record, "origin", dict, default={}),
            depends_on=_get_list_field(record, "depends_on", str),
        )
        if not any(name in case.expected for name in REQUIRED_FIELDS):
            raise InvalidValueError(Message("corpus:file.no_required_field", fields=REQUIRED_FIELDS))
        try:
            orjson.dumps([record, rules_record])  # orjson parses deeper nesting than it can serialize
        except orjson.JSONEncodeError:
            raise InvalidValueError(Message("corpus:file.too_deep")) from None
        return case


def _get_field(record: JsonObject, name: str, expected_type: type, default: object = None) -> Any:
    value = record.get(name, default)
    if not isinstance(value, expected_type):
        raise InvalidValueError(Message("corpus:file.invalid_field", field=name))
    return value


def _get_list_field(record: JsonObject, name: str, item_type: type) -> list[Any]:
    items: list[Any] = _get_field(record, name, list, default=[])
    if not all(isinstance(item, item_type) for item in items):
        raise InvalidValueError(Message("corpus:file.invalid_item", field=name))
    return items
