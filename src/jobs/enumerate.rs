//! `enumerate`: every game or position, listed by walking the tree or counted a ply at a time.

use rayon::prelude::*;

use crate::error::{Error, Result, stop};
use crate::game::census::Layer;
use crate::game::tree::{Key, Tree, Walk};
use crate::game::{Outcome, drawing};
use crate::input::Record;
use crate::output::{Column, Origin, Output, Value};
use crate::pipeline::run_tasks;
use crate::text::push_number;

/// At ten million rows a second, more than this takes hours and fills any disk.
const MOST_GAMES_LISTED: f64 = 1e10;
const ROWS_PER_TASK: usize = 4096;
const GIB: f64 = (1_u64 << 30) as f64;

pub struct Enumeration {
    pub tree: Tree,
    pub positions: bool,
    pub memory_gib: f64,
}

pub fn columns(positions: bool) -> Vec<Column> {
    match positions {
        true => vec![Column::name("board"), Column::text("cells"), Column::number("plies"), Column::text("result")],
        false => vec![Column::name("game"), Column::text("moves"), Column::text("result"), Column::number("plies")],
    }
}

impl Enumeration {
    pub fn run(&self, output: &mut Output) -> Result<()> {
        output.bind_computed()?;
        // A position's key takes as few words as its board allows.
        match self.tree.rules.cells() {
            ..=32 => self.run_with::<1>(output),
            33..=64 => self.run_with::<2>(output),
            65..=256 => self.run_with::<8>(output),
            _ => self.run_with::<22>(output),
        }
    }

    fn run_with<const N: usize>(&self, output: &mut Output) -> Result<()> {
        let one_by_one = ["game", "moves", "board", "cells"].iter().any(|column| output.uses(column));
        if one_by_one && !self.positions {
            return self.list_games::<N>(output);
        }
        self.check_memory::<N>()?;
        let too_many = || Error::new("there are more games than 128 bits can count; cut them short with --max-plies");
        let mut layer = Layer::<N>::first(&self.tree);
        loop {
            if one_by_one {
                self.list_positions(&layer, output)?;
            } else {
                self.count(&layer, output).ok_or_else(too_many)??;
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
                "{rules} has too many positions: they would take about {peak} GiB, and --max-memory is {allowed}; try --max-plies {}",
                ply.saturating_sub(1)
            );
        }
        Ok(())
    }

    /// `None` if a count overflows.
    fn count<const N: usize>(&self, layer: &Layer<N>, output: &mut Output) -> Option<Result<()>> {
        let mut counts = [0_u128; 4];
        for (_, outcome, games) in layer.positions() {
            let count = &mut counts[outcome as usize];
            *count = count.checked_add(if self.positions { 1 } else { games })?;
        }
        let ends_here =
            |outcome: Outcome| self.positions || outcome != Outcome::Pending || layer.plies == self.tree.max_plies;
        let outcomes = [Outcome::AWins, Outcome::BWins, Outcome::Draw, Outcome::Pending].into_iter().zip(counts);
        Some(outcomes.filter(|&(outcome, count)| count > 0 && ends_here(outcome)).try_for_each(|(outcome, count)| {
            output.count(&Origin::default(), &self.values("", outcome, layer.plies), count)
        }))
    }

    fn values<'a>(&self, text: &'a str, outcome: Outcome, plies: usize) -> [Value<'a>; 3] {
        match self.positions {
            true => [Value::Word(text), Value::count(plies), Value::Word(outcome.mark_name())],
            false => [Value::Word(text), Value::Word(outcome.name()), Value::count(plies)],
        }
    }

    fn list_positions<const N: usize>(&self, layer: &Layer<N>, output: &mut Output) -> Result<()> {
        let rules = self.tree.rules;
        let mut positions: Vec<(Key<N>, Outcome)> = layer.positions().map(|(key, outcome, _)| (key, outcome)).collect();
        positions.par_sort_unstable_by_key(|(key, _)| *key);
        run_tasks(positions.chunks(ROWS_PER_TASK), output, |positions, sink| {
            let mut cells = String::new();
            for (key, outcome) in positions {
                drawing::write_cells((0..rules.cells()).map(|cell| key.owner(cell)), rules.width(), &mut cells);
                sink.push(&Record::computed(), &self.values(&cells, *outcome, layer.plies));
            }
        })
    }

    /// Each task lists the games of one opening.
    fn list_games<const N: usize>(&self, output: &mut Output) -> Result<()> {
        let (tree, plies) = (&self.tree, self.tree.estimate::<N>());
        let games: f64 = plies.iter().map(|ply| ply.games).sum();
        if games > MOST_GAMES_LISTED {
            let fits = plies.iter().take_while(|ply| ply.paths < MOST_GAMES_LISTED / 100.0).count().saturating_sub(1);
            stop!(
                "{} has about {} games, too many to list; count them with --summary, or try --max-plies {fits}",
                tree.rules,
                rough(games)
            );
        }
        let depth = plies.iter().position(|ply| ply.paths * ROWS_PER_TASK as f64 >= games).unwrap_or(tree.max_plies);
        let mut openings = Walk::<N>::new(tree, &[], depth);
        run_tasks(
            std::iter::from_fn(|| openings.next_game().map(|(cells, ..)| cells.to_vec())),
            output,
            |opening, sink| {
                let (mut walk, mut moves) = (Walk::<N>::new(tree, &opening, tree.max_plies), String::new());
                // The length of the text before each ply.
                let mut lengths = vec![0; tree.max_plies + 1];
                while let Some((cells, shared, outcome)) = walk.next_game() {
                    moves.truncate(lengths[shared]);
                    for (ply, &cell) in cells.iter().enumerate().skip(shared) {
                        push_number(&mut moves, tree.rules.choice_of(cell.into()) + 1);
                        lengths[ply + 1] = moves.len();
                    }
                    sink.push(&Record::computed(), &self.values(&moves, outcome, cells.len()));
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
