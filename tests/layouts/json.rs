//! Containers of JSON: streams, arrays, wrappers, and every orient of pandas.

use serde_json::{Value, json};

use crate::draw::Draw;
use crate::extras::{OPTIONAL, ROTATION};
use crate::frame::{Frame, Row, Written};
use crate::text::{join, plain};

pub fn object(members: impl IntoIterator<Item = (impl ToString, Value)>) -> Value {
    Value::Object(members.into_iter().map(|(key, member)| (key.to_string(), member)).collect())
}

fn by_index(values: impl Iterator<Item = Value>) -> Value {
    object(values.enumerate())
}

fn named(frame: &Frame, row: &Row) -> Value {
    let is_left_out = |(name, value): &(&String, Value)| *name == OPTIONAL && value.is_null();
    let mut members: Vec<_> = frame.names.iter().zip(row.iter().cloned()).filter(|it| !is_left_out(it)).collect();
    if let Some(rotation) = members.iter().find(|(name, _)| *name == ROTATION).and_then(|(_, value)| value.as_u64()) {
        let by = rotation as usize % members.len();
        members.rotate_left(by);
    }
    object(members)
}

fn spelt(value: &Value, is_indented: bool) -> String {
    if is_indented { format!("{value:#}\n") } else { format!("{value}\n") }
}

pub fn write(draw: &mut Draw, frame: &Frame, plural: &str) -> Written {
    let is_indented = draw.sometimes(3, "indented");
    let mut written = match draw.below(7) {
        0..4 => listed(draw, frame, plural, is_indented),
        4 if frame.ids.is_some() && frame.has_a_row_per_record() => under_ids(draw, frame, is_indented),
        _ => oriented(draw, frame, is_indented),
    };
    if draw.sometimes(20, "fenced") {
        written.files.iter_mut().for_each(|file| *file = format!("```json\n{file}```\n"));
    }
    written
}

/// The records one after another, by themselves or in an array.
fn listed(draw: &mut Draw, frame: &Frame, plural: &str, is_indented: bool) -> Written {
    let is_bare = frame.names.len() == 1 && !frame.needs_names && draw.sometimes(2, "bare values");
    let record = |row: &&Row| if is_bare { row[0].clone() } else { named(frame, row) };
    let key = draw.pick(&[plural, plural, "data", "results", "everything_so_far"]);
    let container = draw.pick(&["JSON Lines", "JSON Lines", "JSON array", "JSON array", "JSON key", "JSON nested key"]);
    let files = frame.files(draw, |rows| {
        let records: Value = rows.iter().map(record).collect();
        let document = match container {
            "JSON Lines" => return join(records.as_array().unwrap().iter().map(|it| spelt(it, is_indented)), ""),
            "JSON array" => records,
            "JSON key" if key == plural => object([(key, records)]),
            "JSON key" => object([("event", json!("Spring cup")), (key, records), ("complete", json!(true))]),
            _ => json!({"status": "ok", "response": object([("page", json!(1)), (key, records)])}),
        };
        spelt(&document, is_indented)
    });
    frame.written(container, files, true)
}

fn under_ids(draw: &mut Draw, frame: &Frame, is_indented: bool) -> Written {
    let is_bare = frame.names.len() == 2 && !frame.needs_names && draw.sometimes(2, "bare values");
    let member = |row: &&Row| {
        let rest = || object(frame.names.iter().zip(row.iter().cloned()).skip(1));
        (plain(&row[0]), if is_bare { row[1].clone() } else { rest() })
    };
    let files = frame.files(draw, |rows| spelt(&object(rows.iter().map(member)), is_indented));
    frame.written("JSON under ids", files, true)
}

/// `to_json` of pandas, whose orient `records` is a plain array, and `to_dict("list")`.
fn oriented(draw: &mut Draw, frame: &Frame, is_indented: bool) -> Written {
    let mut containers = vec!["orient columns", "orient index", "orient split", "orient table", "JSON of lists"];
    if frame.may_lose_names(draw) {
        containers.push("orient values");
        containers.extend((frame.names.len() == 1).then_some("Series to_json"));
    }
    let container = draw.pick(&containers);
    let files = frame.files(draw, |rows| {
        let column = |column: usize| rows.iter().map(move |row| row[column].clone());
        let names = frame.names.iter().enumerate();
        let document = match container {
            "orient columns" => object(names.map(|(at, name)| (name, by_index(column(at))))),
            "orient index" => by_index(rows.iter().map(|row| named(frame, row))),
            "orient split" => json!({"columns": frame.names, "index": Vec::from_iter(0..rows.len()), "data": rows}),
            "orient table" => with_schema(frame, rows),
            "JSON of lists" => object(names.map(|(at, name)| (name, column(at).collect()))),
            "orient values" => json!(rows),
            _ => by_index(column(0)),
        };
        spelt(&document, is_indented)
    });
    frame.written(container, files, container != "orient values")
}

fn with_schema(frame: &Frame, rows: &[&Row]) -> Value {
    let indexed = |index: usize, row: &Row| {
        let names = std::iter::once("index").chain(frame.names.iter().map(String::as_str));
        object(names.zip(std::iter::once(json!(index)).chain(row.iter().cloned())))
    };
    let data: Vec<Value> = rows.iter().enumerate().map(|(index, row)| indexed(index, row)).collect();
    let field = |(name, cell): (&String, &Value)| json!({"name": name, "type": if cell.is_number() { "integer" } else { "string" }});
    let fields: Value = data[0].as_object().unwrap().iter().map(field).collect();
    json!({"schema": {"fields": fields, "primaryKey": ["index"], "pandas_version": "1.4.0"}, "data": data})
}
