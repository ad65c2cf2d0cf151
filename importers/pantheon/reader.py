"""Reads Pantheon's text log. A game is a line of ``name:score`` pairs, and then a line for each hand."""

import re
from collections.abc import Iterator
from typing import Final

from importers.common.json_decoding import read_document_text
from importers.common.parse_errors import add_line_number
from importers.common.sheet_rules import estimate_start_points, infer_sheet_evidence
from importers.common.stated_yaku import parse_stated_yaku
from replay.model.document import Document
from replay.model.errors import LimitExceededError, LogError, UnreadableLogError
from replay.model.events import Chombo, Deposit, Event, GameEnd, GameEndReason, Outcome, Ryuukyoku, Win, make_sheet_deal
from replay.model.game import Game, Header
from replay.model.hand_value import Limit
from replay.model.messages import InvalidValueError, Message
from replay.model.winds import SeatIndex
from replay.utilities.normalization import normalize_text

MAX_LINE_LENGTH: Final = 1000
MAX_LINE_COUNT: Final = 200_000

type _Line = tuple[int, str]  # its number and its text

_SCORE: Final = re.compile(r"([^\s:]+) ?: ?(-?\d{1,7})(?: |$)")
_SCORE_LINE: Final = re.compile(rf"(?:{_SCORE.pattern})+")
_RIICHI: Final = r"(?: ri?ichi (?P<riichi>[^()]+))?"
_WIN: Final = re.compile(
    r"(?P<kind>ron|tsumo|also) (?P<winner>\S+)(?: from (?P<discarder>\S+))?"
    r" (?:(?P<han>\d{1,2}) ?han(?: (?P<fu>\d{1,3}) ?fu)?|yakuman)(?: ?\((?P<yaku>[^()]*)\))?" + _RIICHI
)
_DRAW: Final = re.compile(r"draw te[mn]pai (?P<tenpai>.+?)" + _RIICHI)
_CHOMBO: Final = re.compile(r"chombo (?P<offender>\S+)")
_HAND_START: Final = re.compile(r"(?:ron|tsumo|draw|chombo|also)\b")


def read_games(document: Document) -> Iterator[Game | LogError]:
    lines = read_document_text(document).splitlines()
    if len(lines) > MAX_LINE_COUNT:
        raise LimitExceededError(Message("importers.common:too_many_lines", limit=MAX_LINE_COUNT))
    games: list[list[_Line]] = []
    for line_number, line in enumerate(lines, 1):
        text = " ".join(line.split())
        if not text or text.startswith("#"):
            continue
        is_hand = _HAND_START.match(text.lower()) is not None and ":" not in text
        if text.count(":") > 2 or (is_hand and not games):
            games.append([])
        if games:  # any earlier line is a title
            games[-1].append((line_number, text))
    for game_lines in games:
        try:
            yield _read_game(game_lines)
        except LogError as error:
            yield error


def _read_game(lines: list[_Line]) -> Game:
    line_number, text = lines[0]
    try:
        names, scores = _parse_scores(text)
        builder = _EventBuilder(names)
        for line_number, text in lines[1:]:
            _check_length(text)
            for statement in re.split(r" (?=also )", normalize_text(text)):
                builder.add_statement(statement, line_number)
    except InvalidValueError as error:
        raise add_line_number(UnreadableLogError(error.message), line_number) from None
    # The log does not say whether time was called, so the game may end after any hand.
    events = [*builder.events, GameEnd(GameEndReason.CLOCK, scores, row=lines[0][0])]
    evidence = infer_sheet_evidence(len(names), estimate_start_points([scores]), events)
    return Game(Header("pantheon", names, evidence), events)


def _check_length(text: str) -> None:
    if len(text) > MAX_LINE_LENGTH:
        raise InvalidValueError(Message("importers.score_sheet:too_long", limit=MAX_LINE_LENGTH))


def _parse_scores(text: str) -> tuple[tuple[str, ...], tuple[int, ...]]:
    _check_length(text)
    pairs = _SCORE.findall(text) if _SCORE_LINE.fullmatch(text) else []
    if len(pairs) not in (3, 4) or len({normalize_text(name) for name, _ in pairs}) < len(pairs):
        raise InvalidValueError(Message("importers.score_sheet:pantheon_scores"))
    return tuple(name for name, _ in pairs), tuple(int(score) for _, score in pairs)


class _EventBuilder:
    def __init__(self, names: tuple[str, ...]) -> None:
        self.names = names
        self.seats_by_name = {normalize_text(name): seat for seat, name in enumerate(names)}
        self.events: list[Event] = []
        self.deposit_index = 0  # into `events`; the deposits precede the hand's result
        self.discarder: SeatIndex | None = None  # of the current hand, if it is a ron

    def add_statement(self, text: str, line_number: int) -> None:
        match = _WIN.fullmatch(text) or _DRAW.fullmatch(text) or _CHOMBO.fullmatch(text)
        if match is None:
            raise InvalidValueError(Message("importers.score_sheet:pantheon_hand", text=repr(text[:60])))
        fields = match.groupdict()
        if fields.get("kind") != "also":
            self.events.append(make_sheet_deal(row=line_number))
            self.deposit_index, self.discarder = len(self.events), None
        for name in (fields.get("riichi") or "").split():
            self.events.insert(self.deposit_index, Deposit(self._get_seat(name)))
            self.deposit_index += 1
        if match.re is _WIN:
            self.events.append(self._build_win(match))
        elif match.re is _DRAW:
            self.events.append(Ryuukyoku(Outcome.EXHAUSTIVE, tenpai=self._parse_tenpai(match["tenpai"])))
        else:
            self.events.append(Chombo(self._get_seat(match["offender"])))

    def _get_seat(self, name: str) -> SeatIndex:
        if name not in self.seats_by_name:
            message = Message("importers.score_sheet:unknown_player", text=repr(name[:60]), names=self.names)
            raise InvalidValueError(message)
        return self.seats_by_name[name]

    def _parse_tenpai(self, text: str) -> tuple[bool, ...]:
        seats = [] if text in ("all", "nobody") else [self._get_seat(name) for name in text.split()]
        return tuple(text == "all" or seat in seats for seat in range(len(self.names)))

    def _build_win(self, match: re.Match[str]) -> Win:
        winner = self._get_seat(match["winner"])
        if match["kind"] == "ron" and match["discarder"]:
            self.discarder = self._get_seat(match["discarder"])
        is_ron = match["kind"] != "tsumo"
        stated_discarder = self._get_seat(match["discarder"]) if match["discarder"] else self.discarder
        if is_ron != (stated_discarder is not None) or stated_discarder not in {self.discarder} - {winner}:
            raise InvalidValueError(Message("importers.score_sheet:invalid_discarder"))
        return Win(
            winner,
            winner if self.discarder is None else self.discarder,
            yaku=tuple(parse_stated_yaku(match["yaku"] or "")) or None,
            han=int(match["han"]) if match["han"] else None,
            fu=int(match["fu"]) if match["fu"] else None,
            limit=None if match["han"] else Limit.YAKUMAN,
        )
