//! The flags that the `bingo` commands share.

use std::path::Path;

use clap::{Args, ValueEnum};

use super::console::Console;
use super::flags::InputFlags;
use crate::bingo::jobs::Prize;
use crate::bingo::read::calls::GivenCalls;
use crate::bingo::read::deck::DeckOptions;
use crate::bingo::{InvalidPattern, Pattern};
use crate::error::Result;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum CardOrderChoice {
    Rows,
    Columns,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum CentreChoice {
    Free,
    Number,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum HoldsChoice {
    Numbers,
    Words,
}

#[derive(Args)]
pub struct PatternFlags {
    /// What wins, such as line or full-house [default: a row or a column]
    ///
    /// `bingo patterns` lists the names. A mask such as X...X/...../..X../...../X...X is a pattern too. On a 90-ball
    /// ticket the default is a row.
    #[arg(long, short, value_name = "P[,P...]", group = "patterns")]
    pattern: Option<Pattern>,

    /// Let masks win in any quarter turn
    #[arg(long, requires = "patterns")]
    rotate: bool,
}

impl PatternFlags {
    pub fn pattern(&self) -> Option<Pattern> {
        self.pattern.clone().map(|pattern| pattern.with_rotations(self.rotate))
    }
}

#[derive(Args)]
pub struct PrizeFlags {
    /// Play for several prizes, such as line,two-lines,full-house
    ///
    /// corners+x is one prize for either pattern.
    #[arg(long, value_name = "P[,P...]", value_delimiter = ',', value_parser = parse_prize, group = "patterns")]
    prizes: Vec<Prize>,
}

/// Commas separate the prizes, so `+` joins the patterns within one. A prize is named as it is written.
fn parse_prize(text: &str) -> std::result::Result<Prize, InvalidPattern> {
    Ok(Prize { name: text.trim().to_owned(), pattern: text.replace('+', ",").parse()? })
}

impl PrizeFlags {
    /// The prizes, to which `--rotate` applies as well.
    pub fn prizes(&self, flags: &PatternFlags) -> Vec<Prize> {
        let with_rotations = |prize: Prize| Prize { pattern: prize.pattern.with_rotations(flags.rotate), ..prize };
        self.prizes.iter().cloned().map(with_rotations).collect()
    }
}

#[derive(Args)]
pub struct DeckFlags {
    /// The size of a card [default: detected]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = super::flags::parse_size, help_heading = "Deck")]
    size: Option<(usize, usize)>,

    /// Whether a card's cells go along its rows or down its columns [default: detected]
    #[arg(long, help_heading = "Deck")]
    order: Option<CardOrderChoice>,

    /// What a 0 in the middle of a card is [default: detected]
    #[arg(long, alias = "center", help_heading = "Deck")]
    centre: Option<CentreChoice>,

    /// What the cells hold [default: detected]
    #[arg(long, help_heading = "Deck")]
    holds: Option<HoldsChoice>,

    /// The columns that hold the cells, or one that holds a list of them [default: detected]
    #[arg(long, value_name = "COL", value_delimiter = ',', help_heading = "Deck")]
    cells: Vec<String>,

    #[command(flatten)]
    pub input: InputFlags,
}

impl DeckFlags {
    pub fn options(&self, pattern: Option<Pattern>) -> DeckOptions {
        DeckOptions {
            size: self.size,
            by_columns: self.order.map(|order| order == CardOrderChoice::Columns),
            free_centre: self.centre.map(|centre| centre == CentreChoice::Free),
            cell_columns: self.cells.clone(),
            holds_words: self.holds.map(|holds| holds == HoldsChoice::Words),
            pattern,
            calls: GivenCalls::default(),
            in_play: Vec::new(),
        }
    }
}

// A deck, and which of its cards take part.
#[derive(Args)]
pub struct PlayedDeckFlags {
    /// Only these cards take part, as in sold=yes or 'card<=120'
    ///
    /// It is written like --where, and may be repeated.
    #[arg(long, value_name = "CONDITION")]
    in_play: Vec<String>,

    #[command(flatten)]
    deck: DeckFlags,
}

impl PlayedDeckFlags {
    pub fn options(&self, pattern: Option<Pattern>) -> DeckOptions {
        DeckOptions { in_play: self.in_play.clone(), ..self.deck.options(pattern) }
    }

    pub fn input(&self) -> &InputFlags {
        &self.deck.input
    }
}

// A deck, its calls and what wins.
#[derive(Args)]
pub struct BingoGameFlags {
    /// The calls so far: a file, or a list such as 12,B-7,o63
    ///
    /// Without this flag they are the first line of the deck.
    #[arg(long, short, value_name = "FILE_OR_LIST")]
    calls: Option<String>,

    #[command(flatten)]
    pub pattern: PatternFlags,
    #[command(flatten)]
    pub deck: PlayedDeckFlags,
}

impl BingoGameFlags {
    /// The deck's options with the calls, which are read here if they are in a file.
    pub fn options(&self, console: &Console) -> Result<DeckOptions> {
        let mut options = self.deck.options(self.pattern.pattern());
        if let Some(calls) = &self.calls {
            options.calls = GivenCalls::read(calls, options.holds_words, &self.deck.input().inputs(), console)?;
        }
        Ok(options)
    }

    /// The value of `--calls` as a path, which no output may overwrite. It need not be a file.
    pub fn calls_file(&self) -> Option<&Path> {
        self.calls.as_deref().map(Path::new)
    }
}
