"""Parsing XML into a flat list of tags. lxml's parser target costs less than building a tree and traversing it."""

from collections.abc import Mapping
from threading import local
from typing import Any, Final

from lxml import etree

from importers.tenhou_xml.move_tags import RUN_TAG, extract_move_runs
from replay.model.errors import LimitExceededError, UnreadableLogError
from replay.model.messages import Message

MAX_TAGS: Final = 100_000  # the longest real games have about 4,000
MAX_GAME_BYTES: Final = 2 << 20  # the longest real games have about 100 KiB

_ROOT_NAME: Final = "mjloggm"
_THREAD_STATE: Final = local()


class TagList:
    """The start tags of a document, in order."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.attributes: list[Any] = []  # for each tag a dict or, if it has no attributes, lxml's empty mapping
        self.move_runs: list[list[int]] = []  # the move codes for each `RUN_TAG` in `names`, if runs were replaced
        self.defects: list[Message] = []
        self.is_truncated = False


class _ParserTarget:
    """lxml calls these methods while it parses."""

    def __init__(self) -> None:
        self.tags = TagList()

    def start(self, name: str, attributes: Any) -> None:
        self.tags.names.append(name)
        self.tags.attributes.append(attributes)

    def doctype(self, name: Any, public_id: Any, system_url: Any) -> None:
        # lxml calls this before it reads the declarations, so the file can never define an entity.
        raise UnreadableLogError(Message("importers.tenhou_xml:doctype"))

    def close(self) -> None:
        pass


def parse_tags(data: bytes) -> TagList:
    if len(data) > 4 * MAX_TAGS and data.count(b"<") > MAX_TAGS:
        raise LimitExceededError(Message("importers.tenhou_xml:too_many_tags", limit=MAX_TAGS))
    if len(data) > MAX_GAME_BYTES:
        raise LimitExceededError(Message("importers.tenhou_xml:game_too_large", mebibytes=MAX_GAME_BYTES >> 20))
    # lxml takes most of its time for each element, so it is first given one element for each run of moves.
    condensed_data, move_runs = extract_move_runs(data)
    tags, log_entries = _parse_markup(condensed_data)
    if not log_entries and tags.names[:1] == [_ROOT_NAME] and tags.names.count(RUN_TAG) == len(move_runs):
        tags.move_runs = move_runs
        return tags
    if move_runs:  # a run was not markup, or an error needs its position in the file
        tags, log_entries = _parse_markup(data)
    if log_entries:
        _handle_syntax_errors(tags, log_entries, data)
    if tags.names[:1] != [_ROOT_NAME]:
        raise UnreadableLogError(Message("importers.tenhou_xml:wrong_root"))
    return tags


def _parse_markup(data: bytes) -> tuple[TagList, list[Any]]:
    """Return the tags, and lxml's log entry for each error."""
    if not hasattr(_THREAD_STATE, "parser"):  # creating a parser takes a tenth as long as parsing a game
        target: Any = _ParserTarget()
        _THREAD_STATE.parser = etree.XMLParser(target=target, resolve_entities=False, no_network=True, recover=True)
    parser = _THREAD_STATE.parser
    tags = parser.target.tags = TagList()
    try:
        etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise UnreadableLogError(Message("importers.tenhou_xml:invalid_xml", reason=error.msg)) from None
    finally:
        parser.target.tags = TagList()  # the parser must not keep this game's tags in memory
    return tags, [entry for entry in parser.error_log if entry.level_name != "WARNING"]


def get_text_attribute(attributes: Mapping[str, str], name: str) -> str:
    """Return an attribute that holds free text. With entity resolution off, lxml leaves an ampersand escaped."""
    return attributes.get(name, "").replace("&#38;", "&")


def _handle_syntax_errors(tags: TagList, log_entries: list[Any], data: bytes) -> None:
    """Only two kinds of error are tolerated: a repeated attribute, and the end of a truncated file."""
    tags.is_truncated = b"</mjloggm" not in data.replace(b"\0", b"")
    for entry in log_entries:
        reason = entry.message.strip()
        if entry.type_name == "ERR_ATTRIBUTE_REDEFINED":
            tags.defects.append(Message("importers.tenhou_xml:repeated_attribute", reason=reason))
        elif not tags.is_truncated:
            raise UnreadableLogError(
                Message("importers.tenhou_xml:invalid_xml_at", reason=reason, line=entry.line, column=entry.column)
            )
    if tags.is_truncated and len(tags.names) > 1:
        tags.names.pop()  # the last tag may be incomplete
