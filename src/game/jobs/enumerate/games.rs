//! Lists every game. A shallow walk cuts the tree into openings, and each task lists the games of one opening.

use super::limits::check_game_count;
use super::rows::{EnumeratedRow, ROWS_PER_TASK};
use crate::engine::run_tasks;
use crate::error::Result;
use crate::game::Outcome;
use crate::game::estimate::estimate_plies;
use crate::game::tree::GameTree;
use crate::game::walk::GameWalk;
use crate::input::Record;
use crate::output::{Collector, Sink};
use crate::text::push_number;

/// Adds a row for each game of `tree`, in order.
pub fn list_games<const WORDS: usize>(tree: &GameTree, collector: &mut Collector<EnumeratedRow>) -> Result<()> {
    let mut walk = GameWalk::<WORDS>::new(tree, &[], opening_plies(tree)?);
    let mut openings = std::iter::from_fn(|| walk.next_game().map(|opening| opening.cells.to_vec()));
    run_on_openings(&mut openings, collector, &|opening, sink| list_games_from::<WORDS>(tree, &opening, sink))
}

/// The length of opening that gives a task about `ROWS_PER_TASK` games. Fails if there are too many games.
fn opening_plies(tree: &GameTree) -> Result<usize> {
    let plies = estimate_plies(tree);
    let games: f64 = plies.iter().map(|ply| ply.games).sum();
    check_game_count(tree.rules, games, &plies)?;
    Ok(plies.iter().position(|ply| ply.paths * ROWS_PER_TASK as f64 >= games).unwrap_or(tree.max_plies))
}

/// Takes `dyn` arguments so that the engine's loop is compiled once, and not for each size of key.
fn run_on_openings(
    openings: &mut (dyn Iterator<Item = Vec<u16>> + Send),
    collector: &mut Collector<EnumeratedRow>,
    task: &(dyn Fn(Vec<u16>, &mut Sink<EnumeratedRow>) + Sync),
) -> Result<()> {
    run_tasks(openings, collector, task)
}

/// Adds a row for each game that starts with `opening`.
fn list_games_from<const WORDS: usize>(tree: &GameTree, opening: &[u16], sink: &mut Sink<EnumeratedRow>) {
    let mut walk = GameWalk::<WORDS>::new(tree, opening, tree.max_plies);
    let mut row = EnumeratedRow::new(Outcome::Pending, 0);
    // The length of the text before each ply. A game keeps the text of the moves that it shares with the last one.
    let mut text_lengths = vec![0; tree.max_plies + 1];
    while let Some(game) = walk.next_game() {
        row.text.truncate(text_lengths[game.shared_plies]);
        for (ply, &cell) in game.cells.iter().enumerate().skip(game.shared_plies) {
            push_number(&mut row.text, tree.rules.choice_of(cell.into()) + 1);
            text_lengths[ply + 1] = row.text.len();
        }
        row.outcome = game.outcome;
        row.plies = game.cells.len();
        sink.push(&Record::computed(), None, &row);
    }
}
