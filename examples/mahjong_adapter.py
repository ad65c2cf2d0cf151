"""A corpus adapter for the PyPI package `mahjong`. It answers hand cases, and skips the other kinds.

pip install mahjong
riichi-replay corpus run -- python examples/mahjong_adapter.py

On the bundled suite, version 2.1.0 differs from riichi-replay as follows:

- Renhou adds 5 han to the hand. Under `renhou = "mangan"` it combines with nothing.
- It has no `dealer_fourteen`, so a heavenly hand keeps the wait that it is given.
"""

import json
import sys

from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig, OptionalRules
from mahjong.meld import Meld

WINDS = ["east", "south", "west", "north"]

# The package supports only these values of these options.
FIXED_OPTIONS = {
    "dora": True,
    "ura_dora": True,
    "ippatsu": True,
    "ippatsu_with_chankan": True,
    "atozuke": True,
    "minimum_han": 1,
    "two_han_from_honba": 0,
    "haitei_with_rinshan": False,
    "ryuuiisou_needs_hatsu": False,
    "double_wind_fu": 4,
    "rinshan_tsumo_fu": True,
    "stacked_yakuman": True,
    "tsumo_loss": True,
}

# The package's yaku names that differ from the protocol's.
YAKU_NAMES = {
    "tsumo": "menzen_tsumo",
    "daburu_riichi": "double_riichi",
    "iipeiko": "iipeikou",
    "ryanpeiko": "ryanpeikou",
    "chantai": "chanta",
    "honroto": "honroutou",
    "sanshoku_douko": "sanshoku_doukou",
    "shosangen": "shousangen",
    "chuuren_poutou": "chuuren",
    "daburu_chuuren_poutou": "pure_chuuren",
    "daburu_kokushi": "kokushi_13_wait",
    "shosuushi": "shousuushii",
    "daisuushi": "daisuushii",
    "ryuisou": "ryuuiisou",
    "tsuisou": "tsuuiisou",
    "chinroto": "chinroutou",
    "renhou_yakuman": "renhou",
    "aka_dora": "red_dora",
}


def parse_kind(name):
    return 9 * "mpsz".index(name[-1]) + (int(name[0]) or 5) - 1


def allocate_tile_ids(names, used_ids):
    """Append a new id from 0 to 135 to `used_ids` for each tile name, and return those ids. Copy 0 of a five is red."""
    for name in names:
        copies = [0] if name[0] == "0" else [3, 2, 1, 0]
        used_ids.append(
            next(4 * parse_kind(name) + copy for copy in copies if 4 * parse_kind(name) + copy not in used_ids)
        )
    return used_ids[len(used_ids) - len(names) :]


def build_config(hand, rules):
    is_tsumo, is_first_turn, is_dealer = hand["tsumo"], hand["first_turn"], hand["seat_wind"] == "east"
    return HandConfig(
        is_tsumo=is_tsumo,
        is_riichi=hand["riichi"],
        is_daburu_riichi=hand["double_riichi"],
        is_ippatsu=hand["ippatsu"],
        is_rinshan=hand["rinshan"],
        is_chankan=hand["chankan"],
        is_haitei=hand["last_tile"] and is_tsumo and not hand["rinshan"],
        is_houtei=hand["last_tile"] and not is_tsumo,
        is_tenhou=is_first_turn and is_tsumo and is_dealer,
        is_chiihou=is_first_turn and is_tsumo and not is_dealer,
        is_renhou=is_first_turn and not is_tsumo and rules["renhou"] != "off",
        player_wind=27 + WINDS.index(hand["seat_wind"]),
        round_wind=27 + WINDS.index(hand["round_wind"]),
        tsumi_number=hand["honba"],
        num_nuki_dora=len(hand["norths"]),
        options=OptionalRules(
            has_open_tanyao=rules["kuitan"],
            has_aka_dora=bool(rules["red_tiles"]),
            has_double_yakuman=rules["double_yakuman"],
            kazoe_limit=HandConfig.KAZOE_LIMITED if rules["counted_yakuman"] else HandConfig.KAZOE_SANBAIMAN,
            kiriage=rules["kiriage"],
            renhou_as_yakuman=rules["renhou"] == "yakuman",
            limit_to_sextuple_yakuman=False,
            is_three_player=rules["players"] == 3,
        ),
    )


def answer(request):
    hand, rules = request["input"], request["rules"]
    if request["kind"] != "hand":
        return {"skip": "only hand cases are supported"}
    opponent_count = rules["players"] - 1
    red_fives = ["5m", "5p", "5s"][-opponent_count:] if rules["red_tiles"] else []
    for option, value in {**FIXED_OPTIONS, "red_tiles": red_fives, "honba_value": 100 * opponent_count}.items():
        if rules[option] != value:
            return {"skip": f"unsupported value of the option {option}"}

    tiles = []
    winning_tile = allocate_tile_ids([*hand["concealed"], hand["tile"]], tiles)[-1]
    melds = [
        Meld(meld["type"].split("_")[-1], sorted(allocate_tile_ids(meld["tiles"], tiles)), meld["type"] != "closed_kan")
        for meld in hand["melds"]
    ]
    dora, ura = ([4 * parse_kind(name) for name in hand[field]] for field in ("indicators", "ura"))
    config = build_config(hand, rules)
    result = HandCalculator.estimate_hand_value(tiles, winning_tile, melds, dora, config, ura_dora_indicators=ura)
    if result.error in (HandCalculator.ERR_NO_YAKU, HandCalculator.ERR_HAND_NOT_WINNING):
        return {"yaku": {}}
    if result.error:
        return {"error": result.error}

    names = {id(entry): YAKU_NAMES.get(name, name) for name, entry in vars(config.yaku).items()}
    yaku = {names[id(entry)]: (result.is_open_hand and entry.han_open) or entry.han_closed for entry in result.yaku}
    if "dora" in yaku:  # The package counts extracted norths as dora.
        yaku |= {"dora": yaku["dora"] - len(hand["norths"]), "north_dora": len(hand["norths"])}
    main, additional = (result.cost[part] + result.cost[f"{part}_bonus"] for part in ("main", "additional"))
    payers = [wind for wind in WINDS[: opponent_count + 1] if wind != hand["seat_wind"]]
    shares = {wind: main if wind == "east" else additional for wind in payers}
    return {
        "yaku": yaku,
        "han": result.han,
        "fu": result.fu,
        "payments": shares if hand["tsumo"] else {"discarder": main},
    }


if __name__ == "__main__":
    for line in sys.stdin:
        request = json.loads(line)
        print(json.dumps({"id": request["id"], **answer(request)}), flush=True)
