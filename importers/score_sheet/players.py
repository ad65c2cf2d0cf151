"""Finding the players that a cell names."""

import re
from typing import Final

from importers.score_sheet.vocabulary import ALL_WORDS, NOBODY_WORDS, normalize_word
from replay.model.messages import InvalidValueError, Message
from replay.model.winds import WIND_SPELLINGS, SeatIndex
from replay.utilities.normalization import normalize_text, remove_whitespace

_TOKEN: Final = re.compile(r"[^\s,;/、・+&]+")
_SEAT_NUMBER: Final = re.compile(r"#([1-4])")
_NAME_SUFFIX: Final = re.compile(r"(?<=.)(?:さん|くん|君|ちゃん|氏|プロ)?(?:のみ)?$")


class Players:
    """The methods raise InvalidValueError."""

    def __init__(self, names: list[str]) -> None:
        if len(names) not in (3, 4):
            found = [repr(name[:30]) for name in names[:12]]
            message_id = "importers.score_sheet:player_count" if found else "importers.score_sheet:no_players"
            raise InvalidValueError(Message(message_id, names=found))
        self.names = tuple(names)
        self._keys = [remove_whitespace(name) for name in names]

    def find_heading_seat(self, heading: str, name: str) -> SeatIndex | None:
        """`name` is `heading` without any wind or suffix."""
        matches = self._list_exact_matches(heading) or self._list_exact_matches(name)
        wind = WIND_SPELLINGS.get(normalize_text(name).removesuffix("家"))
        if not matches and wind is not None and wind < len(self.names):
            return wind
        return matches[0] if len(matches) == 1 else None

    def parse_seat(self, text: str) -> SeatIndex | None:
        """Return None for a cell that names nobody."""
        seats = self.parse_seats(text)
        if len(seats) > 1:
            raise InvalidValueError(Message("importers.score_sheet:several_players"))
        return seats[0] if seats else None

    def parse_seats(self, text: str) -> list[SeatIndex]:
        if not self._list_exact_matches(text):
            if normalize_word(text) in NOBODY_WORDS or text == "0":
                return []
            if normalize_word(text) in ALL_WORDS:
                return list(range(len(self.names)))
        tokens = list(_TOKEN.finditer(text))
        seats: list[SeatIndex] = []
        index = 0
        while index < len(tokens):
            # A name may contain separators, so try the longest run of tokens first.
            for end in range(min(index + 6, len(tokens)), index, -1):
                matches = self._list_exact_matches(text[tokens[index].start() : tokens[end - 1].end()])
                if matches:
                    break
            token = tokens[index][0]
            matches = (
                matches or self._list_short_matches(token) or self._list_short_matches(_NAME_SUFFIX.sub("", token))
            )
            if len(matches) == 1:
                seats += matches
            elif token.lower() != "and":
                raise InvalidValueError(self._describe_unknown_player(token))
            index = end
        return seats

    def is_name(self, text: str) -> bool:
        return bool(self._list_exact_matches(text))

    def _list_exact_matches(self, text: str) -> list[SeatIndex]:
        if (number := _SEAT_NUMBER.fullmatch(text)) and int(number[1]) <= len(self.names):
            return [int(number[1]) - 1]
        text = text.removeprefix("'")
        key = remove_whitespace(text)
        seats = [seat for seat, name in enumerate(self.names) if name == text]
        return seats or [seat for seat, name_key in enumerate(self._keys) if name_key == key]

    def _list_short_matches(self, token: str) -> list[SeatIndex]:
        """Match a seat's number, the start of a name, or one word of a name."""
        key = normalize_text(token)
        if key in ("1", "2", "3", "4")[: len(self.names)]:
            return [int(key) - 1]
        wind = WIND_SPELLINGS.get(key.removesuffix("家"))
        if wind is not None:
            # It could be the seat wind of this hand, unless the columns are headed by the starting winds.
            return [seat for seat, name in enumerate(self._keys) if WIND_SPELLINGS.get(name.removesuffix("家")) == wind]
        words = [normalize_text(name).split() for name in self.names]
        return [seat for seat, name_key in enumerate(self._keys) if name_key.startswith(key) or key in words[seat]]

    def _describe_unknown_player(self, token: str) -> Message:
        if normalize_text(token).removesuffix("家") in WIND_SPELLINGS:
            return Message("importers.score_sheet:wind_as_player", text=repr(token))
        return Message("importers.score_sheet:unknown_player", text=repr(token[:60]), names=self.names)
