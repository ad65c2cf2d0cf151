"""The output, notes, errors and help of ``riichi-replay score``. replay/text/hands.py has the calculation itself."""

from typing import Final

from replay.text.templates import Catalog, Plural, Term, TermTable, Text

TERMS: Final[dict[str, TermTable]] = {
    # By the name of the parameter of `replay.score`.
    "argument": {
        "hand": Term("score argument", "Hand"),
        "win": Term("score argument", "Winning tile"),
        "dora": Term("score argument", "Dora indicator"),
        "ura": Term("score argument", "Ura indicator"),
        "chi": Term("score argument", "Chi"),
        "pon": Term("score argument", "Pon"),
        "kan": Term("score argument", "Kan"),
        "closed_kan": Term("score argument", "Closed kan"),
        "seat": Term("score argument", "Seat wind"),
        "round": Term("score argument", "Round wind"),
        "liable": Term("score argument", "Liable seat"),
        "norths": Term("score argument", "Number of norths"),
        "honba": Term("score argument", "Number of honba"),
        "sticks": Term("score argument", "Number of sticks"),
        "discards": Term("score argument", "Discards"),
        "han": Term("score argument", "Han"),
        "fu": Term("score argument", "Fu"),
        "yakuman": Term("score argument", "Number of yakuman"),
    },
}

CATALOG: Final[Catalog] = {
    # The value of a hand
    "summary": Plural("{value}: {points} point", "{value}: {points} points", "points"),
    "tsumo_heading": Text("Tsumo on {tile} under {rules}"),
    "ron_heading": Text("Ron on {tile} under {rules}"),
    "yaku_heading": Term("heading", "Yaku"),
    "fu_heading": Term("heading", "Fu"),
    "yakuman_not_stacked": Text("several yakuman do not add up under these rules"),
    "value_heading": Text("Value: {value}"),
    "payments_heading": Term("heading", "Payments"),
    "payments_honba_heading": Text("Payments, with {honba} honba"),
    "discarder_label": Term("payment", "discarder"),
    "sticks_label": Term("payment", "sticks"),
    "total_label": Term("payment", "winner takes"),
    "pao_label": Term("payment", "(pao)"),
    "other_readings_heading": Term("heading", "Other readings"),
    "other_reading": Text("{decomposition}: {yaku}; {han} han {fu} fu"),
    "not_taken": Text("not taken: {reason}"),
    # Waits
    "waits_heading": Text("Waits: {tiles:space}"),
    "noten": Text("The hand is not tenpai."),
    "wait_heading": Plural("{tile}, {count} left", "{tile}, {count} left"),
    "ron_label": Term("win type", "ron"),
    "tsumo_label": Term("win type", "tsumo"),
    "wait_value": Text("{value}: {yaku}"),
    "no_ron": Text("no ron: {reason}"),
    "no_win": Text("no win: {reason}"),
    "no_copy_left": Text("All four {tile} are already visible."),
    # Notes
    "note": Text("Note: {note}"),
    "note.no_ippatsu": Text("Ippatsu does not count here under {rules}."),
    "note.no_haitei": Text("Haitei does not count with rinshan under {rules}."),
    "note.no_renhou": Text("There is no renhou under {rules}."),
    "note.no_dora": Text("There are no dora under {rules}."),
    "note.no_kan_dora": Text("There are no kan dora under {rules}, so only the first indicator counts."),
    "note.no_ura_dora": Text("There are no ura dora under {rules}."),
    "note.no_kan_ura": Text("There are no kan ura under {rules}."),
    "note.red_counts_as_plain": Text("A red {tiles:or} counts as a plain tile under {rules}."),
    "note.four_plain_copies": Text(
        "With four plain {tile}, the hand is scored as at a table without red tiles under {rules}."
    ),
    "note.sticks_need_riichi": Text("Only a winner in riichi collects the sticks under {rules}."),
    "note.no_liability": Text("Nobody is liable for this hand under {rules}."),
    "note.unconfirmed_option": Text("The result depends on {option}, and no source confirms its value in {rules}."),
    "note.fifth_tile_wait": Text("The hand holds every copy of the tiles that it waits on, so it is noten at a draw."),
    "note.no_counted_yakuman": Text("There is no counted yakuman under {rules}. For a true yakuman, use --yakuman 1."),
    # Han and fu without tiles
    "no_hand": Text("Give a hand, or --han and --fu."),
    "han_with_tiles": Text("Give either the han and fu, or the tiles and the circumstances of the win, but not both."),
    "yakuman_with_han": Text("A yakuman has no han or fu to give."),
    "fu_without_han": Text("Give the han as well as the fu."),
    "han_without_fu": Text("Below 5 han, give the fu as well."),
    "below_minimum_han": Text("A win needs {minimum_han} han under {rules}."),
    # Arguments that cannot be parsed
    "not_text": Text("{argument:calculator.argument}: Expected a string such as '123m406p11z', not {type_name}."),
    "too_long": Plural(
        "{argument:calculator.argument}: The value is longer than {count} character.",
        "{argument:calculator.argument}: The value is longer than {count} characters.",
    ),
    "invalid_tiles": Text("{argument:calculator.argument}: {reason}"),
    "invalid_wind": Text("{argument:calculator.argument}: Expected E, S, W or N, not {value}."),
    "invalid_count": Text(
        "{argument:calculator.argument}: Expected an integer from {minimum} to {maximum}, not {value}."
    ),
    "empty_meld": Text("{argument:calculator.argument}: The meld has no tiles."),
    "not_one_winning_tile": Text("The winning tile must be one tile, such as 3m, not {count}."),
    "invalid_chi": Text("{tiles} is not a chi, which is three consecutive numbers of one suit."),
    "invalid_pon": Text("{tiles} is not a pon, which is 3 of the same tile."),
    "invalid_kan": Text("{tiles} is not a kan, which is 4 of the same tile."),
    # Impossible hands
    "too_many_melds": Text("A hand has at most four melds, not {count}."),
    "hand_size": Plural("The hand {tiles} has {count} tile.", "The hand {tiles} has {count} tiles."),
    "empty_hand": Text("The hand has 0 tiles."),
    "expected_hand_size": Plural(
        "With {count} meld, the number of concealed tiles must be {expected}.",
        "With {count} melds, the number of concealed tiles must be {expected}.",
    ),
    "omit_winning_tile": Text("Leave the winning tile out of the hand, and give it with --win."),
    "omit_meld_tiles": Text("Leave the melds' tiles out of the hand."),
    "too_many_indicators": Text("There are at most five dora indicators and five ura indicators."),
    "too_many_ura": Text("There are more ura indicators ({ura_count}) than dora indicators ({dora_count})."),
    "fifth_copy": Text("There are more than four {tile} among the hand, winning tile, melds and indicators."),
    "fifth_copy_with_discards": Text("There are more than four {tile}, counting the discards."),
    "not_in_three_player_set": Text("Three players play without 2m to 8m, so there is no {tiles}."),
    "robbed_tile_visible": Text("A robbed kan holds all four {tile}, but another one is visible."),
    "too_many_red": Plural(
        "The set has only {count} red {tile} under {rules}.", "The set has only {count} red {tile} under {rules}."
    ),
    "too_many_plain": Plural(
        "The set has only {count} plain {tile} under {rules}. Write a red one as {red_tile}.",
        "The set has only {count} plain {tile} under {rules}. Write a red one as {red_tile}.",
    ),
    # Impossible situations
    "winner_is_liable": Text("The winner cannot be the liable player."),
    "norths_with_four_players": Text("Only three players set norths aside, and {rules} is for four."),
    "north_seat_with_three_players": Text("Three players have no North seat."),
    "chi_with_three_players": Text("Three players play without chi."),
    "ippatsu_without_riichi": Text("Ippatsu needs riichi."),
    "ura_without_riichi": Text("Ura dora need riichi."),
    "riichi_with_open_hand": Text("Riichi needs a closed hand, and this one has called {meld}."),
    "ippatsu_with_rinshan": Text("Ippatsu cannot be combined with rinshan, because the kan or north ends ippatsu."),
    "double_riichi_ippatsu_with_meld": Text(
        "A kan or north before the riichi rules out double riichi, and one after it ends ippatsu."
    ),
    "double_riichi_ippatsu_on_last_tile": Text(
        "Ippatsu after a double riichi occurs in the first turns, so it is not on the last tile."
    ),
    "chankan_with_tsumo": Text("Chankan is a ron on another player's kan, so it is neither tsumo nor rinshan."),
    "chankan_on_last_tile": Text("Chankan cannot be on the last tile: no kan is allowed once the wall is empty."),
    "rinshan_without_tsumo": Text("Rinshan is a win on the player's own replacement tile, so it needs tsumo."),
    "rinshan_without_kan": Text("Rinshan is a win on a replacement tile, but the hand has no kan."),
    "first_turn_after_call": Text("A win on the first turn comes before anyone's call, kan or north."),
    "first_turn_with_riichi": Text(
        "A win on the first turn comes before the winner's first discard, so there is no riichi."
    ),
    "first_turn_with_discards": Text("A win on the first turn comes before the winner's first discard."),
    "first_turn_on_last_tile": Text("A win on the first turn cannot be on the last tile."),
    "first_turn_dealer_ron": Text("The dealer plays first, so on the first turn the dealer can win only by tsumo."),
    # Hands that are not a win
    "incomplete": Text("{tiles} is not complete with {tile}: it waits on {waits}."),
    "incomplete_noten": Text("{tiles} is not complete with {tile}: it is not tenpai."),
    "furiten": Text(
        "The hand is furiten, so it cannot ron: it waits on {waits}, and the player has discarded {tiles}."
    ),
    "no_yaku": Text("The hand is complete but has no yaku under {rules}. Dora alone do not make a win."),
    "too_few_han": Text("The hand has {han} han without dora, and needs {minimum_han} under {rules}."),
    "atozuke": Text("The hand's yaku was not settled before the win (atozuke), which {rules} forbids."),
    # Help
    "help.command": Text(
        "Score a hand: its yaku, fu and payments. Without --win, list its waits and the value of each."
    ),
    "help.hand": Text(
        "The concealed tiles without the winning one, as in 123m406p11z or 123m406p東東. 0 is a red five."
    ),
    "help.win": Text("The winning tile. Without it, the waits are listed."),
    "help.tsumo": Text("Win on a self-drawn tile, or on a discard."),
    "help.riichi": Text("The winner is in riichi."),
    "help.double_riichi": Text("The winner declared riichi on the first discard."),
    "help.ippatsu": Text("Win within a turn of the riichi, with no call between."),
    "help.rinshan": Text("Win on a replacement tile."),
    "help.chankan": Text("Win by robbing a kan."),
    "help.last_tile": Text("Win on the last draw or discard: haitei or houtei."),
    "help.first_turn": Text("Win on the first turn: tenhou, chiihou or renhou."),
    "help.chi": Text("A called run. Can be repeated."),
    "help.pon": Text("A called triplet. Can be repeated."),
    "help.kan": Text("An open or added kan. Can be repeated."),
    "help.closed_kan": Text("A closed kan. Can be repeated."),
    "help.seat": Text("The winner's seat wind. East is the dealer."),
    "help.round": Text("The round wind."),
    "help.dora": Text("A dora indicator, not the dora itself. Can be repeated."),
    "help.ura": Text("An ura indicator. Can be repeated."),
    "help.norths": Text("The number of norths set aside, with three players."),
    "help.honba": Text("The number of honba on the table."),
    "help.sticks": Text("The number of riichi sticks on the table, including the winner's."),
    "help.liable": Text("The seat that fed the last set, for pao."),
    "help.discards": Text("The player's own discards, including those that were called, to check furiten."),
    "help.han": Text("The han of a hand that is given without tiles."),
    "help.fu": Text("The fu for --han, after rounding."),
    "help.yakuman": Text("The number of yakuman of a hand that is given without tiles."),
    "help.rules": Text("The ruleset to score under."),
}
