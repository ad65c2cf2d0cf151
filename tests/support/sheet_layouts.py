"""Results sheets of a league, in the layouts that organisers use. A `Value` is a cell that must be compared."""

from itertools import accumulate, batched, chain, zip_longest

LAYOUTS = {}


class Value(float):
    pass


def register_layout(function):
    LAYOUTS[function.__name__.removeprefix("build_")] = function
    return function


def flatten(rows):
    return list(chain.from_iterable(rows))


def transpose(rows):
    return [list(column) for column in zip_longest(*rows, fillvalue="")]


def join_side_by_side(tables):
    widths = [max(map(len, table)) + 1 for table in tables]
    return [
        flatten([*row, *[""] * (width - len(row))] for row, width in zip(rows, widths, strict=True))
        for rows in zip_longest(*tables, fillvalue=[])
    ]


class League:
    def __init__(self, standings):
        self.players, self.teams = standings.players, standings.teams
        self.games = [(*game.source[1:].split("-T"), game.results) for game in standings.games]
        self.rounds = sorted({round_label for round_label, _, _ in self.games})

    def list_results(self, player):
        return [result for _, _, results in self.games for result in results if result.player == player.player]


def get_result(result):
    return Value(result.result / 1000)


def get_total(row):
    return Value(row.total / 1000)


def sort_by_place(results):
    return sorted(results, key=lambda result: result.place)


@register_layout
def build_long(league):
    return [["Spring league"], [], ["Round", "Table", "Player", "Score", "Place", "Points"]] + [
        [
            *((label, table) if item.seat == 0 else ("", "")),
            item.player,
            Value(item.score),
            item.place,
            get_result(item),
        ]
        for label, table, results in league.games
        for item in results
    ]


@register_layout
def build_row_per_table_by_seat(league):
    return [["回戦", "卓", *flatten([wind, "点数"] for wind in ("東家", "南家", "西家", "北家")), "合計"]] + [
        [label, table, *flatten([item.player, Value(item.score)] for item in results), 100_000]
        for label, table, results in league.games
    ]


@register_layout
def build_row_per_table_by_place(league):
    header = flatten([f"{place}位玩家", f"{place}位分数", f"{place}位终局PT"] for place in "1234")
    return [["开始时间", *header]] + [
        ["2027-01-05", *flatten([item.player, Value(item.score), get_result(item)] for item in sort_by_place(results))]
        for _, _, results in league.games
    ]


@register_layout
def build_row_per_table_with_names_first(league):
    header = [f"{heading} {number}" for heading in ("Player", "Score", "Result") for number in "1234"]
    return [["Game", *header]] + [
        [number, *flatten(transpose([item.player, Value(item.score), get_result(item)] for item in results))]
        for number, (_, _, results) in enumerate(league.games, 1)
    ]


@register_layout
def build_row_per_table_with_merged_header(league):
    upper = ["", *flatten([wind, "", ""] for wind in ("East", "South", "West", "North"))]
    return [["Results"], upper, ["Round", *["Place", "Name", "Points"] * 4]] + [
        [label, *flatten([item.place, item.player, get_result(item)] for item in results)]
        for label, _, results in league.games
    ]


@register_layout
def build_row_per_table_without_header(league):
    return [flatten([item.player, get_result(item)] for item in results) for _, _, results in league.games]


def list_blocks(league):
    return [
        [
            [f"Round {label} Table {table}"],
            ["Player", "Score", "Points"],
            *([item.player, Value(item.score), get_result(item)] for item in results),
            ["Total", 100_000, 0],
            [],
        ]
        for label, table, results in league.games
    ]


@register_layout
def build_blocks(league):
    return flatten(list_blocks(league))


@register_layout
def build_blocks_side_by_side(league):
    return flatten(map(join_side_by_side, batched(list_blocks(league), 3, strict=True)))


@register_layout
def build_blocks_titled_in_header(league):
    return flatten(
        [[f"{table}卓", "素点", "ポイント"], *([item.player, Value(item.score), get_result(item)] for item in results)]
        for _, table, results in league.games
    )


@register_layout
def build_blocks_without_titles(league):
    return flatten([*([item.player, get_result(item)] for item in results), []] for _, _, results in league.games)


@register_layout
def build_blocks_with_players_as_columns(league):
    return flatten([block[0], *transpose(block[1:6]), []] for block in list_blocks(league))


@register_layout
def build_two_rows_per_table(league):
    return [
        ["Round", "Table", "East", "South", "West", "North"],
        *flatten(
            [[label, table, *(item.player for item in results)], ["", "", *(Value(item.score) for item in results)]]
            for label, table, results in league.games
        ),
    ]


@register_layout
def build_column_per_game(league):
    return [["順位", "氏名", *(f"{label}回戦" for label in league.rounds), "合計"]] + [
        [row.rank, row.player, *map(get_result, league.list_results(row)), get_total(row)] for row in league.players
    ]


@register_layout
def build_column_per_game_without_total(league):
    return [["", *league.rounds]] + [[row.player, *map(get_result, league.list_results(row))] for row in league.players]


@register_layout
def build_column_per_date(league):
    return [["选手", *(f"2027-01-0{label}" for label in league.rounds), "总积分"]] + [
        [row.player, *map(get_result, league.list_results(row)), get_total(row)] for row in league.players
    ]


@register_layout
def build_merged_columns_per_game(league):
    upper = ["Name", *flatten([f"Round {label}", "", ""] for label in league.rounds), "Total"]
    return [upper, ["", *["Score", "Place", "Pts"] * len(league.rounds)]] + [
        [
            row.player,
            *flatten([Value(item.score), Value(item.place), get_result(item)] for item in league.list_results(row)),
            get_total(row),
        ]
        for row in league.players
    ]


@register_layout
def build_block_per_session(league):
    return flatten(
        [
            [f"第{number}節"],
            ["名前", "1回戦", "2回戦", "計"],
            *(
                [row.player, *map(get_result, items), Value(sum(item.result for item in items) / 1000)]
                for row in league.players
                if (items := league.list_results(row)[2 * number - 2 : 2 * number])
            ),
        ]
        for number in (1, 2)
    )


@register_layout
def build_players_as_columns(league):
    return [["春季リーグ"], *transpose(build_column_per_game(league))]


@register_layout
def build_players_as_merged_columns(league):
    rows = [
        flatten([Value(item.score), get_result(item)] for item in items)
        for items in transpose(map(league.list_results, league.players))
    ]
    return [
        ["", *flatten([row.player, ""] for row in league.players)],
        ["", *["Score", "Points"] * len(league.players)],
        *([f"Game {label}", *row] for label, row in zip(league.rounds, rows, strict=True)),
    ]


@register_layout
def build_players_as_columns_with_row_per_table(league):
    rows = [["Date", "Table", *(row.player for row in league.players)]]
    for label, table, results in league.games:
        values = {item.player: get_result(item) for item in results}
        rows.append([f"1/{label}", table, *(values.get(row.player, "") for row in league.players)])
    return [*rows, ["Total", "", *map(get_total, league.players)]]


def list_totals(rows, name_heading):
    return [["Rank", name_heading, "Total"], *([row.rank, row[1], get_total(row)] for row in rows)]


@register_layout
def build_ranking_in_two_halves(league):
    return join_side_by_side([list_totals(rows, "Player") for rows in batched(league.players, 6, strict=True)])


@register_layout
def build_teams(league):
    return [["战队积分榜"], ["排名", "战队", "总分"], *list_totals(league.teams, "")[1:]]


@register_layout
def build_teams_with_members(league):
    return [["Team", "Player 1", "Player 2", "Player 3", "Player 4", "Total"]] + [
        [team.team, *team.players, get_total(team)] for team in league.teams
    ]


@register_layout
def build_teams_with_members_totals(league):
    totals = {row.player: get_total(row) for row in league.players}
    return [["Team", *["Player", "Points"] * 4, "Total"]] + [
        [team.team, *flatten([name, totals[name]] for name in team.players), get_total(team)] for team in league.teams
    ]


@register_layout
def build_teams_below_players(league):
    return [*list_totals(league.players, "Player"), [], ["Team ranking"], *list_totals(league.teams, "Team")]


@register_layout
def build_teams_above_players(league):
    return [*list_totals(league.teams, "Team"), [], *list_totals(league.players, "Player")]


@register_layout
def build_teams_beside_players(league):
    return join_side_by_side([list_totals(league.players, "Player"), list_totals(league.teams, "Team")])


@register_layout
def build_ranking_above_games(league):
    return [*list_totals(league.players, "Player"), [], *build_row_per_table_by_seat(league)]


@register_layout
def build_ranking_beside_games(league):
    return join_side_by_side([build_long(league), list_totals(league.players, "Player")])


@register_layout
def build_repeated_columns_per_game(league):
    return [["順位", "名前", *["得点", "順位"] * len(league.rounds), "合計"]] + [
        [
            row.rank,
            row.player,
            *flatten([get_result(item), Value(item.place)] for item in league.list_results(row)),
            get_total(row),
        ]
        for row in league.players
    ]


@register_layout
def build_running_totals(league):
    return [["Name", *(f"Day {label}" for label in league.rounds)]] + [
        [row.player, *(Value(total / 1000) for total in accumulate(item.result for item in league.list_results(row)))]
        for row in league.players
    ]


def list_member_rows(league, team):
    members = [row for row in league.players if row.team == team.team]
    return [[team.team if row is members[0] else "", row.player, get_total(row)] for row in members]


@register_layout
def build_team_subtotals(league):
    return [
        ["チーム", "選手", "ポイント"],
        *flatten([*list_member_rows(league, team), ["", "合計", get_total(team)]] for team in league.teams),
    ]


@register_layout
def build_merged_team_totals(league):
    rows = [["Team", "Player", "Points", "Team total"]]
    for team in league.teams:
        first, *others = list_member_rows(league, team)
        rows += [[*first, get_total(team)], *others]
    return rows
