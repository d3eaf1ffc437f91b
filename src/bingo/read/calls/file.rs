//! Reads a file of calls, leaves out the balls that were not called, and sorts the rest into the order of the game.

use super::balls::parse_balls;
use super::calls_kind::CallsKind;
use super::words::parse_word_lines;
use crate::engine::SideFile;
use crate::error::Result;
use crate::input::{ReadOptions, Sample};

/// A list of fewer lines is too short for its first to stand apart.
const MIN_LINES_BELOW_TITLE: usize = 2;

/// The calls of a file in their order, and the notices of its detection.
pub struct FileCalls<Call> {
    pub calls: Vec<Call>,
    /// What stands apart above a list of words. It is not among the calls, although it could be one.
    pub title: Option<String>,
    pub notices: Vec<String>,
}

pub fn read_balls(file: &SideFile) -> Result<FileCalls<u32>> {
    read_in_order(file, CallsKind::Balls, &ReadOptions::default(), parse_balls)
}

/// Reads the words of a list or a table. A line may still hold several.
pub fn read_words(file: &SideFile, kind: CallsKind) -> Result<FileCalls<String>> {
    // Any line may be a word, so detection must not pass over one as a title.
    let title = title_of(&file.sample);
    let skip_lines = title.map_or(0, |(offset, _)| file.sample.line_number(offset) as usize);
    let options = ReadOptions { skip_lines: Some(skip_lines), ..ReadOptions::default() };
    let words = read_in_order(file, kind, &options, parse_word_lines)?;
    Ok(FileCalls { title: title.map(|(_, line)| line.trim_matches([' ', '\t', ',', ';', '"']).to_owned()), ..words })
}

/// The offset and the text of the first line, if a blank line parts it from a list that has no other blank lines.
fn title_of(sample: &Sample) -> Option<(usize, &str)> {
    let lines: Vec<(usize, &str)> = sample.lines(0).collect();
    let has_gap = |pair: &[(usize, &str)]| {
        sample.text[sample.line_after(pair[0].0)..pair[1].0].lines().any(|line| !line.contains(char::is_alphanumeric))
    };
    let is_title = lines.len() > MIN_LINES_BELOW_TITLE && has_gap(&lines[..2]) && !lines[1..].windows(2).any(has_gap);
    let &(offset, line) = lines.first()?;
    (is_title && !line.starts_with(['[', '{']) && !line.starts_with("sep=")).then_some((offset, line))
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
    Ok(FileCalls { calls: calls.into_iter().map(|(_, call)| call).collect(), title: None, notices })
}
