"""Regenerate events.schema.json and majsoul.binpb: ``python schema/generate.py``."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from importers.events.codec import END_OF_LOG, EVENT_CODECS
from importers.events.field_codecs import Schema, build_object_schema
from importers.events.header import HEADER_FIELD_SCHEMAS, VERSION

SCHEMA_DIRECTORY = Path(__file__).parent

# By line type, or by the "$anchor" of a field's schema.
DESCRIPTIONS = {
    "game": "Opens a game.",
    "profile": "What the log states about one player besides the name.",
    "deal": "A round starts. Each hand has 13 tiles.",
    "sheet_deal": "A round of a score sheet starts. It has deposits and a result, and no tiles.",
    "draw": "A tile from the live wall or the dead wall.",
    "discard": "A discard.",
    "call": "A chi, a pon, any kan, or a north set aside.",
    "riichi": "The declaration. Its discard follows.",
    "deposit": "The riichi stick is paid.",
    "indicator": "A kan dora indicator is turned.",
    "win": "A ron, or a tsumo if source is the winner.",
    "ryuukyoku": "The round ends without a win.",
    "payment": "What was paid for the wins, draw or chombo since the last payment.",
    "game_end": "The game ends.",
    "connection": "A player drops out or comes back.",
    "button": "What a player pressed: a request, not a move.",
    "chombo": "A ruling that ends the round and penalises seat.",
    "dead_hand": "A ruling: seat plays on, but may not win, call, declare riichi or count as tenpai.",
    "adjustment": "A ruling that changes the scores now, or with after_uma the final results.",
    "furiten": "Who the platform says is furiten, by seat.",
    "waits": "The waits that the platform shows for a seat.",
    "waits_after": "What the player on turn would wait on after a discard.",
    "tiles_left": "How many draws the live wall still holds.",
    "offers": "All that each seat was offered besides a discard.",
    "choices": "Every way in which an offered action could be taken.",
    "banned_discards": "The tiles that the player who has just called was not allowed to discard.",
    "win_details": "More about the win of seat, which it follows.",
    "payment_details": "More about the payment, which it follows.",
    "wait_value": "What the platform shows that a win on tile would be worth.",
    "restated": "The log states one fact twice, and the two must be the same.",
    "end_of_log": "Closes a game whose first line says terminated.",
    "seat": "In turn order. Seat 0 is the first dealer.",
    "by_seat": "One number for each player.",
    "tile": "5m; 0m is a red five and 1rp any other red tile; 5m#2 names the physical copy.",
    "meld": "tiles holds the called tile too. An added kan has the added tile last.",
    "wall": "A wall as the platform published it, with its hashes.",
}


def generate_event_schema() -> bytes:
    """Return the JSON Schema of one line of an event stream."""
    line_schemas = {
        "game": build_line_schema("game", HEADER_FIELD_SCHEMAS, []),
        **{
            name: build_line_schema(name, codec.field_schemas, list(codec.required_fields))
            for name, codec in EVENT_CODECS.items()
        },
        END_OF_LOG: build_line_schema(END_OF_LOG, {}, []),
    }
    definitions: dict[str, Schema] = {name: {} for name in line_schemas}  # lists the lines before the field types
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"One line of a riichi-replay event stream, version {VERSION}",
        "description": (
            "The form that riichi-replay writes. Its reader also takes the short forms in docs/formats/events.md."
        ),
        "oneOf": extract_definitions(list(line_schemas.values()), definitions),
        "$defs": definitions,
    }
    return (json.dumps(schema, indent=2) + "\n").encode()


def build_line_schema(line_type: str, field_schemas: dict[str, Schema], required_keys: list[str]) -> Schema:
    properties: dict[str, Schema] = {"type": {"const": line_type}, **field_schemas}
    return {"$anchor": line_type, **build_object_schema(properties, ["type", *required_keys])}


def extract_definitions(node: object, definitions: dict[str, Schema]) -> object:
    """Return `node` with a "$ref" in place of each schema that has an "$anchor", and add those to `definitions`."""
    if isinstance(node, list):
        return [extract_definitions(item, definitions) for item in node]
    if not isinstance(node, dict):
        return node
    schema = {key: extract_definitions(value, definitions) for key, value in node.items() if key != "$anchor"}
    name = node.get("$anchor")
    if name is None:
        return schema
    definitions[name] = {"description": DESCRIPTIONS[name], **schema} if name in DESCRIPTIONS else schema
    return {"$ref": f"#/$defs/{name}"}


def generate_majsoul_descriptor_set() -> bytes:
    """Compile majsoul.proto to a serialized FileDescriptorSet, with the protoc of grpcio-tools."""
    with TemporaryDirectory() as directory:
        output_path = Path(directory, "majsoul.binpb")
        arguments = ["--proto_path=.", f"--descriptor_set_out={output_path}", "majsoul.proto"]
        subprocess.run([sys.executable, "-m", "grpc_tools.protoc", *arguments], cwd=SCHEMA_DIRECTORY, check=True)
        return output_path.read_bytes()


if __name__ == "__main__":
    (SCHEMA_DIRECTORY / "events.schema.json").write_bytes(generate_event_schema())
    (SCHEMA_DIRECTORY / "majsoul.binpb").write_bytes(generate_majsoul_descriptor_set())
