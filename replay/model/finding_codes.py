"""Every finding code, with its family and severity."""

from typing import Final

from replay.utilities.enums import ValueEnum


class Severity(ValueEnum):
    """An error breaks a rule or contradicts the log. A warning changes no result."""

    ERROR = "error"
    WARNING = "warning"


class Family(ValueEnum):
    """A group of related checks."""

    INPUT = "input"
    TILE = "tile"
    TURN = "turn"
    CALL = "call"
    RIICHI = "riichi"
    FURITEN = "furiten"
    DORA = "dora"
    WALL = "wall"
    WIN = "win"
    SCORE = "score"
    SETTLEMENT = "settlement"
    DRAW = "draw"
    FLOW = "flow"


class FindingCode(ValueEnum):
    """The value is ``family.name``. replay/text/findings/ has the sentences."""

    INPUT_UNREADABLE = "input.unreadable"
    INPUT_OVER_LIMIT = "input.over_limit"
    INPUT_UNSUPPORTED = "input.unsupported"
    INPUT_FAILED = "input.failed"
    INPUT_DEFECT = "input.defect"
    INPUT_PARTIAL = "input.partial"
    INPUT_RULES_INFERRED = "input.rules_inferred"
    INPUT_SETUP = "input.setup"
    TILE_HAND_SIZE = "tile.hand_size"
    TILE_SEEN_TWICE = "tile.seen_twice"
    TILE_FIFTH_COPY = "tile.fifth_copy"
    TILE_NOT_IN_SET = "tile.not_in_set"
    TILE_RED_COUNT = "tile.red_count"
    TILE_NOT_HELD = "tile.not_held"
    TILE_NOT_THE_DRAWN_TILE = "tile.not_the_drawn_tile"
    TILE_UNMARKED_TSUMOGIRI = "tile.unmarked_tsumogiri"
    TURN_OUT_OF_TURN = "turn.out_of_turn"
    TURN_WALL_EMPTY = "turn.wall_empty"
    TURN_AFTER_THE_END = "turn.after_the_end"
    TURN_SECOND_ENDING = "turn.second_ending"
    TURN_NO_ENDING = "turn.no_ending"
    TURN_OUTSIDE_A_ROUND = "turn.outside_a_round"
    CALL_NOT_A_SET = "call.not_a_set"
    CALL_WRONG_SOURCE = "call.wrong_source"
    CALL_WRONG_TILE = "call.wrong_tile"
    CALL_CHI_NOT_FROM_LEFT = "call.chi_not_from_left"
    CALL_CHI_WITH_THREE_PLAYERS = "call.chi_with_three_players"
    CALL_NORTH_WITH_FOUR_PLAYERS = "call.north_with_four_players"
    CALL_LAST_DISCARD = "call.last_discard"
    CALL_KAN_ON_LAST_TILE = "call.kan_on_last_tile"
    CALL_KAN_AFTER_CALL = "call.kan_after_call"
    CALL_FIFTH_KAN = "call.fifth_kan"
    CALL_NO_PON_TO_ADD_TO = "call.no_pon_to_add_to"
    CALL_OTHER_PON = "call.other_pon"
    CALL_KUIKAE = "call.kuikae"
    CALL_NO_LEGAL_DISCARD = "call.no_legal_discard"
    CALL_DEAD_HAND = "call.dead_hand"
    RIICHI_ALREADY = "riichi.already"
    RIICHI_DEAD_HAND = "riichi.dead_hand"
    RIICHI_OPEN_HAND = "riichi.open_hand"
    RIICHI_TOO_FEW_POINTS = "riichi.too_few_points"
    RIICHI_TOO_FEW_TILES = "riichi.too_few_tiles"
    RIICHI_NOT_TENPAI = "riichi.not_tenpai"
    RIICHI_FURITEN = "riichi.furiten"
    RIICHI_DOUBLE = "riichi.double"
    RIICHI_HAND_CHANGED = "riichi.hand_changed"
    RIICHI_CALL = "riichi.call"
    RIICHI_NOT_JUST_DRAWN = "riichi.not_just_drawn"
    RIICHI_KAN_CHANGES_WAITS = "riichi.kan_changes_waits"
    RIICHI_KAN_CHANGES_SHAPE = "riichi.kan_changes_shape"
    RIICHI_PASSED_WIN = "riichi.passed_win"
    RIICHI_DEPOSIT = "riichi.deposit"
    RIICHI_DEPOSIT_MISSING = "riichi.deposit_missing"
    RIICHI_DEPOSIT_NOT_DUE = "riichi.deposit_not_due"
    RIICHI_DEPOSIT_ON_RON = "riichi.deposit_on_ron"
    FURITEN_DISCARD = "furiten.discard"
    FURITEN_TEMPORARY = "furiten.temporary"
    FURITEN_RIICHI = "furiten.riichi"
    DORA_NO_KAN = "dora.no_kan"
    DORA_EARLY = "dora.early"
    DORA_LATE = "dora.late"
    DORA_MISSING = "dora.missing"
    DORA_EXTRA = "dora.extra"
    DORA_LISTED = "dora.listed"
    DORA_URA_WITHOUT_RIICHI = "dora.ura_without_riichi"
    DORA_URA_COUNT = "dora.ura_count"
    WALL_DEAL = "wall.deal"
    WALL_DRAW = "wall.draw"
    WALL_REPLACEMENT = "wall.replacement"
    WALL_INDICATOR = "wall.indicator"
    WALL_URA = "wall.ura"
    WALL_DICE = "wall.dice"
    WALL_NOT_FROM_SEED = "wall.not_from_seed"
    WALL_OUT_OF_ORDER = "wall.out_of_order"
    WALL_NOT_A_SET = "wall.not_a_set"
    WALL_HASH = "wall.hash"
    WALL_NOTED_HASH = "wall.noted_hash"
    WIN_WRONG_SOURCE = "win.wrong_source"
    WIN_WRONG_TILE = "win.wrong_tile"
    WIN_HAND_NOT_HELD = "win.hand_not_held"
    WIN_MELDS_NOT_HELD = "win.melds_not_held"
    WIN_INCOMPLETE = "win.incomplete"
    WIN_NO_YAKU = "win.no_yaku"
    WIN_TOO_FEW_HAN = "win.too_few_han"
    WIN_ATOZUKE = "win.atozuke"
    WIN_ROBS_CLOSED_KAN = "win.robs_closed_kan"
    WIN_HEAD_BUMP = "win.head_bump"
    WIN_DEAD_HAND = "win.dead_hand"
    SCORE_YAKU = "score.yaku"
    SCORE_YAKUMAN = "score.yakuman"
    SCORE_HAN = "score.han"
    SCORE_FU = "score.fu"
    SCORE_POINTS = "score.points"
    SCORE_LIMIT = "score.limit"
    SCORE_NOT_HIGHEST = "score.not_highest"
    SCORE_IMPOSSIBLE = "score.impossible"
    SETTLEMENT_PAYMENT = "settlement.payment"
    SETTLEMENT_SCORES_BEFORE = "settlement.scores_before"
    SETTLEMENT_SCORES_AFTER = "settlement.scores_after"
    SETTLEMENT_HONBA = "settlement.honba"
    SETTLEMENT_STICKS = "settlement.sticks"
    SETTLEMENT_PAO = "settlement.pao"
    SETTLEMENT_CHIPS = "settlement.chips"
    DRAW_TOO_EARLY = "draw.too_early"
    DRAW_ABORT_MISSED = "draw.abort_missed"
    DRAW_ABORT_NOT_DUE = "draw.abort_not_due"
    DRAW_NOT_IN_RULES = "draw.not_in_rules"
    DRAW_NINE_TERMINALS_TOO_LATE = "draw.nine_terminals_too_late"
    DRAW_TOO_FEW_TERMINALS = "draw.too_few_terminals"
    DRAW_NOT_TRIPLE_RON = "draw.not_triple_ron"
    DRAW_HAND_NOT_HELD = "draw.hand_not_held"
    DRAW_FALSE_TENPAI = "draw.false_tenpai"
    DRAW_FALSE_NOTEN = "draw.false_noten"
    DRAW_RIICHI_NOT_SHOWN = "draw.riichi_not_shown"
    DRAW_NOT_NAGASHI = "draw.not_nagashi"
    DRAW_NAGASHI_MISSED = "draw.nagashi_missed"
    FLOW_ROUND = "flow.round"
    FLOW_DEALER = "flow.dealer"
    FLOW_HONBA = "flow.honba"
    FLOW_STICKS = "flow.sticks"
    FLOW_SCORES = "flow.scores"
    FLOW_CHIPS = "flow.chips"
    FLOW_ENDED_EARLY = "flow.ended_early"
    FLOW_ENDED_LATE = "flow.ended_late"
    FLOW_FINAL_SCORES = "flow.final_scores"
    FLOW_PLACES = "flow.places"
    FLOW_RESULTS = "flow.results"
    FLOW_RULING = "flow.ruling"
    FLOW_ADJUSTMENT = "flow.adjustment"

    # A platform's claims between moves.
    FURITEN_FLAG_MISSING = "furiten.flag_missing"
    FURITEN_FLAG_WRONG = "furiten.flag_wrong"
    FURITEN_WAITS = "furiten.waits"
    WALL_TILES_LEFT = "wall.tiles_left"
    TURN_MISPLACED_CLAIM = "turn.misplaced_claim"
    WIN_WITHHELD = "win.withheld"
    CALL_WITHHELD = "call.withheld"
    RIICHI_WITHHELD = "riichi.withheld"
    DRAW_WITHHELD = "draw.withheld"
    WIN_WRONGLY_OFFERED = "win.wrongly_offered"
    CALL_WRONGLY_OFFERED = "call.wrongly_offered"
    RIICHI_WRONGLY_OFFERED = "riichi.wrongly_offered"
    DRAW_WRONGLY_OFFERED = "draw.wrongly_offered"
    CALL_CHOICES = "call.choices"
    RIICHI_CHOICES = "riichi.choices"
    CALL_BANNED_DISCARDS = "call.banned_discards"
    WIN_DETAILS = "win.details"
    SCORE_SHARES = "score.shares"
    SCORE_PREVIEW = "score.preview"
    SETTLEMENT_DETAILS = "settlement.details"
    TURN_BUTTON = "turn.button"
    INPUT_CONTRADICTION = "input.contradiction"
    TILE_CONTRADICTION = "tile.contradiction"
    TURN_CONTRADICTION = "turn.contradiction"
    CALL_CONTRADICTION = "call.contradiction"
    RIICHI_CONTRADICTION = "riichi.contradiction"
    FURITEN_CONTRADICTION = "furiten.contradiction"
    DORA_CONTRADICTION = "dora.contradiction"
    WALL_CONTRADICTION = "wall.contradiction"
    WIN_CONTRADICTION = "win.contradiction"
    SCORE_CONTRADICTION = "score.contradiction"
    SETTLEMENT_CONTRADICTION = "settlement.contradiction"
    DRAW_CONTRADICTION = "draw.contradiction"
    FLOW_CONTRADICTION = "flow.contradiction"

    @property
    def family(self) -> Family:
        return Family(self.value.partition(".")[0])

    @property
    def severity(self) -> Severity:
        return Severity.WARNING if self in _WARNING_CODES else Severity.ERROR


_WARNING_CODES: Final = frozenset(
    [
        FindingCode.INPUT_UNREADABLE,
        FindingCode.INPUT_OVER_LIMIT,
        FindingCode.INPUT_UNSUPPORTED,
        FindingCode.INPUT_FAILED,
        FindingCode.INPUT_DEFECT,
        FindingCode.INPUT_PARTIAL,
        FindingCode.INPUT_RULES_INFERRED,
        FindingCode.INPUT_SETUP,
        FindingCode.TILE_UNMARKED_TSUMOGIRI,
        FindingCode.FLOW_RULING,
        FindingCode.FLOW_ADJUSTMENT,
    ]
)


def select_codes(*families: Family) -> frozenset[FindingCode]:
    return frozenset([code for code in FindingCode if code.family in families])


CONTRADICTION_CODES: Final = {family: FindingCode(f"{family}.contradiction") for family in Family}

PLATFORM_CLAIM_CODES: Final = frozenset(
    [
        FindingCode.FURITEN_FLAG_MISSING,
        FindingCode.FURITEN_FLAG_WRONG,
        FindingCode.FURITEN_WAITS,
        FindingCode.WALL_TILES_LEFT,
        FindingCode.TURN_MISPLACED_CLAIM,
        FindingCode.WIN_WITHHELD,
        FindingCode.CALL_WITHHELD,
        FindingCode.RIICHI_WITHHELD,
        FindingCode.DRAW_WITHHELD,
        FindingCode.WIN_WRONGLY_OFFERED,
        FindingCode.CALL_WRONGLY_OFFERED,
        FindingCode.RIICHI_WRONGLY_OFFERED,
        FindingCode.DRAW_WRONGLY_OFFERED,
        FindingCode.CALL_CHOICES,
        FindingCode.RIICHI_CHOICES,
        FindingCode.CALL_BANNED_DISCARDS,
        FindingCode.WIN_DETAILS,
        FindingCode.SCORE_SHARES,
        FindingCode.SCORE_PREVIEW,
        FindingCode.SETTLEMENT_DETAILS,
        FindingCode.TURN_BUTTON,
        *CONTRADICTION_CODES.values(),
    ]
)
