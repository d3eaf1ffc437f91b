//! What `benches/layouts.rs` adds to an input: more records, and the other fields that real logs have.

use serde_json::{Value, json};

use crate::draw::Draw;
use crate::frame::Frame;
use crate::reference::Dice;

pub const NOTES: [&str; 4] =
    ["hmm, {row: 2}, or [1, 1]", "I take the \"centre\", since\nit is strong", "ok", "block, then fork"];
/// The field that JSON leaves out where it has no value.
pub const OPTIONAL: &str = "error";
/// The field whose value says how far the keys of its JSON object are rotated.
pub const ROTATION: &str = "worker";

type DrawValue<'a> = &'a dyn Fn(&mut Draw) -> Value;

/// `copies` times as many items, in an order that a processor cannot learn. More copies only add to the end, and with
/// one they are as they were.
pub fn multiplied<T: Clone>(items: &[T], copies: usize) -> Vec<T> {
    if copies == 1 {
        return items.to_vec();
    }
    let mut dice = Dice(items.len() as u64);
    (0..items.len() * copies).map(|_| dice.pick(items)).collect()
}

/// The frame with some other fields, and with as many copies of its records as `draw` asks for.
pub fn extended(draw: &mut Draw, frame: &Frame) -> Frame {
    let mut frame = frame.clone();
    let score = |draw: &mut Draw| json!((draw.below(201) as f64 - 100.0) / 100.0);
    let fields: [(&str, DrawValue); 5] = [
        ("returns", &|draw| (0..=draw.below(6)).map(|_| score(draw)).collect()),
        ("remark", &|draw| json!(draw.pick(&NOTES).replace('\n', " "))),
        ("config", &|draw| json!({"temperature": score(draw), "tags": ["self-play", "v2"]})),
        (OPTIONAL, &|draw| if draw.one_in(3) { json!("timed out") } else { Value::Null }),
        (ROTATION, &|draw| json!(100 + draw.below(64))),
    ];
    for (name, value) in fields {
        if draw.sometimes(4, name) {
            let values: Vec<Value> = (0..frame.records.len()).map(|_| value(draw)).collect();
            frame.push(name, values);
            frame.needs_names = true;
        }
    }

    frame.records = multiplied(&frame.records, draw.copies);
    if frame.ids.is_some() {
        for (rows, number) in frame.records.iter_mut().zip(1_u64..) {
            for id in rows.iter_mut().map(|row| &mut row[0]).filter(|id| !id.is_null()) {
                *id = if id.is_number() { json!(number) } else { json!(format!("run-{number}")) };
            }
        }
    }
    frame
}
