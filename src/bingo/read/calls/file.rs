//! Reads a file of calls, leaves out the balls that were not called, and sorts the rest into the order of the game.

use super::balls::parse_balls;
use super::calls_kind::CallsKind;
use super::words::parse_word_lines;
use crate::engine::SideFile;
use crate::error::Result;
use crate::input::ReadOptions;

/// The calls of a file in their order, and the notices of its detection.
pub struct FileCalls<Call> {
    pub calls: Vec<Call>,
    pub notices: Vec<String>,
}

pub fn read_balls(file: &SideFile) -> Result<FileCalls<u32>> {
    read_in_order(file, CallsKind::Balls, &ReadOptions::default(), parse_balls)
}

/// Reads the words of a list or a table. A line may still hold several.
pub fn read_words(file: &SideFile) -> Result<FileCalls<String>> {
    // Any line may be a word, so none is passed over as a title.
    let options = ReadOptions { skip_lines: Some(0), ..ReadOptions::default() };
    read_in_order(file, CallsKind::Words, &options, parse_word_lines)
}

fn read_in_order<Call>(
    file: &SideFile,
    kind: CallsKind,
    options: &ReadOptions,
    parse: fn(&str) -> std::result::Result<Vec<Call>, String>,
) -> Result<FileCalls<Call>> {
    let mut calls = Vec::new();
    let notices = file.each_record(&kind, options, |schema, record| {
        let in_record = parse(record.field(schema.call_column))?;
        if let Some(place) = schema.place_in_order(record) {
            calls.extend(in_record.into_iter().map(|call| (place, call)));
        }
        Ok(())
    })?;
    calls.sort_by_key(|(place, _)| *place);
    Ok(FileCalls { calls: calls.into_iter().map(|(_, call)| call).collect(), notices })
}
