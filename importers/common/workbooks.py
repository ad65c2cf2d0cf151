"""Opening an xlsx workbook with limits on what openpyxl is given to parse."""

import zipfile
from io import BytesIO
from typing import IO, Any, Final, override

from lxml import etree
from openpyxl import Workbook
from openpyxl.reader.excel import ExcelReader

from replay.model.messages import Message, MessageError

MAX_UNPACKED_BYTES: Final = 32 << 20
MAX_CELL_ELEMENTS: Final = 1_000_000  # in worksheets and shared strings; a filled cell is two or three elements
MAX_METADATA_ELEMENTS: Final = 100_000  # in styles and other parts, of which openpyxl builds whole object trees
MAX_WORKSHEETS: Final = 1000

_MAX_ATTRIBUTES_PER_ELEMENT: Final = 4  # on average, at the element limit
_PASSES_PER_WORKSHEET: Final = 2  # openpyxl reads its dimensions, and then its rows
# openpyxl builds objects for these although only cells are read, and one attribute can list millions of ranges.
_UNUSED_ELEMENTS: Final = (
    *("autoFilter", "colBreaks", "cols", "conditionalFormatting", "customSheetViews", "dataValidations", "extLst"),
    *("headerFooter", "hyperlinks", "mergeCells", "rowBreaks", "scenarios", "sheetViews", "tableParts"),
)


class WorkbookError(MessageError):
    """A workbook that is refused. It is not a ValueError, which openpyxl would replace with its own message."""


class _MeteredArchive(zipfile.ZipFile):
    """Counts XML elements each time openpyxl opens a part, since many worksheets may refer to one part."""

    def __init__(self, data: bytes) -> None:
        super().__init__(BytesIO(data))
        if sum(info.file_size for info in self.infolist()) > MAX_UNPACKED_BYTES:
            raise WorkbookError(Message("importers.grids:limit.unpacked_size", limit=MAX_UNPACKED_BYTES >> 10))
        self.streamed_counts: dict[str, int] = {}
        self.streamed_total = 0
        self.metadata_total = 0
        self.open_count = 0
        self.byte_total = 0

    @override
    def open(self, name: Any, *args: Any, **kwargs: Any) -> IO[bytes]:
        data, self.streamed_counts[name] = self._read_part(name)
        self.streamed_total += self.streamed_counts[name]
        self.open_count += 1
        if self.open_count > _PASSES_PER_WORKSHEET * MAX_WORKSHEETS + 1:
            raise WorkbookError(Message("importers.grids:limit.worksheets", limit=MAX_WORKSHEETS))
        if (
            sum(self.streamed_counts.values()) > MAX_CELL_ELEMENTS
            or self.streamed_total > _PASSES_PER_WORKSHEET * MAX_CELL_ELEMENTS
        ):
            raise WorkbookError(Message("importers.grids:limit.cell_elements", limit=MAX_CELL_ELEMENTS))
        root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))
        etree.strip_elements(root, *[f"{{*}}{tag}" for tag in _UNUSED_ELEMENTS])
        return BytesIO(etree.tostring(root, encoding="utf-8"))

    @override
    def read(self, name: Any, pwd: bytes | None = None) -> bytes:
        data, element_count = self._read_part(name)
        self.metadata_total += element_count
        if self.metadata_total > MAX_METADATA_ELEMENTS:
            raise WorkbookError(Message("importers.grids:limit.metadata_elements", limit=MAX_METADATA_ELEMENTS))
        return data

    def _read_part(self, name: str) -> tuple[bytes, int]:
        """Return the part's bytes and its element count, in which surplus attributes count as elements."""
        info = self.getinfo(name)
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise WorkbookError(
                Message("importers.grids:unsupported_compression", part=name, method=info.compress_type)
            )
        self.byte_total += info.file_size
        if self.byte_total > _PASSES_PER_WORKSHEET * MAX_UNPACKED_BYTES:
            raise WorkbookError(Message("importers.grids:limit.unpacked_size", limit=MAX_UNPACKED_BYTES >> 10))
        with super().open(info) as part:
            data = part.read(info.file_size)  # without a size, zipfile decompresses past the size that is stated
        markup = data.replace(b"\0", b"")
        if b"<!DOCTYPE" in markup:  # its entities could multiply the elements
            raise WorkbookError(Message("importers.grids:doctype", part=name))
        element_count = markup.count(b"<") - markup.count(b"</")
        return data, max(element_count, markup.count(b"=") // _MAX_ATTRIBUTES_PER_ELEMENT)


def open_workbook(data: bytes) -> Workbook:
    """Opening the workbook, or reading its rows later, raises WorkbookError past a limit."""
    reader = ExcelReader(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.archive = _MeteredArchive(data)
    reader.read()
    return reader.wb
