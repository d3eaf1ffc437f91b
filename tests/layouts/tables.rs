//! Containers with a line for each row, as spreadsheets, pandas, R and NumPy write them.

use serde_json::Value;

use crate::draw::Draw;
use crate::frame::{Frame, Row, Written, numbered};
use crate::text::{join, plain, preamble, python};

const NO_HEADER: &str = "no header";

pub fn write(draw: &mut Draw, frame: &Frame) -> Written {
    let has_text = |test: fn(&str) -> bool| frame.cells().filter_map(Value::as_str).any(test);
    let is_flat = frame.cells().all(|cell| !cell.is_array() && !cell.is_object());
    let is_numeric = frame.cells().all(|cell| cell.is_number() || cell.is_null());
    let mut written = loop {
        match draw.below(12) {
            0..4 => break delimited(draw, frame),
            // Markdown has no way to keep the spaces at the ends of a cell.
            4 if !has_text(|text| text.trim() != text) => break markdown(draw, frame),
            5..8 => break pandas(draw, frame),
            8 if is_flat => break r_csv(draw, frame),
            9 if is_flat && !has_text(|text| text.contains('"')) => break r_table(draw, frame),
            10 | 11 if is_numeric => break numpy(draw, frame),
            _ => {}
        }
    };
    if !written.files[0].starts_with("sep=") {
        let has_header = !draw.notes.iter().any(|note| note == NO_HEADER);
        let preamble = preamble(draw, has_header || !frame.title_is_a_record);
        written.files.iter_mut().for_each(|file| file.insert_str(0, &preamble));
    }
    written
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

fn quoted_if_needed(text: String, delimiter: &str) -> String {
    if text.contains(delimiter) || text.contains(['"', '\n']) { quoted(&text) } else { text }
}

fn line(fields: impl IntoIterator<Item = String>, delimiter: &str) -> String {
    join(fields, delimiter) + "\n"
}

fn keeps_header(draw: &mut Draw, frame: &Frame) -> bool {
    !(frame.may_lose_names(draw) && draw.sometimes(3, NO_HEADER))
}

fn delimited(draw: &mut Draw, frame: &Frame) -> Written {
    let (container, delimiter) =
        draw.pick(&[("csv", ","), ("csv", ","), ("tsv", "\t"), ("semicolons", ";"), ("bars", "|")]);
    let (has_header, quotes_all) = (keeps_header(draw, frame), draw.sometimes(4, "all quoted"));
    let field = |text: String| if quotes_all { quoted(&text) } else { quoted_if_needed(text, delimiter) };
    let header = if has_header { line(frame.names.iter().cloned().map(field), delimiter) } else { String::new() };
    let hint = if delimiter == ";" && draw.sometimes(5, "sep= line") { "sep=;\n" } else { "" };
    let is_joined = has_header && frame.has_a_row_per_record() && draw.per_file > 3 && draw.sometimes(12, "cat");
    let files = frame.files(draw, |rows| {
        let part = |rows: &[&Row]| {
            header.clone() + &join(rows.iter().map(|row| line(row.iter().map(plain).map(field), delimiter)), "")
        };
        hint.to_owned() + &join(rows.chunks(if is_joined { rows.len() / 2 + 1 } else { rows.len() }).map(part), "")
    });
    frame.written(container, files, has_header)
}

fn markdown(draw: &mut Draw, frame: &Frame) -> Written {
    let barred = |fields: Vec<String>| format!("| {} |\n", fields.join(" | "));
    let header = barred(frame.names.clone()) + &"|---".repeat(frame.names.len()) + "|\n";
    let files = frame
        .files(draw, |rows| header.clone() + &join(rows.iter().map(|row| barred(row.iter().map(plain).collect())), ""));
    frame.written("markdown", files, true)
}

/// `DataFrame.to_csv`, and for one column `Series.to_csv`.
fn pandas(draw: &mut Draw, frame: &Frame) -> Written {
    let has_header = keeps_header(draw, frame);
    let has_names = has_header && !(frame.may_lose_names(draw) && draw.sometimes(3, "default labels"));
    let has_index = (has_header || frame.shows_an_index(draw)) && draw.sometimes(2, "index");
    let width = frame.names.len();
    let labels = if has_names { frame.names.clone() } else { (0..width).map(|label| label.to_string()).collect() };
    let header = line(has_index.then(String::new).into_iter().chain(labels), ",");
    let files = frame.files(draw, |rows| {
        // One missing value makes a column of integers a column of floats.
        let is_float = |column: usize| {
            rows.iter().any(|row| row[column].is_null()) && !rows.iter().any(|row| row[column].is_string())
        };
        let floats: Vec<bool> = (0..width).map(is_float).collect();
        let field = |(cell, &is_float): (&Value, &bool)| match cell {
            Value::Number(number) if is_float => format!("{number}.0"),
            Value::Array(_) | Value::Object(_) => quoted_if_needed(python(cell), ","),
            _ => quoted_if_needed(plain(cell), ","),
        };
        let lines = rows.iter().enumerate().map(|(index, row)| {
            line(has_index.then(|| index.to_string()).into_iter().chain(row.iter().zip(&floats).map(field)), ",")
        });
        join(has_header.then(|| header.clone()).into_iter().chain(lines), "")
    });
    frame.written("pandas to_csv", files, has_names)
}

/// The quoted names of a data frame in R, and whether they are its own.
fn r_names(draw: &mut Draw, frame: &Frame) -> (Vec<String>, bool) {
    let has_names = !(frame.may_lose_names(draw) && draw.sometimes(3, "V1 names"));
    let names = if has_names { frame.names.clone() } else { numbered("V", frame.names.len()) };
    (names.iter().map(|name| quoted(name)).collect(), has_names)
}

fn r_rows(rows: &[&Row], has_row_names: bool, delimiter: &str) -> String {
    let field = |cell: &Value| match cell {
        Value::Null => "NA".to_owned(),
        Value::String(text) => quoted(text),
        _ => cell.to_string(),
    };
    let lines = rows.iter().zip(1..).map(|(row, number)| {
        line(has_row_names.then(|| format!("\"{number}\"")).into_iter().chain(row.iter().map(field)), delimiter)
    });
    lines.collect()
}

fn r_csv(draw: &mut Draw, frame: &Frame) -> Written {
    let ((names, has_names), has_row_names) = (r_names(draw, frame), draw.sometimes(2, "index"));
    let header = line(has_row_names.then(|| quoted("")).into_iter().chain(names), ",");
    let files = frame.files(draw, |rows| header.clone() + &r_rows(rows, has_row_names, ","));
    frame.written("R write.csv", files, has_names)
}

/// The header has no field for the row names.
fn r_table(draw: &mut Draw, frame: &Frame) -> Written {
    let has_header = keeps_header(draw, frame);
    let (names, has_names) = if has_header { r_names(draw, frame) } else { (Vec::new(), false) };
    let has_row_names = (has_header || frame.shows_an_index(draw)) && draw.sometimes(2, "index");
    let delimiter = if draw.sometimes(3, "tabs") { "\t" } else { " " };
    let header = if has_header { line(names, delimiter) } else { String::new() };
    let files = frame.files(draw, |rows| header.clone() + &r_rows(rows, has_row_names, delimiter));
    frame.written("R write.table", files, has_names)
}

/// As C's `%.18e`.
fn scientific(number: f64) -> String {
    let spelt = format!("{number:.18e}");
    let (digits, exponent) = spelt.split_once('e').unwrap();
    format!("{digits}e+{exponent:0>2}")
}

fn numpy(draw: &mut Draw, frame: &Frame) -> Written {
    let (has_header, delimiter) = (keeps_header(draw, frame), draw.pick(&[" ", " ", ","]));
    let is_scientific = draw.sometimes(2, "%.18e");
    let field = |cell: &Value| match cell.as_f64() {
        None => "nan".to_owned(),
        Some(number) if is_scientific => scientific(number),
        Some(_) => cell.to_string(),
    };
    let names = frame.names.iter().map(|name| name.replace(' ', "_"));
    let header = if has_header { format!("# {}", line(names, delimiter)) } else { String::new() };
    let files = frame
        .files(draw, |rows| header.clone() + &join(rows.iter().map(|row| line(row.iter().map(field), delimiter)), ""));
    // Ids are kept as typed, so those that became floats are not the same.
    frame.written("np.savetxt", files, has_header && !is_scientific)
}
