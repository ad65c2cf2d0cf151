"""The cases that check what a log records, which an engine that only plays games has no reason to support."""

from typing import Any, Final

from replay.corpus.protocol import CaseKind
from replay.model.finding_codes import Family, FindingCode

BOOKKEEPING: Final = "bookkeeping"

_PLAYER_EVENT_TYPES: Final = ("draw", "discard", "call", "riichi", "win", "ryuukyoku")
_FAMILIES: Final = (Family.TILE, Family.DORA, Family.WALL, Family.SCORE, Family.SETTLEMENT, Family.FLOW)
_CODES: Final = frozenset(
    {
        *(code for code in FindingCode if code.family in _FAMILIES or code.endswith(".contradiction")),
        *(FindingCode.CALL_WRONG_SOURCE, FindingCode.CALL_WRONG_TILE, FindingCode.CALL_OTHER_PON),
        *(FindingCode.RIICHI_DOUBLE, FindingCode.RIICHI_DEPOSIT_MISSING, FindingCode.RIICHI_DEPOSIT_ON_RON),
        *(FindingCode.WIN_WRONG_SOURCE, FindingCode.WIN_WRONG_TILE),
        *(FindingCode.WIN_HAND_NOT_HELD, FindingCode.WIN_MELDS_NOT_HELD, FindingCode.DRAW_HAND_NOT_HELD),
        *(FindingCode.DRAW_FALSE_TENPAI, FindingCode.DRAW_FALSE_NOTEN, FindingCode.DRAW_RIICHI_NOT_SHOWN),
        *(FindingCode.DRAW_NOT_NAGASHI, FindingCode.DRAW_NAGASHI_MISSED),
    }
    - {FindingCode.TILE_NOT_HELD}
)


def is_bookkeeping(kind: CaseKind, case_input: Any, codes: list[str]) -> bool:
    if kind is not CaseKind.ILLEGAL:
        return False
    match case_input:
        case {"move": [{"type": event_type}, *_]} if event_type in _PLAYER_EVENT_TYPES:
            return "seed" in case_input or not _CODES.isdisjoint(codes)
    return True
