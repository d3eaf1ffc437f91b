//! The options of `moves`, which `plies`, `explore` and `show` take too.

use super::formatter::MoveFormatter;
use crate::error::{Error, Result, stop};
use crate::game::opening::PackedCells;
use crate::game::read::log::LogOptions;
use crate::game::{Game, Notation, Rules, Solver};
use crate::setters::{list_setters, setters};
use crate::text::excerpt;

/// How many moves the openings in a report have, unless `--opening-plies` says. Under gravity a move has so few
/// choices that it takes one more to tell openings apart.
const REPORT_OPENING_PLIES: usize = 2;
const REPORT_OPENING_PLIES_WITH_GRAVITY: usize = 3;

pub const RENJU_IS_NOT_SOLVED: &str = "this game is renju, and --solve does not know its forbidden moves; missed wins and blocks are found without --solve";

/// Judges move logs: a row for each game. It is the command `moves`.
#[derive(Clone, Debug)]
pub struct Moves {
    /// How the log is read. The other fields say what is made of its games, and are described at their setters.
    pub(crate) log: LogOptions,
    pub(crate) labels: Vec<String>,
    pub(crate) review: bool,
    pub(crate) opening_plies: usize,
    pub(crate) symmetry: bool,
    pub(crate) illegal_loses: bool,
    pub(crate) write_as: Notation,
    pub(crate) write_base: Option<u16>,
    pub(crate) reaches: Option<String>,
    pub(crate) solve: bool,
    pub(crate) score_by_recorded: bool,
    pub(crate) seat_advantage: bool,
    pub(crate) head_to_head: bool,
    /// Whether a game that does not end on the board goes by its recorded result, as after a resignation.
    pub(crate) may_end_off_board: bool,
    /// Whether these are the games on another board than the run's first. A report counts them, but does not draw them.
    pub(crate) has_other_board: bool,
}

/// For each `field: Type`, a builder method of that name which sets the field of [`LogOptions`].
macro_rules! log_setters {
    ($($(#[$doc:meta])* $field:ident: $type:ty,)*) => {
        $(
            $(#[$doc])*
            #[must_use]
            pub fn $field(mut self, $field: $type) -> Self {
                self.log.$field = $field.into();
                self
            }
        )*
    };
}

impl Moves {
    /// Games under these rules, in whatever notation and layout the input has.
    pub fn new(rules: Rules) -> Self {
        Self {
            log: LogOptions::new(rules),
            labels: Vec::new(),
            review: false,
            opening_plies: 1,
            symmetry: false,
            illegal_loses: false,
            write_as: Notation::Cells,
            write_base: None,
            reaches: None,
            solve: false,
            score_by_recorded: false,
            seat_advantage: false,
            head_to_head: false,
            may_end_off_board: false,
            has_other_board: false,
        }
    }

    log_setters! {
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
        /// Algebraic columns have no letter I, in input and output.
        skip_i: bool,
        /// The board's size holds even for a game whose file gives another, as SGF may.
        fixed_board: bool,
        /// The length of a winning line holds even for a game whose file gives another.
        fixed_connect: bool,
    }

    setters! {
        /// Adds the columns of missed wins, missed blocks and mistakes.
        review: bool,
        /// How many moves the column `opening` has.
        opening_plies: usize,
        /// Treats turned and mirrored positions as the same, in openings and in `reaches`.
        symmetry: bool,
        /// The player who makes an illegal move loses, unless `skip_illegal` is set.
        illegal_loses: bool,
        /// The notation in which the output has moves and cells.
        write_as: Notation,
        /// Adds what perfect play makes of each position.
        solve: bool,
        /// The standings go by the column of `expect`, and not by the moves.
        score_by_recorded: bool,
        /// The standings fit the worth of moving first beside the ratings.
        seat_advantage: bool,
        /// The standings have a row for each player and opponent.
        head_to_head: bool,
    }

    list_setters! {
        /// More labels for `expect`, each like `winner1st=A`.
        labels,
    }

    /// The number of the first cell, row or column in the output: 0 or 1. Without it, only pairs count from 0.
    #[must_use]
    pub fn write_base(mut self, write_base: u16) -> Self {
        self.write_base = Some(write_base);
        self
    }

    /// The column with the moves, or a column for each move.
    #[must_use]
    pub fn move_columns(mut self, move_columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.log.move_columns = move_columns.into_iter().map(Into::into).collect();
        self
    }

    /// Compares each result with the one recorded in this column.
    #[must_use]
    pub fn expect(mut self, column: impl Into<String>) -> Self {
        self.log.expect = Some(column.into());
        self
    }

    /// Names the columns that say who moved first and second. For a column with a list of both, give its name twice.
    #[must_use]
    pub fn players(mut self, first: impl Into<String>, second: impl Into<String>) -> Self {
        self.log.players = Some([first.into(), second.into()]);
        self
    }

    /// Keeps the games that pass through the position after these moves: cells or columns from 1, or algebraic.
    #[must_use]
    pub fn reaches(mut self, moves: impl Into<String>) -> Self {
        self.reaches = Some(moves.into());
        self
    }

    /// Gives a row for each player instead, from the columns that name who moved first and second.
    #[must_use]
    pub fn standings(mut self, first: impl Into<String>, second: impl Into<String>) -> Self {
        self.log.standings = Some([first.into(), second.into()]);
        self
    }
}

impl Moves {
    #[inline]
    pub(crate) fn rules(&self) -> Rules {
        self.log.rules
    }

    /// Checks the options that say how moves are written, in the input and in the output.
    pub(crate) fn check_notations(&self) -> Result<()> {
        if self.log.base.is_some_and(|base| base > 1) {
            stop!(Usage, "--base is 0 or 1");
        }
        if self.write_base.is_some_and(|base| base > 1) {
            stop!(Usage, "--write-base is 0 or 1");
        }
        if self.write_base == Some(0) && !matches!(self.write_as, Notation::Cells | Notation::Pairs) {
            stop!(Usage, "--write-base numbers cells and pairs, and not --write-as {}", self.write_as.name());
        }
        if self.log.skip_i && self.rules().width() == Rules::MAX_SIDE {
            stop!(Usage, "--skip-i leaves 25 letters, and the board has 26 columns");
        }
        check_notation(self.log.notation, self.rules())?;
        check_notation(Some(self.write_as), self.rules())
    }

    /// Refuses `--solve` for renju, since the search for fours would let Black play on forbidden points.
    pub(crate) fn check_solving(&self) -> Result<()> {
        if self.solve && self.rules().is_renju() {
            stop!(Usage, "{RENJU_IS_NOT_SOLVED}");
        }
        Ok(())
    }

    /// Whether there is perfect play to count mistakes by. A search is made only on request.
    pub(crate) fn can_count_mistakes(&self) -> bool {
        Solver::is_instant(self.rules()) || (self.solve && Solver::supports(self.rules()))
    }

    /// How many moves the openings in a report have. It is never one, since the report has a map of first moves.
    pub(crate) fn report_opening_plies(&self) -> usize {
        if self.opening_plies > 1 {
            self.opening_plies.min(PackedCells::MAX_CELLS)
        } else if self.rules().has_gravity() {
            REPORT_OPENING_PLIES_WITH_GRAVITY
        } else {
            REPORT_OPENING_PLIES
        }
    }

    pub(crate) fn formatter(&self) -> MoveFormatter {
        let base = self.write_base.unwrap_or(self.write_as.usual_base());
        MoveFormatter { rules: self.rules(), notation: self.write_as, base, skips_i: self.log.skip_i }
    }

    /// The position of `reaches`, or else the empty board.
    pub(crate) fn position_to_reach(&self) -> Result<Game> {
        let moves = self.reaches.as_deref().unwrap_or_default();
        let notation = if moves.contains(char::is_alphabetic) { Notation::Algebraic } else { Notation::Cells };
        let with_i = if self.log.skip_i { moves.chars().map(unskip_i).collect() } else { moves.to_owned() };
        notation.read(&with_i, self.rules()).map_err(|why| {
            let moves = excerpt(moves);
            Error::usage(format!("{moves} is no position: {why}; write cells or columns from 1, or squares such as b2"))
        })
    }
}

/// Turns a column's letter on a board that skips I into its letter on one that does not. An I becomes unreadable.
fn unskip_i(letter: char) -> char {
    match letter.to_ascii_lowercase() {
        'i' => '?',
        later @ 'j'..='z' => char::from(later as u8 - 1),
        _ => letter,
    }
}

/// Refuses a notation that cannot name the moves of this game.
pub fn check_notation(notation: Option<Notation>, rules: Rules) -> Result<()> {
    if notation.is_some_and(|notation| !notation.suits(rules)) {
        stop!(Usage, "--notation magic numbers a 3x3 board without gravity, and this game is {rules}");
    }
    Ok(())
}
