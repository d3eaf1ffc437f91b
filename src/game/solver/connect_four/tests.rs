//! The search against the table of small boards, and the opening against itself and against the search.

use hashbrown::HashSet;

use super::ConnectFourSolver;
use super::bitboard::{COLUMNS, each_cell};
use super::opening::{self, LAST_PLY};
use super::position::{BoardShape, Position};
use super::retrieval::RetrievalTable;
use super::retrieval_builder::{ScoredKey, encode};
use crate::game::solver::score::Score;
use crate::game::solver::small::SmallSolver;
use crate::game::{Game, Outcome, Rules};
use crate::random::Random;

const SHAPE: BoardShape = BoardShape::STANDARD;

fn with_gravity(width: usize, height: usize) -> Rules {
    Rules::new(width, height, 4).unwrap().with_gravity(true)
}

/// The position of a random game that is not over after so many plies.
fn random_position(shape: BoardShape, plies: usize, random: &mut Random) -> Position {
    let mut position = Position::default();
    while position.plies() < plies {
        let stones: Vec<u64> = each_cell(shape.playable(position) & !shape.winning_moves(position)).collect();
        // A game in which every move wins is started again.
        position = if stones.is_empty() { Position::default() } else { position.after(random.pick(&stones)) };
    }
    position
}

/// Compares the two solvers on every unfinished position of a board, and returns how many there are.
fn compare_with_small_solver(rules: Rules) -> usize {
    let search = ConnectFourSolver::new(rules);
    let table = SmallSolver::new(rules);
    let mut games = vec![Game::new(rules)];
    let mut seen = HashSet::new();
    while let Some(game) = games.pop() {
        let mover = game.seat_to_move();
        let position = search.position(game.board(), mover);
        if game.outcome() != Outcome::Pending || !seen.insert((position.mine, position.occupied)) {
            continue;
        }
        let score = Score::from_stones_left(search.score(position), rules.cell_count() - game.plies());
        assert_eq!(score, table.score(game.board(), mover), "{rules}: {:?}", game.played());
        for column in 0..rules.width() {
            let mut next = game.clone();
            if next.play(column).is_ok() {
                games.push(next);
            }
        }
    }
    seen.len()
}

#[test]
fn the_search_equals_the_table_on_every_position_of_small_boards() {
    // Edelkamp and Kissmann count 161,029 positions on 4x4, of which 26,740 are finished.
    assert_eq!(compare_with_small_solver(with_gravity(4, 4)), 134_289);
    for (width, height) in [(5, 3), (4, 3), (3, 5), (2, 7), (8, 1), (6, 2)] {
        let positions = compare_with_small_solver(with_gravity(width, height));
        assert!(positions > 500, "{width}x{height}: {positions}");
    }
}

/// Plain alpha-beta.
fn naive_score(shape: BoardShape, position: Position, mut alpha: i32, beta: i32) -> i32 {
    let empty_count = shape.empty_count(position);
    if empty_count == 0 {
        return 0;
    }
    if shape.winning_moves(position) != 0 {
        return (empty_count + 1) / 2;
    }
    for stone in each_cell(shape.playable(position)) {
        alpha = alpha.max(-naive_score(shape, position.after(stone), -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

#[test]
fn the_search_equals_plain_alpha_beta_late_in_games_on_large_boards() {
    let mut random = Random::new(1);
    for (width, height) in [(7, 6), (6, 7), (8, 5), (7, 5), (6, 6), (5, 4)] {
        let shape = BoardShape::new(width, height);
        let solver = ConnectFourSolver::new(with_gravity(width, height));
        let positions = (0..).map(|round| random_position(shape, width * height - 13 - round % 2, &mut random));
        for position in positions.filter(|&position| shape.immediate_score(position).is_none()).take(100) {
            assert_eq!(
                solver.score(position),
                naive_score(shape, position, -99, 99),
                "{width}x{height}: {position:x?}"
            );
        }
    }
}

#[test]
fn the_opening_agrees_with_itself_from_ply_to_ply() {
    let mut random = Random::new(2);
    for plies in (0..LAST_PLY).cycle().take(3000) {
        let position = random_position(SHAPE, plies, &mut random);
        let score = |position| opening::score(SHAPE, position).unwrap();
        let move_scores =
            each_cell(SHAPE.playable(position)).map(|stone| match stone & SHAPE.winning_moves(position) {
                0 => -score(position.after(stone)),
                _ => (SHAPE.empty_count(position) + 1) / 2,
            });
        assert_eq!(move_scores.max(), Some(score(position)), "{position:x?}");
    }
}

#[test]
fn the_opening_agrees_with_the_search() {
    let solver = ConnectFourSolver::new(Rules::CONNECT_FOUR);
    let mut random = Random::new(3);
    for _ in 0..40 {
        let position = random_position(SHAPE, LAST_PLY, &mut random);
        assert_eq!(opening::score(SHAPE, position), Some(solver.searched_score(position)), "{position:x?}");
    }
}

#[test]
fn the_opening_does_not_answer_for_a_board_that_play_cannot_reach() {
    // From the bottom of the first column: O, X, X, O, with X to move.
    assert_eq!(opening::score(SHAPE, Position { mine: 0b0110, occupied: 0b1111 & COLUMNS[0] }), None);
}

#[test]
fn a_table_gives_back_the_scores_that_it_was_built_from() {
    let entry = |number: u64| ScoredKey { key: number * number, score: number.trailing_zeros() as i32 - 3 };
    let scores: Vec<ScoredKey> = (1..20_000).map(entry).collect();
    let bytes = encode(&scores);
    assert!(scores.iter().all(|&ScoredKey { key, score }| RetrievalTable::new(&bytes).get(key) == score));
    // These scores have an entropy of two bits.
    assert!(bytes.len() * 8 < scores.len() * 22 / 10);
}
