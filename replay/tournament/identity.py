"""Which player each seat in the logs belongs to: by account id first, and then by the roster's names and aliases."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from replay.model.messages import Message
from replay.report.standings_queries import TYPED_PLATFORM, SeatIdentity
from replay.tournament.errors import StandingsError
from replay.tournament.event_file import RosterPlayer
from replay.tournament.name_matching import Roster, normalize_key


class _Account(NamedTuple):
    platform: str
    id: str


class PlayerIdentities:
    """`identities` are in the order of their last use.

    An account that is not in the roster is shown by its last name, or by one of `preferred_names` if it has used one.
    """

    def __init__(
        self,
        identities: Sequence[SeatIdentity],
        roster_players: Sequence[RosterPlayer],
        preferred_names: Collection[str],
    ) -> None:
        self._roster_players = roster_players
        self._preferred_keys = set(map(normalize_key, preferred_names))
        self._entries = {name: player for player in roster_players for name in (player.name, *player.aliases)}
        self._entry_names = Roster(self._entries)
        self._logged_names = {(identity.platform, identity.name) for identity in identities}
        self._account_names: defaultdict[_Account, list[str]] = defaultdict(list)
        self._accounts_by_name: defaultdict[str, list[_Account]] = defaultdict(list)
        for platform, account_id, name in identities:
            if account_id:
                self._account_names[_Account(platform, account_id)].append(name)
                self._accounts_by_name[name].append(_Account(platform, account_id))

        self._account_players = self._match_listed_accounts()
        self._account_players |= self._match_accounts_by_name()
        self._account_players |= self._name_remaining_accounts(identities)
        self.players = {identity: self._find_player(identity) for identity in identities}
        self._merge_typed_names()
        # Each name in the logs or the roster that is not its player's own, with the players who have used it.
        self.aliases: dict[str, list[str]] = {}
        pairs = [(identity.name, player) for identity, player in self.players.items()]
        for name, player in dict.fromkeys([*pairs, *((name, entry.name) for name, entry in self._entries.items())]):
            if name and name != player:
                self.aliases.setdefault(name, []).append(player)

    def build_roster(self) -> Roster:
        return Roster([*self.players.values(), *(player.name for player in self._roster_players)], self.aliases)

    def _match_listed_accounts(self) -> dict[_Account, str]:
        accounts_by_key: defaultdict[str, list[_Account]] = defaultdict(list)
        for account in self._account_names if self._roster_players else ():
            for key in (account.id, f"{account.platform}:{account.id}"):
                accounts_by_key[normalize_key(key)].append(account)
        players: dict[_Account, str] = {}
        for player in self._roster_players:
            for key in player.accounts:
                accounts = accounts_by_key[key]
                # A log that does not show its platform was converted from one that has the same ids.
                choices = [f"{account.platform}:{account.id}" for account in accounts if account.platform]
                if len(choices) > 1:
                    message = Message("rulings_file:ambiguous_account", account=key, choices=choices)
                    raise StandingsError(message, player.location)
                players |= dict.fromkeys(accounts, player.name)
        return players

    def _match_accounts_by_name(self) -> dict[_Account, str]:
        """Match each unlisted account whose name identifies one entry of the roster."""
        listed_platforms: defaultdict[str, set[str]] = defaultdict(set)
        for account, player_name in self._account_players.items():
            listed_platforms[player_name].add(account.platform)
        players = {}
        for account, names in self._account_names.items() if self._entries else ():
            candidates = set()
            for name in names:
                entry = self._find_entry(account.platform, name)
                if entry is None or any(
                    other != account and other.platform == account.platform for other in self._accounts_by_name[name]
                ):
                    continue
                # If the entry lists an account, another account with the entry's own name is someone else's.
                platforms = listed_platforms[entry.name]
                if name in entry.aliases or not entry.accounts or (platforms and account.platform not in platforms):
                    candidates.add(entry.name)
            if len(candidates) == 1 and account not in self._account_players:
                players[account] = candidates.pop()
        return players

    def _name_remaining_accounts(self, identities: Sequence[SeatIdentity]) -> dict[_Account, str]:
        """Name each account that is not in the roster. Its id is added if another player has that name."""
        names = {
            account: max(reversed(used_names), key=self._get_name_priority)
            for account, used_names in self._account_names.items()
            if account not in self._account_players
        }
        name_counts = Counter([*names.values(), *self._entries])
        name_counts.update(
            {name for _, account_id, name in identities if not account_id and len(self._accounts_by_name[name]) > 1}
        )
        id_counts = Counter((name, account.id) for account, name in names.items())
        for account, name in names.items():
            if name_counts[name] > 1 or not name:
                label = f"{account.platform}:{account.id}" if id_counts[name, account.id] > 1 else account.id
                names[account] = f"{name} ({label})".lstrip()
        return names

    def _get_name_priority(self, name: str) -> tuple[bool, bool]:
        return bool(self._preferred_keys) and normalize_key(name) in self._preferred_keys, bool(name)

    def _find_player(self, identity: SeatIdentity) -> str:
        platform, account_id, name = identity
        if account_id:
            return self._account_players[_Account(platform, account_id)]
        if not name:
            return ""
        if entry := self._find_entry(platform, name):
            return entry.name
        players = {self._account_players[account] for account in self._accounts_by_name[name]}
        return players.pop() if len(players) == 1 else name

    def _merge_typed_names(self) -> None:
        """Match each name on a score sheet to the player who has it in another letter case, width or spacing."""
        typed_identities = [identity for identity in self.players if identity.platform == TYPED_PLATFORM]
        if not typed_identities:
            return
        roster_names = [player.name for player in self._roster_players]
        other_names = [player for identity, player in self.players.items() if identity.platform != TYPED_PLATFORM]
        known_players = Roster([*roster_names, *other_names])
        spellings: dict[str, str] = {}
        for identity in typed_identities:
            name = self.players[identity]
            matches = known_players.list_matches(name)
            self.players[identity] = (
                matches[0] if len(matches) == 1 else spellings.setdefault(normalize_key(name), name)
            )

    def _find_entry(self, platform: str, name: str) -> RosterPlayer | None:
        """A name may be typed differently in the roster, unless the platform has a player with that spelling too."""
        if name in self._entries or not self._entries:
            return self._entries.get(name)
        matches = self._entry_names.list_matches(name)
        if len({self._entries[match].name for match in matches}) != 1:
            return None
        if platform not in ("", TYPED_PLATFORM) and any((platform, match) in self._logged_names for match in matches):
            return None
        return self._entries[matches[0]]
