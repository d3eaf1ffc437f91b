//! The flags of the `gridtally words` commands, and the jobs that they make.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand, ValueEnum};

use super::console::Console;
use super::flags::{InputFlags, OutputFlags, ReportFlag};
use super::run::{Invocation, Status};
use crate::error::Result;
use crate::words::LetterRules;
use crate::words::jobs::{Anagrams, CommonLetters, Find, Letters, Rack};
use crate::words::read::options::WordOptions;
use crate::words::read::tile_values::read_tile_values;

/// Word lists: searches, racks, anagrams, letter counts, and the letters that groups share
#[derive(Subcommand)]
#[command(
    defer = true,
    after_help = "Examples:\n  gridtally words find words.txt --match '?a??e'\n  gridtally words anagrams words.txt\n  gridtally words rack 'retina?' words.txt"
)]
pub enum Command {
    /// The letters found in every word of each line
    #[command(
        after_help = "Examples:\n  gridtally words common groups.txt --summary\n  gridtally words common words.txt --whole-file --ignore-case"
    )]
    Common {
        /// Each input is one group
        #[arg(long)]
        whole_file: bool,

        /// A row has one word, and consecutive rows with one id are a group
        #[arg(long, conflicts_with = "whole_file")]
        long: bool,

        /// The order of the common letters
        #[arg(long, default_value = "sorted")]
        order: LetterOrder,

        #[command(flatten)]
        words: WordFlags,
        #[command(flatten)]
        report: ReportFlag,
    },
    /// The classes of two or more words with the same letters, largest first
    #[command(
        after_help = "Examples:\n  gridtally words anagrams en_US.dic --ignore-case --min-length 6\n  gridtally words anagrams words.txt --summary"
    )]
    Anagrams(WordFlags),
    /// The words that some tiles can spell
    #[command(
        after_help = "Examples:\n  gridtally words rack 'retina?' words.txt --min-length 7\n  gridtally words rack aeinrst lexicon.csv --column word --keep points"
    )]
    Rack {
        /// The tiles, with ? for a blank; leave them out with --racks
        #[arg(required_unless_present = "racks")]
        letters: Option<String>,

        /// Search once for each rack in this file
        #[arg(long, value_name = "FILE")]
        racks: Option<PathBuf>,

        /// Lines of tile,value, which add the column `score`; a tile of several letters is `[ll]` in the rack
        #[arg(long, value_name = "FILE")]
        tiles: Option<PathBuf>,

        #[command(flatten)]
        search: SearchFlags,
    },
    /// The words that have a shape, or some letters and not others
    #[command(
        after_help = "Examples:\n  gridtally words find words.txt --match '?a??e' --require r --exclude stn\n  gridtally words find words.txt --only aegilnp --require g --min-length 4"
    )]
    Find {
        /// No letters but these, each as often as needed
        #[arg(long, value_name = "LETTERS")]
        only: Option<String>,

        /// Search once for each line of this file, which has letters for --only and perhaps for --require
        #[arg(long, value_name = "FILE")]
        sets: Option<PathBuf>,

        #[command(flatten)]
        search: SearchFlags,
    },
    /// How often each letter occurs
    #[command(
        after_help = "Examples:\n  gridtally words letters words.txt --ignore-case --letters-only\n  gridtally words letters frequencies.txt --weighted --positions"
    )]
    Letters {
        /// Count each word as often as the list's own count says
        #[arg(long)]
        weighted: bool,

        /// Count each word as often as this column says
        #[arg(long, value_name = "COL")]
        weight: Option<String>,

        /// A row for each letter at each position of a word
        #[arg(long)]
        positions: bool,

        #[command(flatten)]
        words: WordFlags,
        #[command(flatten)]
        report: ReportFlag,
    },
}

#[derive(Args)]
pub struct SearchFlags {
    /// The shape of the whole word, with ? for one letter, * for anything, and `[abc]` or `[^abc]`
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
    words: WordFlags,
}

impl SearchFlags {
    /// The search that `find` and `rack` share.
    fn job(&self) -> Find {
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

    fn invocation(&self) -> Invocation<'_> {
        let other_lists = self.in_lists.iter().chain(&self.not_in_lists);
        other_lists.fold(self.words.invocation(), |invocation, list| invocation.also_reading(Some(list)))
    }

    fn run_find(&self, only: Option<String>, sets: Option<&Path>, console: &Console) -> Result<Status> {
        let mut job = self.job();
        if let Some(letters) = only {
            job = job.only(letters);
        }
        if let Some(path) = sets {
            job = job.sets(path);
        }
        self.invocation().also_reading(sets).run(job, console)
    }

    fn run_rack(
        mut self,
        first_argument: Option<String>,
        racks: Option<&Path>,
        tiles: Option<&Path>,
        console: &Console,
    ) -> Result<Status> {
        let mut job = match racks {
            Some(path) => {
                // There are no tiles among the arguments, so the first is a word list.
                self.words.input.files.splice(0..0, first_argument.map(PathBuf::from));
                Rack::for_each_in(path, self.job())
            }
            None => Rack::among(first_argument.unwrap_or_default(), self.job()),
        };
        let invocation = self.invocation();
        if let Some(path) = tiles {
            job = job.tile_values(read_tile_values(path, &invocation.inputs, console)?);
        }
        invocation.also_reading(racks).also_reading(tiles).run(job, console)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum LetterOrder {
    /// By code point
    Sorted,
    /// As in the first word
    First,
}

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
    #[arg(long, value_name = "COL", value_delimiter = ',')]
    column: Vec<String>,

    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl WordFlags {
    fn options(&self) -> WordOptions {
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

    fn invocation(&self) -> Invocation<'_> {
        Invocation::new(&self.output).reading(&self.input)
    }
}

impl Command {
    pub fn run(self, console: &Console) -> Result<Status> {
        match self {
            Self::Common { whole_file, long, order, words, report } => {
                let job = CommonLetters::new(words.options())
                    .whole_file(whole_file)
                    .long(long)
                    .first_word_order(order == LetterOrder::First);
                words.invocation().with_report(&report).run(job, console)
            }
            Self::Anagrams(words) => words.invocation().run(Anagrams::new(words.options()), console),
            Self::Rack { letters, racks, tiles, search } => {
                search.run_rack(letters, racks.as_deref(), tiles.as_deref(), console)
            }
            Self::Find { only, sets, search } => search.run_find(only, sets.as_deref(), console),
            Self::Letters { weighted, weight, positions, words, report } => {
                let mut job = Letters::new(words.options()).weighted(weighted).positions(positions);
                if let Some(column) = weight {
                    job = job.weight(column);
                }
                words.invocation().with_report(&report).run(job, console)
            }
        }
    }
}
