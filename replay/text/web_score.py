"""The web app's page for scoring a hand."""

from typing import Final

from replay.text.templates import Catalog, Plural, Term, TermTable, Text

TERMS: Final[dict[str, TermTable]] = {
    "group": {
        "hand": Term("group of tiles", "Concealed tiles"),
        "win": Term("group of tiles", "Winning tile"),
        "dora": Term("group of tiles", "Dora indicators"),
        "ura": Term("group of tiles", "Ura indicators"),
        "discards": Term("group of tiles", "Own discards, for furiten"),
    },
    "flag": {
        "riichi": Term("situation of a win", "Riichi"),
        "ippatsu": Term("situation of a win", "Ippatsu"),
        "double_riichi": Term("situation of a win", "Double riichi"),
        "rinshan": Term("situation of a win", "Rinshan"),
        "chankan": Term("situation of a win", "Chankan"),
        "last_tile": Term("situation of a win", "Last tile"),
        "first_turn": Term("situation of a win", "First turn"),
    },
    "count": {
        "honba": Term("number field", "Honba"),
        "sticks": Term("number field", "Riichi sticks"),
        "norths": Term("number field", "Norths set aside"),
    },
}

CATALOG: Final[Catalog] = {
    "title": Text("Score a hand"),
    "tiles_tab": Term("tab", "Tiles"),
    "han_tab": Term("tab", "Han and fu"),
    "clear": Term("button", "Clear"),
    "undo": Text("Remove the last tile"),
    "toggle_red": Text("Switch between red and plain"),
    "win_type": Text("Type of win"),
    "ron": Term("button", "Ron"),
    "tsumo": Term("button", "Tsumo"),
    "dealer": Term("button", "Dealer"),
    "non_dealer": Term("button", "Non-dealer"),
    "han": Term("heading", "Han"),
    "winner_in_riichi": Text("The winner is in riichi"),
    "liable": Text("Liable (pao)"),
    "nobody": Term("liable player", "Nobody"),
    "tap_hand": Plural("Tap {count} more tile.", "Tap {count} more tiles."),
    "tap_chi": Text("Tap the lowest tile of the chi."),
    "tap_meld": Text("Tap the tile that it is made of."),
    "tap_win": Text("The hand is tenpai. Tap the winning tile."),
    "tap_han": Text("Choose the han and the fu."),
    "too_many_tiles": Plural(
        "The hand has {count} tile too many. Tap a tile to remove it.",
        "The hand has {count} tiles too many. Tap a tile to remove it.",
    ),
    "too_many_plain": Plural(
        "The set has only {count} plain {tile} under {rules}. Use the red one.",
        "The set has only {count} plain {tile} under {rules}. Use the red one.",
    ),
    "points": Plural("{points:,} point", "{points:,} points", "points"),
    "waits": Term("heading", "Waits"),
    "ron_value": Text("Ron: {points:,}"),
    "tsumo_value": Text("Tsumo: {points:,}"),
    "seat_pays": Text("{wind:wind} pays"),
    "discarder_pays": Text("The discarder pays"),
    "winner_receives": Text("The winner receives"),
}
