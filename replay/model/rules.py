"""The rules that a game is judged under. schema/options.toml says what each option means."""

from dataclasses import dataclass, fields
from typing import Any, Final

from replay.model.rule_choices import (
    CHOICE_TYPES,
    AfterChomboRule,
    BustingRule,
    ChipsRule,
    ChomboRule,
    DealerRepeatsRule,
    ExtensionLimitRule,
    ExtensionRule,
    FifthTileWaitRule,
    FinalRoundingRule,
    KuikaeRule,
    LastHandAfterRule,
    LastHandRule,
    LeftoverSticksRule,
    LengthRule,
    MultipleRonHonbaRule,
    MultipleRonSticksRule,
    NagashiRule,
    NotenSplitRule,
    OpenKanDoraRule,
    OwedIndicatorAtNorthRule,
    OwedIndicatorRule,
    PaoHonbaRule,
    PaoStackedRule,
    PaoTsumoRule,
    RenhouRule,
    RiichiKanRule,
    SticksToRule,
    TemporaryFuritenEndsRule,
    TiesRule,
    TripleRonRule,
)

RIICHI_STICK_POINTS: Final = 1000


@dataclass(frozen=True, init=False)
class Rules:
    name: str
    # Options that the evidence leaves open, each with the values that it may have; no values stands for any.
    unknown: tuple[tuple[str, tuple[object, ...]], ...]
    unconfirmed: tuple[str, ...]  # options that have their likeliest value, which no source confirms
    by_table: tuple[str, ...]  # options that a platform sets for each table, so that the log decides them

    # Game
    players: int
    length: LengthRule
    extension: ExtensionRule
    extension_limit: ExtensionLimitRule
    start_points: int
    target_points: int
    last_hand: LastHandRule
    last_hand_after: LastHandAfterRule
    stop_short_of_target: bool
    dealer_repeats: DealerRepeatsRule
    busting: BustingRule

    # Final standings
    return_points: int
    oka: bool
    uma: tuple[float, ...]
    floating_uma: tuple[tuple[float, ...], ...]
    final_rounding: FinalRoundingRule
    ties: TiesRule
    leftover_sticks: LeftoverSticksRule

    # Tiles and dora
    red_tiles: tuple[str, ...]
    dealer_fourteen: bool
    dora: bool
    ura_dora: bool
    kan_dora: bool
    kan_ura: bool
    open_kan_dora: OpenKanDoraRule
    owed_indicator: OwedIndicatorRule
    owed_indicator_at_north: OwedIndicatorAtNorthRule

    # Calls and riichi
    kuikae: KuikaeRule
    riichi_needs_points: bool
    riichi_tiles_left: int
    riichi_kan: RiichiKanRule
    okuri_kan: bool
    furiten_riichi: bool
    pass_in_riichi: bool
    temporary_furiten_ends: TemporaryFuritenEndsRule

    # Winning
    kuitan: bool
    atozuke: bool
    minimum_han: int
    two_han_from_honba: int
    ippatsu: bool
    ippatsu_with_chankan: bool
    haitei_with_rinshan: bool
    north_rinshan: bool
    ryuuiisou_needs_hatsu: bool
    renhou: RenhouRule
    kokushi_robs_closed_kan: bool
    double_ron: bool
    triple_ron: TripleRonRule

    # Hand value
    kiriage: bool
    double_wind_fu: int
    rinshan_tsumo_fu: bool
    counted_yakuman: bool
    double_yakuman: bool
    stacked_yakuman: bool

    # Payments
    honba_value: int
    tsumo_loss: bool
    sticks_to: SticksToRule
    multiple_ron_honba: MultipleRonHonbaRule
    multiple_ron_sticks: MultipleRonSticksRule
    pao: tuple[str, ...]
    pao_closed_kan: bool
    pao_stacked: PaoStackedRule
    pao_honba: PaoHonbaRule
    pao_tsumo: PaoTsumoRule
    rinshan_pao: bool
    chips: ChipsRule

    # Draws
    noten_total: int
    noten_split: NotenSplitRule
    declare_noten: bool
    fifth_tile_wait: FifthTileWaitRule
    nagashi: NagashiRule
    nagashi_after_calling: bool
    nine_terminals: bool
    four_winds: bool
    four_riichi: bool
    four_kans: bool
    four_kans_deposit: bool

    # Rulings
    chombo: ChomboRule
    chombo_deduction: int
    after_chombo: AfterChomboRule

    def __init__(self, *arguments: Any, **values: Any) -> None:
        """Take each field by position or by name. A choice may be a plain string, which is converted to its enum."""
        values |= dict(zip(FIELD_NAMES[: len(arguments)], arguments, strict=True))
        if mismatched_names := values.keys() ^ FIELD_NAMES:
            raise TypeError(f"Rules() has missing or unknown fields: {sorted(mismatched_names)}")
        for name, value in values.items():
            choice_type = CHOICE_TYPES.get(name)
            is_converted = choice_type is None or type(value) is choice_type
            object.__setattr__(self, name, value if is_converted else CHOICE_TYPES[name](value))

    def is_unconstrained(self, option: str) -> bool:
        for name, candidates in self.unknown:
            if not candidates and name == option:
                return True
        return False

    def __reduce__(self) -> tuple[Any, ...]:
        # Compiled frozen classes cannot be unpickled field by field.
        return Rules, tuple([getattr(self, name) for name in FIELD_NAMES])


FIELD_NAMES: Final[tuple[str, ...]] = tuple([field.name for field in fields(Rules)])
