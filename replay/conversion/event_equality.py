"""Comparing two event lists. This module is compiled, whereas the `__eq__` of a dataclass stays interpreted."""

from replay.model.events import Discard, Draw, Event


def are_events_equal(left_events: list[Event], right_events: list[Event]) -> bool:
    if len(left_events) != len(right_events):
        return False
    for index in range(len(left_events)):
        left, right = left_events[index], right_events[index]
        if left is not right and not _is_same_event(left, right):
            return False
    return True


def _is_same_event(left: Event, right: Event) -> bool:
    if isinstance(left, Draw) and isinstance(right, Draw):
        return left.seat == right.seat and left.tile == right.tile
    if isinstance(left, Discard) and isinstance(right, Discard):
        return left.seat == right.seat and left.tile == right.tile and left.tsumogiri is right.tsumogiri
    return left == right
