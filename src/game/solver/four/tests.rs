//! The search against the table of small boards, and the opening against itself and against the search.

use hashbrown::HashSet;

use super::FourSolver;
use super::opening::{self, LAST_PLY};
use super::position::{COLUMNS, Position, Shape, each};
use super::retrieval::Retrieval;
use super::retrieval_builder::encode;
use crate::game::solver::score::Score;
use crate::game::solver::small::SmallSolver;
use crate::game::{Game, Outcome, Rules};
use crate::random::Random;

const SHAPE: Shape = Shape::STANDARD;

fn with_gravity(width: usize, height: usize) -> Rules {
    Rules::new(width, height, 4).unwrap().with_gravity(true)
}

/// An unfinished game of that length.
fn random_position(shape: Shape, plies: usize, random: &mut Random) -> Position {
    let mut step = |position: Position| {
        let stones: Vec<u64> = each(shape.playable(position) & !shape.wins_at_once(position)).collect();
        (!stones.is_empty()).then(|| position.after(random.pick(&stones)))
    };
    std::iter::repeat_with(|| (0..plies).try_fold(Position::default(), |position, _| step(position)))
        .flatten()
        .next()
        .unwrap()
}

#[test]
fn the_search_equals_the_table_on_every_position_of_small_boards() {
    for (width, height, positions) in
        [(4, 4, 134_289), (5, 3, 0), (4, 3, 0), (3, 5, 0), (2, 7, 0), (8, 1, 0), (6, 2, 0)]
    {
        let rules = with_gravity(width, height);
        let (search, table) = (FourSolver::new(rules), SmallSolver::new(rules));
        let (mut games, mut seen) = (vec![Game::new(rules)], HashSet::new());
        while let Some(game) = games.pop() {
            let (board, mover) = (game.board(), game.seat_to_move());
            let position = search.position(board, mover);
            if game.outcome() != Outcome::Pending || !seen.insert((position.mine, position.all)) {
                continue;
            }
            let score = Score::of_stones_left(search.score(position), rules.cells() - game.plies());
            assert_eq!(score, table.score(board, mover), "{rules}: {:?}", game.played());
            games.extend((0..width).filter_map(|column| {
                let mut next = game.clone();
                next.play(column).ok().map(|()| next)
            }));
        }
        // Edelkamp and Kissmann count 161,029 positions on 4x4, of which 26,740 are finished.
        assert!(seen.len() == positions || (positions == 0 && seen.len() > 500), "{rules}: {}", seen.len());
    }
}

/// Plain alpha-beta.
fn naive_score(shape: Shape, position: Position, mut least: i32, most: i32) -> i32 {
    match shape.empties(position) {
        0 => return 0,
        empties if shape.wins_at_once(position) != 0 => return (empties + 1) / 2,
        _ => {}
    }
    for stone in each(shape.playable(position)) {
        least = least.max(-naive_score(shape, position.after(stone), -most, -least));
        if least >= most {
            break;
        }
    }
    least
}

#[test]
fn the_search_equals_plain_alpha_beta_late_in_games_on_large_boards() {
    let mut random = Random::new(1);
    for (width, height) in [(7, 6), (6, 7), (8, 5), (7, 5), (6, 6), (5, 4)] {
        let (shape, solver) = (Shape::new(width, height), FourSolver::new(with_gravity(width, height)));
        let positions = (0..).map(|round| random_position(shape, width * height - 13 - round % 2, &mut random));
        for position in positions.filter(|&position| shape.plain_score(position).is_none()).take(100) {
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
        let best = each(SHAPE.playable(position)).map(|stone| match stone & SHAPE.wins_at_once(position) {
            0 => -score(position.after(stone)),
            _ => (SHAPE.empties(position) + 1) / 2,
        });
        assert_eq!(best.max(), Some(score(position)), "{position:x?}");
    }
}

#[test]
fn the_opening_agrees_with_the_search() {
    let (solver, mut random) = (FourSolver::new(Rules::CONNECT_FOUR), Random::new(3));
    for _ in 0..40 {
        let position = random_position(SHAPE, LAST_PLY, &mut random);
        assert_eq!(opening::score(SHAPE, position), Some(solver.searched_score(position)), "{position:x?}");
    }
}

#[test]
fn the_opening_does_not_answer_for_a_board_that_play_cannot_reach() {
    // From the bottom of the first column: O, X, X, O, with X to move.
    assert_eq!(opening::score(SHAPE, Position { mine: 0b0110, all: 0b1111 & COLUMNS[0] }), None);
}

#[test]
fn a_table_gives_back_the_scores_that_it_was_built_from() {
    let scores: Vec<(u64, i32)> = (1..20_000_u64).map(|key| (key * key, key.trailing_zeros() as i32 - 3)).collect();
    let bytes = encode(&scores);
    assert!(scores.iter().all(|&(key, score)| Retrieval::new(&bytes).get(key) == score));
    // These scores have an entropy of two bits.
    assert!(bytes.len() * 8 < scores.len() * 22 / 10);
}
