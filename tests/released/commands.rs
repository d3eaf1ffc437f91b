//! Runs the commands of a release's `transcript.txt` in order, in a copy of its `files`. An entry is:
//!
//! ```text
//! $ gridtally ARGUMENTS < STANDARD_INPUT
//! what it printed
//! > FILE
//! what it wrote there
//! exit CODE
//! ```
//!
//! An argument with a space is in single quotes. A line of `...` stands for more rows. What `generate`,
//! `play` and `merge` without `--standings` write must be the same bytes. Other outputs are parsed and
//! compared on the released columns, since they may gain more unless `--select` names them.
//!
//! Parquet is recorded as CSV, with `NAME:TYPE` for a heading, `<null>` for a null, and nine decimals.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use parquet::basic::{ConvertedType, Type};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use parquet::schema::types::ColumnDescriptor;
use serde_json::{Map, Value};

const ANY: &str = "<any>";
/// A release, a command with a row that it got wrong, and that row.
const WRONG_ROWS: [(&str, &str, &str); 1] = [
    // No blank stands for a hyphen.
    ("9df8cea", "words rack ate? words.txt", "te-a,4,1\n"),
];

/// A row's column names and cells, in order.
type Row = Vec<(String, Value)>;

#[test]
fn every_command_of_9df8cea_gives_what_it_gave() {
    assert_eq!(replay_release("9df8cea"), 211);
}

#[test]
fn every_command_of_ffd2897_gives_what_it_gave() {
    assert_eq!(replay_release("ffd2897"), 272);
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
    assert!(!agrees("moves --select a", "a\n1\n", "a,new\n1,2\n"));
    assert!(agrees("merge --standings a,b", "a\n1\n", "a,new\n1,2\n"));
}

/// Runs all entries of a release, and returns their number.
fn replay_release(release: &str) -> usize {
    let recording = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(release);
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&recording.join("files"), folder.path());
    let transcript = fs::read_to_string(recording.join("transcript.txt")).unwrap();
    let entries: Vec<&str> = transcript.split("\n$ gridtally ").skip(1).collect();
    let failures: Vec<String> =
        entries.iter().filter_map(|entry| replay(release, entry, folder.path()).err()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    entries.len()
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
fn replay(release: &str, entry: &str, folder: &Path) -> Result<(), String> {
    let (line, rest) = entry.split_once('\n').unwrap();
    let (outputs, ending) = rest.rsplit_once("exit ").unwrap();
    let code: i32 = ending.lines().next().unwrap().parse().unwrap();
    let (arguments, stdin) = match line.split_once(" < ") {
        Some((arguments, name)) => (arguments, File::open(folder.join(name)).unwrap().into()),
        None => (line, Stdio::null()),
    };

    let mut command = Command::new(env!("CARGO_BIN_EXE_gridtally"));
    let ran = command.args(split_arguments(arguments)).current_dir(folder).stdin(stdin).output().unwrap();
    if ran.status.code() != Some(code) {
        return Err(format!("`{line}` gave {}, not {code}:\n{}", ran.status, String::from_utf8_lossy(&ran.stderr)));
    }
    // A run that is not done promises only its exit code.
    if code == 2 {
        return Ok(());
    }
    let wrong_rows = WRONG_ROWS.iter().filter(|(commit, command, _)| (*commit, *command) == (release, line));
    let outputs = wrong_rows.fold(outputs.to_owned(), |outputs, (_, _, row)| outputs.replace(row, ""));
    for (file, recorded) in sections(&outputs) {
        let bytes = match file {
            Some(name) => fs::read(folder.join(name)).map_err(|error| format!("`{line}` left no {name}: {error}"))?,
            None => ran.stdout.clone(),
        };
        let actual = if bytes.starts_with(b"PAR1") {
            parquet_as_csv(bytes).map_err(|error| format!("`{line}` wrote bad Parquet: {error}"))?
        } else {
            String::from_utf8_lossy(&bytes).into_owned()
        };
        if !agrees(arguments, &recorded, &actual) {
            return Err(format!("`{line}` wrote\n{actual:.2000}where the release wrote\n{recorded}"));
        }
    }
    Ok(())
}

fn split_arguments(arguments: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (index, part) in arguments.split('\'').enumerate() {
        if index % 2 == 1 {
            words.push(part);
        } else {
            words.extend(part.split_whitespace());
        }
    }
    words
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
    let is_exact = ["generate", "merge", "play"].iter().any(|command| arguments.starts_with(command));
    if is_exact && !arguments.contains("--standings") {
        return recorded == actual || recorded == digest(actual);
    }
    let start = recorded.strip_suffix("...\n");
    let parse = if recorded.starts_with('{') { json_rows } else { csv_rows };
    let released = parse(start.unwrap_or(recorded)).unwrap();
    let Some(rows) = parse(actual) else { return false };
    let has_all_rows = if start.is_some() { rows.len() > released.len() } else { rows.len() == released.len() };
    if arguments.contains("--select") && released.first().map(Vec::len) != rows.first().map(Vec::len) {
        return false;
    }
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

fn parquet_as_csv(bytes: Vec<u8>) -> Result<String, Box<dyn std::error::Error>> {
    let reader = SerializedFileReader::new(bytes::Bytes::from(bytes))?;
    let mut table = csv::Writer::from_writer(Vec::new());
    let columns = reader.metadata().file_metadata().schema_descr().columns();
    table.write_record(columns.iter().map(|column| format!("{}:{}", column.name(), parquet_type(column))))?;
    for row in reader.get_row_iter(None)? {
        table.write_record(row?.get_column_iter().map(|(_, field)| parquet_cell(field)))?;
    }
    Ok(String::from_utf8(table.into_inner()?)?)
}

fn parquet_type(column: &ColumnDescriptor) -> String {
    match (column.physical_type(), column.converted_type()) {
        (Type::INT64, ConvertedType::NONE | ConvertedType::INT_64) => "int64".to_owned(),
        (Type::DOUBLE, _) => "double".to_owned(),
        (_, ConvertedType::UTF8) => "string".to_owned(),
        (_, ConvertedType::DECIMAL) if column.type_scale() == 0 => format!("decimal{}", column.type_precision()),
        other => format!("{other:?}"),
    }
}

fn parquet_cell(field: &Field) -> String {
    match field {
        Field::Null => "<null>".to_owned(),
        Field::Str(text) => text.clone(),
        Field::Double(number) => format!("{number:.9}"),
        Field::Decimal(wide) => wide.data().iter().fold(0, |sum, &byte| sum << 8 | u128::from(byte)).to_string(),
        other => other.to_string(),
    }
}

/// What the transcript has in place of a long output.
fn digest(text: &str) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(text.as_bytes());
    format!("<{} bytes with CRC-32 {:08x}>\n", text.len(), crc.sum())
}
