//! Counters, settings and results: the columns that real logs have beside their data, and that some have in its place.
//!
//! Their small numbers are legal moves, cells and balls too, so only what they add up to tells them from the data.

use gridtally::batch::{Boards, DeckOptions, Moves, Score};
use gridtally::bingo::Calls;
use gridtally::game::Rules;
use serde_json::{Value, json};

use crate::draw::Draw;
use crate::frame::Frame;
use crate::trial::{Task, Trial};

/// The names that a column may have, and how the value of the record with some index is drawn.
type Bystander = (&'static [&'static str], fn(&mut Draw, usize) -> Value);

const BYSTANDERS: [Bystander; 12] = [
    (&["total_moves", "n_moves", "length", "turns"], |draw, _| json!(5 + draw.below(38))),
    (&["nodes", "visits", "millis"], |draw, _| json!(draw.pick(&[100, 1000, 100_000]) + draw.below(9000))),
    (&["seed", "timestamp"], |draw, index| json!(1_672_345_000 + 60 * index + draw.below(60))),
    (&["iteration", "epoch", "batch"], |_, index| json!(index + 1)),
    (&["depth", "level", "difficulty"], |draw, _| json!(1 + draw.below(6))),
    (&["height", "n_rows"], |_, _| json!(6)),
    (&["width", "n_cols"], |_, _| json!(7)),
    (&["simulations", "budget"], |_, _| json!(256)),
    (&["seconds", "duration"], |draw, _| json!(draw.below(9000) as f64 / 100.0 + 0.005)),
    (&["winner", "victor"], |draw, _| json!(draw.below(3))),
    (&["reward", "payoff"], |draw, _| json!(draw.below(3) as i32 - 1)),
    (&["final_score", "tally"], |draw, _| json!(draw.pick(&["1-0", "0-1", "2-1"]))),
];

/// Adds so many different bystanders, each at any place after the id.
fn add_columns(draw: &mut Draw, frame: &mut Frame, count: usize) {
    for (names, value) in draw.shuffled(BYSTANDERS).into_iter().take(count) {
        let values: Vec<Value> = (0..frame.records.len()).map(|index| value(draw, index)).collect();
        let first = usize::from(frame.ids.is_some());
        let at = draw.pick(&[first, frame.names.len()]);
        frame.insert(at, draw.pick(names), values);
    }
    frame.needs_names = true;
}

/// The frame with some bystanders. If its data is in one column, that may lose its usual name, and must be guessed.
pub fn beside(draw: &mut Draw, frame: &Frame) -> Frame {
    let mut frame = frame.clone();
    let data = frame.names.iter().position(|name| ["moves", "history", "actions", "board"].contains(&name.as_str()));
    if let Some(data) = data
        && draw.sometimes(2, "unknown name")
    {
        frame.names[data] = draw.pick(&["zuege", "trace", "data_v2"]).to_owned();
    }
    let count = 1 + draw.below(4);
    add_columns(draw, &mut frame, count);
    frame
}

/// A table of bystanders alone, which must be refused.
pub fn trial(draw: &mut Draw) -> Trial {
    let rules = draw.pick(&[Rules::TIC_TAC_TOE, Rules::CONNECT_FOUR, Rules::GOMOKU]);
    let task = match draw.below(8) {
        0..5 => Task::Moves(Moves::new(rules)),
        5 => Task::Boards(Boards::new(rules)),
        6 => Task::Deck(Score::new(DeckOptions::default().calls(Calls::new(1..=75)))),
        _ => {
            draw.per_file = draw.records;
            Task::Calls { highest: 75 }
        }
    };
    let players: Vec<Value> = (0..draw.records).map(|_| json!(draw.pick(&["ann", "minimax", "random"]))).collect();
    let mut frame = Frame::of_column(draw.pick(&["agent", "player", "model"]), players);
    if matches!(task, Task::Moves(_)) && draw.sometimes(4, "a count named moves") {
        let counts: Vec<Value> = (0..draw.records).map(|_| json!(rules.connect() * 2 - 1 + draw.below(5))).collect();
        frame.push("moves", counts);
    }
    let count = 2 + draw.below(BYSTANDERS.len() - 1);
    add_columns(draw, &mut frame, count);
    frame.maybe_identify(draw, &["id", "game_id"]);
    let written = frame.write_as_it_is(draw, "games");
    Trial::new(draw, task, "no data", written, Vec::new())
}
