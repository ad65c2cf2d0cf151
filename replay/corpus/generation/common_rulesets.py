"""Adding the cases that an engine with one common ruleset would otherwise lack.

`corpus run --rules` drops a case whose answer differs under those rules. So each hand and round that can occur under a
common ruleset gets one case for each distinct answer.
"""

from contextlib import suppress
from typing import Final

from replay.calculator.errors import HandError
from replay.calculator.validation import validate_players
from replay.corpus.excerpt_replay import audit_excerpt, list_errors
from replay.corpus.generation.case_factory import CaseFactory
from replay.corpus.generation.round_extraction import resolve_unknown_options
from replay.corpus.input_codec import decode_events, decode_hand
from replay.corpus.protocol import EncodedEvent, RoundAnswer
from replay.corpus.reference_engine import DecodedInput, compute_round_answer, list_hand_answers
from replay.corpus.serialization import compute_digest
from replay.model.rules import Rules
from replay.model.winds import NO_SEAT
from replay.rulesets import load_rules

COMMON_PRESETS: Final = ("tenhou", "majsoul", "m-league", "wrc-2025", "ema-2025", "tenhou-3p", "majsoul-3p")


def add_common_ruleset_cases(factory: CaseFactory) -> None:
    rulesets = [resolve_unknown_options(load_rules(preset)) for preset in COMMON_PRESETS]
    cases = [case for case in factory.cases.values() if case.kind in ("hand", "round")]
    known_digests = {compute_digest(case.rules["players"], case.input, case.expected) for case in cases}

    def record_answer(rules: Rules, case_input: object, answer: object) -> bool:
        """Return whether no case has this input and answer yet."""
        digest = compute_digest(rules.players, case_input, answer)
        is_new = digest not in known_digests
        known_digests.add(digest)
        return is_new

    for case in {compute_digest(case.input): case for case in cases}.values():
        request = case.request
        if request["kind"] == "hand":
            hand = decode_hand(request["input"])
            for rules in filter(DecodedInput(request).has_valid_tiles, rulesets):
                with suppress(HandError):
                    validate_players(hand, NO_SEAT, rules)
                    if record_answer(rules, case.input, list_hand_answers(hand, rules)[0]):
                        factory.add_hand_case(hand, rules, case.origin)
        elif request["kind"] == "round":
            for rules in (rules for rules in rulesets if rules.players == case.rules["players"]):
                events, answer = _settle_round(request["input"]["events"], rules)
                if answer and record_answer(rules, {"events": events}, answer):
                    factory.add_round_case(events, audit_excerpt(decode_events(events), rules), case.origin)


def _settle_round(events: list[EncodedEvent], rules: Rules) -> tuple[list[EncodedEvent], RoundAnswer | None]:
    """Return the events as a case has them under `rules`, with `tenpai` only if players declare it, and the answer."""
    events = [{name: value for name, value in event.items() if name != "tenpai"} for event in events]
    replayer = audit_excerpt(decode_events(events), rules)
    answer = None if list_errors(replayer) else compute_round_answer(replayer)
    if answer and "tenpai" in answer and rules.declare_noten:
        next(event for event in events if event["type"] == "ryuukyoku")["tenpai"] = answer["tenpai"]
    return events, answer
