"""Which player each seat of a game counts for, after substitutes."""

from replay.model.messages import Message
from replay.model.winds import SeatIndex
from replay.tournament.errors import StandingsError
from replay.tournament.game_records import GameRecord
from replay.tournament.name_matching import Roster
from replay.tournament.rulings import Ruling, RulingKind


def resolve_new_players(rulings: list[Ruling], roster: Roster) -> list[Ruling]:
    """Return `rulings` with each name that may be new spelt as in `roster`, to which the new players are added.

    Players declared with `new_player` are added first.
    """
    resolved = list(rulings)
    for index in sorted(range(len(rulings)), key=lambda index: not rulings[index].allows_new_player):
        resolved[index] = _resolve_names(rulings[index], roster)
    return resolved


def _resolve_names(ruling: Ruling, roster: Roster) -> Ruling:
    def resolve_name(name: str, replaced_name: str = "") -> str:
        return roster.find_or_add_player(name, ruling.location, ruling.allows_new_player, replaced_name)

    if ruling.credited_player:
        return ruling._replace(credited_player=resolve_name(ruling.credited_player, ruling.player))
    if ruling.kind is RulingKind.RESULT and not ruling.game:
        return ruling._replace(player=resolve_name(ruling.player))
    if ruling.kind is RulingKind.GAME and isinstance(ruling.scores, dict):
        names = list(map(resolve_name, ruling.scores))
        if repeated_name := next((name for name in names if names.count(name) > 1), None):
            message = Message("rulings_file:repeated_player", name=repr(repeated_name), source=ruling.game)
            raise StandingsError(message, ruling.location)
        return ruling._replace(scores=dict(zip(names, ruling.scores.values(), strict=True)))
    return ruling


def build_aliases(rulings: list[Ruling], roster: Roster) -> dict[str, str]:
    """Map each name in the logs that substitutes in every game to the player whom it counts for."""
    aliases: dict[str, str] = {}
    for ruling in rulings:
        if ruling.kind is RulingKind.SUBSTITUTE and not ruling.game:
            name = roster.require_player(ruling.player, ruling.location)
            if name == ruling.credited_player:  # An account id or an alias has already joined the two names.
                continue
            if name in aliases or name in aliases.values() or ruling.credited_player in aliases:
                raise StandingsError(Message("rulings_file:chained_substitutes"), ruling.location)
            aliases[name] = ruling.credited_player
    return aliases


def assign_players(record: GameRecord, copies: list[GameRecord], aliases: dict[str, str]) -> list[str]:
    """Return the player that each seat of `record` counts for, or an empty string if the seat has no unique name."""
    logged_names = _get_logged_names(record, copies)
    names = [aliases.get(name, name) for name in logged_names]
    substituted_seats: set[SeatIndex] = set()
    for ruling in (ruling for copy in copies for ruling in copy.rulings if ruling.kind is RulingKind.SUBSTITUTE):
        seat = _find_seat(ruling.player, record, logged_names, ruling) if ruling.seat is None else ruling.seat
        if seat in substituted_seats:
            raise StandingsError(Message("rulings_file:duplicate_substitute", wind=seat), ruling.location)
        if seat >= len(names):
            raise StandingsError(Message("rulings_file:absent_seat", wind=seat), ruling.location)
        names[seat] = ruling.credited_player
        substituted_seats.add(seat)
    for name, logged_name in zip(names, logged_names, strict=True):
        if name != logged_name and names.count(name) > 1:
            raise StandingsError(Message("rulings_file:two_seats", name=repr(name), source=record.source))
    return names


def find_player_seat(user_input: str, record: GameRecord, names: list[str], ruling: Ruling) -> SeatIndex:
    """Look `user_input` up in `names`, which `assign_players` returned, and failing that in the log's own names."""
    logged_names = [logged_name if name else "" for logged_name, name in zip(record.names, names, strict=False)]
    is_credited = Roster(names, record.aliases).list_matches(user_input)
    return _find_seat(user_input, record, names if is_credited else logged_names, ruling)


def list_seating_remarks(record: GameRecord, names: list[str]) -> list[Message]:
    remarks = [
        Message("standings:remark.substitute", substitute=logged_name or Message("common:seat", wind=seat), player=name)
        for seat, (logged_name, name) in enumerate(zip(record.names, names, strict=False))
        if name and name != logged_name
    ]
    if unnamed_seats := [seat for seat, name in enumerate(names) if not name]:
        remarks.append(Message("standings:remark.unnamed_seats", winds=unnamed_seats))
    return remarks


def _get_logged_names(record: GameRecord, copies: list[GameRecord]) -> list[str]:
    """Return the names in the copy that has the most, with an empty string in place of a repeated name."""
    if len(copies) > 1:
        candidates = [record, *(copy for copy in copies if len(copy.seats) == len(record.seats))]
        record = max(candidates, key=lambda copy: (copy.distinct_name_count, copy.has_account_ids))
    names = record.names
    return [name if names.count(name) == 1 else "" for name in names]


def _find_seat(user_input: str, record: GameRecord, names: list[str], ruling: Ruling) -> SeatIndex:
    return names.index(Roster(names, record.aliases).require_player(user_input, ruling.location, ruling.game))
