//! Random games, refereed by the reference. It is slow, so all inputs draw on pools that are played once.

use gridtally::game::Rules;

use crate::reference::{Dice, Grid};

pub struct Game {
    /// The cell of each move, row by row from 0. The last may be illegal.
    pub cells: Vec<usize>,
    pub plies: usize,
    pub result: &'static str,
    pub problem: &'static str,
    /// The position after the legal moves.
    pub grid: Grid,
    pub grid_result: &'static str,
}

pub struct Pool {
    pub name: &'static str,
    pub rules: Rules,
    pub games: Vec<Game>,
}

pub fn pools(seed: u64) -> [Pool; 3] {
    let mut dice = Dice(seed);
    [
        ("tic-tac-toe", Rules::TIC_TAC_TOE, 5000),
        ("connect-four", Rules::CONNECT_FOUR, 1500),
        ("gomoku", Rules::GOMOKU, 300),
    ]
    .map(|(name, rules, count)| Pool { name, rules, games: (0..count).map(|_| play(&mut dice, rules)).collect() })
}

/// The cells or columns to play in. On a large board they lie close together, so that games end.
fn choices(dice: &mut Dice, rules: Rules) -> Vec<usize> {
    if rules.has_gravity() {
        return (0..rules.width()).collect();
    }
    let side = rules.width().min(7);
    let (top, left) = (dice.below(rules.height() - side + 1), dice.below(rules.width() - side + 1));
    (0..side * side).map(|cell| (top + cell / side) * rules.width() + left + cell % side).collect()
}

fn random_move(dice: &mut Dice, grid: &Grid, choices: &[usize]) -> Option<(usize, Grid)> {
    let next = dice.shuffled(choices).into_iter().find_map(|&choice| grid.with(choice, grid.mover()))?;
    Some((grid.cells.iter().zip(&next.cells).position(|(before, after)| before != after)?, next))
}

fn play(dice: &mut Dice, rules: Rules) -> Game {
    let (choices, mut grid, mut cells) = (choices(dice, rules), Grid::new(rules), Vec::new());
    let most_plies = if dice.below(4) == 0 { 1 + dice.below(choices.len() + 2) } else { usize::MAX };
    while cells.len() < most_plies && grid.result() == "Pending" {
        let Some((cell, next)) = random_move(dice, &grid, &choices) else { break };
        cells.push(cell);
        grid = next;
    }
    let (plies, grid_result) = (cells.len(), grid.result());
    let result = match grid_result {
        "X" => "A",
        "O" => "B",
        other => other,
    };
    let (extra, result, problem) = match result {
        "Pending" if !rules.has_gravity() && dice.below(4) == 0 => (Some(dice.pick(&cells)), "Invalid", "occupied"),
        "A" | "B" if dice.below(12) == 0 => match random_move(dice, &grid, &choices) {
            Some((cell, _)) => (Some(cell), result, "after-end"),
            None => (None, result, ""),
        },
        _ => (None, result, ""),
    };
    cells.extend(extra);
    Game { cells, plies, result, problem, grid, grid_result }
}
