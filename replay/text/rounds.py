"""How a round ended, the items of its settlement, what followed it, and the notes on corrected scores."""

from typing import Final

from replay.model.rule_choices import LastHandAfterRule
from replay.text.templates import Catalog, Plural, Term, TermTable, Text

TERMS: Final[dict[str, TermTable]] = {
    "stop_condition": {
        LastHandAfterRule.WIN: Term("what the last dealer needs", "a win"),
        LastHandAfterRule.TENPAI: Term("what the last dealer needs", "tenpai"),
        LastHandAfterRule.WIN_OR_TENPAI: Term("what the last dealer needs", "a win or tenpai"),
    },
}

CATALOG: Final[Catalog] = {
    "summary.given_up": Text("The table became impossible, so the rest of the round is not replayed"),
    "summary.unfinished": Text("The log stops before the end of the round"),
    "summary.chombo": Text("Chombo: the round is void"),
    "summary.abort": Text("Aborted for {reason:findings.draw.reason}"),
    "summary.nagashi": Text("Nagashi mangan by {players:and}"),
    "summary.no_nagashi": Text("Nagashi mangan is logged, but no player has one"),
    "summary.wins": Text("{wins:semicolon}"),
    "summary.robbed_kan": Text("{player} wins by robbing the kan of {source}"),
    "summary.win_with_value": Text("{win}: {points} ({value})"),
    "summary.all_tenpai": Text("Exhaustive draw, with everyone tenpai"),
    "summary.all_noten": Text("Exhaustive draw, with nobody tenpai"),
    "summary.some_tenpai": Text("Exhaustive draw, with {players:and} tenpai"),
    "no_value.incomplete": Text("No value can be computed: the hand is not complete."),
    "no_value.hidden_indicator": Text("No value can be computed: the log hides an indicator that counts."),
    "no_value.no_yaku": Text("No value can be computed: the hand has no yaku."),
    "no_value.not_stated": Text("No value can be computed: the sheet does not state enough."),
    "liability": Text("{player} fed the deciding set, and so is liable (pao) and pays in place of other players"),
    "transfer.deposits": Text("riichi deposits"),
    "transfer.hand": Text("the hand"),
    "transfer.honba": Plural("{count} honba", "{count} honba"),
    "transfer.sticks": Plural("{count} riichi stick", "{count} riichi sticks"),
    "transfer.to_winner": Text("{item}, to {wind:wind}"),
    "transfer.nagashi": Text("nagashi mangan"),
    "transfer.chombo": Text("chombo"),
    "transfer.noten": Text("noten payments"),
    "transfer.adjustment": Text("a referee's change"),
    "game_ends": Text("The game ends: {condition:situations.game_end}."),
    # The keys are `dealer_stays.` or `deal_passes.`, followed by the dealer's result.
    "dealer_stays.chombo": Text("After a chombo the dealer stays."),
    "deal_passes.chombo": Text("After a chombo the deal passes on."),
    "dealer_stays.abort": Text("After an abort the dealer stays."),
    "deal_passes.abort": Text("After an abort the deal passes on."),
    "dealer_stays.win": Text("{dealer} won, so the dealer stays."),
    "deal_passes.win": Text("{dealer} won, but under these rules the deal passes on."),
    "dealer_stays.no_win": Text("{dealer} did not win, but under these rules the dealer stays."),
    "deal_passes.no_win": Text("{dealer} did not win, so the deal passes on."),
    "dealer_stays.tenpai": Text("{dealer} was tenpai, so the dealer stays."),
    "deal_passes.tenpai": Text("{dealer} was tenpai, but under these rules the deal passes on."),
    "dealer_stays.noten": Text("{dealer} was noten, but under these rules the dealer stays."),
    "deal_passes.noten": Text("{dealer} was noten, so the deal passes on."),
    "dealer_may_stop": Text("The dealer may end the game here, or play {round}."),
    "target_not_reached": Plural(
        "Nobody has {count} point, so the game goes on.", "Nobody has {count} points, so the game goes on."
    ),
    "dealer_may_not_stop": Text("Under these rules the last dealer may not stop."),
    "stop_conditions": Text("To stop, the last dealer needs {conditions:and}."),
    "stop_condition.result": Text("{result:rounds.stop_condition}"),
    "stop_condition.first_place": Text("first place"),
    "stop_condition.target": Plural("some player to have {count} point", "some player to have {count} points"),
    "next_round": Text("Next is {round}."),
    "next_round_with_sticks": Plural(
        "Next is {round}, with {count} riichi stick left.", "Next is {round}, with {count} riichi sticks left."
    ),
    "correction.unknown_payment": Text("The payment due in {round} cannot be computed, so it is taken as logged."),
    "correction.refund": Text(
        "The referee's change of {deltas} in {round} refunds a wrong payment, so it is not applied a second time."
    ),
    "correction.earlier_end": Text(
        "With these scores the game would have ended after {round}: {condition:situations.game_end}."
    ),
    "correction.later_end": Text("With these scores the game would have gone on to {round}."),
    "correction.same_standings": Text("The final scores and places are not affected."),
    "correction.foul_kept": Text("A move or round that broke a rule is not undone: the referee must rule on it."),
}
