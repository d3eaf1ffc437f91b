//! The flags that the `words` commands share.

use std::path::PathBuf;

use clap::Args;

use super::flags::{InputFlags, OutputFlags};
use super::run::Invocation;
use crate::words::LetterRules;
use crate::words::jobs::Find;
use crate::words::read::options::WordOptions;

#[derive(Args)]
pub struct WordFlags {
    /// Treat capital and small letters as the same
    #[arg(long, short)]
    ignore_case: bool,

    /// Drop apostrophes, hyphens, digits and spaces
    #[arg(long)]
    letters_only: bool,

    /// Treat letters with and without accents as the same
    #[arg(long)]
    fold_accents: bool,

    /// Count code points instead of grapheme clusters
    #[arg(long)]
    code_points: bool,

    /// Leave out words with fewer letters
    #[arg(long, value_name = "N")]
    min_length: Option<usize>,

    /// Leave out words with more letters
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,

    /// The columns of a table or JSON that hold the words
    #[arg(long, value_name = "COL", value_delimiter = ',', help_heading = "Input")]
    column: Vec<String>,

    #[command(flatten)]
    pub input: InputFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl WordFlags {
    pub fn options(&self) -> WordOptions {
        let rules = LetterRules::default()
            .ignore_case(self.ignore_case)
            .letters_only(self.letters_only)
            .fold_accents(self.fold_accents)
            .code_points(self.code_points);
        WordOptions {
            rules,
            columns: self.column.clone(),
            min_length: self.min_length.unwrap_or(0),
            max_length: self.max_length.unwrap_or(usize::MAX),
        }
    }

    pub fn invocation(&self) -> Invocation<'_> {
        Invocation::new(&self.output).reading(&self.input)
    }
}

#[derive(Args)]
pub struct SearchFlags {
    /// The shape of the word, with ? for one letter and * for anything
    ///
    /// `[abc]` is one of those letters, and `[^abc]` is any other.
    #[arg(long = "match", value_name = "SHAPE")]
    shape: Option<String>,

    /// Letters that a word must have; give one twice to ask for two
    #[arg(long, value_name = "LETTERS")]
    require: Option<String>,

    /// Letters that a word must not have, except where --match places them
    #[arg(long, value_name = "LETTERS")]
    exclude: Option<String>,

    /// Keep only the words that this list has too
    #[arg(long = "in", value_name = "FILE")]
    in_lists: Vec<PathBuf>,

    /// Keep only the words that this list lacks
    #[arg(long = "not-in", value_name = "FILE")]
    not_in_lists: Vec<PathBuf>,

    #[command(flatten)]
    pub words: WordFlags,
}

impl SearchFlags {
    /// The search that `find` and `rack` share.
    pub fn job(&self) -> Find {
        let mut job = Find::new(self.words.options());
        if let Some(shape) = &self.shape {
            job = job.matching(shape);
        }
        if let Some(letters) = &self.require {
            job = job.require(letters);
        }
        if let Some(letters) = &self.exclude {
            job = job.exclude(letters);
        }
        job = self.in_lists.iter().fold(job, Find::in_list);
        self.not_in_lists.iter().fold(job, Find::not_in_list)
    }

    pub fn invocation(&self) -> Invocation<'_> {
        let other_lists = self.in_lists.iter().chain(&self.not_in_lists);
        other_lists.fold(self.words.invocation(), |invocation, list| invocation.also_reading(Some(list)))
    }
}
