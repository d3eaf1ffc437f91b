//! `gridtally words`.

use clap::{Args, Subcommand, ValueEnum};

use super::Status;
use super::flags::{InputFlags, OutputFlags, ReportFlag};
use super::run::{Run, Setup};
use crate::error::{Result, stop};
use crate::jobs::pages;
use crate::jobs::words::{Anagrams, Common, Letters, Rack, WordOptions};
use crate::output::{Column, Console};
use crate::words::LetterRules;

/// Letters in words: what groups share, anagrams, racks and counts
#[derive(Subcommand)]
#[command(
    after_help = "Examples:\n  gridtally words common groups.txt\n  gridtally words anagrams words.txt\n  gridtally words rack 'retina?' words.txt"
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

        /// The order of the common letters
        #[arg(long, default_value = "sorted")]
        order: Order,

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
        /// The tiles, with ? for a blank
        letters: String,

        #[command(flatten)]
        words: WordFlags,
    },
    /// How often each letter occurs
    #[command(after_help = "Examples:\n  gridtally words letters words.txt --ignore-case --letters-only")]
    Letters(WordFlags),
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Order {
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
    /// A word of a list has at least one letter; in a group, an empty word counts.
    fn options(&self, shortest: usize) -> Result<WordOptions> {
        let lengths = self.min_length.unwrap_or(0).max(shortest)..=self.max_length.unwrap_or(usize::MAX);
        if lengths.is_empty() {
            stop!("--max-length is below --min-length, so no word would count");
        }
        let rules = LetterRules::default()
            .ignore_case(self.ignore_case)
            .letters_only(self.letters_only)
            .code_points(self.code_points);
        Ok(WordOptions { rules, columns: self.column.clone(), lengths })
    }

    fn open<'a>(&self, columns: Vec<Column>, summary: &str, console: &'a Console) -> Result<Run<'a>> {
        Run::open(Some(&self.input), &self.output, Setup { columns, summary, ..Setup::default() }, console)
    }

    /// For a command whose rows each sum up many records.
    fn open_totals<'a>(&self, columns: Vec<Column>, summary: &str, console: &'a Console) -> Result<Run<'a>> {
        let run = self.open(columns, summary, console)?;
        run.output.bind_computed()?;
        Ok(run)
    }
}

impl Command {
    pub fn run(self, console: &Console) -> Result<Status> {
        let run = match self {
            Self::Common { whole_file, order, words, report } => {
                let report = report.report.as_deref();
                let tallies = report.map_or(Vec::new(), |_| pages::words_tallies());
                let mut run = Run::open(
                    Some(&words.input),
                    &words.output,
                    Setup { columns: Common::columns(), summary: "length", tallies, report, ..Setup::default() },
                    console,
                )?;
                let total = run.judge(&mut Common {
                    options: words.options(0)?,
                    whole_file,
                    first_word_order: order == Order::First,
                    needs_letters: run.output.uses("common"),
                    needs_words: run.output.uses("words"),
                    counts_letters: report.is_some(),
                })?;
                let tallies = run.tallies()?;
                run.report(&tallies, |frame| pages::words(frame, &tallies.own, &total.letters))?;
                run
            }
            Self::Anagrams(words) => {
                let (mut job, mut run) =
                    (Anagrams::new(words.options(1)?), words.open_totals(Anagrams::columns(), "size", console)?);
                let words = run.judge(&mut job)?;
                job.write(words, &mut run.output)?;
                run
            }
            Self::Rack { letters, words } => {
                let mut run = words.open(Rack::columns(), "length", console)?;
                run.judge(&mut Rack::new(&letters, words.options(1)?))?;
                run
            }
            Self::Letters(mut words) => {
                // Its rows are its headline.
                words.output.summary = false;
                let mut run = words.open_totals(Letters::columns(), "", console)?;
                let counts = run.judge(&mut Letters(words.options(1)?))?;
                Letters::write(&counts, &mut run.output)?;
                run
            }
        };
        run.finish()
    }
}
