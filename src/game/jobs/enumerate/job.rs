//! The options of `enumerate`, and the choice of how to make its rows.

use super::games::list_games;
use super::layers::{CensusOutput, take_census};
use super::rows::{EnumeratedRow, INDIVIDUAL_COLUMNS, game_columns, position_columns};
use crate::engine::{Request, Runnable, View};
use crate::error::{Result, stop};
use crate::game::position_key::{MAX_KEY_WORDS, PositionKey};
use crate::game::tree::GameTree;
use crate::game::{Rules, Solver};
use crate::output::{Collector, Query, Totals};
use crate::setters::setters;

/// Lists or counts every game or position. It reads no input, and is the command `enumerate`.
#[derive(Clone, Debug)]
pub struct Enumerate {
    pub(crate) rules: Rules,
    pub(crate) positions: bool,
    pub(crate) symmetry: bool,
    pub(crate) optimal: bool,
    pub(crate) max_plies: Option<usize>,
    pub(crate) max_memory_gib: f64,
}

impl Enumerate {
    pub(crate) const DEFAULT_MAX_MEMORY_GIB: f64 = 4.0;

    /// Every game under these rules.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            positions: false,
            symmetry: false,
            optimal: false,
            max_plies: None,
            max_memory_gib: Self::DEFAULT_MAX_MEMORY_GIB,
        }
    }

    setters! {
        /// Positions instead of games.
        positions: bool,
        /// Merges moves that lead to the same position up to symmetry.
        symmetry: bool,
        /// Only games without a mistake.
        optimal: bool,
        /// Cuts games after this many moves.
        max_plies: usize,
        /// Refuses a count that is expected to need more memory than this. The default is 4.
        max_memory_gib: f64,
    }

    /// The part of the game tree that the options ask for.
    fn tree(&self) -> Result<GameTree> {
        let mut tree = GameTree::new(self.rules, self.max_plies);
        if self.symmetry {
            tree = tree.merging_symmetries();
        }
        if self.optimal {
            if !Solver::is_instant(self.rules) {
                stop!(Usage, "--optimal lists games on boards of up to 16 cells; this game is {}", self.rules);
            }
            tree = tree.without_mistakes();
        }
        Ok(tree)
    }

    /// Makes the rows with the smallest position key that can hold the board.
    ///
    /// The walk and the census are compiled once for each size, so there are only four: for boards such as 5x5,
    /// Connect Four and gomoku, and for the largest. The size decides both their speed and their memory.
    fn add_rows(&self, tree: &GameTree, method: Method, collector: &mut Collector<EnumeratedRow>) -> Result<()> {
        let cell_count = self.rules.cell_count();
        if cell_count <= PositionKey::<1>::MAX_CELLS {
            self.add_rows_with_key::<1>(tree, method, collector)
        } else if cell_count <= PositionKey::<2>::MAX_CELLS {
            self.add_rows_with_key::<2>(tree, method, collector)
        } else if cell_count <= PositionKey::<8>::MAX_CELLS {
            self.add_rows_with_key::<8>(tree, method, collector)
        } else {
            self.add_rows_with_key::<MAX_KEY_WORDS>(tree, method, collector)
        }
    }

    fn add_rows_with_key<const WORDS: usize>(
        &self,
        tree: &GameTree,
        method: Method,
        collector: &mut Collector<EnumeratedRow>,
    ) -> Result<()> {
        match method {
            Method::Walk => list_games::<WORDS>(tree, collector),
            Method::Census(output) => take_census::<WORDS>(tree, output, self.max_memory_gib, collector),
        }
    }
}

/// How the rows are made.
#[derive(Clone, Copy)]
enum Method {
    /// Every game is played out.
    Walk,
    /// The positions are gone through a ply at a time, each with the number of games that lead to it.
    Census(CensusOutput),
}

impl Runnable for Enumerate {
    fn view(&self, query: &Query) -> View {
        View::usual(query, "result")
    }

    fn run(self, request: Request) -> Result<Totals> {
        if self.rules.is_renju() {
            stop!(Usage, "enumerate does not know renju's forbidden moves; pass --game gomoku");
        }
        let tree = self.tree()?;
        let columns = if self.positions { position_columns() } else { game_columns() };
        let selection = request.select(&columns)?;

        // Unless each game or position needs a row of its own, in order, they can be counted without being made.
        let needs_each = INDIVIDUAL_COLUMNS.iter().any(|column| selection.uses(column))
            || selection.is_unique()
            || request.view.has_rows();
        let method = match (self.positions, needs_each) {
            (false, true) => Method::Walk,
            (false, false) => Method::Census(CensusOutput::CountGames),
            (true, true) => Method::Census(CensusOutput::ListPositions),
            (true, false) => Method::Census(CensusOutput::CountPositions),
        };

        let mut run = request.start_computed(&selection)?;
        self.add_rows(&tree, method, &mut run.collector)?;
        run.finish()
    }
}
