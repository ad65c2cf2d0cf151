"""The stored fields of a case. `Case` adds the check, whose comparison and report read these fields."""

from dataclasses import dataclass, field

import orjson

from replay.corpus.protocol import PROTOCOL_VERSION, Answer, CaseInput, CaseKind, JsonObject, Request


@dataclass(repr=False)
class CaseData:
    id: str
    kind: CaseKind
    ruleset: str  # the name of the preset that `rules` is based on, or "custom"
    rules: JsonObject  # the value of every option
    input: CaseInput
    expected: Answer
    also: list[JsonObject] = field(default_factory=list)  # each overrides fields of `expected`, and is equally correct
    situations: list[str] = field(default_factory=list)
    codes: list[str] = field(default_factory=list)  # the finding codes of the rules that forbid a move in this case
    origin: JsonObject = field(default_factory=dict)
    depends_on: list[str] = field(default_factory=list)  # the options under whose other values the case does not hold

    @property
    def request(self) -> Request:
        """What an engine receives. It is a deep copy, so the engine may modify it, and it has no part of the answer."""
        fields = {"id": self.id, "kind": self.kind, "rules": self.rules, "input": self.input}
        request: Request = orjson.loads(orjson.dumps({"version": PROTOCOL_VERSION, **fields}))
        return request

    @property
    def topics(self) -> list[str]:
        """The situations and the codes, without duplicates."""
        return list(dict.fromkeys([*self.situations, *self.codes]))
