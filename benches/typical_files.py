"""Writes files as people have them, from the random games, words and cards of `gridtally generate`."""

import json
import random
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

NOTES = ("ok", "block, then fork", 'I play the "corner",\nas it is free', 'My answer: {"row": 2}')


@dataclass
class Source:
    """Gives `count` random records of each kind."""

    gridtally: str
    count: int
    rng: random.Random

    def generate(self, arguments: str) -> Iterator[str]:
        """The lines of `gridtally generate`. The arguments may go on with a pipe."""
        kind, _, rest = arguments.partition(" ")
        command = f"{self.gridtally} --quiet generate {kind} -n {self.count} {rest}"
        with subprocess.Popen(command, shell=True, stdout=subprocess.PIPE, text=True) as process:
            yield from (line.rstrip("\n") for line in process.stdout or ())

    def games(self, game: str = "tic-tac-toe") -> Iterator[tuple[int, list[int]]]:
        """An id, and the cells or columns from 0."""
        lines = self.generate(f"moves --game {game} --notation cells")
        return enumerate([int(digit) - 1 for digit in line] for line in lines)

    def boards(self, game: str = "tic-tac-toe") -> Iterator[str]:
        plies = f"{self.gridtally} plies --game {game} --select position"
        return self.generate(f"moves --game {game} | {plies} | tail -n +2 | tr -d / | head -n {self.count}")

    def words(self) -> Iterator[str]:
        return self.generate(f"words | tr ' ' '\\n' | head -n {self.count}")

    def player(self) -> str:
        return f"player-{self.rng.randrange(20)}"


def in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def as_objects(cells: list[int]) -> list[dict[str, object]]:
    return [{"row": cell // 3, "col": cell % 3} for cell in cells]


def tournament(source: Source) -> Iterator[str]:
    rows = source.generate("moves --notation cells --format csv")
    yield next(rows)
    for row in rows:
        start, moves = row.rsplit(",", 1)
        yield f"{start},{' '.join(moves)}"


def noted(source: Source) -> Iterator[str]:
    rows = tournament(source)
    yield f"{next(rows)},note"
    yield from (f"{row},{in_quotes(source.rng.choice(NOTES))}" for row in rows)


def quoted(source: Source) -> Iterator[str]:
    yield "id,first,moves"
    for game, cells in source.games():
        yield f"g{game},{source.player()},{in_quotes(json.dumps(as_objects(cells)))}"


def long(source: Source) -> Iterator[str]:
    yield "game,ply,player,row,col"
    for game, cells in source.games():
        yield from (f"{game},{ply + 1},{'XO'[ply % 2]},{cell // 3},{cell % 3}" for ply, cell in enumerate(cells))


def objects(source: Source) -> Iterator[str]:
    return (json.dumps({"id": game, "moves": as_objects(cells)}) for game, cells in source.games())


def reasoned(source: Source) -> Iterator[str]:
    for game, cells in source.games():
        moves = [move | {"thought": source.rng.choice(NOTES)} for move in as_objects(cells)]
        rare_members = {"error": None} if source.rng.random() < 0.1 else {}
        yield json.dumps({"id": game, "moves": moves, **rare_members})


def array(source: Source) -> Iterator[str]:
    yield json.dumps([{"id": game, "first": source.player(), "moves": cells} for game, cells in source.games()])


def scored(source: Source) -> Iterator[str]:
    games = source.generate("moves --game connect-four --notation cells")
    return (f"{moves} {source.rng.randint(-18, 18)}" for moves in games)


def selfplay(source: Source) -> Iterator[str]:
    for game, columns in source.games("connect-four"):
        players = [source.player(), source.player()]
        values = [round(source.rng.uniform(-1, 1), 2) for _ in range(source.rng.randint(1, 6))]
        yield json.dumps({"id": game, "players": players, "actions": columns, "returns": [1.0, -1.0], "values": values})


def sgf(source: Source) -> Iterator[str]:
    for game in source.generate("moves --game gomoku --notation algebraic"):
        points = (move[0] + chr(ord("p") - int(move[1:])) for move in game.split())
        nodes = "".join(f";{'BW'[ply % 2]}[{point}]" for ply, point in enumerate(points))
        yield f"(;GM[4]SZ[15]PB[{source.player()}]PW[{source.player()}]{nodes})"


def board_table(source: Source, game: str, names: list[str]) -> Iterator[str]:
    yield ",".join([*names, "class"])
    yield from (f"{','.join(board.lower().replace('.', 'b'))},negative" for board in source.boards(game))


def cards(source: Source) -> Iterator[str]:
    for card, row in enumerate(islice(source.generate("bingo --balls 75"), 1, None)):
        by_column = [int(cell) if cell.isdigit() else 0 for cell in row.split(",")[-25:]]
        cells = [by_column[first::5] for first in range(5)]
        yield json.dumps({"id": card, "seller": f"s{card % 9}", "cells": cells})


SMALL_CELLS = ["TL", "TM", "TR", "ML", "MM", "MR", "BL", "BM", "BR"]
CONNECT_FOUR_CELLS = [f"cell{cell}" for cell in range(1, 43)]

# For each file, the number of its records, which makes it about 150 MB, and its lines.
FILES: dict[str, tuple[int, Callable[[Source], Iterator[str]]]] = {
    "tournament.csv": (4_000_000, tournament),
    "noted.csv": (2_500_000, noted),
    "quoted.csv": (700_000, quoted),
    "long.csv": (1_300_000, long),
    "objects.jsonl": (800_000, objects),
    "reasoned.jsonl": (330_000, reasoned),
    "array.json": (2_200_000, array),
    "connect-four.txt": (7_000_000, lambda source: source.generate("moves --game connect-four --notation cells")),
    "scored.txt": (6_000_000, scored),
    "selfplay.jsonl": (800_000, selfplay),
    "gomoku.txt": (400_000, lambda source: source.generate("moves --game gomoku --notation algebraic")),
    "games.sgf": (220_000, sgf),
    "boards.txt": (15_000_000, Source.boards),
    "boards.csv": (6_000_000, lambda source: board_table(source, "tic-tac-toe", SMALL_CELLS)),
    "connect-four-boards.csv": (1_600_000, lambda source: board_table(source, "connect-four", CONNECT_FOUR_CELLS)),
    "words.txt": (17_000_000, Source.words),
    "frequencies.txt": (10_000_000, lambda source: (f"{w} {source.rng.randint(1, 99_999)}" for w in source.words())),
    "deck-75.csv": (2_000_000, lambda source: source.generate("bingo --balls 75")),
    "tickets-90.csv": (2_400_000, lambda source: source.generate("bingo --balls 90")),
    "cards.jsonl": (1_000_000, cards),
}


def lines_of(name: str, gridtally: str, scale: float) -> Iterator[str]:
    count, write = FILES[name]
    return (f"{line}\n" for line in write(Source(gridtally, round(count * scale), random.Random(1))))
