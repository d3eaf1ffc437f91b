//! The subcommands of `gridtally words`. Each turns its flags into a job, and runs it.

use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};

use super::console::Console;
use super::flags::ReportFlag;
use super::help::usual_flags;
use super::run::Status;
use super::word_flags::{SearchFlags, WordFlags};
use crate::error::Result;
use crate::words::jobs::{Anagrams, CommonLetters, Letters, Rack};
use crate::words::read::tile_values::read_tile_values;

const EXAMPLES: &str = "\
Examples:
  gridtally words find words.txt --match '?a??e'
  gridtally words rack 'retina?' words.txt
  gridtally words anagrams words.txt";

/// Word lists: searches, racks, anagrams, letter counts and shared letters
#[derive(Subcommand)]
#[command(defer = true, after_help = EXAMPLES)]
pub enum Command {
    /// The words that have a shape, or some letters and not others
    Find(FindCommand),
    /// The words that some tiles can spell
    Rack(RackCommand),
    /// The classes of two or more words with the same letters, largest first
    Anagrams(AnagramsCommand),
    /// How often each letter occurs
    Letters(LettersCommand),
    /// The letters found in every word of each line
    Common(CommonCommand),
}

impl Command {
    pub fn run(self, console: &Console) -> Result<Status> {
        match self {
            Self::Find(command) => command.run(console),
            Self::Rack(command) => command.run(console),
            Self::Anagrams(command) => command.run(console),
            Self::Letters(command) => command.run(console),
            Self::Common(command) => command.run(console),
        }
    }
}

const FIND_EXAMPLES: &str = "\
Examples:
  gridtally words find words.txt --match 'a[^l]??e' --require l --exclude t
  gridtally words find words.txt --only aeinrst --require t --min-length 4
  gridtally words find --sets sets.csv words.txt --min-length 4 --summary";

#[derive(Args)]
#[command(after_help = FIND_EXAMPLES)]
#[command(mut_args(usual_flags(
    "match require exclude only sets not-in ignore-case min-length explain summary output"
)))]
pub struct FindCommand {
    /// No letters but these, each as often as needed
    #[arg(long, value_name = "LETTERS")]
    only: Option<String>,

    /// Search once for each set of letters in this file
    ///
    /// A line has the letters for --only, and perhaps a second column for --require.
    #[arg(long, value_name = "FILE")]
    sets: Option<PathBuf>,

    #[command(flatten)]
    search: SearchFlags,
}

impl FindCommand {
    fn run(self, console: &Console) -> Result<Status> {
        let mut job = self.search.job();
        if let Some(letters) = self.only {
            job = job.only(letters);
        }
        if let Some(path) = &self.sets {
            job = job.sets(path);
        }
        self.search.invocation().also_reading(self.sets.as_deref()).run(job, console)
    }
}

const RACK_EXAMPLES: &str = "\
Examples:
  gridtally words rack 'retina?' words.txt --min-length 7
  gridtally words rack aeinrst words.txt --tiles tiles.csv
  gridtally words rack --racks racks.txt words.txt --summary";

#[derive(Args)]
#[command(after_help = RACK_EXAMPLES)]
#[command(mut_args(usual_flags("racks tiles match ignore-case min-length explain summary output")))]
pub struct RackCommand {
    /// The tiles, with ? for a blank; leave them out with --racks
    #[arg(required_unless_present = "racks")]
    letters: Option<String>,

    /// Search once for each rack in this file
    #[arg(long, value_name = "FILE")]
    racks: Option<PathBuf>,

    /// Add a score, from the tile,value lines of this file
    ///
    /// A tile of several letters is written like `[ll]` in the rack.
    #[arg(long, value_name = "FILE")]
    tiles: Option<PathBuf>,

    #[command(flatten)]
    search: SearchFlags,
}

impl RackCommand {
    fn run(mut self, console: &Console) -> Result<Status> {
        let mut job = match &self.racks {
            Some(path) => {
                // There are no tiles among the arguments, so the first is a word list.
                self.search.words.input.files.splice(0..0, self.letters.map(PathBuf::from));
                Rack::for_each_in(path, self.search.job())
            }
            None => Rack::among(self.letters.unwrap_or_default(), self.search.job()),
        };
        let invocation = self.search.invocation();
        if let Some(path) = &self.tiles {
            job = job.tile_values(read_tile_values(path, &invocation.inputs, console)?);
        }
        invocation.also_reading(self.racks.as_deref()).also_reading(self.tiles.as_deref()).run(job, console)
    }
}

const ANAGRAMS_EXAMPLES: &str = "\
Examples:
  gridtally words anagrams words.txt --ignore-case --min-length 6
  gridtally words anagrams words.txt --summary";

#[derive(Args)]
#[command(after_help = ANAGRAMS_EXAMPLES)]
#[command(mut_args(usual_flags("ignore-case letters-only min-length column explain summary output")))]
pub struct AnagramsCommand {
    #[command(flatten)]
    words: WordFlags,
}

impl AnagramsCommand {
    fn run(self, console: &Console) -> Result<Status> {
        self.words.invocation().run(Anagrams::new(self.words.options()), console)
    }
}

const LETTERS_EXAMPLES: &str = "\
Examples:
  gridtally words letters words.txt --ignore-case --letters-only
  gridtally words letters frequencies.txt --weighted --positions";

#[derive(Args)]
#[command(after_help = LETTERS_EXAMPLES)]
#[command(mut_args(usual_flags("weighted positions ignore-case letters-only column explain output report")))]
pub struct LettersCommand {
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
}

impl LettersCommand {
    fn run(self, console: &Console) -> Result<Status> {
        let mut job = Letters::new(self.words.options()).weighted(self.weighted).positions(self.positions);
        if let Some(column) = self.weight {
            job = job.weight(column);
        }
        self.words.invocation().with_report(&self.report).run(job, console)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum LetterOrder {
    /// By code point
    Sorted,
    /// As in the first word
    First,
}

const COMMON_EXAMPLES: &str = "\
Examples:
  gridtally words common groups.txt --summary
  gridtally words common words.txt --whole-file --ignore-case";

#[derive(Args)]
#[command(after_help = COMMON_EXAMPLES)]
#[command(mut_args(usual_flags("whole-file long ignore-case letters-only column explain summary output report")))]
pub struct CommonCommand {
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
}

impl CommonCommand {
    fn run(self, console: &Console) -> Result<Status> {
        let job = CommonLetters::new(self.words.options())
            .whole_file(self.whole_file)
            .long(self.long)
            .first_word_order(self.order == LetterOrder::First);
        self.words.invocation().with_report(&self.report).run(job, console)
    }
}
