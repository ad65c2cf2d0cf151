"""The games of a report, grouped into copies of one game and matched to the rulings that name them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from replay.model.messages import Message
from replay.model.results import Verdict
from replay.model.rules import Rules
from replay.report import standings_queries
from replay.report.standings_queries import GameLocation, SeatIdentity, StoredSeat
from replay.tournament.errors import StandingsError
from replay.tournament.event_audit import EventScope
from replay.tournament.event_file import RosterPlayer
from replay.tournament.identity import PlayerIdentities
from replay.tournament.locations import build_labels
from replay.tournament.name_matching import build_game_key, list_game_keys, normalize_key
from replay.tournament.records import SetupDifference
from replay.tournament.result_rules import has_unknown_uma
from replay.tournament.rulings import Ruling, RulingKind

if TYPE_CHECKING:
    from sqlite_utils import Database


@dataclass(slots=True)
class GameRecord:
    """One log of a game. Several records with the same fingerprint are copies of one game."""

    id: int
    source: str  # unique among the report's games
    location: GameLocation
    verdict: Verdict | None  # None for an entered game
    rules_id: int | None
    seats: list[StoredSeat]  # each with its player's name, which may not be the logged one
    aliases: Mapping[str, Sequence[str]]  # as in `Roster`
    date: str | None = None
    setup_differences: tuple[SetupDifference, ...] = ()
    entry: Ruling | None = None  # the ruling that enters a game without a log
    rulings: list[Ruling] = field(default_factory=list)

    @property
    def path(self) -> str | None:
        return None if self.entry else self.location.format_path()

    @property
    def has_account_ids(self) -> bool:
        return any(seat.account_id for seat in self.seats)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple([seat.name for seat in self.seats])

    @property
    def distinct_name_count(self) -> int:
        return len(set(self.names) - {""})

    @property
    def has_ended(self) -> bool:
        return bool(self.seats) and self.seats[0].score is not None

    @property
    def has_logged_results(self) -> bool:
        return bool(self.seats) and self.seats[0].logged_result is not None


class GameIndex:
    """The games of a report, or those of them in `scope`, and their players.

    The games that are marked as missing are only in `missing_locations`.
    """

    def __init__(
        self, db: Database, scope: EventScope | None, roster_players: Sequence[RosterPlayer], rulings: list[Ruling]
    ) -> None:
        self.db = db
        self._scope = scope
        self.rules_by_id = standings_queries.read_rules(db)
        locations = standings_queries.read_locations(db, is_missing=False)
        self.locations = self._select_locations(locations)
        self.missing_locations = self._select_locations(standings_queries.read_locations(db, is_missing=True))
        self.excluded_ids = locations.keys() - self.locations.keys()
        self.foreign_game_count = sum(
            scope is not None and locations[game_id].file not in scope.other_files for game_id in self.excluded_ids
        )
        self.labels = build_labels(self.locations)
        # For each record of a game that has several, the id of the first.
        self.first_copy_ids = {
            game_id: group[0]
            for group in standings_queries.list_copy_groups(db, self.excluded_ids)
            for game_id in group
        }
        self.setup_differences: dict[int, list[SetupDifference]] = {}
        self._entered_games: list[GameRecord] = []

        substitute_names = [ruling.credited_player for ruling in rulings if ruling.credited_player]
        identities = standings_queries.list_seat_identities(db, self.excluded_ids)
        self._identities = PlayerIdentities(identities, roster_players, substitute_names)
        self.roster = self._identities.build_roster()

    def _select_locations(self, locations: dict[int, GameLocation]) -> dict[int, GameLocation]:
        if (scope := self._scope) is None:
            return locations
        return {
            game_id: scope.shorten_source(location)
            for game_id, location in locations.items()
            if scope.contains(location.file)
        }

    def get_rules(self, record: GameRecord) -> Rules | None:
        """Return the rules under which `record` was audited, or None if it was not audited."""
        return None if record.rules_id is None else self.rules_by_id[record.rules_id]

    def find_usual_rules(self) -> Rules | None:
        """Return the rules of most clean games, preferring those whose uma is known."""
        rules_ids = standings_queries.list_clean_rules_ids(self.db, self.excluded_ids)
        return min((self.rules_by_id[rules_id] for rules_id in rules_ids), key=has_unknown_uma, default=None)

    def list_incomplete_audits(self) -> tuple[str | None, ...]:
        paths = standings_queries.list_incomplete_audits(self.db)
        return tuple(path for path in paths if self._scope is None or (path and self._scope.contains(path)))

    def list_logged_names(self, players: Collection[str]) -> set[str]:
        """Return the logged names of `players`, and every logged name that is not its player's own."""
        return {
            identity.name
            for identity, player in self._identities.players.items()
            if player in players or player != identity.name
        }

    def read_logged_teams(self) -> dict[str, str]:
        """Return the team that the logs last state for each player."""
        teams = standings_queries.list_logged_teams(self.db, self.excluded_ids)
        return {player: team for identity, team in teams if (player := self._identities.players[identity])}

    def add_entered_games(self, rulings: list[Ruling]) -> None:
        """Add the games that `rulings` enter by their scores. Raises StandingsError if one has another game's name."""
        entries = [ruling for ruling in rulings if ruling.kind is RulingKind.GAME]
        if not entries:
            return
        matches = _match_games({build_game_key(entry.game) for entry in entries}, self.locations)
        for entry in entries:
            if matching_ids := matches[build_game_key(entry.game)]:
                message = Message("rulings_file:game_exists", game=repr(self.labels[matching_ids[0]]))
                raise StandingsError(message, entry.location)
            game_id = -len(self._entered_games) - 1
            matching_ids.append(game_id)
            self.labels[game_id] = entry.game
            location = self.locations[game_id] = GameLocation(entry.game, None, entry.game, "", 0)
            scores = entry.scores if isinstance(entry.scores, dict) else {}
            seats = [StoredSeat(name, score, None, None, None, None, "") for name, score in scores.items()]
            self._entered_games.append(
                GameRecord(game_id, entry.game, location, None, None, seats, self.roster.aliases, entry=entry)
            )

    def iterate_games(self, game_ids: Iterable[int] | None) -> Iterator[list[GameRecord]]:
        """Yield the records with `game_ids`, or all if it is None, as one list of copies for each game.

        The entered games always follow them.
        """
        players, aliases = self._identities.players, self.roster.aliases
        copy_groups: dict[int, list[GameRecord]] = {}
        for game_id, verdict, rules_id, platform, date, seats in standings_queries.iterate_results(self.db, game_ids):
            if game_id in self.excluded_ids:
                continue
            for index, seat in enumerate(seats):
                if (player := players[SeatIdentity(platform, seat.account_id, seat.name)]) != seat.name:
                    seats[index] = seat._replace(name=player)
            source, location = self.labels[game_id], self.locations[game_id]
            differences = tuple(self.setup_differences.get(game_id, ()))
            record = GameRecord(game_id, source, location, verdict, rules_id, seats, aliases, date, differences)
            if game_id in self.first_copy_ids:
                copy_groups.setdefault(self.first_copy_ids[game_id], []).append(record)
            else:
                yield [record]
        yield from copy_groups.values()
        yield from ([record] for record in self._entered_games)

    def match_rulings(self, rulings: list[Ruling]) -> dict[int, list[Ruling]]:
        """Return the rulings that name a game, by game id. Raises StandingsError unless each fits one game."""
        game_rulings = [ruling for ruling in rulings if ruling.game and ruling.kind is not RulingKind.GAME]
        if not game_rulings:
            return {}
        keys = {build_game_key(ruling.game) for ruling in game_rulings}
        matches, missing_matches = _match_games(keys, self.locations), _match_games(keys, self.missing_locations)
        rulings_by_id: dict[int, list[Ruling]] = {}
        for ruling in game_rulings:
            key = build_game_key(ruling.game)
            if matches[key] or not missing_matches[key]:
                rulings_by_id.setdefault(self._select_game(ruling, matches[key]), []).append(ruling)
            elif ruling.kind not in (RulingKind.VOID, RulingKind.SUBSTITUTE):  # These have no effect on it.
                path = self.missing_locations[missing_matches[key][0]].format_path()
                message = Message("rulings_file:missing_game", game=repr(ruling.game), path=path)
                raise StandingsError(message, ruling.location)
        return rulings_by_id

    def _select_game(self, ruling: Ruling, matching_ids: list[int]) -> int:
        exact_ids = [
            game_id
            for game_id in matching_ids
            if ruling.game in (self.labels[game_id], self.locations[game_id].format_path())
        ]
        game_ids = exact_ids or matching_ids
        if not game_ids:
            raise StandingsError(Message("rulings_file:unknown_game", game=repr(ruling.game)), ruling.location)
        is_ambiguous = len({self.first_copy_ids.get(game_id, game_id) for game_id in game_ids}) > 1
        if not is_ambiguous and ruling.kind is RulingKind.COUNT and ruling.scores is None:
            # The ruling selects the copy whose scores count, so the matching copies must not differ.
            is_ambiguous = len({tuple(copy.seats) for copies in self.iterate_games(game_ids) for copy in copies}) > 1
        if is_ambiguous:
            examples = [self.labels[game_id] for game_id in game_ids[:2]]
            message = Message(
                "rulings_file:ambiguous_game", game=repr(ruling.game), count=len(game_ids), examples=examples
            )
            raise StandingsError(message, ruling.location)
        return game_ids[0]


def _match_games(keys: set[str], locations: dict[int, GameLocation]) -> dict[str, list[int]]:
    """Return the ids of the games that each of `keys` names, by source, path or log id."""
    stems = {_get_stem(key) for key in keys}
    matches: dict[str, list[int]] = {key: [] for key in keys}
    for game_id, location in locations.items():
        game_keys = {normalize_key(location.log_id or "")}
        for label in (location.source, location.format_path()):
            if _get_stem(build_game_key(label)) in stems:  # Comparing stems first is much cheaper.
                game_keys |= list_game_keys(label)
        for key in keys & game_keys:
            matches[key].append(game_id)
    return matches


def _get_stem(key: str) -> str:
    return key.rpartition("/")[2].rpartition("!")[2].partition(".")[0]
