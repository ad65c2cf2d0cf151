"""The layout of the plain text that `HandValue.explain` returns."""

from replay.calculator.breakdown import (
    describe_decomposition,
    describe_lower_priority,
    list_fu_rows,
    list_payment_steps,
    list_yaku_rows,
)
from replay.model.hand_value import HandScore, WinningHand
from replay.model.rules import Rules
from replay.model.tiles import format_tile
from replay.model.winds import WIND_NAMES
from replay.scoring.descriptions import describe_value, describe_yaku_list
from replay.scoring.hand_payments import DISCARDER_KEY, HandPayments
from replay.text import render_message, render_text


def format_summary(score: HandScore) -> str:
    """As in ``4 han 40 fu, mangan: 8000 points``."""
    return render_text("calculator:summary", value=describe_value(score), points=score.points)


def format_calculation(score: HandScore, hand: WinningHand, rules: Rules, payments: HandPayments) -> list[str]:
    """Return the lines for the decomposition that counts."""
    return [
        format_summary(score),
        "",
        render_text(
            "calculator:tsumo_heading" if hand.tsumo else "calculator:ron_heading",
            tile=format_tile(hand.tile),
            rules=rules.name,
        ),
        f"  {render_message(describe_decomposition(score, hand))}",
        *_format_yaku_and_fu(score, rules),
        render_text("calculator:value_heading", value=describe_value(score)),
        *[f"  {render_message(step)}" for step in list_payment_steps(score, hand, rules)],
        *format_payments(payments, hand.honba),
    ]


def format_other_score(other: HandScore, best: HandScore, hand: WinningHand, rules: Rules) -> list[str]:
    """Return the lines for a decomposition that does not count."""
    decomposition = describe_decomposition(other, hand)
    if other.yaku:
        yaku = describe_yaku_list(other.yaku, with_han=False)
        title = render_text(
            "calculator:other_reading", decomposition=decomposition, yaku=yaku, han=other.han, fu=other.fu
        )
    else:
        title = render_message(decomposition)
    reason = render_text("calculator:not_taken", reason=describe_lower_priority(other, best, hand, rules))
    return [f"  {title}", f"    {reason}"]


def _format_yaku_and_fu(score: HandScore, rules: Rules) -> list[str]:
    yaku_rows, fu_rows = (
        [(render_message(label), render_message(value)) for label, value in rows]
        for rows in (list_yaku_rows(score), list_fu_rows(score))
    )
    label_width = max(measure_width(label) for label, _ in yaku_rows + fu_rows)
    lines = [render_text("calculator:yaku_heading"), *[_format_row(*row, label_width) for row in yaku_rows]]
    if fu_rows:
        lines += [render_text("calculator:fu_heading"), *[_format_row(*row, label_width) for row in fu_rows]]
    if score.yakuman and not rules.stacked_yakuman and len(yaku_rows) > 1:
        lines.append(f"  {render_text('calculator:yakuman_not_stacked')}")
    return lines


def format_payments(payments: HandPayments, honba: int) -> list[str]:
    rows: list[tuple[str, int, bool]] = []  # the label, the points, and whether pao applies
    for payer, points in payments.by_payer.items():
        if payer == DISCARDER_KEY:
            rows.append((render_text("calculator:discarder_label"), points, False))
        else:
            wind = WIND_NAMES.index(payer)
            rows.append((render_text("common:seat", wind=wind), points, wind == payments.liable_wind))
    if payments.stick_points:
        rows.append((render_text("calculator:sticks_label"), payments.stick_points, False))
    rows.append((render_text("calculator:total_label"), payments.total, False))
    label_width = max(measure_width(label) for label, _, _ in rows)
    lines = [render_text("calculator:payments_honba_heading" if honba else "calculator:payments_heading", honba=honba)]
    for label, points, is_liable in rows:
        line = f"  {pad_text(label, label_width)} {points:>6}"
        lines.append(f"{line}  {render_text('calculator:pao_label')}" if is_liable else line)
    return lines


def _format_row(label: str, value: str, label_width: int) -> str:
    return f"  {pad_text(label, label_width)}  {' ' * (6 - measure_width(value))}{value}"


def measure_width(text: str) -> int:
    """Return the number of terminal cells that `text` takes."""
    from rich.cells import cell_len  # Scoring a hand does not need this import.

    return cell_len(text)


def pad_text(text: str, width: int) -> str:
    return text + " " * (width - measure_width(text))
