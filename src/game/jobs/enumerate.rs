//! `enumerate`: every game or position, listed by walking the tree or counted a ply at a time.

use rayon::prelude::*;

use crate::engine::{Request, Runnable, View, run_tasks};
use crate::error::{Error, ErrorKind, Result, stop};
use crate::game::census::Layer;
use crate::game::tree::{Key, Tree, Walk};
use crate::game::{Outcome, Rules, Solver, drawing};
use crate::input::Record;
use crate::output::{Collector, Column, Origin, Query, Totals, Value};
use crate::setters::setters;
use crate::text::push_number;

/// At ten million rows a second, more than this takes hours and fills any disk.
const MAX_GAMES_LISTED: f64 = 1e10;
const ROWS_PER_TASK: usize = 4096;
const GIB: f64 = (1_u64 << 30) as f64;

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
    /// Every game under these rules.
    pub fn new(rules: Rules) -> Self {
        Self { rules, positions: false, symmetry: false, optimal: false, max_plies: None, max_memory_gib: 4.0 }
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
}

impl Runnable for Enumerate {
    fn view(&self, query: &Query) -> View {
        View::usual(query, "result")
    }

    fn run(self, request: Request) -> Result<Totals> {
        if self.optimal && !Solver::is_instant(self.rules) {
            stop!(Usage, "--optimal lists games on boards of up to 16 cells; this game is {}", self.rules);
        }
        let solver = self.optimal.then(|| Solver::new(self.rules)).flatten();
        let selection = request.select(&columns(self.positions))?;
        let shows_each = ["game", "moves", "board", "cells"].iter().any(|column| selection.uses(column));
        let enumeration = Enumeration {
            tree: Tree::new(self.rules, self.max_plies, self.symmetry, solver),
            positions: self.positions,
            memory_gib: self.max_memory_gib,
            one_by_one: shows_each || selection.is_unique() || request.view.has_rows(),
        };
        let mut run = request.start_computed(&selection)?;
        enumeration.run(&mut run.collector)?;
        run.finish()
    }
}

/// A game or a position.
struct Found {
    /// Its moves, or its cells.
    text: String,
    outcome: Outcome,
    plies: usize,
}

impl Found {
    fn new(outcome: Outcome, plies: usize) -> Self {
        Self { text: String::new(), outcome, plies }
    }
}

fn columns(positions: bool) -> [Column<Found>; 4] {
    let text = |name| Column::<Found>::label(name, |found| Value::label(&found.text));
    let plies = Column::<Found>::integer("plies", |found| Value::count(found.plies));
    if positions {
        let result = Column::<Found>::label("result", |found| Value::Text(found.outcome.mark_name()));
        return [Column::name("board"), text("cells"), plies, result];
    }
    [Column::name("game"), text("moves"), Column::label("result", |found| Value::Text(found.outcome.name())), plies]
}

struct Enumeration {
    tree: Tree,
    positions: bool,
    memory_gib: f64,
    /// Whether each needs a row of its own, in order. If not, they can be counted without being made.
    one_by_one: bool,
}

impl Enumeration {
    fn run(&self, collector: &mut Collector<Found>) -> Result<()> {
        // A position's key takes as few words as its board allows.
        match self.tree.rules.cells() {
            ..=32 => self.run_with::<1>(collector),
            33..=64 => self.run_with::<2>(collector),
            65..=256 => self.run_with::<8>(collector),
            _ => self.run_with::<22>(collector),
        }
    }

    fn run_with<const N: usize>(&self, collector: &mut Collector<Found>) -> Result<()> {
        if self.one_by_one && !self.positions {
            return self.list_games::<N>(collector);
        }
        self.check_memory::<N>()?;
        let too_many = || {
            Error::new(
                ErrorKind::Limit,
                "there are more games than 128 bits can count; cut them short with --max-plies",
            )
        };
        let mut layer = Layer::<N>::first(&self.tree);
        loop {
            if self.one_by_one {
                self.list_positions(&layer, collector)?;
            } else {
                self.count(&layer, collector).ok_or_else(too_many)??;
            }
            if layer.plies == self.tree.max_plies {
                return Ok(());
            }
            layer = layer.next(&self.tree).map_err(|_| too_many())?;
        }
    }

    fn check_memory<const N: usize>(&self) -> Result<()> {
        let needs = Layer::<N>::estimate_bytes(&self.tree);
        if let Some(ply) = needs.iter().position(|&bytes| bytes > self.memory_gib * GIB) {
            let (rules, allowed, peak) =
                (self.tree.rules, self.memory_gib, rough(needs.iter().copied().fold(0.0, f64::max) / GIB));
            stop!(
                Limit,
                "{rules} has too many positions: they would take about {peak} GiB, and --max-memory is {allowed}; try --max-plies {}",
                ply.saturating_sub(1)
            );
        }
        Ok(())
    }

    /// `None` if a count overflows.
    fn count<const N: usize>(&self, layer: &Layer<N>, collector: &mut Collector<Found>) -> Option<Result<()>> {
        let mut counts = [0_u128; 4];
        for (_, outcome, games) in layer.positions() {
            let count = &mut counts[outcome as usize];
            *count = count.checked_add(if self.positions { 1 } else { games })?;
        }
        let ends_here =
            |outcome: Outcome| self.positions || outcome != Outcome::Pending || layer.plies == self.tree.max_plies;
        let outcomes = [Outcome::AWins, Outcome::BWins, Outcome::Draw, Outcome::Pending].into_iter().zip(counts);
        Some(outcomes.filter(|&(outcome, count)| count > 0 && ends_here(outcome)).try_for_each(|(outcome, count)| {
            collector.add_row(&Origin::default(), &Found::new(outcome, layer.plies), count).map(drop)
        }))
    }

    fn list_positions<const N: usize>(&self, layer: &Layer<N>, collector: &mut Collector<Found>) -> Result<()> {
        let rules = self.tree.rules;
        let mut positions: Vec<(Key<N>, Outcome)> = layer.positions().map(|(key, outcome, _)| (key, outcome)).collect();
        positions.par_sort_unstable_by_key(|(key, _)| *key);
        run_tasks(positions.chunks(ROWS_PER_TASK), collector, |positions, sink| {
            let mut found = Found::new(Outcome::Pending, layer.plies);
            for (key, outcome) in positions {
                drawing::write_cells((0..rules.cells()).map(|cell| key.owner(cell)), rules.width(), &mut found.text);
                found.outcome = *outcome;
                sink.push(&Record::computed(), None, &found);
            }
        })
    }

    /// Each task lists the games of one opening.
    fn list_games<const N: usize>(&self, collector: &mut Collector<Found>) -> Result<()> {
        let (tree, plies) = (&self.tree, self.tree.estimate::<N>());
        let games: f64 = plies.iter().map(|ply| ply.games).sum();
        if games > MAX_GAMES_LISTED {
            let fits = plies.iter().take_while(|ply| ply.paths < MAX_GAMES_LISTED / 100.0).count().saturating_sub(1);
            stop!(
                Limit,
                "{} has about {} games, too many to list; count them with --summary, or try --max-plies {fits}",
                tree.rules,
                rough(games)
            );
        }
        let depth = plies.iter().position(|ply| ply.paths * ROWS_PER_TASK as f64 >= games).unwrap_or(tree.max_plies);
        let mut openings = Walk::<N>::new(tree, &[], depth);
        run_tasks(
            std::iter::from_fn(|| openings.next_game().map(|(cells, ..)| cells.to_vec())),
            collector,
            |opening, sink| {
                let (mut walk, mut found) =
                    (Walk::<N>::new(tree, &opening, tree.max_plies), Found::new(Outcome::Pending, 0));
                // The length of the text before each ply.
                let mut lengths = vec![0; tree.max_plies + 1];
                while let Some((cells, shared, outcome)) = walk.next_game() {
                    found.text.truncate(lengths[shared]);
                    for (ply, &cell) in cells.iter().enumerate().skip(shared) {
                        push_number(&mut found.text, tree.rules.choice_of(cell.into()) + 1);
                        lengths[ply + 1] = found.text.len();
                    }
                    (found.outcome, found.plies) = (outcome, cells.len());
                    sink.push(&Record::computed(), None, &found);
                }
            },
        )
    }
}

fn rough(number: f64) -> String {
    match number {
        ..10.0 => format!("{number:.2}"),
        ..1e6 => format!("{number:.0}"),
        ..1e300 => format!("10^{:.0}", number.log10()),
        _ => "10^300 or more".to_owned(),
    }
}
