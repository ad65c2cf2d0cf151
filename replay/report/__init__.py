"""The SQLite report. Its schema is in schema/report, and all SQL about it is in this package."""

import lazy_loader

# __init__.pyi lists the names. Each is imported on first use, so a command loads only the queries that it runs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
