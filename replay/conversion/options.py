"""The options of one export, and their validation."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from replay.model.messages import Message
from replay.model.results import Verdict
from replay.sources import SourceError
from replay.sources.format_registry import EXPORT_FORMATS, MJAI_DIALECTS, ExportFormat
from replay.utilities.enums import ValueEnum
from replay.utilities.normalization import normalize_name


class ExportError(SourceError):
    """An export whose arguments are invalid. Nothing has been written."""


class SkipReason(ValueEnum):
    """Why the selection leaves a game out."""

    VERDICT = "verdict"
    PLAYERS = "players"
    DUPLICATE = "duplicate"


@dataclass(frozen=True)
class ExportOptions:
    export_format: ExportFormat
    verdicts: frozenset[Verdict] = frozenset()  # empty selects all
    player_count: int | None = None
    is_unique: bool = False
    is_gzipped: bool = False
    is_anonymized: bool = False
    pseudonym_key: bytes = field(default=b"", repr=False)

    @property
    def suffix(self) -> str:
        """The suffix of each file in an output directory."""
        suffix = self.export_format.suffix
        return self.export_format.gzip_suffix or f"{suffix}.gz" if self.is_gzipped else suffix

    def find_skip_reason(self, verdict: Verdict, player_count: int) -> SkipReason | None:
        """`player_count` is 0 if it is unknown. A bug is never a reason to skip a game."""
        if self.verdicts and verdict not in self.verdicts and verdict is not Verdict.FAILED:
            return SkipReason.VERDICT
        return SkipReason.PLAYERS if player_count and self.player_count not in (None, player_count) else None


def get_export_format(name: str, dialect: str | None = None) -> ExportFormat:
    export_format = EXPORT_FORMATS.get(normalize_name(name, "-"))
    if export_format is None:
        raise ExportError(Message("export:unknown_format", name=repr(name), formats=list(EXPORT_FORMATS)))
    if dialect is None:
        return export_format
    if export_format.name != "mjai":
        raise ExportError(Message("export:dialect_needs_mjai"))
    if (dialect_format := MJAI_DIALECTS.get(normalize_name(dialect))) is None:
        raise ExportError(Message("export:unknown_dialect", name=repr(dialect), dialects=list(MJAI_DIALECTS)))
    return dialect_format


def parse_verdicts(values: str | Iterable[str]) -> frozenset[Verdict]:
    """Each value may list several verdicts, separated by commas. Only those of games that can be written are valid."""
    choices = [Verdict.CLEAN, Verdict.PARTIAL, Verdict.MISMATCH]
    names = [name for value in ([values] if isinstance(values, str) else values) for name in value.split(",")]
    for name in names:
        if normalize_name(name) not in choices:
            raise ExportError(Message("export:invalid_verdict", value=repr(name), choices=choices))
    return frozenset(Verdict(normalize_name(name)) for name in names)
