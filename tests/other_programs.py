"""Files that pandas, DuckDB, Polars and openpyxl write must give the rows of their CSV, and they must read our Parquet.

.ci/run runs this with gridtally on the PATH. Workbooks that LibreOffice wrote are in tests/cli/files.
"""

import datetime
import io
import json
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from decimal import Decimal
from pathlib import Path

import duckdb
import openpyxl
import pandas as pd
import polars as pl

# Several row groups, and more than one chunk.
GAMES = 30_000


def run(*words: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["gridtally", *map(str, words)], capture_output=True, text=True, check=False)


def table(*words: object) -> pd.DataFrame:
    return pd.read_csv(io.StringIO(run(*words).stdout), dtype=str)


class WithFiles(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.games = table(
            "generate", "moves", "--notation", "cells", "--format", "csv", "--illegal", 0.01, "-n", GAMES
        )
        self.csv = self.folder / "games.csv"
        self.games.to_csv(self.csv, index=False)

    def assert_same_rows(self, path: Path, csv: Path, *command: str) -> None:
        ours, expected = run(*command, path), run(*command, csv)
        self.assertGreater(len(expected.stdout.splitlines()), 1, expected.stderr)
        self.assertEqual(ours.returncode, expected.returncode, ours.stderr)
        self.assertTrue(ours.stdout == expected.stdout, f"{command} on {path.name}: {ours.stdout[:300]} {ours.stderr}")


class Reading(WithFiles):
    def test_parquet_with_moves_in_every_shape(self) -> None:
        cells = self.games["moves"].map(lambda moves: [int(cell) - 1 for cell in moves])
        shapes = {
            "text": self.games["moves"],
            "integer": self.games["moves"].astype("int64"),
            "list": cells,
            "pairs": cells.map(lambda game: [[cell // 3, cell % 3] for cell in game]),
            "structs": cells.map(lambda game: [{"row": cell // 3, "col": cell % 3} for cell in game]),
            "points": cells.map(lambda game: [{"x": cell % 3, "y": cell // 3} for cell in game]),
            "squares": cells.map(lambda game: [f"{'abc'[cell % 3]}{3 - cell // 3}" for cell in game]),
        }
        for (name, moves), compression in zip(shapes.items(), ["snappy", "zstd", "gzip", "lz4"] * 2, strict=False):
            with self.subTest(name):
                path, copy = self.folder / f"{name}.parquet", self.folder / "copy.parquet"
                self.games.assign(moves=moves).to_parquet(path, compression=compression, row_group_size=7000)
                self.assert_same_rows(path, self.csv, "moves", "--keep", "first")
                duckdb.sql(f"COPY (FROM '{path}') TO '{copy}' (ROW_GROUP_SIZE 4096, PARQUET_VERSION V2)")
                self.assert_same_rows(copy, self.csv, "moves", "--standings", "first,second")
                pl.read_parquet(path).write_parquet(copy)
                self.assert_same_rows(copy, self.csv, "moves", "--summary")

    def test_parquet_with_nulls_and_awkward_text(self) -> None:
        notes = ["two\nlines", 'a "quote", and a comma', "# hash", " spaces ", None, "=1+1", "é"]
        games = self.games.assign(note=[notes[row % len(notes)] for row in range(GAMES)])
        games.loc[[0, 20_000], "moves"] = None
        games.to_parquet(path := self.folder / "games.parquet", row_group_size=9000)
        rows = [
            json.loads(line) for line in run("moves", path, "--keep", "note", "--format", "jsonl").stdout.splitlines()
        ]
        self.assertEqual([row["note"] or None for row in rows], [notes[row % len(notes)] for row in range(GAMES)])
        self.assertEqual([rows[0]["plies"], rows[20_000]["plies"]], [0, 0])
        self.assertEqual(table("moves", path, "--summary")["count"].astype(int).sum(), GAMES)
        rejects = table("moves", path, "--keep", "note", "--rejects", "-", "-o", self.folder / "rows.csv")
        self.assertEqual(list(rejects["line"].astype(int)), [at + 1 for at, row in enumerate(rows) if row["problem"]])

    def test_parquet_types_as_text(self) -> None:
        path = self.folder / "types.parquet"
        duckdb.sql(
            f"""COPY (SELECT '14253' AS moves, DATE '2024-02-29' AS day, TIMESTAMP_NS '2024-03-01 10:20:30.5' AS at,
            -1.05::DECIMAL(30, 2) AS fee, true AS rated, 18446744073709551615::UBIGINT AS seed,
            '\\x00\\xFF'::BLOB AS raw,
            '0a1b2c3d-0000-4000-8000-00000000000f'::UUID AS tag, {{'name': 'ann'}} AS player) TO '{path}'"""
        )
        row = run("moves", path, "--base", 1, "--raw", "--select", "day,at,fee,rated,seed,raw,tag,player.name").stdout
        expected = "2024-02-29,2024-03-01 10:20:30.500000,-1.05,true,18446744073709551615,00ff,"
        expected += "0a1b2c3d-0000-4000-8000-00000000000f,ann"
        self.assertEqual(row.splitlines()[1], expected)

    def test_decks_boards_and_words_in_both_formats(self) -> None:
        words = pd.DataFrame({"rank": range(5), "word": ["listen", "silent", "null", "enlist", "tin"]})
        jobs = [
            (
                table("generate", "bingo", "--balls", 75, "-n", 300),
                ["bingo", "score", "-c", ",".join(map(str, range(1, 76)))],
            ),
            (
                table("generate", "bingo", "--balls", 90, "-n", 60).astype({"r1c1": float}),
                ["bingo", "score", "-c", "1,2,3,40,50"],
            ),
            (table("plies", self.csv, "--select", "position").head(500), ["boards", "--solve"]),
            (words, ["words", "anagrams"]),
        ]
        for frame, command in jobs:
            frame.to_csv(self.csv, index=False)
            frame.to_parquet(self.folder / "table.parquet")
            frame.to_excel(self.folder / "table.xlsx", index=False)
            frame.to_excel(self.folder / "moved.xlsx", index=False, startrow=3, startcol=2)
            for name in ["table.parquet", "table.xlsx", "moved.xlsx"]:
                self.assert_same_rows(self.folder / name, self.csv, *command)

    def test_a_workbook_as_people_save_it(self) -> None:
        games = self.games.head(300)
        games.to_csv(self.csv, index=False)
        book = openpyxl.Workbook()
        sheet = book.create_sheet("Games")
        sheet["A1"], sheet["A2"] = "Spring cup", datetime.date(2024, 3, 1)
        sheet.merge_cells("A1:D1")
        for row, cells in enumerate([list(games), *games.values.tolist()], 4):
            for column, cell in enumerate(cells, 2):
                sheet.cell(row, column, float(cell) if cell.isdigit() and row % 2 else cell)
        sheet["K900"].fill = openpyxl.styles.PatternFill("solid", fgColor="FFFF00")
        book.create_sheet("Notes")["A1"] = "=1+1"
        book.save(path := self.folder / "cup.xlsx")
        self.assert_same_rows(path, self.csv, "moves", "--keep", "first")
        first_bad = next(row for row, problem in enumerate(table("moves", path)["problem"], 5) if pd.notna(problem))
        self.assertIn(f"cup.xlsx[Games]:{first_bad}:", run("moves", path).stderr)
        self.assertIn("--sheet", run("moves", path).stderr)
        self.assertIn("no stored value", run("moves", path, "--sheet", "notes").stderr)

    def test_cards_as_grids_side_by_side(self) -> None:
        deck, calls = table("generate", "bingo", "--balls", 75, "-n", 7), ",".join(map(str, range(1, 76)))
        deck.to_csv(self.csv, index=False)
        for abreast in (1, 2, 3):
            book = openpyxl.Workbook()
            sheet = book.worksheets[0]
            sheet["A1"] = "Bingo night"
            for index, card in enumerate(deck.to_dict("records")):
                top, left = 3 + 8 * (index // abreast), 2 + 6 * (index % abreast)
                sheet.cell(top, left, f"Card {index + 1}")
                for column, letter in enumerate("BINGO", left):
                    for row, cell in enumerate([letter, *(card[f"{letter}{row}"] for row in range(1, 6))], top + 1):
                        sheet.cell(row, column, int(cell) if cell.isdigit() else cell)
            book.save(path := self.folder / "cards.xlsx")
            self.assert_same_rows(path, self.csv, "bingo", "score", "-c", calls)

    def test_a_stray_cell_is_refused_and_not_unfolded(self) -> None:
        book = openpyxl.Workbook()
        book.worksheets[0]["A1"], book.worksheets[0]["XFD1048576"] = "51937", "x"
        book.save(path := self.folder / "stray.xlsx")
        self.assertIn("100,000,000 cells", run("moves", path).stderr)


class Writing(WithFiles):
    def test_rows_read_back_typed(self) -> None:
        self.games.assign(first="=" + self.games["first"]).to_csv(self.csv, index=False)
        command, path = ["plies", self.csv, "--keep", "first"], self.folder / "plies.parquet"
        run(*command, "-o", path)
        expected = pd.read_csv(io.StringIO(run(*command, "--raw").stdout), dtype={"game": str})
        self.assertGreater(len(expected), 1 << 17)
        for frame in (pd.read_parquet(path), duckdb.sql(f"FROM '{path}'").df()):
            pd.testing.assert_frame_equal(frame, expected)

    def test_counts_ordinals_and_empty_tables(self) -> None:
        path = self.folder / "out.parquet"
        run("enumerate", "--summary", "-o", path)
        self.assertEqual(duckdb.sql(f"FROM '{path}'").fetchall()[0], ("A", 131_184, 131_184 / 255_168))
        run("enumerate", "--max-plies", 1, "-o", path)
        self.assertEqual(pd.read_parquet(path).iloc[:, 0].tolist(), list(range(1, 10)))
        run("moves", self.csv, "--where", "plies>99", "-o", path)
        self.assertEqual(pd.read_parquet(path).shape, (0, 5))
        (counts := self.folder / "counts.csv").write_text(f"result,count,share\nA,{2**70},1.000000\n")
        run("merge", counts, "-o", path)
        self.assertEqual(duckdb.sql(f"SELECT count FROM '{path}'").fetchall(), [(Decimal(2**70),)])

    def test_counts_merge_from_parquet(self) -> None:
        run("moves", self.csv, "--by", "first,result", "-o", path := self.folder / "counts.parquet")
        self.assertEqual(
            run("merge", path, path).stdout, run("moves", self.csv, self.csv, "--by", "first,result").stdout
        )


class Recipes(unittest.TestCase):
    def test_the_python_recipes_print_what_the_page_says(self) -> None:
        root, folder = Path(__file__).resolve().parent.parent, self.enterContext(tempfile.TemporaryDirectory())
        shutil.copytree(root / "data", Path(folder) / "data")
        _, page = (root / "docs" / "recipes.md").read_text().split("## Into pandas")
        for command in re.findall(r"^\$ (.*)", page, re.MULTILINE):
            subprocess.run(command.split(), cwd=folder, check=True)
        recipes = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", page, re.DOTALL)
        self.assertEqual(len(recipes), 3)
        for code, expected in recipes:
            self.assertEqual(subprocess.check_output([sys.executable, "-c", code], cwd=folder, text=True), expected)


if __name__ == "__main__":
    unittest.main()
