//! What can be asked of `moves`.

use crate::error::{Result, stop};
use crate::game::{Notation, Rules};
use crate::jobs::setters::{list_setters, setters};

/// Judges move logs: a row for each game. It is the command `moves`.
#[derive(Clone, Debug)]
pub struct Moves {
    pub(crate) rules: Rules,
    pub(crate) notation: Option<Notation>,
    pub(crate) base: Option<u16>,
    pub(crate) padding: Option<i16>,
    pub(crate) move_columns: Vec<String>,
    pub(crate) long: bool,
    pub(crate) skip_illegal: bool,
    pub(crate) expect: Option<String>,
    pub(crate) labels: Vec<String>,
    pub(crate) review: bool,
    pub(crate) opening_plies: usize,
    pub(crate) symmetry: bool,
    pub(crate) standings: Option<[String; 2]>,
}

impl Moves {
    /// Games under these rules, in whatever notation and layout the input has.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            notation: None,
            base: None,
            padding: None,
            move_columns: Vec::new(),
            long: false,
            skip_illegal: false,
            expect: None,
            labels: Vec::new(),
            review: false,
            opening_plies: 1,
            symmetry: false,
            standings: None,
        }
    }

    setters! {
        /// How moves are written, instead of detecting it.
        notation: Notation,
        /// The number of the first cell, row or column, instead of detecting it: 0 or 1.
        base: u16,
        /// The number that fills lists up to one length, instead of detecting it.
        padding: i16,
        /// Each row is a move, and consecutive rows with one id are a game.
        long: bool,
        /// After an illegal move the same player tries again.
        skip_illegal: bool,
        /// Adds the columns of missed wins, missed blocks and mistakes.
        review: bool,
        /// How many moves the column `opening` has.
        opening_plies: usize,
        /// Merges openings that reach the same position up to symmetry.
        symmetry: bool,
    }

    list_setters! {
        /// The column with the moves, or a column for each move.
        move_columns,
        /// More labels for `expect`, each like `winner1st=A`.
        labels,
    }

    /// Compares each result with the one recorded in this column.
    #[must_use]
    pub fn expect(self, column: impl Into<String>) -> Self {
        Self { expect: Some(column.into()), ..self }
    }

    /// Gives a row for each player instead, from the columns that name who moved first and second.
    #[must_use]
    pub fn standings(self, first: impl Into<String>, second: impl Into<String>) -> Self {
        Self { standings: Some([first.into(), second.into()]), ..self }
    }
}

pub fn check_notation(notation: Option<Notation>, rules: Rules) -> Result<()> {
    if notation.is_some_and(|notation| !notation.suits(rules)) {
        stop!(Usage, "--notation magic numbers a 3x3 board without gravity, and this game is {rules}");
    }
    Ok(())
}
