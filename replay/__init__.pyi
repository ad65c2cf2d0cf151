# The public names. Type checkers read this file, and __init__.py loads each name from it on first use.

from . import corpus as corpus
from .analysis.game_audit import judge as judge
from .batch import WorkerError as WorkerError, audit as audit
from .calculator import (
    HandError as HandError,
    HandValue as HandValue,
    PointValue as PointValue,
    Wait as Wait,
    score as score,
    waits as waits,
)
from .comparison.comparator import Comparison as Comparison, diff as diff
from .conversion.exporter import Exported as Exported, ExportError as ExportError, export as export
from .explanation.builder import Explanation as Explanation, explain as explain
from .explanation.selectors import PlaceError as PlaceError
from .model.errors import LogError as LogError
from .model.findings import Finding as Finding
from .model.game import Game as Game
from .model.results import GameResult as GameResult
from .model.rules import Rules as Rules
from .model.tiles import format_hand as format_hand, format_tile as format_tile
from .model.wall_hashes import WallHashError as WallHashError, parse_wall_hashes as parse_wall_hashes
from .report import (
    Audit as Audit,
    AuditedGame as AuditedGame,
    ReportedFinding as ReportedFinding,
    ReportError as ReportError,
    findings as findings,
    open_report as open_report,
)
from .rulesets import (
    RulesError as RulesError,
    Ruleset as Ruleset,
    compare_rules as compare_rules,
    list_rulesets as list_rulesets,
    load_rules as load_rules,
    load_ruleset as load_ruleset,
)
from .sources import Entry as Entry, SourceError as SourceError, entries as entries, read as read, read_one as read_one
from .tournament import Standings as Standings, StandingsError as StandingsError, standings as standings
from .tournament.output import render_standings as render_standings, write_standings as write_standings
from .viewer import view as view

__version__: str
