//! The subcommands of `gridtally generate`, which write random games, words and bingo decks.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use unicode_segmentation::UnicodeSegmentation;

use super::choices::{BallGameChoice, FormatChoice, NotationChoice};
use super::console::Console;
use super::extension::Extension;
use super::rules::RuleFlags;
use super::run::Status;
use crate::bingo::balls::BallGame;
use crate::bingo::jobs::generate::deal::{WordDeck, read_items};
use crate::bingo::jobs::generate::{write_deck, write_grids};
use crate::bingo::shape::Shape;
use crate::engine::Generator;
use crate::error::{Result, stop};
use crate::game::jobs::generate::{RandomGameOptions, write_moves};
use crate::game::jobs::moves::check_notation;
use crate::game::notation::Notation;
use crate::input::split_off_sheet;
use crate::output::{Destination, Listener, OutputFormat, is_same_file};
use crate::words::jobs::generate::{ENGLISH_LETTERS, write_words};

/// The seed without `--seed`. It is fixed, so that the same command always gives the same bytes.
const DEFAULT_SEED: u64 = 1;

/// Make test data and bingo decks; a seed always gives the same bytes
#[derive(Subcommand)]
#[command(
    defer = true,
    after_help = "Examples:\n  gridtally generate moves --count 100000 | gridtally moves --summary\n  gridtally generate bingo --balls 75 --count 200 --seed 2412 -o deck.csv"
)]
pub enum Command {
    /// Random legal games, one in ten cut short
    #[command(
        after_help = "Examples:\n  gridtally generate moves --count 1000 --seed 7\n  gridtally generate moves --game connect-four --format csv --illegal 0.1"
    )]
    Moves {
        /// How to write the moves [default: pairs, or cells under gravity]
        #[arg(long)]
        notation: Option<NotationChoice>,

        /// csv, jsonl or parquet: give each game an id and two players [default: only the moves, a game a line]
        #[arg(long, hide_possible_values = true)]
        format: Option<FormatChoice>,

        /// The share of games that get an illegal move
        #[arg(long, value_name = "SHARE", default_value_t = 0.0)]
        illegal: f64,

        #[command(flatten)]
        flags: GeneratorFlags,
        #[command(flatten)]
        rules: RuleFlags,
    },
    /// Groups of random words, a group a line
    #[command(
        after_help = "Examples:\n  gridtally generate words --count 1000\n  gridtally generate words --alphabet абвгдеёжз"
    )]
    Words {
        /// The letters to draw from; repeat one to make it commoner [default: those of English]
        #[arg(long, value_name = "LETTERS")]
        alphabet: Option<String>,

        #[command(flatten)]
        flags: GeneratorFlags,
    },
    /// A deck of bingo cards
    #[command(
        after_help = "Examples:\n  gridtally generate bingo --count 100\n  gridtally generate bingo --balls 90 --count 60 --seed 2412 -o tickets.csv\n  gridtally generate bingo --items items.txt --size 4x4 --count 30 --seed 7"
    )]
    Bingo {
        /// A table of distinct cards with ids, 90-ball in strips of six [default: a line of calls, then grids of 0
        /// to 99]
        #[arg(long)]
        balls: Option<BallGameChoice>,

        /// A table of cards of the words or phrases in this file, one a line; no two cards are the same
        #[arg(long, value_name = "FILE", conflicts_with = "balls")]
        items: Option<PathBuf>,

        /// The size of a card of items [default: 5x5]
        #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = super::flags::parse_size, requires = "items")]
        size: Option<(usize, usize)>,

        /// Leave the middle of a card of items free
        #[arg(long, alias = "free-center", requires = "items")]
        free_centre: bool,

        /// The id of the first card [default: 1]
        #[arg(long, value_name = "N")]
        first_id: Option<u64>,

        #[command(flatten)]
        flags: GeneratorFlags,
    },
}

#[derive(Args)]
pub struct GeneratorFlags {
    /// How many records to make
    #[arg(long, short = 'n', value_name = "N", default_value_t = 100)]
    count: u64,

    /// The same seed gives the same records [default: 1]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Write to this file; a name that ends in .jsonl or .parquet picks that format, and .gz or .zst compresses it
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl GeneratorFlags {
    fn seed(&self) -> u64 {
        self.seed.unwrap_or(DEFAULT_SEED)
    }

    fn extension(&self) -> Extension<'_> {
        Extension::of(self.output.as_deref())
    }

    /// The format that the output's name asks for. `usual` says what is written otherwise, for a notice.
    fn format(&self, usual: &str, console: &Console) -> Option<FormatChoice> {
        self.extension().warn_if_unknown(usual, console);
        self.extension().format()
    }

    fn destination(&self) -> Result<Destination> {
        Destination::open(self.output.as_deref())?.compressed(self.extension().codec)
    }

    fn generator(&self) -> Result<Generator> {
        Ok(Generator::new(self.seed(), self.count, self.destination()?))
    }
}

impl Command {
    pub fn run(self, console: &Console) -> Result<Status> {
        match self {
            Self::Moves { notation, format, illegal, flags, rules } => {
                let format = format.or_else(|| flags.format("plain text", console));
                if matches!(format, Some(FormatChoice::Parquet))
                    && flags.output.is_none()
                    && std::io::stdout().is_terminal()
                {
                    stop!(Usage, "Parquet is not text for a terminal; name a file with -o");
                }
                let options = random_game_options(notation, format, illegal, &rules)?;
                write_moves(flags.generator()?, &options)?;
            }
            Self::Words { alphabet, flags } => {
                let letters = letters_of(alphabet.as_deref().unwrap_or(ENGLISH_LETTERS))?;
                let format = flags.format("plain text", console);
                write_words(flags.generator()?, &letters, format.map(Into::into))?;
            }
            Self::Bingo { balls, items, size, free_centre, first_id, flags } => {
                let is_table = balls.is_some() || items.is_some();
                if first_id.is_some() && !is_table {
                    stop!(Usage, "grids have no ids; for --first-id, pass --balls or --items");
                }
                let first_id = first_id.unwrap_or(1);
                let format = flags.format(if is_table { "CSV" } else { "plain text" }, console);
                let table_format = format.map_or(OutputFormat::Csv, Into::into);
                if let Some(balls) = balls {
                    check_fits_game(balls.into(), size, free_centre)?;
                    write_deck(flags.generator()?, balls.into(), first_id, table_format)?;
                } else if let Some(items) = items {
                    let shape = size.map_or(Shape::STANDARD, |(width, height)| Shape::Grid { width, height });
                    let deck = WordDeck { shape, free_centre, count: flags.count, first_id, seed: flags.seed() };
                    write_word_deck(&deck, &items, table_format, &flags, console)?;
                } else if format.is_some() {
                    stop!(Usage, "a line of calls above grids is no table; for that format, pass --balls or --items");
                } else {
                    write_grids(flags.generator()?)?;
                }
                if flags.seed.is_none() {
                    console.notice(
                        "without --seed, everyone gets this same deck; for one of your own, pass a number of your own",
                    );
                }
            }
        }
        Ok(Status::Clean)
    }
}

/// Refuses the flags for a card of items where they contradict the card that a standard game has.
fn check_fits_game(game: BallGame, size: Option<(usize, usize)>, free_centre: bool) -> Result<()> {
    let shape = game.shape();
    if size.is_some_and(|size| size != (shape.width(), shape.height())) {
        stop!(Usage, "--size is for cards of --items; with --balls {}, each is {shape}", game.ball_count());
    }
    if free_centre && shape.centre().is_none() {
        stop!(Usage, "--free-centre is for cards of --items; {shape} has no centre to be free");
    }
    Ok(())
}

fn random_game_options(
    notation: Option<NotationChoice>,
    format: Option<FormatChoice>,
    illegal_share: f64,
    rules: &RuleFlags,
) -> Result<RandomGameOptions> {
    if matches!(format, Some(FormatChoice::Table)) {
        stop!(Usage, "--format takes csv, jsonl or parquet here");
    }
    if !(0.0..=1.0).contains(&illegal_share) {
        stop!(Usage, "--illegal takes a share from 0 to 1");
    }
    let rules = rules.rules()?;
    let notation = notation.map(Notation::from);
    check_notation(notation, rules)?;
    let usual_notation = if rules.has_gravity() { Notation::Cells } else { Notation::Pairs };
    Ok(RandomGameOptions {
        rules,
        notation: notation.unwrap_or(usual_notation),
        format: format.map(Into::into),
        illegal_share,
    })
}

fn letters_of(alphabet: &str) -> Result<Vec<&str>> {
    let letters: Vec<&str> = alphabet.graphemes(true).filter(|letter| !letter.trim().is_empty()).collect();
    if letters.is_empty() {
        stop!(Usage, "--alphabet needs at least one letter");
    }
    Ok(letters)
}

/// Writes cards of the words in the file `list`.
fn write_word_deck(
    deck: &WordDeck,
    list: &Path,
    format: OutputFormat,
    flags: &GeneratorFlags,
    console: &Console,
) -> Result<()> {
    if flags.output.as_ref().is_some_and(|output| is_same_file(output, split_off_sheet(list).0)) {
        stop!(Usage, "{} is also the list of items, and would be overwritten; write to another file", list.display());
    }
    let items = read_items(list, console)?;
    let destination = flags.destination()?;
    deck.write(&items, format, &destination, console)?;
    destination.finish()
}
