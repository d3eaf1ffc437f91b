//! A game shows its mover, cells and history, goes to text and back, and can be solved.

use gridtally::game::{Cell, Game, IllegalMove, InvalidGame, Notation, Outcome, Player, Rules, Solver};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::{arbitrary, seeded};

const RULES: Rules = Rules::TIC_TAC_TOE;

/// Each game that is one legal move further, with that move.
fn children(game: &Game) -> Vec<(Cell, Game)> {
    let child = |(cell, _)| {
        let mut child = game.clone();
        child.play_at(cell).is_ok().then_some((cell, child))
    };
    game.cells().filter_map(child).collect()
}

/// Tries a cell for each pick, and gives the game and the cells that it took.
fn played(rules: Rules, picks: &[Index]) -> (Game, Vec<Cell>) {
    let mut game = Game::new(rules);
    let cells: Vec<Cell> = game.cells().map(|(cell, _)| cell).collect();
    let taken = picks.iter().map(|pick| *pick.get(&cells)).filter(|&cell| game.play_at(cell).is_ok()).collect();
    (game, taken)
}

/// The outcome and the final length under perfect play, by trying everything.
fn minimax(game: &Game) -> (Outcome, usize) {
    let Some(mover) = game.mover() else { return (game.outcome(), game.plies()) };
    let worth = |&(outcome, plies): &(Outcome, usize)| match (outcome, mover) {
        (Outcome::Draw, _) => 0,
        (Outcome::AWins, Player::A) | (Outcome::BWins, Player::B) => 100 - plies as i32,
        _ => plies as i32 - 100,
    };
    children(game).iter().map(|(_, child)| minimax(child)).max_by_key(worth).unwrap()
}

#[test]
fn a_game_shows_its_mover_cells_and_history() {
    let mut game = Game::new(Rules::CONNECT_FOUR);
    assert_eq!((game.rules(), game.mover(), game.cells().len()), (Rules::CONNECT_FOUR, Some(Player::A), 42));
    game.play(3).unwrap();
    assert_eq!(game.play_at(Cell::new(3, 3)), Err(IllegalMove::Floating));
    assert_eq!(game.play_at(Cell::new(5, 3)), Err(IllegalMove::Occupied));
    assert_eq!(game.play_at(Cell::new(4, 7)), Err(IllegalMove::OffBoard));
    assert_eq!(game.mover(), Some(Player::B));
    game.play_at(Cell::new(4, 3)).unwrap();
    assert_eq!(game.history().map(|cell| (cell.row(), cell.column())).collect::<Vec<_>>(), [(5, 3), (4, 3)]);
    let stones: Vec<_> = game.cells().filter_map(|(cell, owner)| Some((cell, owner?))).collect();
    assert_eq!(stones, [(Cell::new(4, 3), Player::B), (Cell::new(5, 3), Player::A)]);
    assert_eq!(Notation::Cells.read("14253", RULES).unwrap().mover(), None);
}

#[test]
fn each_notation_has_its_spelling() {
    let game = Notation::Cells.read("5, 1, 8", RULES).unwrap();
    for (notation, text) in [
        (Notation::Pairs, "[[1,1],[0,0],[2,1]]"),
        (Notation::Cells, "518"),
        (Notation::Algebraic, "b2 a3 b1"),
        (Notation::Magic, "521"),
    ] {
        assert_eq!(notation.write(&game).as_deref(), Some(text));
    }
    assert_eq!(Notation::Magic.write(&Game::new(Rules::GOMOKU)), None);
}

#[test]
fn a_text_that_is_no_game_names_its_first_bad_move() {
    let illegal = |ply, why| InvalidGame::Illegal { ply, why };
    for (notation, text, rules, error) in [
        (Notation::Cells, "5 1 5", RULES, illegal(3, IllegalMove::Occupied)),
        (Notation::Cells, "142536", RULES, illegal(6, IllegalMove::AfterEnd)),
        (Notation::Cells, "1111111", Rules::CONNECT_FOUR, illegal(7, IllegalMove::ColumnFull)),
        (Notation::Algebraic, "b2 d1", RULES, illegal(2, IllegalMove::OffBoard)),
        (Notation::Cells, "5 ? 5", RULES, InvalidGame::Unreadable { ply: 2 }),
        (Notation::Magic, "5", Rules::GOMOKU, InvalidGame::Unreadable { ply: 1 }),
    ] {
        assert_eq!(notation.read(text, rules).unwrap_err(), error, "{text}");
    }
    assert_eq!(illegal(3, IllegalMove::Occupied).to_string(), "move 3 is illegal: the cell is already taken");
}

#[test]
fn a_solver_takes_only_boards_that_can_be_solved_and_its_own_rules() {
    assert!(Solver::new(Rules::CONNECT_FOUR).is_some() && Solver::new(Rules::GOMOKU).is_none());
    assert_eq!(Solver::new(RULES).unwrap().solve(&Game::new(RULES.with_gravity(true))), None);
}

proptest! {
    #![proptest_config(seeded::cases(200))]

    #[test]
    fn any_game_reads_back_as_it_was_written(rules in arbitrary::rules(26), picks in vec(any::<Index>(), 0..40)) {
        let (game, taken) = played(rules, &picks);
        for notation in [Notation::Pairs, Notation::Cells, Notation::Algebraic] {
            let text = notation.write(&game).unwrap();
            let history = notation.read(&text, rules).map(|game| game.history().collect());
            prop_assert_eq!(history, Ok(taken.clone()), "{:?} {}", notation, text);
        }
    }

    #[test]
    fn solutions_agree_with_minimax(rules in arbitrary::rules(3), picks in vec(any::<Index>(), 1..8)) {
        let (game, _) = played(rules, &picks);
        let (solution, (outcome, plies)) = (Solver::new(rules).unwrap().solve(&game).unwrap(), minimax(&game));
        let sound = children(&game).into_iter().filter(|(_, child)| minimax(child).0 == outcome);
        let mut best_moves: Vec<Cell> = sound.map(|(cell, _)| cell).collect();
        if rules.has_gravity() {
            best_moves.sort_by_key(|cell| cell.column());
        }
        prop_assert_eq!(
            (solution.outcome, solution.plies_left, solution.best_moves),
            (outcome, plies - game.plies(), best_moves)
        );
    }
}
