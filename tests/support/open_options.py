"""Self-played games under random rules, logged with some options unknown and some claims omitted."""

from dataclasses import replace
from itertools import product

from replay.analysis.option_relevance import list_alternative_values
from replay.engine.game_replayer import replay_game
from replay.model.events import Deal, GameEnd, Payment, Ryuukyoku, Win
from replay.rulesets import get_option_definitions, load_rules, resolve_rules
from replay.rulesets.resolution import build_evidence
from replay.selfplay import play_game
from tests.support.score_sheets import build_sheet_rows, format_sheet, read_sheet

OPTIONS = [option for option in get_option_definitions() if option != "players"]
LOG_DETAILS = ["full", "payments", "scores", "sheet"]
STYLES = ["steady", "caller", "reckless", "kans", "wild", "feeder"]


def list_values(option, rules):
    return [getattr(rules, option), *list_alternative_values(option, rules)]


def play_random_game(random, detail, changed_count, length="east"):
    """Return a game, a preset, and the game's rules, which differ from the preset in up to `changed_count` options."""
    preset = replace(load_rules(random.choice(["standard", "standard", "tenhou-3p"])), length=length, unconfirmed=())
    options = random.sample([option for option in OPTIONS if option != "length"], changed_count)
    rules = replace(preset, **{option: random.choice(list_values(option, preset)) for option in options})
    game = play_game(random.randrange(10**6), rules, styles=random.sample(STYLES, rules.players), walls="hidden")
    if detail == "sheet":
        game = read_sheet(format_sheet(build_sheet_rows(replay_game(game, rules)), random.choice([(), ("yaku",)])))
    elif detail != "full":
        game = replace(game, events=[omit_claims(event, detail) for event in game.events])
    return game, preset, rules


def omit_claims(event, detail):
    """With `detail` "payments" a log has only those, and with "scores" only the scores at each deal and at the end."""
    if isinstance(event, Win):
        return Win(event.seat, event.source, ura=event.ura)
    if isinstance(event, Ryuukyoku):
        return Ryuukyoku(event.reason, event.seat, event.tenpai)
    if isinstance(event, Payment):
        return Payment(event.deltas if detail == "payments" else None)
    if isinstance(event, Deal) and detail == "payments":
        return replace(event, honba=None, sticks=None, scores=None, chips=None)
    if isinstance(event, GameEnd):
        return replace(event, chips=None)
    return event


def open_options(game, rules, options, first_rules):
    """Return `game` with evidence for `rules`, in which `options` are unknown and start as in `first_rules`."""
    evidence = build_evidence(rules)
    evidence.is_explicit = False
    evidence.unknown = {
        option: tuple(str(value) if isinstance(value, str) else value for value in list_values(option, first_rules))
        for option in options
    }
    evidence.options = {option: value for option, value in evidence.options.items() if option not in options}
    return replace(game, header=replace(game.header, evidence=evidence))


def fits_by_brute_force(game):
    rules = resolve_rules(game.header.evidence)
    candidates = {option: values for option, values in rules.unknown if values}
    return any(
        not replay_game(game, replace(rules, **dict(zip(candidates, values, strict=True)))).list_errors()
        for values in product(*candidates.values())
    )
