"""Errors in reading a CSV file or a workbook."""

from typing import Final

from replay.text.templates import Catalog, Text

CATALOG: Final[Catalog] = {
    "row": Text("{path}, row {row_number}"),
    "line": Text("{path}, line {line_number}"),
    "with_encoding_hint": Text(
        "{message} Save the sheet as CSV UTF-8 or xlsx, or name its encoding: --encoding cp932 (Japanese), "
        "--encoding gbk (Chinese) or --encoding cp1252 (Western European)."
    ),
    "old_excel": Text(
        "The file is in the old Excel format, or has a password. Save it as xlsx or CSV, without a password."
    ),
    "not_csv": Text("The file is not CSV: {reason}."),
    "not_xlsx": Text("The file cannot be read as xlsx ({reason}). Save it again, as xlsx or CSV."),
    "unsupported_compression": Text("The workbook cannot be read as xlsx: {part} uses compression method {method}."),
    "doctype": Text("The workbook cannot be read as xlsx: {part} has a DOCTYPE."),
    "unknown_worksheet": Text("There is no worksheet {name}. The workbook has {names:and}."),
    "limit.filled_rows": Text("The sheet has more than the limit of {limit:,} filled rows."),
    "limit.rows": Text("The sheet has more than the limit of {limit:,} rows."),
    "limit.columns": Text("The sheet has more than the limit of {limit:,} columns."),
    "limit.cells": Text("The sheet has more than the limit of {limit:,} cells."),
    "limit.characters": Text("The sheet has more than the limit of {limit:,} characters."),
    "limit.unpacked_size": Text("The workbook unpacks to over the limit of {limit:,} KiB."),
    "limit.worksheets": Text("The workbook has more than the limit of {limit:,} worksheets."),
    "limit.cell_elements": Text("The workbook has more than the limit of {limit:,} XML elements in its worksheets."),
    "limit.metadata_elements": Text(
        "The workbook has more than the limit of {limit:,} XML elements in its styles and settings."
    ),
}
