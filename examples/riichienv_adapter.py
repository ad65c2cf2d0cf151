"""A corpus adapter for the PyPI package `riichienv`, which answers all four kinds of case.

riichienv plays from a wall, so the adapter builds a wall that deals the case's tiles, and then makes the case's moves.

pip install riichienv
riichi-replay corpus run -- python examples/riichienv_adapter.py

On the bundled suite, version 0.4.11 differs from riichi-replay as follows:

- A heavenly thirteen orphans is always the 13-sided wait, also without `dealer_fourteen`. Any other heavenly hand keeps
  the wait that it is given, also with `dealer_fourteen`.
- `kuikae_forbidden=False` is accepted, but kuikae stays forbidden.
- An indicator that is still owed always counts for a player who robs the next kan or north. That is Mahjong Soul's
  rule; Tenhou turns it later.
- A closed kan that could be robbed enters its log only once it stands, so a robbed one never does.
- The adapter compares neither the ura indicators of two winners, nor the pon that an added kan names.
- With three players, pao on a tsumo costs the tsumo shares. riichi-replay charges what a ron would. No source confirms
  Tenhou's `pao_tsumo`.

Its test runs if `riichienv` can be imported, or RIICHI_REPLAY_RIICHIENV_PYTHON names a Python that has it.
"""

import json
import sys

import riichienv
from riichienv import ActionType, Conditions, GameRule, Meld, MeldType, Phase, RiichiEnv

WINDS = ["east", "south", "west", "north"]
ACTIONS = {
    "discard": ActionType.DISCARD,
    "riichi": ActionType.RIICHI,
    "chi": ActionType.CHI,
    "pon": ActionType.PON,
    "open_kan": ActionType.DAIMINKAN,
    "added_kan": ActionType.KAKAN,
    "closed_kan": ActionType.ANKAN,
    "north": ActionType.KITA,
    "ron": ActionType.RON,
    "tsumo": ActionType.TSUMO,
    "nine_terminals": ActionType.KYUSHU_KYUHAI,
    "pass": ActionType.PASS,
}
MJAI_TYPES = {  # each supported event type, and its types in riichienv's log
    "draw": ["tsumo"],
    "discard": ["dahai"],
    "call": ["chi", "pon", "daiminkan", "kakan", "ankan", "kita"],
    "riichi": ["reach"],
    "deposit": ["reach_accepted"],
    "indicator": ["dora"],
    "win": ["hora"],
    "ryuukyoku": ["ryukyoku"],
}
MELD_TYPES = {"chi": "Chi", "pon": "Pon", "open_kan": "Daiminkan", "added_kan": "Kakan", "closed_kan": "Ankan"}
YAKU_BY_ID = """
- menzen_tsumo riichi chankan rinshan haitei houtei haku hatsu chun seat_wind round_wind tanyao iipeikou pinfu chanta
ittsu sanshoku double_riichi sanshoku_doukou sankantsu toitoi sanankou shousangen honroutou chiitoitsu junchan honitsu
ryanpeikou chinitsu ippatsu dora red_dora ura_dora north_dora tenhou chiihou daisangen suuankou tsuuiisou ryuuiisou
chinroutou kokushi shousuushii suukantsu chuuren - pure_chuuren suuankou_tanki kokushi_13_wait daisuushii
"""

# The supported values of the options that affect a hand, the moves, and the settlement.
HAND_RULES = {
    **dict.fromkeys(["dora", "ura_dora", "kuitan", "atozuke", "ippatsu", "ippatsu_with_chankan"], (True,)),
    **dict.fromkeys(["rinshan_tsumo_fu", "counted_yakuman", "stacked_yakuman", "tsumo_loss"], (True,)),
    **dict.fromkeys(["haitei_with_rinshan", "ryuuiisou_needs_hatsu", "kiriage"], (False,)),
    "minimum_han": (1,),
    "two_han_from_honba": (0,),
    "renhou": ("off",),
    "double_wind_fu": (4,),
}
MOVE_RULES = {
    **dict.fromkeys(["kan_dora", "kan_ura", "riichi_needs_points", "furiten_riichi", "pass_in_riichi"], (True,)),
    **dict.fromkeys(["north_rinshan", "double_ron", "nine_terminals", "four_kans", "four_kans_deposit"], (True,)),
    "okuri_kan": (False,),
    "kuikae": ("both_ends", "allowed"),
    "triple_ron": ("abort", "all_win"),
    "open_kan_dora": ("before_discard", "after_discard"),
    "temporary_furiten_ends": ("own_discard",),
    "fifth_tile_wait": ("noten_if_concealed",),
}
ROUND_RULES = {
    "length": ("east", "east_south"),
    "extension": ("sudden_death",),
    "extension_limit": ("one_wind",),
    "last_hand": ("stops_when_first",),
    "last_hand_after": ("win_or_tenpai",),
    "stop_short_of_target": (False,),
    "dealer_repeats": ("win_or_tenpai",),
    "busting": ("below_zero",),
    "leftover_sticks": ("first_place",),
    "sticks_to": ("next_winner",),
    "multiple_ron_honba": ("nearest",),
    "multiple_ron_sticks": ("nearest",),
    "pao": (["daisangen", "daisuushii"],),
    "pao_closed_kan": (True,),
    "pao_honba": ("liable",),
    "pao_tsumo": ("as_ron",),
    "rinshan_pao": (False,),
    "noten_split": ("shared",),
    "declare_noten": (False,),
    "ties": ("seat_order",),
    "nagashi": ("draw",),
    "nagashi_after_calling": (True,),
}


class UnsupportedCaseError(Exception):
    """The case needs a feature that riichienv lacks, and is skipped."""


class IllegalMoveError(Exception):
    """The move is not among the legal actions."""


def require_rules(kind, rules):
    is_four_player = rules["players"] == 4
    supported_values = HAND_RULES | {"red_tiles": (["5m", "5p", "5s"] if is_four_player else ["5p", "5s"],)}
    if kind != "hand":
        supported_values |= MOVE_RULES | {
            "riichi_tiles_left": (rules["players"],),
            "four_winds": (is_four_player,),
            "four_riichi": (is_four_player,),
        }
    if kind in ("hand", "round"):
        supported_values |= {"honba_value": (300 if is_four_player else 200,)}
    if kind == "round":
        supported_values |= ROUND_RULES | {
            "noten_total": (3000 if is_four_player else 2000,),
            "target_points": (30000 if is_four_player else 40000,),
        }
    for option, values in supported_values.items():
        if rules.get(option, values[0]) not in values:  # an older corpus file lacks the newer options
            raise UnsupportedCaseError(f"unsupported value of the option {option}")


def format_tile(tile_id):
    """Tile ids are 0 to 135, and copy 0 of a five is red."""
    return f"{0 if tile_id in (16, 52, 88) else tile_id // 4 % 9 + 1}{'mpsz'[tile_id // 36]}"


def build_tile_set(player_count):
    return [tile_id for tile_id in range(136) if player_count == 4 or not 4 <= tile_id < 32]


def take_tiles(names, remaining):
    tile_ids = []
    for name in names:
        tile_id = next((tile_id for tile_id in remaining if format_tile(tile_id) == name), None)
        if tile_id is None:
            raise UnsupportedCaseError("the tiles are not a subset of a tile set")
        tile_ids.append(remaining.pop(remaining.index(tile_id)))
    return tile_ids


def compute_hand_answer(hand, rules):
    remaining = build_tile_set(rules["players"])
    concealed, (tile,), dora, ura = (
        take_tiles(names, remaining) for names in (hand["concealed"], [hand["tile"]], hand["indicators"], hand["ura"])
    )
    melds = [
        Meld(
            getattr(MeldType, MELD_TYPES[meld["type"]]),
            sorted(take_tiles(meld["tiles"], remaining)),
            meld["type"] != "closed_kan",
        )
        for meld in hand["melds"]
    ]
    tsumo = hand["tsumo"]
    conditions = Conditions(
        **{flag: hand[flag] for flag in ("tsumo", "riichi", "double_riichi", "ippatsu", "rinshan", "chankan", "honba")},
        haitei=hand["last_tile"] and tsumo and not hand["rinshan"],
        houtei=hand["last_tile"] and not tsumo,
        tsumo_first_turn=hand["first_turn"] and tsumo,
        player_wind=WINDS.index(hand["seat_wind"]),
        round_wind=WINDS.index(hand["round_wind"]),
        kita_count=len(hand["norths"]),
    )
    evaluator = riichienv.HandEvaluator if rules["players"] == 4 else riichienv.HandEvaluator3P
    result = evaluator(concealed, melds).calc(tile, dora, conditions, ura)
    if not result.is_win:
        return {"yaku": {}}
    names = [YAKU_BY_ID.split()[tile_id] for tile_id in result.yaku]
    if not rules["double_yakuman"] and result.yakuman and result.han > 13 * len(names):
        raise UnsupportedCaseError("the hand evaluator has no option double_yakuman")
    payers = [wind for wind in WINDS[: rules["players"]] if wind != hand["seat_wind"]]
    shares = {wind: result.tsumo_agari_oya if wind == "east" else result.tsumo_agari_ko for wind in payers}
    return {
        "yaku": [f"{name}_{hand[name]}" if name.endswith("_wind") else name for name in names],
        "han": result.han,
        "fu": result.fu,
        "payments": shares if tsumo else {"discarder": result.ron_agari},
    }


def build_wall(events, player_count):
    """The wall starts with the deal and the draws. From its end come the replacements, indicators and ura."""
    deal, remaining = events[0], build_tile_set(player_count)
    last_index = len(remaining) - 1
    first_indicator_index = last_index - (4 if player_count == 4 else 8)
    names_by_index = {first_indicator_index: deal["indicator"]}
    for seat, hand in enumerate(deal["hands"]):
        wind = (seat - deal["dealer"]) % player_count
        for offset, name in enumerate(hand):
            names_by_index[
                12 * player_count + wind if offset == 12 else (offset // 4 * player_count + wind) * 4 + offset % 4
            ] = name
    live_index, replacement_index, indicator_index, is_replacement = (
        13 * player_count,
        last_index,
        first_indicator_index,
        False,
    )
    for event in events:
        if event["type"] == "call":
            is_replacement = event["meld"]["type"] not in ("chi", "pon")
        elif event["type"] == "draw" and is_replacement:
            names_by_index[replacement_index], replacement_index, is_replacement = (
                event["tile"],
                replacement_index - 1,
                False,
            )
        elif event["type"] == "draw":
            names_by_index[live_index], live_index = event["tile"], live_index + 1
        elif event["type"] == "indicator":
            indicator_index -= 2
            names_by_index[indicator_index] = event["tile"]
        names_by_index |= {
            first_indicator_index - 1 - 2 * offset: name for offset, name in enumerate(event.get("ura", []))
        }
    wall = dict(zip(names_by_index, take_tiles(names_by_index.values(), remaining), strict=True))
    return [wall[index] if index in wall else remaining.pop() for index in range(last_index + 1)]


class EngineTable:
    def __init__(self, events, rules, move):
        deal, player_count, has_double_yakuman = events[0], rules["players"], rules["double_yakuman"]
        rule = GameRule(
            allows_ron_on_ankan_for_kokushi_musou=rules["kokushi_robs_closed_kan"],
            is_kokushi_musou_13machi_double=has_double_yakuman,
            is_suuankou_tanki_double=has_double_yakuman,
            is_junsei_chuurenpoutou_double=has_double_yakuman,
            is_daisuushii_double=has_double_yakuman,
            yakuman_pao_is_liability_only=rules["pao_stacked"] == "pao_yakuman",
            sanchaho_is_draw=rules["triple_ron"] == "abort",
            kuikae_forbidden=rules["kuikae"] != "allowed",
        )
        self.rules = rules
        self.env = RiichiEnv(f"{player_count}p-red-{'east' if rules['length'] == 'east' else 'half'}", rule=rule)
        wall, wind = build_wall(events + move, player_count), WINDS.index(deal["wind"])
        self.observations = self.env.reset(deal["dealer"], wall, wind, deal["scores"], deal["honba"], deal["sticks"])
        self.has_offered_tile = False  # the other seats can respond to the latest move

    def is_round_over(self):
        return any(event["type"] == "end_kyoku" for event in self.env.mjai_log)

    def list_legal_actions(self, seat):
        """Return each action with its name and the tiles that leave the hand.

        riichienv advances by itself if no seat can respond, so its phase may be ahead of the case.
        """
        if (
            seat not in self.observations
            or self.is_round_over()
            or self.has_offered_tile != (self.env.phase == Phase.WaitResponse)
        ):
            return []
        actions = []
        for action in self.observations[seat].legal_actions():
            name = next(name for name, candidate in ACTIONS.items() if candidate == action.action_type)
            is_single_tile = name in ("discard", "added_kan", "north")
            tiles = [action.tile] if is_single_tile else action.consume_tiles if name in MELD_TYPES else []
            actions.append((name, sorted(map(format_tile, tiles)), action))
            if name == "closed_kan" and self.env.riichi_declared[seat] and self.rules["riichi_kan"] != "same_waits":
                raise UnsupportedCaseError("unsupported value of the option riichi_kan")
        return actions

    def apply_moves(self, moves, tsumogiri=None):
        """`moves` has an action's name and tiles for each seat that does not pass."""
        chosen = {}
        for seat, move in ({seat: ("pass", []) for seat in self.observations if self.has_offered_tile} | moves).items():
            matching = [action for name, tiles, action in self.list_legal_actions(seat) if (name, tiles) == move]
            if not matching:
                raise IllegalMoveError(f"seat {seat} is not offered {move[0]} {' '.join(move[1])}")
            chosen[seat] = max(matching, key=lambda action: (action.tile == self.env.drawn_tile) == tsumogiri)
        self.observations = self.env.step(chosen)

    def pass_offered_tile(self):
        if self.has_offered_tile and self.env.phase == Phase.WaitResponse and not self.is_round_over():
            self.apply_moves({})
        self.has_offered_tile = False

    def play_events(self, events):
        winners = {}
        for event in events:
            kind, seat = event["type"], event.get("seat")
            if kind == "discard":
                self.apply_moves({seat: ("discard", [event["tile"]])}, event.get("tsumogiri"))
                self.has_offered_tile = True
            elif kind == "riichi":
                self.apply_moves({seat: ("riichi", [])})
            elif kind == "call":
                meld = event["meld"]
                tiles = meld["tiles"][-1:] if meld["type"] == "added_kan" else list(meld["tiles"])
                if meld["type"] in ("chi", "pon", "open_kan") and meld["called"] in tiles:
                    tiles.remove(meld["called"])
                self.apply_moves({seat: (meld["type"], sorted(tiles))})
                self.has_offered_tile = meld["type"] not in ("chi", "pon", "open_kan")
            elif kind == "win":
                winners[seat] = ("tsumo" if seat == event["source"] else "ron", [])
            elif event.get("reason") == "nine_terminals":
                self.apply_moves({event.get("seat", self.env.current_player): ("nine_terminals", [])})
            elif event.get("reason") == "triple_ron":
                winners = {seat: ("ron", []) for seat in range(4) if seat != self.env.current_player}
            elif kind in ("draw", "ryuukyoku"):
                self.pass_offered_tile()
        if winners:
            self.apply_moves(winners)


def compute_decision_answer(table, seat):
    actions = []
    for name, tiles, action in table.list_legal_actions(seat):
        if name == "riichi":  # the discard is a step of its own
            declared = table.env.clone().step({seat: action})[seat]
            actions += [
                {"type": name, "tiles": [format_tile(candidate.tile)]} for candidate in declared.legal_actions()
            ]
        elif name != "pass":
            actions.append({"type": name, "tiles": tiles})
    return {"actions": actions}


def compute_round_answer(table):
    env = table.env
    if not table.is_round_over():
        return {"error": "the round has not ended"}
    if env.done():  # The scores already include the leftover sticks.
        return {"next": None, "final_scores": env.scores(), "places": env.ranks()}
    next_round = {"wind": WINDS[env.round_wind], "number": env.oya + 1, "honba": env.honba, "sticks": env.riichi_sticks}
    return {"scores": env.scores(), "next": next_round}


def is_playable(event):
    """Only a player's choices can be sent to riichienv. It generates all other events itself."""
    if event["type"] == "ryuukyoku":
        return event.get("reason") in ("nine_terminals", "triple_ron") and set(event) <= {"type", "reason", "seat"}
    claims = set(event) - {"type", "seat", "source", "ura"}
    return event["type"] in ("draw", "discard", "call") or (event["type"] in ("riichi", "win") and not claims)


def compute_illegal_answer(table, events, move):
    """A move is legal if it is offered, and riichienv's log then matches the case's events."""
    melds = [event["meld"]["type"] for event in events + move if event["type"] == "call"]
    if table.rules["open_kan_dora"] != "before_discard" and {"open_kan", "added_kan"} & set(melds):
        raise UnsupportedCaseError("unsupported value of the option open_kan_dora")
    try:
        table.play_events(move)
    except IllegalMoveError as error:
        return {"legal": False, "why": str(error)}
    logged = table.env.mjai_log[2:]
    if move[-1]["type"] == "win":  # riichienv logs a multiple ron in turn order
        move = sorted(move, key=lambda win: (win["seat"] - win["source"]) % table.env.num_players)
    for event, logged_event in zip(
        events[1:] + move, logged + [{"type": "nothing"}] * len(events + move), strict=False
    ):
        if not matches_logged_event(event, logged_event):
            return {"legal": False, "why": f"riichienv logged {logged_event} instead"}
    return {"legal": True}


def matches_logged_event(event, logged_event):
    """Whether a case's `event` matches `logged_event` from riichienv's log."""
    claims = {"actor": event.get("seat"), "target": event.get("meld", event).get("source")}
    claims |= {"tsumogiri": event.get("tsumogiri"), "ura": len(event["ura"]) if "ura" in event else None}
    logged_event = {**logged_event, "ura": len(logged_event.get("ura_markers", []))}
    if logged_event["type"] == "kakan":  # riichienv does not repeat the pon's source
        del claims["target"]
    return logged_event["type"] in MJAI_TYPES[event["type"]] and all(
        claims[key] in (None, logged_event.get(key, claims[key])) for key in claims
    )


def answer(request):
    kind, case_input, rules = request["kind"], request["input"], request["rules"]
    require_rules(kind, rules)
    if kind == "hand":
        return compute_hand_answer(case_input, rules)
    if not case_input["events"] or "seed" in case_input or "wall" in case_input["events"][0]:
        raise UnsupportedCaseError("deals and walls cannot be checked")
    if any(event["type"] not in MJAI_TYPES for event in case_input["events"][1:]):
        raise UnsupportedCaseError("rulings and claims are not supported")
    if not all(map(is_playable, case_input.get("move", []))):
        raise UnsupportedCaseError("only moves can be checked, not claims")
    table = EngineTable(case_input["events"], rules, case_input.get("move", []))
    table.play_events(case_input["events"][1:])
    if kind == "illegal":
        return compute_illegal_answer(table, case_input["events"], case_input["move"])
    return compute_decision_answer(table, case_input["seat"]) if kind == "decision" else compute_round_answer(table)


if __name__ == "__main__":
    for line in sys.stdin:
        request = json.loads(line)
        try:
            response = answer(request)
        except UnsupportedCaseError as error:
            response = {"skip": str(error)}
        except IllegalMoveError as error:
            response = {"error": str(error)}
        print(json.dumps({"id": request["id"], **response}), flush=True)
