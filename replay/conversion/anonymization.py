"""Removing from a game everything that identifies its players, the game itself or its walls."""

import hmac
import os
import unicodedata
from dataclasses import replace
from typing import Final

from replay.conversion.options import ExportError
from replay.model.events import Button, Connection, Deal
from replay.model.game import Game, Header
from replay.model.messages import Message
from replay.model.platform_claims import Restated
from replay.sources import Source
from replay.utilities.text_files import FileReadError, decode_text, read_limited_bytes

KEY_VARIABLE: Final = "RIICHI_REPLAY_KEY"
MIN_KEY_LENGTH: Final = 16  # Names are public, so a short key could be found by trying them.
_MAX_KEY_FILE_BYTES: Final = 4096
_GUEST_NAMES: Final = ("", "NoName")  # Tenhou shows every guest as NoName.
_DROPPED_EVENT_TYPES: Final = frozenset((Button, Connection, Restated))


def load_pseudonym_key(key_file: Source | None) -> bytes:
    """Return the key in `key_file` or else in the environment, or no bytes if there is none."""
    try:
        if key_file is not None:
            key = decode_text(read_limited_bytes(os.fspath(key_file), _MAX_KEY_FILE_BYTES))
        elif KEY_VARIABLE in os.environ:
            key = os.environ[KEY_VARIABLE]
        else:
            return b""
    except FileReadError as error:
        # The path is not shown, since the user may have passed the key itself.
        reason = Message(error.message_id, **error.parameters)
        raise ExportError(Message("export:unreadable_key_file", error=reason)) from None
    key = unicodedata.normalize("NFKC", key).strip()  # so that a pasted copy gives the same pseudonyms
    if len(key) < MIN_KEY_LENGTH:
        raise ExportError(Message("export:short_key", min_length=MIN_KEY_LENGTH))
    return key.encode(errors="surrogateescape")


def anonymize_game(game: Game, key: bytes = b"") -> Game:
    """Return a copy that has only the play and the rules. The new names are data, so they are not translated."""
    names = tuple(_make_pseudonym(game.header, seat, key) for seat in range(len(game.header.names)))
    events = [
        replace(event, dice=None, seed=None, wall=None) if type(event) is Deal else event
        for event in game.events
        if type(event) not in _DROPPED_EVENT_TYPES
    ]
    return Game(replace(game.header, names=names, profiles=(), log_id="", date="", title="", seed=""), events)


def _make_pseudonym(header: Header, seat: int, key: bytes) -> str:
    """Users join data sets by these pseudonyms, so their derivation must not change."""
    account_id = header.profiles[seat].account_id if seat < len(header.profiles) else ""
    if not key or (not account_id and header.names[seat] in _GUEST_NAMES):
        return f"Player {seat + 1}"
    if account_id:
        identity = f"account\0{header.platform}\0{account_id}"
    else:
        identity = f"name\0{unicodedata.normalize('NFC', header.names[seat])}"
    return f"Player {hmac.digest(key, identity.encode(errors='surrogatepass'), 'sha256')[:8].hex()}"
