"""The task of an export's worker: from the bytes of logs to the bytes of their copies. It opens no file."""

import gzip
from collections.abc import Sequence
from typing import Final, NamedTuple

from replay.analysis.game_audit import judge
from replay.conversion.converter import convert_audited_game
from replay.conversion.export_history import hash_first_hands
from replay.conversion.options import ExportOptions, SkipReason
from replay.model.errors import LogError
from replay.model.events import has_tiles
from replay.model.game import Game
from replay.model.messages import Message
from replay.model.results import Verdict
from replay.model.rules import Rules
from replay.report.fingerprint import compute_fingerprint
from replay.report.sheet_fingerprint import compute_sheet_fingerprint
from replay.sources.errors import classify_error
from replay.sources.format_registry import import_games
from replay.sources.raw_log import RawLog


class Conversion(NamedTuple):
    """The copy of one game or, without `data`, the reason that there is none."""

    verdict: Verdict
    skip_reason: SkipReason | None = None
    error: Message | None = None
    data: bytes = b""
    losses: tuple[Message, ...] = ()
    fingerprint: str = ""
    hand_hashes: tuple[str, ...] = ()


_UNSELECTED: Final = Conversion(Verdict.UNSUPPORTED)  # `number_games` drops it


def convert_logs(logs: Sequence[RawLog], rules: Rules | None, options: ExportOptions) -> list[list[Conversion]]:
    """Return one item for each game of each log. The games that `game_number` does not select are not converted."""
    return [
        [
            convert_content(content, rules, options) if log.game_number in (0, game_number) else _UNSELECTED
            for game_number, (_, content) in enumerate(import_games(log), log.first_game_number)
        ]
        for log in logs
    ]


def convert_content(game: Game | Exception, rules: Rules | None, options: ExportOptions) -> Conversion:
    if isinstance(game, Exception):
        return _reject_unaudited(game, 0, options)
    try:
        result = judge(game, rules)
    except Exception as error:
        return _reject_unaudited(error, len(game.header.names), options)
    if skip_reason := options.find_skip_reason(result.verdict, len(game.header.names)):
        return Conversion(result.verdict, skip_reason)
    try:
        output = convert_audited_game(game, result, rules, options)
    except Exception as error:  # A bug in one game's conversion must not stop the others.
        return build_failure(error)
    data = output.data if output.data.endswith(b"\n") else output.data + b"\n"
    fingerprint = compute_fingerprint(game.events) if has_tiles(game.events) else compute_sheet_fingerprint(game)
    return Conversion(
        result.verdict,
        data=compress_game(data) if options.is_gzipped else data,
        losses=tuple(output.losses),
        fingerprint=fingerprint or "",
        hand_hashes=hash_first_hands(game),
    )


def compress_game(data: bytes) -> bytes:
    """The header has no time or name, so the result depends only on `data`."""
    return gzip.compress(data, 6, mtime=0)


def build_failure(error: Exception) -> Conversion:
    message = error.message if isinstance(error, LogError) else Message("export:internal_error", error=repr(error))
    return Conversion(classify_error(error), error=message)


def _reject_unaudited(error: Exception, player_count: int, options: ExportOptions) -> Conversion:
    return build_failure(error)._replace(skip_reason=options.find_skip_reason(classify_error(error), player_count))
