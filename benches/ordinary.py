"""Commands on the files of typical_files.py, and the quickest query that we found for each in Polars and in DuckDB.

Each query gives counts, which compare.py checks against gridtally's. Where judging would take a peer far
longer than reading, its query only parses and groups, so its time is less than the whole job would take.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from string import ascii_lowercase

import duckdb
import polars as pl
from typical_files import SMALL_CELLS

Answer = dict[str, int]
Query = Callable[[Path], Answer]

LINES = (7, 56, 448, 73, 146, 292, 273, 84)
RACK = "retina"
# Any order will do, as long as all three tools get the same.
CALLS = {balls: [call * 37 % balls + 1 for call in range(balls)] for balls in (75, 90)}
CARD_ROWS = [[f"{letter}{row}" for letter in "BINGO"] for row in range(1, 6)]
CARD_DIAGONALS = [[CARD_ROWS[at][at] for at in range(5)], [CARD_ROWS[at][4 - at] for at in range(5)]]
CARD_LINES = [*CARD_ROWS, *map(list, zip(*CARD_ROWS, strict=True)), *CARD_DIAGONALS]
WAYS = {
    75: [[cell for cell in line if cell != "N3"] for line in CARD_LINES],
    90: [[f"r{row}c{column}" for column in range(1, 10)] for row in range(1, 4)],
}


def in_polars(query: Callable[[Path], pl.LazyFrame]) -> Query:
    return lambda path: {str(key): count for key, count in query(path).collect(engine="streaming").iter_rows()}


def in_duckdb(query: str) -> Query:
    return lambda path: {str(key): count for key, count in duckdb.execute(query, [str(path)]).fetchall()}


def scan_lines(path: Path) -> pl.LazyFrame:
    return pl.scan_csv(path, has_header=False, schema={"line": pl.String}, quote_char=None)


def scan_numbered_lines(path: Path) -> pl.LazyFrame:
    """Lines that end with a space and a number."""
    return pl.scan_csv(path, has_header=False, separator=" ", schema={"line": pl.String, "number": pl.Int64})


READ_NUMBERED_LINES = (
    "read_csv(?, columns = {'line': 'VARCHAR', 'number': 'BIGINT'}, delim = ' ', header = false, auto_detect = false)"
)
READ_LINES = "read_csv(?, columns = {'line': 'VARCHAR'}, delim = '|', header = false, quote = '', auto_detect = false)"
LINE = pl.col("line")


def judged(by_board: Query) -> Query:
    """Judges each different board once, in Python."""

    def results(path: Path) -> Answer:
        counts: Counter[str] = Counter()
        for board, count in by_board(path).items():
            masks = [sum(1 << cell for cell in range(9) if board[cell].upper() == mark) for mark in "XO"]
            won = [mark for mark, mask in zip("XO", masks, strict=True) if any(mask & own == own for own in LINES)]
            counts[won[0] if won else "Draw" if sum(masks) == 511 else "Pending"] += count
        return counts

    return results


def polars_letters(path: Path) -> pl.LazyFrame:
    counts = (LINE.str.count_matches(letter, literal=True).sum().alias(letter) for letter in ascii_lowercase)
    return scan_lines(path).select(counts).unpivot().filter(pl.col("value") > 0)


def polars_weighted_letters(path: Path) -> pl.LazyFrame:
    words = scan_numbered_lines(path)
    counts = (LINE.str.count_matches(letter, literal=True).alias(letter) for letter in ascii_lowercase)
    return words.select((count * pl.col("number")).sum() for count in counts).unpivot().filter(pl.col("value") > 0)


def polars_rack(path: Path) -> pl.LazyFrame:
    left = LINE
    for tile in RACK:
        left = left.str.replace(tile, "", literal=True)
    short = scan_lines(path).filter(LINE.str.contains(f"^[{RACK}]*.?[{RACK}]*$"))
    return short.unique().filter(left.str.len_bytes() <= 1).group_by(LINE.str.len_bytes()).len()


def polars_deck(balls: int) -> Query:
    calls = pl.Series([0, *(CALLS[balls].index(ball) + 1 for ball in range(1, balls + 1))], dtype=pl.UInt8)
    cells = {cell: pl.UInt8 for way in WAYS[balls] for cell in way}
    times = (pl.lit(calls).gather(pl.col(cell).fill_null(0)).alias(cell) for cell in cells)
    columns, call = list(times), pl.min_horizontal(pl.max_horizontal(way) for way in WAYS[balls]).alias("call")
    return in_polars(lambda path: pl.scan_csv(path, schema_overrides=cells).select(columns).group_by(call).len())


def duckdb_deck(balls: int) -> Query:
    calls = [CALLS[balls].index(ball) + 1 for ball in range(1, balls + 1)]
    times = ", ".join(f"{calls}[{cell}] AS {cell}" for cell in {cell for way in WAYS[balls] for cell in way})
    call = ", ".join(f"greatest({', '.join(way)})" for way in WAYS[balls])
    return in_duckdb(f"SELECT least({call}), count(*) FROM (SELECT {times} FROM read_csv(?)) GROUP BY 1")


@dataclass
class Comparison:
    file: str
    command: str
    # A command whose first two columns are what the peers count. A job that they cannot do has none, and no queries.
    check: str = ""
    polars: Query | None = None
    duckdb: Query | None = None


def comparisons() -> list[Comparison]:
    by_first = (
        "moves --by first",
        in_polars(lambda path: pl.scan_csv(path).group_by("first").agg(pl.col("moves").count())),
        in_duckdb("SELECT first, count(moves) FROM read_csv(?) GROUP BY 1"),
    )
    by_pairing = (
        "moves --by first",
        in_polars(
            lambda path: (
                pl.scan_csv(path)
                .group_by("first", "second")
                .agg(pl.col("moves").count())
                .group_by("first")
                .agg(pl.col("moves").sum())
            )
        ),
        in_duckdb(
            "SELECT first, sum(n) FROM (SELECT first, count(moves) AS n FROM read_csv(?) GROUP BY first, second)"
            " GROUP BY 1"
        ),
    )
    by_digits = (
        "moves --game connect-four --by plies",
        in_polars(lambda path: scan_lines(path).group_by(LINE.str.len_bytes()).len()),
        in_duckdb(f"SELECT strlen(line), count(*) FROM {READ_LINES} GROUP BY 1"),
    )
    list_length = pl.col("moves").list.len().alias("plies")
    in_json = in_duckdb("SELECT len(moves), count(*) FROM read_json(?) GROUP BY 1")
    without_tiles = "line"
    for tile in RACK:
        without_tiles = f"regexp_replace({without_tiles}, '{tile}', '')"
    scores = {balls: f"bingo score -c {','.join(map(str, CALLS[balls]))} -p line" for balls in CALLS}
    return [
        Comparison("tournament.csv", "moves --by first,result", *by_first),
        Comparison("tournament.csv", "standings", *by_pairing),
        Comparison("tournament.csv", "compare alpha bravo", *by_pairing),
        Comparison("tournament.csv", "review", *by_pairing),
        Comparison("tournament.csv", "moves --standings first,second --review --report /dev/null"),
        Comparison("noted.csv", "moves -s", *by_first),
        Comparison("quoted.csv", "moves -s", *by_first),
        Comparison(
            "long.csv",
            "moves --long -s",
            "moves --long --by plies",
            in_polars(lambda path: pl.scan_csv(path).group_by("game").len("plies").group_by("plies").len()),
            in_duckdb("SELECT n, count(*) FROM (SELECT count(*) AS n FROM read_csv(?) GROUP BY game) GROUP BY 1"),
        ),
        Comparison(
            "objects.jsonl",
            "moves -s",
            "moves --by plies",
            in_polars(lambda path: pl.scan_ndjson(path).group_by(list_length).len()),
            in_json,
        ),
        Comparison(
            "reasoned.jsonl",
            "moves -s",
            "moves --by plies",
            in_polars(lambda path: pl.scan_ndjson(path).group_by(list_length).len()),
            in_json,
        ),
        Comparison(
            "array.json",
            "moves -s",
            "moves --by plies",
            in_polars(lambda path: pl.read_json(path).lazy().group_by(list_length).len()),
            in_json,
        ),
        Comparison("connect-four.txt", "moves --game connect-four -s", *by_digits),
        Comparison("connect-four.txt", "moves --game connect-four --review --by missed_wins_a", *by_digits),
        Comparison("connect-four.txt", "plies --game connect-four -s"),
        Comparison(
            "scored.txt",
            "moves --game connect-four -s",
            "moves --game connect-four --by plies",
            in_polars(lambda path: scan_numbered_lines(path).group_by(LINE.str.len_bytes()).len()),
            in_duckdb(f"SELECT strlen(line), count(*) FROM {READ_NUMBERED_LINES} GROUP BY 1"),
        ),
        Comparison(
            "selfplay.jsonl",
            "moves --game connect-four -s",
            "moves --game connect-four --by plies",
            in_polars(lambda path: pl.scan_ndjson(path).group_by(pl.col("actions").list.len()).len()),
            in_duckdb("SELECT len(actions), count(*) FROM read_json(?) GROUP BY 1"),
        ),
        Comparison(
            "gomoku.txt",
            "moves --game gomoku -s",
            "moves --game gomoku --by plies",
            in_polars(lambda path: scan_lines(path).group_by(LINE.str.count_matches(" ", literal=True) + 1).len()),
            in_duckdb(
                f"SELECT strlen(line) - strlen(replace(line, ' ', '')) + 1, count(*) FROM {READ_LINES} GROUP BY 1"
            ),
        ),
        Comparison("gomoku.txt", "moves --game gomoku --review -s"),
        Comparison("games.sgf", "moves -s"),
        Comparison(
            "boards.txt",
            "boards -s",
            "boards -s",
            judged(in_polars(lambda path: scan_lines(path).group_by(LINE).len())),
            judged(in_duckdb(f"SELECT line, count(*) FROM {READ_LINES} GROUP BY 1")),
        ),
        Comparison(
            "boards.csv",
            "boards -s",
            "boards -s",
            judged(
                in_polars(
                    lambda path: pl.scan_csv(path).group_by(SMALL_CELLS).len().select(pl.concat_str(SMALL_CELLS), "len")
                )
            ),
            judged(
                in_duckdb(
                    f"SELECT {' || '.join(SMALL_CELLS)}, count(*) FROM read_csv(?) GROUP BY {', '.join(SMALL_CELLS)}"
                )
            ),
        ),
        Comparison(
            "connect-four-boards.csv",
            "boards --game connect-four -s",
            "boards --game connect-four --by class",
            in_polars(lambda path: pl.scan_csv(path).group_by("class").len()),
            in_duckdb("SELECT class, count(*) FROM read_csv(?) GROUP BY 1"),
        ),
        Comparison(
            "words.txt",
            "words letters",
            "words letters",
            in_polars(polars_letters),
            in_duckdb(
                f"SELECT letter, count(*) FROM (SELECT unnest(split(line, '')) AS letter FROM {READ_LINES}) GROUP BY 1"
            ),
        ),
        Comparison("words.txt", "words letters --positions"),
        Comparison(
            "frequencies.txt",
            "words letters --weighted",
            "words letters --weighted",
            in_polars(polars_weighted_letters),
            in_duckdb(
                "SELECT letter, sum(number) FROM"
                f" (SELECT unnest(split(line, '')) AS letter, number FROM {READ_NUMBERED_LINES}) GROUP BY 1"
            ),
        ),
        Comparison(
            "words.txt",
            f"words rack {RACK}? -s",
            f"words rack {RACK}? -s",
            in_polars(polars_rack),
            in_duckdb(
                f"SELECT strlen(line), count(*) FROM (SELECT DISTINCT line FROM {READ_LINES} WHERE strlen(line) < 8"
                f" AND line ~ '[{RACK}]*.?[{RACK}]*') WHERE strlen({without_tiles}) < 2 GROUP BY 1"
            ),
        ),
        Comparison("deck-75.csv", f"{scores[75]} -s", f"{scores[75]} --by call", polars_deck(75), duckdb_deck(75)),
        Comparison("tickets-90.csv", f"{scores[90]} -s", f"{scores[90]} --by call", polars_deck(90), duckdb_deck(90)),
        Comparison(
            "cards.jsonl",
            f"{scores[75]} -s",
            f"{scores[75]} --by seller",
            in_polars(lambda path: pl.scan_ndjson(path).group_by("seller").agg(pl.col("cells").count())),
            in_duckdb("SELECT seller, count(cells) FROM read_json(?) GROUP BY 1"),
        ),
    ]
