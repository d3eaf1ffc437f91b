//! What can be asked of `moves`.

use super::formatter::MoveFormatter;
use crate::engine::Inputs;
use crate::error::{Error, Result, stop};
use crate::game::opening::PackedCells;
use crate::game::read::formats::{Setting, first_setting};
use crate::game::{Game, Notation, Rules, Solver};
use crate::setters::{list_setters, setters};
use crate::text::excerpt;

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
    pub(crate) illegal_loses: bool,
    pub(crate) players: Option<[String; 2]>,
    pub(crate) write_as: Notation,
    pub(crate) reaches: Option<String>,
    pub(crate) solve: bool,
    pub(crate) score_by_recorded: bool,
    pub(crate) seat_advantage: bool,
    pub(crate) head_to_head: bool,
    pub(crate) skip_i: bool,
    pub(crate) fixed_board: bool,
    pub(crate) fixed_connect: bool,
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
            illegal_loses: false,
            players: None,
            write_as: Notation::Cells,
            reaches: None,
            solve: false,
            score_by_recorded: false,
            seat_advantage: false,
            head_to_head: false,
            skip_i: false,
            fixed_board: false,
            fixed_connect: false,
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
        /// Treats turned and mirrored positions as the same, in openings and in `reaches`.
        symmetry: bool,
        /// The player who makes an illegal move loses, unless `skip_illegal` is set.
        illegal_loses: bool,
        /// How the output spells moves and cells.
        write_as: Notation,
        /// Adds what perfect play makes of each position.
        solve: bool,
        /// The standings go by the column of `expect`, and not by the moves.
        score_by_recorded: bool,
        /// The standings fit the worth of moving first beside the ratings.
        seat_advantage: bool,
        /// The standings have a row for each player and opponent.
        head_to_head: bool,
        /// Algebraic columns have no letter I, in input and output.
        skip_i: bool,
        /// The board's size holds even for a game whose file gives another, as SGF may.
        fixed_board: bool,
        /// The same for the length of a winning line.
        fixed_connect: bool,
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

    /// Names the columns that say who moved first and second.
    #[must_use]
    pub fn players(self, first: impl Into<String>, second: impl Into<String>) -> Self {
        Self { players: Some([first.into(), second.into()]), ..self }
    }

    /// Keeps the games that pass through the position after these moves: cells or columns from 1, or algebraic.
    #[must_use]
    pub fn reaches(self, moves: impl Into<String>) -> Self {
        Self { reaches: Some(moves.into()), ..self }
    }

    /// Gives a row for each player instead, from the columns that name who moved first and second.
    #[must_use]
    pub fn standings(self, first: impl Into<String>, second: impl Into<String>) -> Self {
        Self { standings: Some([first.into(), second.into()]), ..self }
    }
}

impl Moves {
    /// Checks the options of every job that reads games.
    pub(crate) fn check_reading(&self) -> Result<()> {
        if self.base.is_some_and(|base| base > 1) {
            stop!(Usage, "--base is 0 or 1");
        }
        if self.skip_i && self.rules.width() == Rules::LONGEST_SIDE {
            stop!(Usage, "--skip-i leaves 25 letters, and the board has 26 columns");
        }
        check_notation(self.notation, self.rules).and(check_notation(Some(self.write_as), self.rules))
    }

    /// The rules of a game that says what they are, as far as the options leave them open.
    pub(crate) fn rules_under(&self, setting: Setting) -> Option<Rules> {
        let own = self.rules;
        let (width, height) =
            if self.fixed_board { (own.width(), own.height()) } else { (setting.width, setting.height) };
        let rules = Rules::new(width, height, if self.fixed_connect { own.connect() } else { setting.connect }).ok()?;
        Some(rules.with_gravity(setting.has_gravity).with_exact(own.is_exact()))
    }

    /// Takes the rules from the first input, if it has its own, since the columns and their checks depend on them.
    pub(crate) fn adopt_rules(&mut self, inputs: &mut Inputs) {
        let setting = inputs.sources.first_mut().and_then(first_setting);
        self.rules = setting.and_then(|setting| self.rules_under(setting)).unwrap_or(self.rules);
    }

    /// Whether there is perfect play to count mistakes by. A search is made only on request.
    pub(crate) fn knows_mistakes(&self) -> bool {
        Solver::is_instant(self.rules) || (self.solve && Solver::suits(self.rules))
    }

    /// How many moves an opening has in a report. One alone is in its map of first moves.
    pub(crate) fn drawn_plies(&self) -> usize {
        let usual = if self.rules.has_gravity() { 3 } else { 2 };
        if self.opening_plies > 1 { self.opening_plies.min(PackedCells::MOST) } else { usual }
    }

    pub(crate) fn formatter(&self) -> MoveFormatter {
        MoveFormatter::new(self.rules, self.write_as, self.skip_i)
    }

    /// The position of `reaches`.
    pub(crate) fn start_of_reach(&self) -> Result<Game> {
        let moves = self.reaches.as_deref().unwrap_or_default();
        let notation = if moves.contains(char::is_alphabetic) { Notation::Algebraic } else { Notation::Cells };
        let plain_letter = |letter: char| match letter.to_ascii_lowercase() {
            'i' if self.skip_i => '?',
            letter @ 'j'..='z' if self.skip_i => char::from(letter as u8 - 1),
            _ => letter,
        };
        notation.read(&moves.chars().map(plain_letter).collect::<String>(), self.rules).map_err(|why| {
            Error::usage(format!(
                "{} is no position: {why}; write cells or columns from 1, or squares such as b2",
                excerpt(moves)
            ))
        })
    }
}

pub fn check_notation(notation: Option<Notation>, rules: Rules) -> Result<()> {
    if notation.is_some_and(|notation| !notation.suits(rules)) {
        stop!(Usage, "--notation magic numbers a 3x3 board without gravity, and this game is {rules}");
    }
    Ok(())
}
