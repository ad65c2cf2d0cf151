"""The stored record of one upload, from which its page of verdicts is built."""

import json
import re
import secrets
from dataclasses import dataclass, field

from replay.model.messages import deserialize_message, serialize_parameter
from replay.web.directory import EventDirectory
from replay.web.unpacking import Rejection


@dataclass
class Receipt:
    hashes: list[str] = field(default_factory=list)  # the SHA-256 of each distinct log, new or not
    duplicate_count: int = 0  # the logs that the event already had
    rejections: list[Rejection] = field(default_factory=list)


def save_receipt(directory: EventDirectory, receipt: Receipt) -> str:
    """Return the receipt's id."""
    receipt_id = secrets.token_hex(8)
    path = directory.private_path / "receipts" / f"{receipt_id}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    rejections = [(name, serialize_parameter(reason)) for name, reason in receipt.rejections]
    path.write_text(json.dumps(vars(receipt) | {"rejections": rejections}), "ascii")
    return receipt_id


def load_receipt(directory: EventDirectory, receipt_id: str) -> Receipt | None:
    path = directory.private_path / "receipts" / f"{receipt_id}.json"
    if not re.fullmatch(r"[0-9a-f]{16}", receipt_id) or not path.is_file():
        return None
    fields = json.loads(path.read_bytes())
    rejections = [Rejection(name, deserialize_message(reason)) for name, reason in fields["rejections"]]
    return Receipt(fields["hashes"], fields["duplicate_count"], rejections)
