"""The same jobs in other tools, each written to be as quick as that tool allows.

Each function returns its answer as a dictionary of counts, for compare.py to check against gridtally's.
"""

import csv
import re
from collections import Counter, defaultdict
from pathlib import Path

import duckdb
import numpy as np
import polars as pl
import pyspiel

Answer = dict[str, int]

LINES = (7, 56, 448, 73, 146, 292, 273, 84)


def duckdb_moves(path: Path) -> Answer:
    """Counts the distinct lines first, so that the rules run once for each different game."""
    digit = "(ascii(line[6 * i + {}]) - 48)"
    won = " OR ".join(f"(mask & {line}) = {line}" for line in LINES)
    query = f"""
        WITH games AS (
            SELECT line, count(*) AS n, length(line) // 6 AS plies
            FROM read_csv(?, columns = {{'line': 'VARCHAR'}}, delim = '|', header = false, quote = '',
                          auto_detect = false)
            GROUP BY line),
        last_mover AS (
            SELECT n, plies, list_sum(list_transform(range((plies + 1) % 2, plies, 2),
                lambda i: 1 << (3 * {digit.format(3)} + {digit.format(5)})))::INTEGER AS mask
            FROM games)
        SELECT CASE WHEN {won} THEN ['B', 'A'][plies % 2 + 1] WHEN plies = 9 THEN 'Draw' ELSE 'Pending' END, sum(n)
        FROM last_mover GROUP BY 1"""
    return dict(duckdb.execute(query, [str(path)]).fetchall())


def polars_moves(path: Path) -> Answer:
    """Reads each game as one integer, counts the distinct ones, and judges only those."""
    games = pl.scan_csv(path, has_header=False, schema={"game": pl.UInt32}).group_by("game").len()
    game = pl.col("game").cast(pl.Int64)
    plies = game.cast(pl.String).str.len_bytes()
    bits = {digit: (1 << digit) >> 1 for digit in range(10)}
    mask = pl.sum_horizontal((game // 100**back % 10).replace_strict(bits) for back in range(5))
    won = pl.any_horizontal((pl.col("mask") & line) == line for line in LINES)
    winner = pl.when(plies % 2 == 1).then(pl.lit("A")).otherwise(pl.lit("B"))
    result = pl.when(won).then(winner).when(plies == 9).then(pl.lit("Draw")).otherwise(pl.lit("Pending"))
    counts = games.with_columns(mask=mask).group_by(result.alias("result")).agg(pl.col("len").sum())
    return dict(counts.collect(engine="streaming").iter_rows())


def counter_common(path: Path) -> Answer:
    """Stops at a group's first empty intersection."""
    lengths: Counter[str] = Counter()
    with path.open() as lines:
        for line in lines:
            first, *others = line.split()
            common = Counter(first)
            for word in others:
                common &= Counter(word)
                if not common:
                    break
            lengths[str(common.total())] += 1
    return lengths


def counter_rack(path: Path, tiles: str, blanks: int) -> Answer:
    """Leaves out words that are too long before counting anything."""
    rack, longest = Counter(tiles), len(tiles) + blanks
    words = dict.fromkeys(word for word in path.read_text().splitlines() if len(word) <= longest)
    return Counter(str(len(word)) for word in words if (Counter(word) - rack).total() <= blanks)


def counter_rack_plain(path: Path, tiles: str, blanks: int) -> Answer:
    """The usual one-liner."""
    rack = Counter(tiles)
    words = dict.fromkeys(path.read_text().splitlines())
    return Counter(str(len(word)) for word in words if (Counter(word) - rack).total() <= blanks)


def counter_anagrams(path: Path) -> Answer:
    classes = Counter(frozenset(Counter(word).items()) for word in set(path.read_text().splitlines()))
    return Counter(str(size) for size in classes.values() if size > 1)


def sorted_anagrams(path: Path) -> Answer:
    """Sorting each word is quicker in Python than counting it."""
    classes = Counter("".join(sorted(word)) for word in set(path.read_text().splitlines()))
    return Counter(str(size) for size in classes.values() if size > 1)


def numpy_score(path: Path) -> Answer:
    """Views the fixed-width text as an array, and so never parses or checks it."""
    with path.open("rb") as deck:
        header = deck.readline()
    order = np.argsort([int(ball) for ball in header.split(b",")]).astype(np.uint8) + 1
    call_of = np.zeros(1 << 16, np.uint8)
    for ball in range(100):
        call_of[int.from_bytes(f"{ball:2}".encode(), "little")] = order[ball]
    text = np.memmap(path, np.uint8, "r", len(header))
    cells: np.ndarray = np.ndarray((25, len(text) // 76), "<u2", text, 1, (3, 76))
    counts = np.zeros(256, np.int64)
    for start in range(0, cells.shape[1], 1 << 13):
        calls = call_of.take(cells[:, start : start + (1 << 13)]).reshape(5, 5, -1)
        counts += np.bincount(np.minimum(calls.max(0).min(0), calls.max(1).min(0)), minlength=256)
    first, last = np.flatnonzero(counts)[[0, -1]]
    return {str(first): int(counts[first]), str(last): int(counts[last])}


def numpy_simulate(path: Path, games: int) -> Answer:
    """gridtally's own method: a row of calls for each ball, and many games along the contiguous axis."""
    with path.open() as deck:
        cards = np.array([[0 if cell == "FREE" else int(cell) for cell in row[1:]] for row in [*csv.reader(deck)][1:]])
    random, batch, finishes = np.random.default_rng(1), 256, np.zeros(76, np.int64)
    in_order = np.tile(np.arange(1, 76, dtype=np.uint8)[:, None], batch)
    for _ in range(games // batch):
        rows = np.vstack([np.zeros((1, batch), np.uint8), random.permuted(in_order, axis=0)])
        cells = rows.take(cards.T, axis=0)
        grid = cells.reshape(5, 5, len(cards), batch)
        wins = np.minimum(grid.max(0).min(0), grid.max(1).min(0))
        np.minimum(wins, np.minimum(cells[::6].max(0), cells[4:21:4].max(0)), out=wins)
        earliest = wins.min(0)
        (wins == earliest).sum(0, dtype=np.uint16)  # The winners of each game, which gridtally counts too.
        finishes += np.bincount(earliest, minlength=76)
    return {str(call): int(count) for call, count in enumerate(finishes) if count}


def openspiel_games() -> Answer:
    """Walks the tree by copying states, which is quicker than applying and undoing moves."""
    results: defaultdict[float, int] = defaultdict(int)

    def walk(state: pyspiel.State) -> None:
        actions = state.legal_actions()
        if not actions:
            results[state.player_return(0)] += 1
        for action in actions:
            walk(state.child(action))

    walk(pyspiel.load_game("tic_tac_toe").new_initial_state())
    return {"A": results[1.0], "B": results[-1.0], "Draw": results[0.0]}


def lengths_of(words: str) -> Answer:
    """The answer in the output of `an -w`, which ignores case and punctuation."""
    return Counter(str(len(re.sub("[^A-Za-z]", "", word))) for word in words.split())
