"""The rules that a log's ``GO`` tag, seed and first deal show, or that our export states."""

from collections.abc import Mapping

from importers.common.tenhou_rule_inference import THREE_PLAYERS, infer_tenhou_rules
from importers.tenhou_xml.codes import RULES_ATTRIBUTE, SCORE_UNIT
from importers.tenhou_xml.xml_parser import get_text_attribute
from replay.model.game import Evidence


def get_player_count(table_type: int) -> int:
    return 3 if table_type & THREE_PLAYERS else 4


def infer_rules(go_tag: Mapping[str, str], first_deal: Mapping[str, str], log_id: str, seed: str) -> Evidence:
    """`go_tag` and `first_deal` are the attributes of those tags. Raises KeyError or ValueError for an invalid one."""
    table_type = int(go_tag["type"])
    start_points = _find_start_points(first_deal, get_player_count(table_type))
    lobby = int(go_tag.get("lobby") or 0)
    evidence = infer_tenhou_rules(table_type, lobby, log_id, seed, go_tag.get("csrule"), start_points)
    if RULES_ATTRIBUTE in go_tag:
        evidence = _parse_exported_rules(get_text_attribute(go_tag, RULES_ATTRIBUTE), evidence.preset)
    if go_tag.get("lobby"):
        evidence.lobby = str(lobby)
    return evidence


def _find_start_points(first_deal: Mapping[str, str], player_count: int) -> int:
    """Return the score that every player has, or 0 if they differ."""
    scores = set(first_deal.get("ten", "").split(",")[:player_count])
    score = scores.pop().strip() if len(scores) == 1 else ""
    return SCORE_UNIT * int(score) if score.isdecimal() else 0


def _parse_exported_rules(text: str, default_preset: str) -> Evidence:
    # Imported here, because only our own exports need these modules.
    from importers.common.json_fields import parse_object
    from importers.common.json_limits import load_small_json
    from importers.events.header import decode_evidence

    return decode_evidence(parse_object(load_small_json(text), RULES_ATTRIBUTE), default_preset)
