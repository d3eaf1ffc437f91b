//! Workbooks, Parquet and ARFF. tests/other_programs.py has many more, straight from the programs that write them.

use crate::support::*;

/// LibreOffice saved these from one sheet with a title, an empty first column and a formula.
const WORKBOOKS: [&[u8]; 3] =
    [include_bytes!("files/cup.xlsx"), include_bytes!("files/cup.xls"), include_bytes!("files/cup.ods")];
/// DuckDB wrote this, with the moves as lists.
const PARQUET: &[u8] = include_bytes!("files/cup.parquet");
/// Polars wrote this. It has the columns `id`, `note` and `moves`, and all three are null in its second row.
const PARQUET_WITH_NULLS: &[u8] = include_bytes!("files/nulls.parquet");

#[test]
fn a_workbook_is_known_by_its_content_and_a_problem_names_the_sheet_and_row() {
    for book in WORKBOOKS {
        let ran = Folder::new().with("book", book).run("moves book --base 1 --keep first").says("book[cup]:5: move 3");
        assert_eq!(ran.rows(), ["g1,A,5,1 2 3,,\"Lee, Ann\"", "g2,Invalid,2,,occupied,Zoë", "g3,Pending,3,,,bob"]);
        assert_eq!(pipe("moves --base 1 --keep first --sheet 1", book).out, ran.out);
        pipe("moves --sheet games", book).refuses("the sheets are: 'cup'");
    }
}

#[test]
fn parquet_is_read_from_a_file_and_not_from_a_pipe() {
    let ran = Folder::new().with("log", PARQUET).run("moves log --base 1").says("log:2: move 3");
    assert_eq!(ran.rows(), ["g1,A,5,1 2 3,", "g2,Invalid,2,,occupied"]);
    pipe("moves", PARQUET).refuses("save it as a file");
}

#[test]
fn parquet_has_the_same_records_whichever_columns_are_read() {
    let folder = Folder::new().with("log", PARQUET_WITH_NULLS);
    for flags in ["", "--keep note", "--rejects bad.csv"] {
        assert_eq!(folder.run(&format!("moves log --base 1 {flags}")).column("result"), ["A", "Pending", "Invalid"]);
    }
    assert!(folder.read("bad.csv").ends_with(",\"g3,c,5 5\"\n"));
}

#[test]
fn a_file_that_is_cut_short_is_refused_and_a_damaged_one_never_panics() {
    for whole in WORKBOOKS.into_iter().chain([PARQUET]) {
        Folder::new().with("cut", &whole[..whole.len() / 2]).run("moves cut").refuses("cut short");
        let mut folder = Folder::new();
        for at in (8..whole.len()).step_by(whole.len() / 150) {
            let mut damaged = whole.to_vec();
            damaged[at] ^= 0xA5;
            folder = folder.with(&format!("damaged/{at}"), damaged);
        }
        assert!(!folder.run("moves damaged --base 1").err.contains("panic"));
    }
}

#[test]
fn parquet_that_is_written_reads_back() {
    let folder = Folder::new().with("log.csv", run("generate moves --format csv -n 9000").clean().out);
    folder.run("moves log.csv --select game,first,played -o played.parquet").clean();
    assert_eq!(folder.run("moves played.parquet --keep first").clean(), folder.run("moves log.csv --keep first"));
    assert_eq!(folder.run("moves played.parquet -s").clean(), folder.run("moves log.csv -s"));
}

#[test]
fn calls_may_be_a_sheet() {
    let folder = Folder::new().with("cup.xlsx", WORKBOOKS[0]);
    folder.pipe("bingo score -c cup.xlsx[calls]", "1 2\n3 4\n").refuses("there is no sheet 'calls'");
}

#[test]
fn arff_names_its_columns_and_keeps_its_lines() {
    let log = "% cup\n@RELATION cup\n@attribute 'first player' string\n@attribute moves string\n\n@data\n'O\\'Hara, A','1 4 2 5 3'\n% late\nbob, \"5 5\"\n";
    let ran = pipe("moves --base 1 --select 1,result", log).says("<stdin>:9:");
    assert_eq!(ran.rows(), ["\"O'Hara, A\",A", "bob,Invalid"]);
}

#[test]
fn the_uci_connect_four_set_is_read_up_its_columns() {
    let cells = (0..42).map(|cell| match cell {
        18 | 20 | 24 => "x",
        19 | 12 | 25 => "o",
        _ => "b",
    });
    let row = join(cells, ",") + ",win\n";
    let names = (0..42).map(|cell| format!("@attribute {}{} {{b,o,x}}\n", char::from(b'a' + cell / 6), cell % 6 + 1));
    for text in
        [row.clone(), format!("@relation connect-4\n{}@attribute class {{win,loss}}\n@data\n{row}", join(names, ""))]
    {
        let ran = pipe("boards --game connect-four", text).clean();
        assert_eq!(ran.column("cells"), ["......./......./......./...X.../...OO../..OXX.."]);
    }
}
