"""The same jobs in other tools, each written to be as quick as that tool allows.

Each function returns its answer as counts, for compare.py to check against gridtally's.
"""

import csv
import re
from collections import Counter, defaultdict
from pathlib import Path

import duckdb
import numpy as np
import numpy.typing as npt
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


def cards_of(path: Path) -> npt.NDArray[np.int64]:
    """A 75-ball deck, with 0 for the free centre."""
    with path.open() as deck:
        return np.array([[0 if cell == "FREE" else int(cell) for cell in row[1:]] for row in [*csv.reader(deck)][1:]])


def numpy_simulate(path: Path, games: int) -> Answer:
    """gridtally's own method: a row of calls for each ball, and many games along the contiguous axis."""
    cards = cards_of(path)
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


def numpy_replay(deck_path: Path, log_path: Path) -> Answer:
    """Finds the winners of a line, two lines and a full house in games of 75 calls, and counts them by prize."""
    cards = cards_of(deck_path)
    calls = pl.read_csv(log_path)["calls"].str.split(" ").cast(pl.Array(pl.UInt8, 75)).to_numpy()
    places, winners = np.arange(1, 76, dtype=np.uint8), {"line": 0, "two-lines": 0, "full-house": 0}
    for first in range(0, len(calls), 256):
        games = calls[first : first + 256]
        rows = np.zeros((76, len(games)), np.uint8)
        rows[games, np.arange(len(games))[:, None]] = places
        cells = rows.take(cards.T, axis=0)
        grid = cells.reshape(5, 5, len(cards), len(games))
        columns = grid.max(1)
        line, two_lines = cells[::6].max(0), np.full_like(cells[0], 255)
        for complete in (cells[4:21:4].max(0), *grid.max(0), *columns):
            np.minimum(two_lines, np.maximum(line, complete), out=two_lines)
            np.minimum(line, complete, out=line)
        for prize, wins in zip(winners, (line, two_lines, columns.max(0)), strict=True):
            winners[prize] += len(np.flatnonzero(wins == wins.min(0)))
    return winners


def numpy_racks(list_path: Path, racks_path: Path) -> list[int]:
    """Counts the words for racks of seven letters from a to z. It looks up each different subset of a rack."""
    worth = np.random.default_rng(1).integers(1 << 58, size=256)
    worth[0] = 0
    short = set(re.findall(rb"^[a-z]{1,7}$", list_path.read_bytes(), re.MULTILINE))
    keys, counts = np.unique(worth[np.array([*short], "S7").view(np.uint8).reshape(-1, 7)].sum(1), return_counts=True)
    # Most subsets spell nothing, and a small table of bits rules those out before the search.
    may_be_key = np.zeros(1 << 20, bool)
    may_be_key[keys & 0xFFFFF] = True
    racks, found = np.fromfile(racks_path, np.uint8).reshape(-1, 8)[:, :7], []
    for first in range(0, len(racks), 1024):
        tiles = np.sort(racks[first : first + 1024]).T
        sums, is_new = np.zeros((128, tiles.shape[1]), np.int64), np.ones((128, tiles.shape[1]), bool)
        for tile in range(7):
            half = 1 << tile
            sums[half : 2 * half], is_new[half : 2 * half] = sums[:half] + worth[tiles[tile]], is_new[:half]
            if tile:
                # Of two equal tiles, a subset takes the second only together with the first.
                is_new[half : half + half // 2] &= tiles[tile] != tiles[tile - 1]
        hits = np.flatnonzero(may_be_key[sums & 0xFFFFF] & is_new)
        wanted = sums.ravel()[hits]
        at = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
        found.append(np.bincount(hits % tiles.shape[1], counts[at] * (keys[at] == wanted), tiles.shape[1]))
    return [int(count) for count in np.concatenate(found).tolist()]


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
