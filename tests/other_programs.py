"""Files that pandas, DuckDB, Polars and others write must give the rows of their CSV, and they must read our Parquet.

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
import odf.opendocument
import odf.table
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import xlwt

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


class Datasets(WithFiles):
    """What the writers of datasets and workbooks put into their files beside the rows."""

    def test_formulas_that_xlsxwriter_has_not_computed(self) -> None:
        path = self.folder / "formulas.xlsx"
        pd.DataFrame({"start": ["519"], "moves": ['=A2&"37"']}).to_excel(path, index=False, engine="xlsxwriter")
        self.assertIn("every formula has 0 for its stored value", run("moves", path).stderr)

    def test_an_error_value_is_a_record(self) -> None:
        pd.DataFrame({"moves": ["14253", "#N/A", "142596"]}).to_excel(path := self.folder / "error.xlsx", index=False)
        self.assertEqual(list(table("moves", path)["result"]), ["A", "Invalid", "B"])

    def test_a_merged_cell_is_in_all_its_rows(self) -> None:
        games = pd.DataFrame({"first": ["ann", "ann", "bob"], "second": ["bob", "cy", "cy"], "moves": "1 4 2 5 3"})
        for ending in ["xlsx", "ods"]:
            games.set_index(["first", "second"]).to_excel(self.folder / f"merged.{ending}")
        book = xlwt.Workbook()
        sheet = book.add_sheet("games")
        sheet.write_merge(0, 0, 0, 1, "Spring cup")
        sheet.write(1, 0, "first")
        sheet.write_merge(2, 3, 0, 0, "ann")
        sheet.write(4, 0, "bob")
        for row, moves in enumerate(["moves", *games["moves"]], 1):
            sheet.write(row, 1, moves)
        book.save(self.folder / "merged.xls")
        for ending in ["xlsx", "ods", "xls"]:
            rows = table("moves", self.folder / f"merged.{ending}", "--select", "first")
            self.assertEqual(list(rows["first"]), list(games["first"]), ending)

    def test_a_stray_cell_is_refused_before_it_takes_memory(self) -> None:
        book = xlwt.Workbook()
        sheet = book.add_sheet("games")
        for row, column, text in [(0, 0, "moves"), (1, 0, "14253"), (65_000, 250, "x")]:
            sheet.write(row, column, text)
        book.save(self.folder / "stray.xls")

        document, grid = odf.opendocument.OpenDocumentSpreadsheet(), odf.table.Table(name="games")
        for rows, columns, text in [(1, 1, "moves"), (1, 1, "14253"), (1_000_000, 90, None), (1, 90, "x")]:
            row = odf.table.TableRow(numberrowsrepeated=rows)
            value = {"valuetype": "string", "stringvalue": text} if text else {}
            row.addElement(odf.table.TableCell(numbercolumnsrepeated=columns, **value))
            grid.addElement(row)
        document.spreadsheet.addElement(grid)
        document.save(self.folder / "stray.ods")
        for ending in ["xls", "ods"]:
            self.assertIn("find the stray cell", run("moves", self.folder / f"stray.{ending}").stderr)

    def test_the_index_of_pandas_is_no_move(self) -> None:
        games = pd.DataFrame([[5, 1, 9, 3, 2], [1, 4, 2, 5, 3], [9, 8, 1, 2, 4]], index=[7, 6, 3]).rename(columns=str)
        games.to_parquet(path := self.folder / "index.parquet")
        self.assertEqual(list(table("moves", path, "--base", 1)["plies"]), ["5", "5", "5"])

    def test_a_page_with_a_wrong_checksum_is_refused(self) -> None:
        path = self.folder / "damaged.parquet"
        pq.write_table(pa.table({"moves": ["51937"]}), path, compression="none", write_page_checksum=True)
        self.assertEqual(run("moves", path).returncode, 0)
        path.write_bytes(path.read_bytes().replace(b"51937", b"51938"))
        self.assertIn("checksum", run("moves", path).stderr)

    def test_decimals_are_moves(self) -> None:
        path = self.folder / "decimals.parquet"
        for columns in ["[5, 1, 9]::DECIMAL[] AS moves", "5::DECIMAL(9, 5) AS m1, 1::DECIMAL AS m2, 9.0 AS m3"]:
            duckdb.sql(f"COPY (SELECT {columns}) TO '{path}'")
            self.assertEqual(list(table("moves", path, "--select", "played")["played"]), ["5 1 9"])

    def test_rare_types_keep_their_meaning(self) -> None:
        moment, took = pd.Timestamp("2024-07-01 12:00", tz="Asia/Tokyo"), datetime.timedelta(seconds=61.5)
        columns = {
            "moves": ["519"],
            "half": pa.array([0.1], pa.float16()),
            "wide": pa.array([Decimal("-1234567890123456789012345678901234567890.50")], pa.decimal256(60, 2)),
            "zoned": [moment],
            "clock": [{"each": [took, took], "limit": 3}],
            "took": pa.array([90], pa.duration("s")),
        }
        pq.write_table(pa.table(columns), path := self.folder / "types.parquet")
        row = table("moves", path, "--select", "half,wide,zoned,clock.each,clock.limit,took").iloc[0]
        wide = "-1234567890123456789012345678901234567890.50"
        self.assertEqual(list(row), ["0.1", wide, "2024-07-01 03:00:00+00:00", "[61.5s, 61.5s]", "3", "90s"])
        self.assertEqual(pd.Timestamp(row["zoned"]), moment)

        pl.DataFrame({"moves": ["519"], "took": [took]}).write_parquet(path)
        self.assertEqual(pd.to_timedelta(table("moves", path, "--select", "took")["took"][0]), took)
        duckdb.sql(f"COPY (SELECT '519' AS moves, INTERVAL '2 days 61.5 seconds' AS took) TO '{path}'")
        self.assertEqual(table("moves", path, "--select", "took")["took"][0], "2 days 61.5s")

    def test_partitions_give_their_column_back(self) -> None:
        games = self.games.replace("alpha", "al/pha & co")
        games.to_csv(self.csv, index=False)
        games.to_parquet(by_pandas := self.folder / "pandas", partition_cols=["first"])
        pq.write_metadata(pa.Table.from_pandas(games).schema, by_pandas / "_metadata")
        by_duckdb = self.folder / "duckdb"
        duckdb.sql(f"COPY (FROM games) TO '{by_duckdb}' (FORMAT csv, PARTITION_BY (first, second))")
        for folder in [by_pandas, by_duckdb]:
            self.assert_same_rows(folder, self.csv, "moves", "--standings", "first,second")
            self.assert_same_rows(folder, self.csv, "moves", "--by", "first,result")

    def test_a_row_of_nulls_counts_whichever_columns_are_read(self) -> None:
        games = pd.DataFrame({"moves": ["14253"] * GAMES + [None], "note": ["x"] * GAMES + [None]})
        games.to_parquet(path := self.folder / "nulls.parquet")
        for counted in [["--summary"], ["--by", "note"]]:
            self.assertEqual(table("moves", path, *counted)["count"].astype(int).sum(), GAMES + 1)

    def test_an_empty_part_has_the_types_of_a_full_one(self) -> None:
        parts = self.folder / "parts"
        parts.mkdir()
        for name, plies in [("0", 99), ("1", 9)]:
            run("moves", self.csv, "--where", f"plies={plies}", "--keep", "first", "-o", parts / f"{name}.parquet")
        self.assertEqual(pq.read_schema(parts / "0.parquet"), pq.read_schema(parts / "1.parquet"))
        self.assertEqual(len(pl.read_parquet(parts)), len(pd.read_parquet(parts / "1.parquet")))


class Recipes(unittest.TestCase):
    def test_the_python_recipes_print_what_the_page_says(self) -> None:
        root, folder = Path(__file__).resolve().parent.parent, self.enterContext(tempfile.TemporaryDirectory())
        shutil.copytree(root / "data", Path(folder) / "data")
        _, page = (root / "docs" / "recipes.md").read_text().split("## Into pandas")
        for command in re.findall(r"^\$ (.*)", page, re.MULTILINE):
            subprocess.run(command.split(), cwd=folder, check=True)
        recipes = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", page, re.DOTALL)
        self.assertEqual(len(recipes), 4)
        for code, expected in recipes:
            self.assertEqual(subprocess.check_output([sys.executable, "-c", code], cwd=folder, text=True), expected)


if __name__ == "__main__":
    unittest.main()
