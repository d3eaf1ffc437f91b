//! Takes a census, and turns each of its layers into rows: counts of games or positions, or the positions themselves.

use std::ops::Range;

use rayon::prelude::*;

use super::limits::check_memory;
use super::rows::{EnumeratedRow, ROWS_PER_TASK};
use crate::engine::run_tasks;
use crate::error::{Error, ErrorKind, Result};
use crate::game::census::{CountOverflow, Layer};
use crate::game::position_key::PositionKey;
use crate::game::tree::GameTree;
use crate::game::{Outcome, Rules, drawing};
use crate::input::Record;
use crate::output::{Collector, RowOrigin, Sink};

/// Every outcome, each at the index `outcome as usize`.
const OUTCOMES: [Outcome; 4] = [Outcome::AWins, Outcome::BWins, Outcome::Draw, Outcome::Pending];

/// What is wanted from a census.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CensusOutput {
    CountGames,
    CountPositions,
    ListPositions,
}

/// Adds the rows of each ply of `tree` in turn.
pub fn take_census<const WORDS: usize>(
    tree: &GameTree,
    output: CensusOutput,
    max_memory_gib: f64,
    collector: &mut Collector<EnumeratedRow>,
) -> Result<()> {
    check_memory(tree, Layer::<WORDS>::BYTES_PER_POSITION, max_memory_gib)?;
    let mut layer = Layer::<WORDS>::first(tree);
    loop {
        let is_last_layer = layer.plies == tree.max_plies;
        if output == CensusOutput::ListPositions {
            list_positions(&layer, tree.rules, collector)?;
        } else {
            let mut counts = count_by_outcome(&layer, output).map_err(too_many_games)?;
            // A game that goes on is counted in the layer in which it ends or is cut off.
            if output == CensusOutput::CountGames && !is_last_layer {
                counts[Outcome::Pending as usize] = 0;
            }
            add_counts(counts, layer.plies, collector)?;
        }
        if is_last_layer {
            return Ok(());
        }
        layer = layer.next(tree).map_err(too_many_games)?;
    }
}

fn too_many_games(_: CountOverflow) -> Error {
    Error::new(ErrorKind::Limit, "there are more games than 128 bits can count; cut them short with --max-plies")
}

/// The games or the positions of a layer, for each of `OUTCOMES`.
fn count_by_outcome<const WORDS: usize>(
    layer: &Layer<WORDS>,
    output: CensusOutput,
) -> std::result::Result<[u128; OUTCOMES.len()], CountOverflow> {
    let mut counts = [0_u128; OUTCOMES.len()];
    for position in layer.positions() {
        let amount = if output == CensusOutput::CountGames { position.games } else { 1 };
        let count = &mut counts[position.outcome as usize];
        *count = count.checked_add(amount).ok_or(CountOverflow)?;
    }
    Ok(counts)
}

/// Adds one row for each outcome that occurs, and gives it the weight of its count.
fn add_counts(counts: [u128; OUTCOMES.len()], plies: usize, collector: &mut Collector<EnumeratedRow>) -> Result<()> {
    for (outcome, count) in OUTCOMES.into_iter().zip(counts) {
        if count > 0 {
            collector.add_row(&RowOrigin::default(), &EnumeratedRow::new(outcome, plies), count)?;
        }
    }
    Ok(())
}

/// Adds a row for each position of a layer, in the order of their keys.
fn list_positions<const WORDS: usize>(
    layer: &Layer<WORDS>,
    rules: Rules,
    collector: &mut Collector<EnumeratedRow>,
) -> Result<()> {
    let mut positions: Vec<(PositionKey<WORDS>, Outcome)> =
        layer.positions().map(|position| (position.key, position.outcome)).collect();
    positions.par_sort_unstable_by_key(|&(key, _)| key);
    run_on_ranges(positions.len(), collector, &|range, sink| {
        let mut row = EnumeratedRow::new(Outcome::Pending, layer.plies);
        for (key, outcome) in &positions[range] {
            drawing::write_cells((0..rules.cell_count()).map(|cell| key.owner(cell)), rules.width(), &mut row.text);
            row.outcome = *outcome;
            sink.push(&Record::computed(), None, &row);
        }
    })
}

/// Cuts `0..row_count` into ranges, and runs `task` on each. The task is `dyn` so that the engine's loop is compiled
/// once, and not for each size of key.
fn run_on_ranges(
    row_count: usize,
    collector: &mut Collector<EnumeratedRow>,
    task: &(dyn Fn(Range<usize>, &mut Sink<EnumeratedRow>) + Sync),
) -> Result<()> {
    let ranges = (0..row_count).step_by(ROWS_PER_TASK).map(|start| start..row_count.min(start + ROWS_PER_TASK));
    run_tasks(ranges, collector, task)
}
