#!/usr/bin/env python3
"""Measures gridtally against `wc -l` and against its peers, and prints the tables of docs/performance.md.

    python3 benches/compare.py [--scale 0.1] [--only reading,peers]

It builds the release binary, installs the peers in target/bench/venv, and writes about 8 GB of data to
target/bench. It needs Linux, and the Debian packages gzip, time, an, wamerican and wngerman.
"""

import argparse
import csv
import os
import random
import re
import shlex
import statistics
import subprocess
import sys
import time
import venv
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import typical_files

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "target" / "bench"
GRIDTALLY = shlex.quote(str(ROOT / "target" / "release" / "gridtally"))
PEERS = ["duckdb", "polars", "open_spiel", "numpy", "bitbully"]
RUSSIAN = "ооооеееаааииинннтттссррввллккммддппуяыьгзбчйхжшюцщэфъё"
TILES = "e" * 12 + "ai" * 9 + "o" * 8 + "nrt" * 6 + "dlsu" * 4 + "g" * 3 + "bcfhmpvwy" * 2 + "jkqxz"
GERMAN = "eeeeeeeennnnniiiissssrrrraaatttddhhuullccgmobwfkzpväöüßjyxq"

# Name: the command, the records, what to generate, and a filter for it.
DATA = {
    "pairs": ("moves", 10_000_000, "moves", ""),
    "cells": ("moves", 40_000_000, "moves --notation cells", ""),
    "groups": ("words common", 8_000_000, "words", ""),
    "deck": ("bingo score", 4_000_000, "bingo", ""),
    "pairs, spaced, CRLF": ("moves", 5_000_000, "moves", r"| sed 's/,/, /g; s/$/\r/'"),
    "algebraic": ("moves", 10_000_000, "moves --notation algebraic", ""),
    "pairs in CSV": ("moves", 4_000_000, "moves --format csv", ""),
    "cells in CSV": ("moves", 8_000_000, "moves --notation cells --format csv", ""),
    "pairs in JSON Lines": ("moves", 3_000_000, "moves --format jsonl", ""),
    "pairs, a tenth illegal": ("moves", 10_000_000, "moves --illegal 0.1", ""),
    "cells, a tenth illegal": ("moves", 40_000_000, "moves --notation cells --illegal 0.1", ""),
    "groups, quoted lists": ("words common", 4_000_000, "words", """| sed 's/ /", "/g; s/.*/["&"]/'"""),
    "groups, German": ("words common", 6_000_000, f"words --alphabet {GERMAN}", ""),
    "groups, Russian": ("words common", 4_000_000, f"words --alphabet {RUSSIAN}", ""),
}
MAIN = ["pairs", "cells", "groups", "deck"]


def shell(line: str) -> str:
    ran = subprocess.run(line, shell=True, capture_output=True, text=True, check=False)
    if ran.returncode > 1:
        sys.exit(f"{line}: {ran.stderr}")
    return ran.stdout


def seconds(*jobs: str | Callable[[], object], runs: int = 9) -> list[float]:
    """The median time of each command or function. They take turns, so that they meet the same noise."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(runs):
        for job, taken in zip(jobs, times, strict=True):
            start = time.perf_counter()
            if isinstance(job, str):
                words = ["sh", "-c", job] if "|" in job else shlex.split(job)
                subprocess.run(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=False)
            else:
                job()
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken) for taken in times]


def peak_mib(line: str) -> str:
    return f"{int(shell(f'/usr/bin/time -f %M {line} 2>&1 >/dev/null').split()[-1]) / 1024:.0f} MiB"


def ms(time_taken: float) -> str:
    return f"{time_taken * 1000:,.0f} ms" if time_taken >= 0.01 else f"{time_taken * 1000:.1f} ms"


def print_table(header: str, rows: Iterable[list[str]]) -> None:
    print(f"\n| {header} |\n|---|{'--:|' * header.count('|')}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def table_of(line: str) -> list[list[str]]:
    """The rows that a command writes, without their header."""
    return list(csv.reader(shell(line).splitlines()))[1:]


def data(name: str, scale: float) -> Path:
    _, records, kind, rewrite = DATA[name]
    count = round(records * scale)
    path = FOLDER / f"{''.join(filter(str.isalnum, name))}-{count}"
    if not path.exists():
        shell(f"{GRIDTALLY} generate {kind} --count {count} {rewrite} > {quoted(path)}.part")
        Path(f"{path}.part").rename(path)
        os.sync()
    return path


def quoted(path: Path) -> str:
    return shlex.quote(str(path))


def job(name: str, scale: float) -> str:
    return f"{GRIDTALLY} {DATA[name][0]} {quoted(data(name, scale))}"


def reading(scale: float) -> None:
    def row(name: str) -> list[str]:
        path, line = data(name, scale), job(name, scale)
        portable = f"env GRIDTALLY_SIMD=portable {line} --summary"
        count, summary, rows, narrow = seconds(f"wc -l {quoted(path)}", f"{line} --summary", line, portable)
        size, ratios = path.stat().st_size, [f"{taken / count:.1f}" for taken in (summary, rows, narrow)]
        return [name, f"{size / 1e6:.0f} MB", ms(count), ms(summary), f"{size / summary / 1e9:.1f}", *ratios]

    print_table(
        "Workload | Size | `wc -l` | `--summary` | GB/s | Summary ÷ wc | Rows ÷ wc | Portable ÷ wc", map(row, DATA)
    )


def typical_file(name: str, scale: float) -> Path:
    path = FOLDER / f"{scale}-{name}"
    if not path.exists():
        with Path(f"{path}.part").open("w") as part:
            part.writelines(typical_files.lines_of(name, GRIDTALLY, scale))
        Path(f"{path}.part").rename(path)
        os.sync()
    return path


def ordinary_files(scale: float) -> None:
    import ordinary  # Only the environment that main() makes has what it imports.

    def peer_seconds(query: ordinary.Query, check: str, path: Path) -> float:
        rows = table_of(f"{GRIDTALLY} {check} {quoted(path)}")
        ours, theirs = {key: int(count) for key, count, *_ in rows}, dict(query(path))
        if theirs != ours:
            sys.exit(f"{path.name}: gridtally has {ours}, and a peer has {theirs}")
        return seconds(partial(query, path), runs=3)[0]

    def row(comparison: ordinary.Comparison) -> list[str]:
        path = typical_file(comparison.file, scale)
        line = f"{GRIDTALLY} {comparison.command} {quoted(path)}"
        lines, best, narrow = seconds(f"wc -l {quoted(path)}", line, f"env GRIDTALLY_SIMD=portable {line}")
        ratios = [f"{taken / lines:.1f}" for taken in (best, narrow)]
        for query in (comparison.polars, comparison.duckdb):
            ratios.append(f"{peer_seconds(query, comparison.check, path) / lines:.1f}" if query else "")
        command = re.sub(r"(-c|--report) \S+", r"\1 ...", comparison.command)
        return [comparison.file, f"`{command}`", f"{path.stat().st_size / 1e6:.0f} MB", ms(best), *ratios]

    header = "File | Command | Size | Time | gridtally | Portable | Polars | DuckDB"
    print_table(header, map(row, ordinary.comparisons()))


def scaling(scale: float) -> None:
    def row(name: str) -> list[str]:
        line, path = f"{job(name, scale)} --summary", quoted(data(name, scale))
        command = f"{GRIDTALLY} {DATA[name][0]} --summary"
        tenth = f"{job(name, scale / 10)} --summary"
        one, two, small, piped, copy = seconds(
            f"{line} -j 1", f"{line} -j 2", f"{tenth} -j 2", f"cat {path} | {command}", f"cat {path} | wc -c"
        )
        serial = max(2 * two / one - 1, 0)
        memory = f"{peak_mib(job(name, scale / 10))}, {peak_mib(job(name, scale))}"
        return [
            name,
            f"{one / two:.2f}",
            f"{serial:.0%}",
            f"{two / small:.1f}",
            memory,
            f"{max(piped - copy, 0) / two:.1f}",
        ]

    header = "Workload | One thread ÷ two | Serial share | Time, 10x size | Memory, 1x and 10x | Pipe ÷ file"
    print_table(header, map(row, MAIN))


def league(players: int, scale: float) -> Path:
    """A log of games between random players."""
    path, rng = FOLDER / f"league-{players}.csv", random.Random(1)
    games = shell(f"{GRIDTALLY} generate moves --notation cells --count {round(1_000_000 * scale)}").split()
    rows = ("p{},p{},{}\n".format(*rng.sample(range(players), 2), moves) for moves in games)
    path.write_text("first,second,moves\n" + "".join(rows))
    return path


def others(scale: float) -> None:
    import duckdb  # Only the environment that main() makes has it.

    packed, tiny = quoted(FOLDER / "pairs.gz"), quoted(FOLDER / "tiny")
    shell(f"gzip -c {quoted(data('pairs', scale / 10))} > {packed}; {GRIDTALLY} generate moves --count 10 > {tiny}")
    ours, gzip = seconds(f"{GRIDTALLY} moves --summary {packed}", f"gzip -dc {packed}")
    rows = [["gzip input ÷ `gzip -dc`", f"{ours / gzip:.2f}"]]
    rows.append(["A ten-line file", ms(seconds(f"{GRIDTALLY} moves {tiny}", runs=99)[0])])
    for name in MAIN[:2]:
        plain, review = seconds(job(name, scale), f"{job(name, scale)} --review", runs=5)
        rows.append([f"Rows with `--review` ÷ without, {name}", f"{review / plain:.1f}"])
    summary = f"{GRIDTALLY} moves --summary"
    one, four = seconds(f"{summary} {packed}", f"{summary} {' '.join([packed] * 4)}")
    rows.append(["Four gzip files ÷ one", f"{four / one:.1f}"])
    table = quoted(data("cells in CSV", scale))
    count = int(shell(f"{GRIDTALLY} plies {table} | wc -l"))
    lines, plies, explore = seconds(f"wc -l {table}", f"{GRIDTALLY} plies {table}", f"{GRIDTALLY} explore {table}")
    rows.append(["`plies` on the cells in CSV", f"{count / plies / 1e6:.0f} million rows a second"])
    rows.append(["`explore` on them ÷ `wc -l`", f"{explore / lines:.1f}"])
    parquet = FOLDER / "cells.parquet"
    duckdb.sql(f"COPY (FROM read_csv('{data('cells in CSV', scale)}', types = {{'moves': 'TEXT'}})) TO '{parquet}'")
    grouping = f"SELECT max(n) FROM (SELECT count(*) AS n FROM '{parquet}' GROUP BY moves)"
    ours, theirs = seconds(f"{summary} {quoted(parquet)}", lambda: duckdb.execute(grouping).fetchall())
    rows.append(["The same games in Parquet ÷ DuckDB only grouping them", f"{ours / theirs:.2f}"])
    gomoku, games = quoted(FOLDER / "gomoku"), round(2000 * scale)
    shell(f"{GRIDTALLY} generate moves --game gomoku --notation algebraic --count {games} > {gomoku}")
    (taken,) = seconds(f"{GRIDTALLY} plies --game gomoku --solve {gomoku}", runs=1)
    rows.append(["`plies --solve` on random gomoku", f"{games / taken:,.0f} games a second"])
    log = quoted(FOLDER / "renju")
    shell(f"{GRIDTALLY} generate moves --game renju --notation algebraic --count {round(400_000 * scale)} > {log}")
    free, renju = seconds(*(f"{summary} --game {game} {log}" for game in ("gomoku", "renju")))
    rows.append(["Judging random games of renju ÷ judging them as gomoku", f"{renju / free:.1f}"])
    for players in (10, 1000, 100_000):
        line = f"{GRIDTALLY} standings {quoted(league(players, scale))}"
        title = f"Standings of {round(1_000_000 * scale):,} games among {players:,} players"
        rows.append([title, f"{ms(seconds(line, runs=3)[0])}, {peak_mib(line)}"])
    deck = quoted(FOLDER / "deck-75")
    shell(f"{GRIDTALLY} generate bingo --balls 75 --count {round(10_000_000 * scale)} > {deck}")
    million, words = quoted(FOLDER / "deck-75-tenth"), quoted(FOLDER / "words")
    shell(f"head -n {round(1_000_000 * scale) + 1} {deck} > {million}")
    shell(f"{GRIDTALLY} generate words --count {round(4_000_000 * scale)} | tr ' ' '\\n' > {words}")
    find = f"{GRIDTALLY} words find {words} --summary"
    lines, wordle, bee = seconds(f"wc -l {words}", f"{find} --match ?a??e --exclude st", f"{find} --only aegilnp")
    rows.append(["`words find --match` ÷ `wc -l`", f"{wordle / lines:.1f}"])
    rows.append(["`words find --only` ÷ `wc -l`", f"{bee / lines:.1f}"])
    score = f"{GRIDTALLY} bingo score {million} --calls {','.join(str(call * 32 % 75 + 1) for call in range(75))}"
    one, three = seconds(f"{score} --pattern line --top 1", f"{score} --prizes line,two-lines,full-house")
    rows.append(["`bingo score` for three prizes ÷ for one", f"{three / one:.1f}"])
    large = {
        "Counting the games of 4x4": "enumerate --board 4x4 --connect 4 --summary",
        f"Auditing {round(10_000_000 * scale):,} cards": f"bingo audit {deck}",
        f"Auditing {round(1_000_000 * scale):,} with `--thorough`": f"bingo audit --thorough {million}",
        "`--by id` on the cells in CSV, a group a game": f"moves --by id {quoted(data('cells in CSV', scale))}",
    }
    for title, line in large.items():
        rows.append([title, f"{seconds(f'{GRIDTALLY} {line}', runs=1)[0]:.1f} s, {peak_mib(f'{GRIDTALLY} {line}')}"])
    print_table("Measure | Result", rows)


def answer(line: str) -> dict[str, int]:
    rows = list(csv.DictReader(shell(f"{line} --summary").splitlines()))
    if "tied" in rows[0]:
        return {row["call"]: int(row["tied"]) for row in rows}
    return {next(iter(row.values())): int(row["count"]) for row in rows}


def mean(counts: dict[str, int]) -> float:
    return sum(int(key) * count for key, count in counts.items()) / sum(counts.values())


def against_peers(scale: float) -> None:
    import peers  # Only the environment that main() makes has what it imports.

    german, english = Path("/usr/share/dict/ngerman"), Path("/usr/share/dict/american-english")
    deck, games = FOLDER / "deck-1000", 256 * max(round(800 * scale), 40)
    shell(f"{GRIDTALLY} generate bingo --balls 75 --count 1000 > {quoted(deck)}")
    rack, anagrams = f"{GRIDTALLY} words rack aeinrst? {german}", f"{GRIDTALLY} words anagrams {german}"
    simulate = f"{GRIDTALLY} bingo simulate {quoted(deck)} --pattern line --games {games}"
    comparisons: list[tuple[str, str, str, Callable[[], dict[str, int]]]] = [
        ("pairs", job("pairs", scale), "DuckDB", partial(peers.duckdb_moves, data("pairs", scale))),
        ("cells", job("cells", scale), "Polars", partial(peers.polars_moves, data("cells", scale))),
        (
            "groups, a tenth",
            job("groups", scale / 10),
            "`Counter`",
            partial(peers.counter_common, data("groups", scale / 10)),
        ),
        ("deck", job("deck", scale), "NumPy", partial(peers.numpy_score, data("deck", scale))),
        ("List the 3x3 games", f"{GRIDTALLY} enumerate", "OpenSpiel", peers.openspiel_games),
        (f"Simulate {games:,} games of 1,000 cards", simulate, "NumPy", partial(peers.numpy_simulate, deck, games)),
        ("Rack, `wngerman`", rack, "`Counter`", partial(peers.counter_rack_plain, german, "aeinrst", 1)),
        ("Rack, `wngerman`", rack, "`Counter`, short words only", partial(peers.counter_rack, german, "aeinrst", 1)),
        ("Anagrams, `wngerman`", anagrams, "`Counter`", partial(peers.counter_anagrams, german)),
        ("Anagrams, `wngerman`", anagrams, "Python's `sorted`", partial(peers.sorted_anagrams, german)),
        (
            "Rack, `wamerican`",
            f"{GRIDTALLY} words rack dmoqrwy {english} --ignore-case --letters-only",
            "`an -w`",
            lambda: peers.lengths_of(shell(f"/usr/games/an -w -d {english} dmoqrwy")),
        ),
    ]

    def row(title: str, line: str, peer: str, compute: Callable[[], dict[str, int]]) -> list[str]:
        ours, theirs = answer(line), dict(compute())
        # Two simulations draw different games, so they agree only within sampling error.
        if not (abs(mean(ours) - mean(theirs)) < 12 / games**0.5 if line == simulate else ours == theirs):
            sys.exit(f"{title}: gridtally has {ours}, and {peer} has {theirs}")
        # Where the rows are the job, they are what is timed.
        timed = line if "enumerate" in line or "/usr/share" in line else f"{line} --summary"
        (mine,), (other,) = seconds(timed), seconds(compute, runs=3)
        return [title, peer, f"{other / mine:,.1f}"]

    print_table("Job | Peer | Ratio", (row(*comparison) for comparison in comparisons))


def bulk_jobs(scale: float) -> None:
    import peers  # Only the environment that main() makes has what it imports.

    english, deck, rng = Path("/usr/share/dict/american-english"), FOLDER / "deck-1000", random.Random(1)
    shell(f"{GRIDTALLY} generate bingo --balls 75 --count 1000 > {quoted(deck)}")
    games, racks = round(200_000 * scale), round(100_000 * scale)

    def log_of(count: int) -> Path:
        path = FOLDER / f"calls-{count}.csv"
        rows = (f"n{game},{' '.join(map(str, rng.sample(range(1, 76), 75)))}\n" for game in range(count))
        path.write_text("game,calls\n" + "".join(rows))
        return path

    def racks_of(count: int, blanks: int) -> Path:
        path = FOLDER / f"racks-{count}-{blanks}.txt"
        path.write_text("".join(f"{''.join(rng.sample(TILES, 7 - blanks))}{'?' * blanks}\n" for _ in range(count)))
        return path

    def row(title: str, line: str, tenth: str, yardstick: str, peer: Callable[[], object] | None) -> list[str]:
        ours, other = seconds(line, yardstick)
        against = f"{seconds(peer, runs=3)[0] / ours:.1f}" if peer else ""
        return [title, ms(ours), f"{ours / other:.1f}", against, f"{peak_mib(tenth)}, {peak_mib(line)}"]

    prizes, log, plain = "--prizes line,two-lines,full-house", log_of(games), racks_of(racks, 0)
    replay = f"{GRIDTALLY} bingo replay --deck {quoted(deck)} {prizes}"
    count_words = f"{GRIDTALLY} words rack {english} --summary --racks"
    winners = {prize: int(count) for prize, count, _ in table_of(f"{replay} {quoted(log)} --by prize")}
    words = [int(count) for _, count in table_of(f"{count_words} {quoted(plain)}")]
    if winners != peers.numpy_replay(deck, log) or words != peers.numpy_racks(english, plain):
        sys.exit("gridtally and NumPy differ on a bulk job")

    simulate = f"{GRIDTALLY} bingo simulate {quoted(deck)} {prizes} --games {games}"
    title, lines = f"Replay {games:,} games", [f"{replay} {quoted(path)}" for path in (log, log_of(games // 10))]
    rows = [row(title, lines[0], lines[1], simulate, partial(peers.numpy_replay, deck, log))]
    for blanks, path in ((0, plain), (1, racks_of(racks, 1))):
        title = f"Count the words of {racks:,} racks{', each with a blank' * blanks}"
        lines = [f"{count_words} {quoted(file)}" for file in (path, racks_of(racks // 10, blanks))]
        one_rack = f"{GRIDTALLY} words rack {path.read_text()[:7]} {english} --summary"
        peer = None if blanks else partial(peers.numpy_racks, english, path)
        rows.append(row(title, lines[0], lines[1], one_rack, peer))
    print_table("Job | Time | ÷ `simulate`, or one rack | NumPy ÷ gridtally | Memory, a tenth and all", rows)


def against_solvers(scale: float) -> None:
    import solving  # Only the environment that main() makes has what it imports.

    path, flags = FOLDER / "solving.txt", "--game connect-four --base 1 --solve -j 1"
    scores, mistakes = ("moves --by plies_left", solving.plies_left), ("plies --by mistake", solving.mistakes)
    comparisons = [
        ("Scores at plies 13 and 14", 200, 13, 14, *scores),
        ("Scores at plies 15 to 24", 1000, 15, 24, *scores),
        ("Every mistake in games of 10 to 30 plies", 200, 10, 30, *mistakes),
    ]
    rows = []
    for title, count, least, most, command, peer in comparisons:
        log = solving.games(max(round(count * scale), 5), least, most)
        path.write_text("".join(f"{moves}\n" for moves in log))
        line = f"{GRIDTALLY} {command} {flags} {quoted(path)}"
        ours = {key: int(count) for key, count, _ in table_of(line)}
        (mine,), (theirs, other) = seconds(line, runs=3), peer(log)
        if ours != theirs:
            sys.exit(f"{title}: gridtally has {ours}, and BitBully has {theirs}")
        rows.append([title, f"{len(log):,}", ms(mine), ms(other), f"{other / mine:,.1f}"])
    print_table("Work | Games | gridtally | BitBully | Ratio", rows)


def main() -> None:
    tables = {
        "ordinary": ordinary_files,
        "reading": reading,
        "scaling": scaling,
        "others": others,
        "peers": against_peers,
        "bulk": bulk_jobs,
        "solving": against_solvers,
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the sizes of the data")
    parser.add_argument("--only", default=",".join(tables), help="the tables to print")
    options = parser.parse_args()
    environment = FOLDER / "venv"
    if Path(sys.prefix) != environment:
        subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
        venv.create(environment, with_pip=True)
        python = environment / "bin" / "python"
        subprocess.run([python, "-m", "pip", "install", "--quiet", *PEERS], check=True)
        os.execv(python, [str(python), __file__, *sys.argv[1:]])
    for name in options.only.split(","):
        tables[name](options.scale)


if __name__ == "__main__":
    main()
