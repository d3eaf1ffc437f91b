//! Files of calls. Only the command line reads them, so they go through the binary.
//!
//! The deck has a card for each ball, which wins as soon as that ball is called. So the winners in their order
//! are the calls as they were read.

use std::process::Command;

use serde_json::{Value, json};

use crate::draw::{Draw, LARGE};
use crate::frame::Frame;
use crate::text::{self, join, plain};
use crate::trial::{Answer, Task, Trial};

pub fn trial(draw: &mut Draw) -> Trial {
    draw.per_file = draw.records;
    let highest = if draw.records == LARGE { 700 } else { 75 };
    let balls = draw.shuffled(1..=highest)[..draw.records].to_vec();
    let dash = (highest == 75 && draw.sometimes(3, "letters")).then(|| draw.pick(&["-", "", " "]));
    let spell = |&ball: &u32| match dash {
        Some(dash) => json!(format!("{}{dash}{ball}", ["B", "I", "N", "G", "O"][(ball as usize - 1) / 15])),
        None => json!(ball),
    };
    let calls: Vec<Value> = balls.iter().map(spell).collect();
    let mut frame = Frame::of_column(draw.pick(&["ball", "number", "Ball"]), calls.clone());
    frame.is_open_ended = true;
    let (spelling, written) = match draw.below(6) {
        0 | 1 => {
            let (per_line, between) = (draw.pick(&[10, usize::MAX]), draw.pick(&[",", ", ", " "]));
            let lines = calls.chunks(per_line).map(|line| join(line.iter().map(plain), between)).collect();
            ("a list", text::lines(draw, lines, true))
        }
        2 => {
            frame.identify(draw.pick(&["call", "order"]), (1..=draw.records).map(Value::from).collect());
            if draw.sometimes(3, "shuffled") {
                frame.records = draw.shuffled(frame.records);
            }
            // The order is not an id, and rows that are out of it are told only by its name.
            frame.needs_names = draw.records == 1 || !frame.records.is_sorted_by_key(|rows| rows[0][0].as_u64());
            frame.ids = None;
            ("an order column", frame.write(draw, "calls"))
        }
        _ => ("a column", frame.write(draw, "calls")),
    };
    let expected = balls.iter().zip(1..).map(|(ball, call)| format!("{call},{ball}")).collect();
    Trial::new(draw, Task::Calls { highest }, spelling, written, expected)
}

pub fn run(calls: &[u8], highest: u32) -> Answer {
    let folder = tempfile::tempdir().unwrap();
    let card = |ball: u32| format!("{ball} {}\n{} {}\n", ball + 1000, ball + 2000, ball + 3000);
    std::fs::write(folder.path().join("deck"), join((1..=highest).map(card), "\n")).unwrap();
    std::fs::write(folder.path().join("calls"), calls).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_gridtally"))
        .args("bingo score deck --calls calls --pattern X./..".split(' '))
        .current_dir(folder.path())
        .output()
        .unwrap();
    let winner = |line: &str| {
        let mut fields = line.split(',').skip(1);
        Some((fields.next()?.parse::<u32>().ok()?, fields.next()?.to_owned()))
    };
    let mut winners: Vec<_> = String::from_utf8_lossy(&output.stdout).lines().filter_map(winner).collect();
    winners.sort();
    let rows = winners.iter().map(|(call, ball)| format!("{call},{ball}")).collect();
    let said = String::from_utf8_lossy(&output.stderr);
    match output.status.code() {
        Some(0 | 1) => Answer { rows, notices: said.lines().map(String::from).collect(), ..Answer::default() },
        Some(2) => Answer { error: Some(said.trim().to_owned()), ..Answer::default() },
        _ => Answer::crashed(),
    }
}
