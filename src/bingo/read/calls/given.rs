//! The calls that the user gives, instead of the deck's own line of calls.
//!
//! `--calls` is read before the deck, and only the deck shows whether its game has balls or words. So the calls are
//! read as both, unless `--holds numbers` rules out words. Even under `--holds words` they are read as balls too. That
//! may give warnings of its own, and the balls stand in for the words if the file is a table of numbers.

use std::ops::RangeInclusive;
use std::path::Path;

use super::balls::{are_balls, parse_balls};
use super::calls_kind::CallsKind;
use super::file::{read_balls, read_words};
use super::words::parse_word_lines;
use crate::bingo::calls::Calls;
use crate::bingo::read::card::DELIMITERS;
use crate::engine::{Inputs, SideFile};
use crate::error::{Error, ErrorKind, Result};
use crate::output::Listener;
use crate::text::excerpt;

/// The lengths of the usual file extensions, from `gz` to `parquet`.
const EXTENSION_LENGTHS: RangeInclusive<usize> = 2..=7;

/// One set of calls, as balls, as words or as both. The default is that none are given.
#[derive(Clone, Debug, Default)]
pub struct GivenCalls {
    pub balls: Option<Calls>,
    /// The error to give if the deck turns out to hold numbers.
    pub why_not_balls: Option<String>,
    /// A line may still hold several calls.
    pub words: Option<Vec<String>>,
    /// What stands apart above the words. It is the first call only if it is on a card.
    pub title: Option<String>,
    /// The notices to give if the deck turns out to hold words.
    pub word_notices: Vec<String>,
}

impl GivenCalls {
    /// Reads the value of `--calls`. `holds_words` is what `--holds` says, if it is given.
    pub fn read(
        file_or_list: &str,
        holds_words: Option<bool>,
        inputs: &Inputs,
        listener: &dyn Listener,
    ) -> Result<Self> {
        let may_be_words = holds_words != Some(false);
        let path = Path::new(file_or_list);
        let mut given = Self::default();
        let balls = if SideFile::exists(path) {
            let file = SideFile::open(path, "--calls", inputs, listener).map_err(with_hint_if_too_long)?;
            if may_be_words && let Ok(words) = read_words(&file, CallsKind::Words) {
                given.title = words.title;
                given.words = Some(words.calls);
                given.word_notices = words.notices.iter().map(|notice| format!("{}: {notice}", file.name)).collect();
            }
            balls_in_file(&file)
        } else {
            if may_be_words && !looks_like_a_path(file_or_list) {
                given.words = parse_word_lines(file_or_list).ok();
            }
            balls_in_list(file_or_list)
        };
        let are_words = given.words.as_ref().is_some_and(|lines| holds_words.unwrap_or(!are_mostly_balls(lines)));
        match balls {
            Ok(balls) => given.balls = Some(Calls::new(balls)),
            Err(error) if are_words => given.why_not_balls = Some(error.to_string()),
            Err(error) => return Err(error),
        }
        Ok(given)
    }

    pub fn are_given(&self) -> bool {
        self.balls.is_some() || self.words.is_some()
    }

    pub fn are_only_words(&self) -> bool {
        self.balls.is_none() && self.words.is_some()
    }

    /// The calls for a deck of words. Where there are only balls, each is taken for a word.
    pub fn as_lines_of_words(&self) -> Option<Vec<String>> {
        if self.words.is_some() {
            return self.words.clone();
        }
        Some(self.balls.as_ref()?.balls().iter().map(u32::to_string).collect())
    }
}

fn with_hint_if_too_long(error: Error) -> Error {
    if error.kind() != ErrorKind::Limit {
        return error;
    }
    Error::new(ErrorKind::Limit, format!("{error}; `gridtally bingo replay` plays a log of many games"))
}

fn balls_in_file(file: &SideFile) -> Result<Vec<u32>> {
    let balls = read_balls(file)?;
    for notice in &balls.notices {
        file.warn(notice);
    }
    if balls.calls.is_empty() && !file.sample.is_empty() {
        file.warn("it holds no calls");
    }
    Ok(balls.calls)
}

fn balls_in_list(list: &str) -> Result<Vec<u32>> {
    parse_balls(list)
        .map_err(|why| Error::usage(format!("--calls {} is not a file, and not a list of calls: {why}", excerpt(list))))
}

/// The mistyped name of a file must not be taken for a called word.
fn looks_like_a_path(text: &str) -> bool {
    let has_extension =
        Path::new(text).extension().is_some_and(|extension| EXTENSION_LENGTHS.contains(&extension.len()));
    has_extension && !text.contains([',', ';'])
}

/// Whether most of the calls are balls. The others are then slips, and do not make it a list of words.
fn are_mostly_balls(lines: &[String]) -> bool {
    let parts: Vec<&str> = lines.iter().flat_map(|line| line.split(DELIMITERS)).collect();
    parts.iter().filter(|part| are_balls(part)).count() * 2 > parts.len()
}
