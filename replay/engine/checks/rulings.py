"""A referee's rulings. A foul that was penalised as the rules require is a warning instead of an error."""

from typing import Final

from replay.engine.finding_collector import FindingCollector
from replay.model.finding_codes import Family, FindingCode, Severity, select_codes
from replay.model.findings import Finding, Violation
from replay.model.messages import Message
from replay.model.winds import SeatIndex
from replay.utilities.enums import ValueEnum


class Penalty(ValueEnum):
    CHOMBO = "chombo"
    DEAD_HAND = "dead_hand"


# Errors that a scorer or a platform makes, although their family concerns the players' moves.
_RECORDING_ERROR_CODES: Final = frozenset(
    [
        FindingCode.RIICHI_DEPOSIT,
        FindingCode.RIICHI_DEPOSIT_MISSING,
        FindingCode.RIICHI_DEPOSIT_NOT_DUE,
        FindingCode.RIICHI_DEPOSIT_ON_RON,
        FindingCode.WIN_HAND_NOT_HELD,
        FindingCode.WIN_MELDS_NOT_HELD,
        FindingCode.DRAW_HAND_NOT_HELD,
    ]
)
_MOVE_CODES: Final = select_codes(Family.TURN, Family.CALL, Family.RIICHI, Family.FURITEN, Family.WIN, Family.DRAW)
_FOUL_CODES: Final = (_MOVE_CODES | {FindingCode.TILE_NOT_HELD, FindingCode.TILE_HAND_SIZE}) - _RECORDING_ERROR_CODES


def downgrade_penalised_fouls(
    collector: FindingCollector, errors: list[Finding], seat: SeatIndex, penalty: Penalty
) -> None:
    """Make each foul of `seat` in `errors` a warning. If there is none, report that the log shows no foul."""
    fouls = [error for error in errors if error.seat == seat and error.code in _FOUL_CODES]
    is_chombo = penalty is Penalty.CHOMBO
    for foul in fouls:
        if foul.severity is not Severity.WARNING:
            foul.severity = Severity.WARNING
            foul.add_note(Message("findings.flow:note.chombo" if is_chombo else "findings.flow:note.dead_hand"))
    collector.round_errors = [error for error in collector.round_errors if error.severity is not Severity.WARNING]
    if not fouls:
        logged = Message("findings.flow:value.chombo" if is_chombo else "findings.flow:value.dead_hand")
        collector.report_violation(Violation(FindingCode.FLOW_RULING, logged, variant=penalty), seat)
