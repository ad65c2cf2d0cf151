"""What a visitor may do."""

from replay.utilities.enums import ValueEnum


class Role(ValueEnum):
    PLAYER = "player"  # may look, score a hand and submit a log
    REFEREE = "referee"  # may also change the event

    def includes_role(self, other: Role) -> bool:
        return self is Role.REFEREE or self is other
