//! Runs the commands of `transcript.txt` in order, in a copy of `files`. An entry is:
//!
//! ```text
//! $ gridtally ARGUMENTS < STANDARD_INPUT
//! what it printed
//! > FILE
//! what it wrote there
//! exit CODE
//! ```
//!
//! A line of `...` stands for more rows. What `generate`, `merge` and `play` write must be the same
//! bytes. Other outputs may gain columns, so they are parsed and compared on the released ones.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Map, Value};

const ANY: &str = "<any>";
/// Commands with a row that the release got wrong, and that row.
const WRONG_ROWS: [(&str, &str); 1] = [
    // No blank stands for a hyphen.
    ("words rack ate? words.txt", "te-a,4,1\n"),
];

/// A row's column names and cells, in order.
type Row = Vec<(String, Value)>;

#[test]
fn every_recorded_command_gives_what_it_gave() {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/files"), folder.path());
    let entries: Vec<&str> = include_str!("transcript.txt").split("\n$ gridtally ").skip(1).collect();
    let failures: Vec<String> = entries.iter().filter_map(|entry| replay(entry, folder.path()).err()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    assert_eq!(entries.len(), 211);
}

#[test]
fn only_columns_after_the_released_ones_may_differ() {
    let (csv, json) = ("a,b\n1,<any>\n", r#"{"a":1,"b":null}"#);
    assert!(agrees("moves", csv, "a,b,new\n1,2,3\n"));
    assert!(agrees("moves --keep b", csv, "a,new,b\n1,2,3\n"));
    assert!(agrees("moves", json, r#"{"a":1,"b":null,"new":2}"#));
    for changed in ["a,b\n2,2\n", "b,a\n2,1\n", "a,new,b\n1,2,3\n", "a\n1\n", "a,b\n", "a,b\n1,2\n1,2\n", ""] {
        assert!(!agrees("moves", csv, changed), "{changed}");
    }
    for changed in [r#"{"a":"1","b":null}"#, r#"{"a":1.0,"b":null}"#, r#"{"b":null,"a":1}"#, r#"{"a":1}"#] {
        assert!(!agrees("moves", json, changed), "{changed}");
    }
    assert!(!agrees("merge", "a\n1\n", "a,new\n1,2\n"));
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::write(to.join(entry.file_name()), fs::read(entry.path()).unwrap()).unwrap();
        }
    }
}

/// Runs one entry, and says how it differs from the recording.
fn replay(entry: &str, folder: &Path) -> Result<(), String> {
    let (line, rest) = entry.split_once('\n').unwrap();
    let (outputs, ending) = rest.rsplit_once("exit ").unwrap();
    let code: i32 = ending.lines().next().unwrap().parse().unwrap();
    let (arguments, stdin) = match line.split_once(" < ") {
        Some((arguments, name)) => (arguments, File::open(folder.join(name)).unwrap().into()),
        None => (line, Stdio::null()),
    };

    let mut command = Command::new(env!("CARGO_BIN_EXE_gridtally"));
    let ran = command.args(arguments.split(' ')).current_dir(folder).stdin(stdin).output().unwrap();
    if ran.status.code() != Some(code) {
        return Err(format!("`{line}` gave {}, not {code}:\n{}", ran.status, String::from_utf8_lossy(&ran.stderr)));
    }
    // A run that is not done promises only its exit code.
    if code == 2 {
        return Ok(());
    }
    let wrong_rows = WRONG_ROWS.iter().filter(|(command, _)| *command == line);
    let outputs = wrong_rows.fold(outputs.to_owned(), |outputs, (_, row)| outputs.replace(row, ""));
    for (file, recorded) in sections(&outputs) {
        let bytes = match file {
            Some(name) => fs::read(folder.join(name)).map_err(|error| format!("`{line}` left no {name}: {error}"))?,
            None => ran.stdout.clone(),
        };
        let actual = String::from_utf8_lossy(&bytes);
        if !agrees(arguments, &recorded, &actual) {
            return Err(format!("`{line}` wrote\n{actual:.2000}where the release wrote\n{recorded}"));
        }
    }
    Ok(())
}

/// The recorded text of standard output, which has no name, and of each file.
fn sections(outputs: &str) -> Vec<(Option<&str>, String)> {
    let mut sections = vec![(None, String::new())];
    for line in outputs.split_inclusive('\n') {
        match line.strip_prefix("> ") {
            Some(name) => sections.push((Some(name.trim_end()), String::new())),
            None => sections.last_mut().unwrap().1.push_str(line),
        }
    }
    sections
}

fn agrees(arguments: &str, recorded: &str, actual: &str) -> bool {
    if recorded.trim_end() == ANY {
        return !actual.is_empty();
    }
    if ["generate", "merge", "play"].iter().any(|command| arguments.starts_with(command)) {
        return recorded == actual || recorded == digest(actual);
    }
    let start = recorded.strip_suffix("...\n");
    let parse = if recorded.starts_with('{') { json_rows } else { csv_rows };
    let released = parse(start.unwrap_or(recorded)).unwrap();
    let Some(rows) = parse(actual) else { return false };
    let has_all_rows = if start.is_some() { rows.len() > released.len() } else { rows.len() == released.len() };
    let keeps_columns = arguments.contains("--keep");
    has_all_rows && released.iter().zip(rows).all(|(released, row)| row_agrees(released, row, keeps_columns))
}

fn row_agrees(released: &Row, mut row: Row, keeps_columns: bool) -> bool {
    if keeps_columns {
        // Kept columns end the row, so a new column may come before them.
        row.retain(|(name, _)| released.iter().any(|(old_name, _)| old_name == name));
    }
    row.len() >= released.len()
        && released.iter().zip(&row).all(|(old, new)| old.0 == new.0 && (old.1 == new.1 || old.1 == ANY))
}

/// The header counts as a row, so that a table without records is still compared.
fn csv_rows(text: &str) -> Option<Vec<Row>> {
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    let lines: Vec<csv::StringRecord> = reader.into_records().collect::<Result<_, _>>().ok()?;
    let row = |line| lines[0].iter().map(String::from).zip(csv::StringRecord::iter(line).map(Value::from)).collect();
    Some(lines.iter().map(row).collect())
}

fn json_rows(text: &str) -> Option<Vec<Row>> {
    let row = |line| Some(serde_json::from_str::<Map<String, Value>>(line).ok()?.into_iter().collect());
    text.lines().map(row).collect()
}

/// What the transcript has in place of a long output.
fn digest(text: &str) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(text.as_bytes());
    format!("<{} bytes with CRC-32 {:08x}>\n", text.len(), crc.sum())
}
