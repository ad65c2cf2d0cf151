"""Turning pasted text into logs. Only a Tenhou log id is ever fetched, and always from Tenhou."""

import re
from typing import Final

from replay.model.errors import LimitExceededError, LogError
from replay.model.messages import Message
from replay.sources import SourceError
from replay.sources.links import has_embedded_log, parse_tenhou_log_id
from replay.sources.tenhou_client import fetch_tenhou_log
from replay.web.unpacking import Rejection, UploadedFile

MAX_LINK_COUNT: Final = 200
MAX_QUOTED_CHARACTERS: Final = 80

# A link that is copied from a chat has other words around it, in Japanese and Chinese without a space.
_LINK: Final = re.compile(r"(?:https?://|tenhou\.net/|[0-9]{10}gm-)(?:(?!https?://)[!-~])+", re.IGNORECASE)


def fetch_pasted_logs(text: str) -> tuple[list[UploadedFile], list[Rejection]]:
    lines = [line for line in map(str.strip, text.splitlines()) if line and not line.startswith(("#", "//"))]
    # The importer joins the viewer links of one game's rounds, so they stay in one file.
    viewer_links = "".join(f"{line}\n" for line in lines if has_embedded_log(line))
    files = [UploadedFile("tenhou-viewer.txt", viewer_links.encode(errors="replace"))] if viewer_links else []
    links = dict.fromkeys(
        link for line in lines if not has_embedded_log(line) for link in _LINK.findall(line) or [line]
    )
    if len(links) > MAX_LINK_COUNT:
        raise LimitExceededError(Message("web:too_many_links", limit=MAX_LINK_COUNT))
    rejections = []
    for link in links:
        try:
            if (log_id := parse_tenhou_log_id(link.rstrip(".,;)>"))) is None:
                raise SourceError(Message("web:not_a_link"))
            files.append(UploadedFile(f"{log_id}.xml", fetch_tenhou_log(log_id)))
        except (LogError, SourceError) as error:
            rejections.append(Rejection(link[:MAX_QUOTED_CHARACTERS], error.message))
    return files, rejections
