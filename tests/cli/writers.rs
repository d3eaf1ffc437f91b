//! Nothing is lost on the way out: any text reads back, keys stay apart, and a file outlives a closed pipe.

use std::io::Read;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use crate::seeded;
use crate::support::*;

/// Any text, but mostly of the characters that a writer must take care of.
fn text() -> impl Strategy<Value = String> {
    let awkward: Vec<char> = "=+-@'\"\\,# \t\r\n\0\u{1b}\u{85}\u{202E}\u{FEFF}1.é😀".chars().collect();
    vec(prop_oneof![4 => select(awkward), 1 => any::<char>()], 0..5).prop_map(String::from_iter)
}

/// JSON strings carry any text into the column `note` unchanged.
fn log_with(notes: &[impl AsRef<str>]) -> String {
    lines(notes.iter().map(|note| json!({"moves": [1, 9], "note": note.as_ref()})))
}

fn json_column(ran: &Ran, name: &str) -> Vec<serde_json::Value> {
    ran.out.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()[name].clone()).collect()
}

proptest! {
    #![proptest_config(seeded::cases(24))]

    #[test]
    fn any_text_reads_back(notes in vec(text(), 1..40), columns in select(&["note", "note,game", "game,note"][..])) {
        let folder = Folder::new().with("log", log_with(&notes));
        let list = |flags: &str| folder.run(&format!("moves log --moves moves --select {columns} {flags}")).clean();
        prop_assert_eq!(&list("--raw").column("note"), &notes);
        prop_assert_eq!(&json_column(&list("--format jsonl"), "note"), &notes);
        let guarded = notes.iter().map(|note| {
            let is_formula = note.starts_with(['=', '+', '-', '@', '\t', '\r']) && note.parse::<f64>().is_err();
            format!("{}{note}", if is_formula { "'" } else { "" })
        });
        prop_assert_eq!(list("").column("note"), guarded.collect::<Vec<_>>());
    }

    #[test]
    fn any_keys_survive_merge(
        notes in vec(text(), 1..40),
        flags in select(&["", "--raw", "--format jsonl"][..]),
    ) {
        let folder = Folder::new().with("log", log_with(&notes));
        folder.run(&format!("moves log --moves moves --by note -o part {flags}")).clean();
        let whole = folder.run(&format!("moves log log --moves moves --by note {flags}"));
        prop_assert_eq!(folder.run(&format!("merge part part {flags}")), whole);
    }
}

#[test]
fn a_formula_and_its_guarded_spelling_are_two_groups() {
    let folder = Folder::new().with("log", log_with(&["=x", "'=x", "=x"]));
    let count = |flags: &str| folder.run(&format!("moves log --by note {flags}")).clean();
    assert_eq!(count("").rows(), ["''=x,1,0.333333", "'=x,2,0.666667"]);
    assert_eq!(count("--raw").rows(), ["'=x,1,0.333333", "=x,2,0.666667"]);
    assert_eq!(json_column(&count("--format jsonl"), "note"), ["'=x", "=x"]);
    let table = count("--format table");
    assert_eq!(join(table.rows().iter().flat_map(|row| row.split_whitespace().take(2)), " "), "'=x 1 =x 2");

    count("-o part.csv");
    count("-o part.jsonl --format jsonl");
    assert_eq!(folder.run("merge part.csv part.jsonl").rows(), ["''=x,2,0.333333", "'=x,4,0.666667"]);
    assert_eq!(json_column(&folder.run("merge part.csv --format jsonl"), "note"), ["'=x", "=x"]);
}

#[test]
fn an_empty_cell_keeps_its_row() {
    let log = "id,note,moves\ng1,,19\ng2,x,11\n";
    assert_eq!(pipe("moves --select note", log).out, "note\n\"\"\nx\n");
    assert_eq!(pipe("moves --select problem", log).out, "problem\n\"\"\noccupied\n");
    // Long enough for a kernel, whose rows are spelt once for each class.
    assert_eq!(pipe("moves --select problem", "51937\n".repeat(20_000)).rows(), ["\"\""; 20_000]);
    let rows = pipe("moves --select note,problem --format jsonl", log).out;
    assert_eq!(rows.lines().next(), Some(r#"{"note":"","problem":null}"#));
    assert_eq!(json_column(&pipe("moves --by note --format jsonl", log), "note"), [json!(null), json!("x")]);
}

#[test]
fn a_closed_pipe_does_not_cost_a_file() {
    let folder = Folder::new().with("log", "51937\n515\n".repeat(40_000));
    for (flags, file) in [("-o full.csv --rejects -", "full.csv"), ("--report page.html", "page.html")] {
        let mut child = folder.command(&format!("moves log {flags}")).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(1), "{flags}");
        let after_closing = folder.read(file);
        let whole = folder.run(&format!("moves log {flags}"));
        assert!(whole.out.len() > 1 << 20, "the output fits in a pipe, so no write has failed");
        assert!(after_closing == folder.read(file), "{flags}");
    }
}
