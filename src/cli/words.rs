//! `gridtally words`.

use clap::{Args, Subcommand, ValueEnum};

use super::console::Console;
use super::flags::{InputFlags, OutputFlags, ReportFlag};
use super::run::{Invocation, Status};
use crate::error::Result;
use crate::jobs::words::{Anagrams, CommonLetters, Letters, Rack, WordOptions};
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
    fn options(&self) -> WordOptions {
        let rules = LetterRules::default()
            .ignore_case(self.ignore_case)
            .letters_only(self.letters_only)
            .code_points(self.code_points);
        let (min_length, max_length) = (self.min_length.unwrap_or(0), self.max_length.unwrap_or(usize::MAX));
        WordOptions { rules, columns: self.column.clone(), min_length, max_length }
    }

    fn invocation(&self) -> Invocation<'_> {
        Invocation::new(&self.output).reading(&self.input)
    }
}

impl Command {
    pub fn run(self, console: &Console) -> Result<Status> {
        match self {
            Self::Common { whole_file, order, words, report } => {
                let job =
                    CommonLetters::new(words.options()).whole_file(whole_file).first_word_order(order == Order::First);
                words.invocation().with_report(&report).run(job, console)
            }
            Self::Anagrams(words) => words.invocation().run(Anagrams::new(words.options()), console),
            Self::Rack { letters, words } => words.invocation().run(Rack::new(letters, words.options()), console),
            Self::Letters(words) => words.invocation().run(Letters::new(words.options()), console),
        }
    }
}
