from .database import DEFAULT_REPORT as DEFAULT_REPORT, ReportPath as ReportPath, open_report as open_report
from .errors import ReportError as ReportError
from .finding_queries import ReportedFinding as ReportedFinding, findings as findings
from .standings_queries import rules_from_json as rules_from_json
from .summary import EXIT_STATUS as EXIT_STATUS, Audit as Audit, AuditedGame as AuditedGame, Unchecked as Unchecked
