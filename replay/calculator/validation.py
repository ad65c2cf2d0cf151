"""Checking that a hand from user input can occur in play. Each `validate_` function raises `HandError` if it cannot."""

from typing import Final

from replay.calculator.errors import HandError
from replay.model.hand_value import WinningHand
from replay.model.melds import MeldType, describe_meld, is_kan
from replay.model.messages import Message
from replay.model.rules import Rules
from replay.model.tiles import (
    KIND_NAMES,
    NO_TILE,
    THREE_PLAYER_KINDS,
    KindMask,
    Tile,
    format_hand,
    format_kind,
    format_kind_mask,
    format_tile,
    get_kind,
    get_tile_bit,
    has_kind_of,
    is_red,
    make_tile,
)
from replay.model.winds import NO_SEAT, Wind

MAX_INDICATOR_COUNT: Final = 5

_KINDS_BY_NAME: Final = {name: kind for kind, name in enumerate(KIND_NAMES)}


def validate_hand(hand: WinningHand, feeder_wind: Wind, rules: Rules) -> None:
    """Validate everything that does not depend on the winning tile."""
    _validate_tile_counts(hand)
    validate_players(hand, feeder_wind, rules)
    _validate_riichi(hand)
    _validate_winning_tile_source(hand)
    if hand.first_turn:
        _validate_first_turn(hand)


def validate_tile_supply(hand: WinningHand, discards: list[Tile], rules: Rules) -> None:
    """Validate that one set contains all the visible tiles, including the winning tile if `hand` has one."""
    tiles = list_visible_tiles(hand)
    if discards:
        if hand.first_turn:
            raise HandError(Message("calculator:first_turn_with_discards"))
        tiles += discards
    once = twice = thrice = four_times = red_kinds = 0
    for tile in tiles:
        kind_bit = get_tile_bit(tile)
        if four_times & kind_bit:
            message_id = "calculator:fifth_copy_with_discards" if discards else "calculator:fifth_copy"
            raise HandError(Message(message_id, tile=format_kind(get_kind(tile))))
        four_times |= thrice & kind_bit
        thrice |= twice & kind_bit
        twice |= once & kind_bit
        once |= kind_bit
        if is_red(tile):
            red_kinds |= kind_bit
    if rules.players == 3 and once & ~THREE_PLAYER_KINDS:
        raise HandError(
            Message("calculator:not_in_three_player_set", tiles=format_kind_mask(once & ~THREE_PLAYER_KINDS))
        )
    if hand.chankan and hand.tile != NO_TILE and has_kind_of(twice, hand.tile):
        raise HandError(Message("calculator:robbed_tile_visible", tile=format_kind(get_kind(hand.tile))))
    _validate_red_counts(tiles, red_kinds | twice, rules)


def count_kans(hand: WinningHand) -> int:
    return len([meld for meld in hand.melds if is_kan(meld)])


def list_visible_tiles(hand: WinningHand) -> list[Tile]:
    tiles = hand.concealed + hand.indicators
    if hand.tile != NO_TILE:
        tiles.append(hand.tile)
    for meld in hand.melds:
        tiles.extend(meld.tiles)
    if hand.ura:
        tiles += hand.ura
    if hand.norths:
        tiles += hand.norths
    return tiles


def _validate_tile_counts(hand: WinningHand) -> None:
    if len(hand.melds) > 4:
        raise HandError(Message("calculator:too_many_melds", count=len(hand.melds)))
    expected_count = 13 - 3 * len(hand.melds)
    if len(hand.concealed) != expected_count:
        raise HandError(_describe_wrong_size(hand, expected_count))
    if len(hand.indicators) > MAX_INDICATOR_COUNT or len(hand.ura) > MAX_INDICATOR_COUNT:
        raise HandError(Message("calculator:too_many_indicators"))
    if hand.indicators and len(hand.ura) > len(hand.indicators):
        raise HandError(Message("calculator:too_many_ura", ura_count=len(hand.ura), dora_count=len(hand.indicators)))


def _describe_wrong_size(hand: WinningHand, expected_count: int) -> Message:
    tile_count = len(hand.concealed)
    sentences = [
        Message("calculator:hand_size", tiles=format_hand(hand.concealed), count=tile_count)
        if tile_count
        else Message("calculator:empty_hand"),
        Message("calculator:expected_hand_size", count=len(hand.melds), expected=expected_count),
    ]
    if tile_count == expected_count + 1:
        sentences.append(Message("calculator:omit_winning_tile"))
    elif hand.melds and tile_count > expected_count:
        sentences.append(Message("calculator:omit_meld_tiles"))
    return Message("common:sentences", sentences=sentences)


def validate_players(hand: WinningHand, feeder_wind: Wind, rules: Rules) -> None:
    if feeder_wind != NO_SEAT and feeder_wind == hand.seat_wind:
        raise HandError(Message("calculator:winner_is_liable"))
    if rules.players == 4:
        if hand.norths:
            raise HandError(Message("calculator:norths_with_four_players", rules=rules.name))
        return
    if hand.seat_wind == 3 or feeder_wind == 3:
        raise HandError(Message("calculator:north_seat_with_three_players"))
    for meld in hand.melds:
        if meld.type is MeldType.CHI:
            raise HandError(Message("calculator:chi_with_three_players"))


def _validate_riichi(hand: WinningHand) -> None:
    if not hand.riichi:
        if hand.ippatsu:
            raise HandError(Message("calculator:ippatsu_without_riichi"))
        if hand.ura:
            raise HandError(Message("calculator:ura_without_riichi"))
        return
    for meld in hand.melds:
        if meld.type is not MeldType.CLOSED_KAN:
            raise HandError(Message("calculator:riichi_with_open_hand", meld=describe_meld(meld)))
    if hand.ippatsu and hand.rinshan:
        raise HandError(Message("calculator:ippatsu_with_rinshan"))
    if hand.ippatsu and hand.double_riichi:
        if hand.melds or hand.norths:
            raise HandError(Message("calculator:double_riichi_ippatsu_with_meld"))
        if hand.last_tile:
            raise HandError(Message("calculator:double_riichi_ippatsu_on_last_tile"))


def _validate_winning_tile_source(hand: WinningHand) -> None:
    if hand.chankan and (hand.tsumo or hand.rinshan):
        raise HandError(Message("calculator:chankan_with_tsumo"))
    if hand.chankan and hand.last_tile:
        raise HandError(Message("calculator:chankan_on_last_tile"))
    if hand.rinshan and not hand.tsumo:
        raise HandError(Message("calculator:rinshan_without_tsumo"))
    if hand.rinshan and not hand.norths and not count_kans(hand):
        raise HandError(Message("calculator:rinshan_without_kan"))


def _validate_first_turn(hand: WinningHand) -> None:
    if hand.melds or hand.norths or hand.chankan or len(hand.indicators) > 1:
        raise HandError(Message("calculator:first_turn_after_call"))
    if hand.riichi:
        raise HandError(Message("calculator:first_turn_with_riichi"))
    if hand.last_tile:
        raise HandError(Message("calculator:first_turn_on_last_tile"))
    if hand.seat_wind == 0 and not hand.tsumo:
        raise HandError(Message("calculator:first_turn_dealer_ron"))


def _validate_red_counts(tiles: list[Tile], kinds_to_check: KindMask, rules: Rules) -> None:
    """A red tile of a kind that has none under `rules` is accepted, and counts as a plain tile."""
    for kind_name in rules.red_tiles:
        kind = _KINDS_BY_NAME[kind_name]
        if kinds_to_check >> kind & 1:
            red_count, red_tile = rules.red_tiles.count(kind_name), make_tile(kind, red=True)
            if tiles.count(red_tile) > red_count:
                raise HandError(Message("calculator:too_many_red", count=red_count, tile=kind_name, rules=rules.name))
            # A platform that also has tables without red tiles can deal four plain copies.
            if tiles.count(make_tile(kind)) > 4 - red_count and "red_tiles" not in rules.by_table:
                raise HandError(
                    Message(
                        "calculator:too_many_plain",
                        count=4 - red_count,
                        tile=kind_name,
                        rules=rules.name,
                        red_tile=format_tile(red_tile),
                    )
                )
