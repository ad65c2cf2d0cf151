"""The moves that a player could make at a step, why the others were forbidden, and the state of a waiting hand."""

from collections.abc import Sequence
from typing import Final

from replay.model.actions import Action
from replay.model.messages import Message
from replay.text.templates import Catalog, Text

CATALOG: Final[Catalog] = {
    # Each key ends with the lower-case name of a `MoveName`.
    "allowed.chi": Text("{player} may chi {tiles:space}."),
    "allowed.pon": Text("{player} may pon {tiles:space}."),
    "allowed.open_kan": Text("{player} may call open kan {tiles:space}."),
    "allowed.added_kan": Text("{player} may declare added kan {tiles:space}."),
    "allowed.closed_kan": Text("{player} may declare closed kan {tiles:space}."),
    "allowed.north": Text("{player} may set aside {tiles:space}."),
    "allowed.riichi": Text("{player} may riichi on {tiles:space}."),
    "allowed.discard": Text("{player} may discard {tiles:space}."),
    "allowed.ron": Text("{player} may ron on {tiles:space}."),
    "allowed.tsumo": Text("{player} may tsumo on {tiles:space}."),
    "allowed_without_tiles.nine_terminals": Text("{player} may declare nine terminals."),
    "forbidden.chi": Text("{player} may not chi {tiles:space}."),
    "forbidden.pon": Text("{player} may not pon {tiles:space}."),
    "forbidden.open_kan": Text("{player} may not call open kan {tiles:space}."),
    "forbidden.added_kan": Text("{player} may not declare added kan {tiles:space}."),
    "forbidden.closed_kan": Text("{player} may not declare closed kan {tiles:space}."),
    "forbidden.north": Text("{player} may not set aside {tiles:space}."),
    "forbidden.riichi": Text("{player} may not riichi on {tiles:space}."),
    "forbidden.discard": Text("{player} may not discard {tiles:space}."),
    "forbidden.ron": Text("{player} may not ron on {tiles:space}."),
    "forbidden.tsumo": Text("{player} may not tsumo on {tiles:space}."),
    "forbidden_without_tiles.chi": Text("{player} may not chi."),
    "forbidden_without_tiles.pon": Text("{player} may not pon."),
    "forbidden_without_tiles.open_kan": Text("{player} may not call open kan."),
    "forbidden_without_tiles.kan": Text("{player} may not declare a kan."),
    "forbidden_without_tiles.riichi": Text("{player} may not riichi."),
    "forbidden_without_tiles.nine_terminals": Text("{player} may not declare nine terminals."),
    "taken": Text("The log has this move."),
    "offers": Text("The platform offered {player} {actions:actions.action}."),
    "no_offers": Text("The platform offered {player} nothing."),
    # The rule for a call that the hand has no tiles for
    "rule.chi": Text("A chi needs two tiles in the hand that make a run with the discard."),
    "rule.pon": Text("A pon needs two tiles in the hand that match the discard."),
    "rule.open_kan": Text("A kan on a discard needs the other three tiles in the hand."),
    "rule.kan": Text("A kan on one's own turn needs four matching tiles in the hand, or the fourth tile of one's pon."),
    # A finding's sentence says that a move was made. These give the same facts for a move that was not.
    "detail.waits": Text("The hand waits on {waits}."),
    "detail.no_waits": Text("The hand is not tenpai."),
    "detail.no_yaku": Text("The hand is complete, but has no yaku."),
    "detail.too_few_han": Text("The hand has {logged} han without dora, and needs {expected}."),
    "detail.too_few_points": Text("The player's score is {logged}, and the minimum is {expected}."),
    "detail.too_few_tiles": Text("The number of tiles left is {logged}, and the minimum is {expected}."),
    "detail.not_tenpai": Text("No discard leaves the hand tenpai."),
    "detail.furiten_riichi": Text("The hand would wait on {logged}, and the player has discarded {own}."),
    "detail.not_just_drawn": Text("The tile drawn was {expected}."),
    "detail.kan_changes_waits": Text("The waits would change from {expected} to {logged}."),
    "detail.kan_changes_shape": Text("{logged} can be read without that triplet."),
    "detail.chi_not_from_left": Text("{discarder} is not on the left."),
    "detail.kuikae": Text("{called} was called for {meld}."),
    "detail.too_few_terminals": Text("The number of different terminals and honours in the hand is {logged}."),
    "detail.abort_missed": Text("The round must end in a draw: {reason:findings.draw.reason}."),
    "detail.head_bump": Text("{player} won on this tile. {rule}"),
    # The cause of furiten
    "furiten.discard": Text("{player} discarded {tile}, one of the waits, on their turn {turn}."),
    "furiten.passed_discard": Text("{player} did not win on the {tile} that {source} discarded on their turn {turn}."),
    "furiten.passed_north": Text("{player} did not win on the {tile} that {source} set aside on their turn {turn}."),
    "furiten.passed_kan": Text("{player} did not win on the {tile} that {source} put in a kan on their turn {turn}."),
    "furiten.temporary": Text("{cause} The furiten is temporary."),
    "furiten.in_riichi": Text("{cause} In riichi, the furiten lasts for the rest of the round."),
    # The value of a wait
    "wait.value": Text("{points} ({value})"),
    "wait.no_yaku": Text("no yaku"),
    "wait.too_few_han": Text("{han} han of the {minimum_han} needed"),
    "wait.atozuke": Text("atozuke"),
}


def describe_offers(player: Message, actions: Sequence[Action]) -> Message:
    return (
        Message("moves:offers", player=player, actions=actions)
        if actions
        else Message("moves:no_offers", player=player)
    )
