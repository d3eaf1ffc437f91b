//! The row that `enumerate` makes for a game or a position, and its columns.

use crate::game::Outcome;
use crate::output::{Column, Value};

/// About how many rows a thread makes at a time.
pub const ROWS_PER_TASK: usize = 4096;

/// The columns that differ between games or positions of the same result and length.
pub const INDIVIDUAL_COLUMNS: [&str; 4] = ["game", "moves", "board", "cells"];

/// A game or a position.
pub struct EnumeratedRow {
    /// A game's moves, or a position's cells. It is empty in a row that stands for many.
    pub text: String,
    pub outcome: Outcome,
    pub plies: usize,
}

impl EnumeratedRow {
    pub fn new(outcome: Outcome, plies: usize) -> Self {
        Self { text: String::new(), outcome, plies }
    }
}

type EnumeratedColumn = Column<EnumeratedRow>;

pub fn game_columns() -> [EnumeratedColumn; 4] {
    [
        EnumeratedColumn::record_name("game"),
        EnumeratedColumn::label("moves", |row| Value::label(&row.text)),
        EnumeratedColumn::label("result", |row| Value::Text(row.outcome.name())),
        EnumeratedColumn::integer("plies", |row| Value::count(row.plies)),
    ]
}

pub fn position_columns() -> [EnumeratedColumn; 4] {
    [
        EnumeratedColumn::record_name("board"),
        EnumeratedColumn::label("cells", |row| Value::label(&row.text)),
        EnumeratedColumn::integer("plies", |row| Value::count(row.plies)),
        EnumeratedColumn::label("result", |row| Value::Text(row.outcome.mark_name())),
    ]
}
