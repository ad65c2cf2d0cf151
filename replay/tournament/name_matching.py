"""Matching the names that users type to the players and games in a report."""

import difflib
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Final

from replay.model.messages import Message, add_suggestions
from replay.tournament.errors import StandingsError
from replay.utilities.normalization import remove_whitespace

MAX_UNCONFIRMED_NAMES: Final = 200  # Each is compared with every other name.

# Straighten curly quotes, and delete zero-width characters and direction marks.
_KEY_TRANSLATION: Final = str.maketrans("‘’“”", "''\"\"", "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff")
_FILE_SUFFIXES: Final = re.compile(r"(\.[a-z][a-z0-9]{1,5}){1,2}$")


def normalize_key(text: str) -> str:
    """Remove the differences between two typings of `text`: character width, letter case, spaces and quote style."""
    if text.isascii():  # This runs for the path of every game.
        return "".join(text.lower().split())
    return remove_whitespace(text).translate(_KEY_TRANSLATION)


class Roster:
    """A set of player names. Names in the logs are never merged: on a platform, Robin and robin are two players.

    `aliases` maps other names to the players who have used them. It may include players who are not in `names`.
    """

    def __init__(self, names: Iterable[str], aliases: Mapping[str, Sequence[str]] | None = None) -> None:
        self.names = set(names) - {""}
        self.aliases = aliases or {}
        # The players added without `new_player`, each with the location of its ruling.
        self.unconfirmed_names: dict[str, Message] = {}

    @cached_property
    def _names_by_key(self) -> dict[str, list[str]]:
        names_by_key: dict[str, list[str]] = {}
        for name in sorted(self.names):
            names_by_key.setdefault(normalize_key(name), []).append(name)
        return names_by_key

    @cached_property
    def _names_by_alias_key(self) -> dict[str, list[str]]:
        names_by_key: dict[str, list[str]] = {}
        for alias, names in self.aliases.items():
            for name in self.names.intersection(names):
                names_by_key.setdefault(normalize_key(alias), []).append(name)
        return {key: sorted(set(names)) for key, names in names_by_key.items()}

    def list_matches(self, user_input: str) -> list[str]:
        """Return the player with exactly this name or alias, or else every player who has one with the same key."""
        # A spreadsheet prefixes an apostrophe to a name such as =1+1, so that it is not read as a formula.
        unescaped = user_input.strip().removeprefix("'")
        exact_matches = [name for name in (user_input, user_input.strip(), unescaped) if name in self.names]
        return (
            exact_matches[:1]
            or sorted(self.names.intersection(self.aliases.get(user_input.strip(), ())))
            or self._names_by_key.get(normalize_key(user_input))
            or self._names_by_key.get(normalize_key(unescaped))
            or self._names_by_alias_key.get(normalize_key(unescaped), [])
        )

    def find_player(self, user_input: str, location: Message) -> str | None:
        """Return the one match, or None if there is none. Raises StandingsError if there are several."""
        matches = self.list_matches(user_input)
        if len(matches) > 1:
            message = Message("standings:ambiguous_player", name=repr(user_input), matches=list(map(repr, matches)))
            raise StandingsError(message, location)
        return matches[0] if matches else None

    def require_player(self, user_input: str, location: Message, game: str | None = None) -> str:
        """As `find_player`, but no match is an error too. `game` names the game, if this roster is one game's."""
        name = self.find_player(user_input, location)
        if name is not None:
            return name
        message_id = "standings:unknown_player" if game is None else "standings:unknown_player_in_game"
        message = Message(message_id, name=repr(user_input), game=game)
        suggestion = self.suggest_player(user_input)
        raise StandingsError(add_suggestions(message, [repr(suggestion)] if suggestion else []), location)

    def find_or_add_player(self, user_input: str, location: Message, allows_new: bool, replaced_name: str = "") -> str:
        """Return the player called `user_input`, adding one if there is none.

        Unless `allows_new`, a name that resembles a player's other than `replaced_name` is refused as a misspelling.
        """
        name = self.find_player(user_input, location)
        if name is not None:
            return name
        name = user_input.strip()
        if not allows_new:
            if len(self.unconfirmed_names) == MAX_UNCONFIRMED_NAMES:
                raise StandingsError(Message("standings:too_many_new_players", limit=MAX_UNCONFIRMED_NAMES), location)
            other_players = Roster(self.names - set(self.list_matches(replaced_name)))
            if suggestion := other_players.suggest_player(name):
                message = Message("standings:misspelt_player", name=repr(name), suggestion=repr(suggestion))
                raise StandingsError(message, location)
            self.unconfirmed_names[name] = location
        if name not in self.names:
            self._names_by_key.setdefault(normalize_key(name), []).append(name)
            self.names.add(name)
        return name

    def suggest_player(self, user_input: str) -> str | None:
        """Return the player whose name is closest to `user_input`, if any is close.

        A match makes `find_or_add_player` refuse a name, so this is stricter than `suggest_names`, which also returns
        distant matches and substrings.
        """
        key = normalize_key(user_input)
        # One wrong character in a name of two is below difflib's cutoff.
        close_keys = difflib.get_close_matches(key, self._names_by_key, n=1) or [
            other_key
            for other_key in self._names_by_key
            if len(key) == len(other_key) == 2 and (key[0] == other_key[0] or key[1] == other_key[1])
        ]
        return self._names_by_key[close_keys[0]][0] if close_keys else None


def build_game_key(user_input: str) -> str:
    return normalize_key(user_input).replace("\\", "/").removeprefix("./")


def list_game_keys(label: str) -> set[str]:
    """Return each key that may name a source or log id: any tail of its path, with or without the file's suffix."""
    key = build_game_key(label)
    tails = {key, *(key[separator.end() :] for separator in re.finditer("[/!]", key))}
    return tails | set(map(remove_file_suffixes, tails))


def remove_file_suffixes(key: str) -> str:
    return _FILE_SUFFIXES.sub("", key)
