//! The library's rules against naive references.

mod arbitrary;
mod reference;
mod seeded;

use std::collections::HashSet;

use gridtally::bingo::{Calls, Card, Cell, Progress};
use gridtally::game::{Game, IllegalMove, InvalidRules, Outcome, Rules};
use gridtally::words::{Bag, LetterRules};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use reference::Grid;

/// The ply on which somebody wins, by a counter for each line and player.
fn win_by_counters(cells: &[usize]) -> Option<usize> {
    let mut counters = [[0; 8]; 2];
    cells.iter().enumerate().position(|(ply, cell)| {
        let (row, column) = (cell / 3, cell % 3);
        let lines = [Some(row), Some(3 + column), (row == column).then_some(6), (row + column == 2).then_some(7)];
        lines.into_iter().flatten().for_each(|line| counters[ply % 2][line] += 1);
        counters[ply % 2].contains(&3)
    })
}

/// The same by the magic square: three of one player's cells sum to 15.
fn win_by_magic_square(cells: &[usize]) -> Option<usize> {
    let magic = |ply: usize| [2, 9, 4, 7, 5, 3, 6, 1, 8][cells[ply]];
    let earlier = |ply: usize| (ply % 2..ply).step_by(2);
    (0..cells.len()).find(|&last| {
        earlier(last).any(|middle| earlier(middle).any(|first| magic(first) + magic(middle) + magic(last) == 15))
    })
}

#[test]
fn all_repeat_free_sequences_agree_with_two_references() {
    fn extend(cells: &mut Vec<usize>, game: &mut Game) -> usize {
        let mut sequences = 0;
        for cell in 0..9 {
            if cells.contains(&cell) {
                continue;
            }
            cells.push(cell);
            let win = win_by_counters(cells);
            assert_eq!(win, win_by_magic_square(cells), "{cells:?}");
            game.restart();
            let played = cells.iter().try_for_each(|&cell| game.play(cell));
            let expected = match win {
                Some(ply) => ([Outcome::AWins, Outcome::BWins][ply % 2], ply + 1),
                None => (if cells.len() == 9 { Outcome::Draw } else { Outcome::Pending }, cells.len()),
            };
            assert_eq!((game.outcome(), game.plies()), expected, "{cells:?}");
            assert_eq!(played.err(), (expected.1 < cells.len()).then_some(IllegalMove::AfterEnd));
            sequences += 1 + extend(cells, game);
            cells.pop();
        }
        sequences
    }
    assert_eq!(extend(&mut Vec::new(), &mut Game::new(Rules::TIC_TAC_TOE)), 986_409);
}

/// Rules, and enough attempts to finish most games. An attempt may be taken already, or just off the board.
fn rules_and_attempts() -> impl Strategy<Value = (Rules, Vec<Index>)> {
    prop_oneof![
        19 => (arbitrary::rules(8), vec(any::<Index>(), 0..400)),
        1 => (arbitrary::rules(26), vec(any::<Index>(), 0..2000)),
    ]
}

proptest! {
    #![proptest_config(seeded::cases(1500))]

    #[test]
    fn bitboards_agree_with_a_grid_under_random_rules((rules, attempts) in rules_and_attempts()) {
        let (mut game, mut grid) = (Game::new(rules), Grid::new(rules));
        let choices = if rules.has_gravity() { rules.width() } else { grid.cells.len() };
        for choice in attempts.iter().map(|attempt| attempt.index(choices + 1)) {
            let next = grid.with(choice, grid.mover());
            prop_assert_eq!(game.play(choice).is_ok(), next.is_some(), "{} on {}", choice, grid.spelt());
            let Some(next) = next else { continue };
            grid = next;
            prop_assert_eq!(["X", "O", "Draw", "Pending"][game.outcome() as usize], grid.result(), "{}", grid.spelt());
            if game.outcome() != Outcome::Pending {
                break;
            }
        }
        let mut line = Grid::new(rules);
        game.winning_cells().into_iter().for_each(|cell| line.cells[cell] = grid.cells[cell]);
        prop_assert!(grid.result() == "Draw" || line.result() == grid.result(), "{}", grid.spelt());
    }
}

#[test]
fn impossible_rules_and_cards_are_refused() {
    assert_eq!(
        [Rules::new(27, 3, 3), Rules::new(0, 3, 3), Rules::new(3, 3, 4)],
        [InvalidRules::Size, InvalidRules::Size, InvalidRules::Connect].map(Err)
    );
    assert_eq!(
        [Card::new(0, vec![Cell::Free]), Card::new(2, vec![Cell::Free; 3]), Card::new(1, vec![])],
        [None, None, None]
    );
}

const LETTERS: &[&str] = &[
    "a",
    "b",
    "e",
    "é",
    "e\u{301}",
    "\u{301}",
    "я",
    "字",
    "👨‍👩‍👧",
    "🇩🇪",
    "q\u{307}",
    "\u{1100}",
    "\u{1161}",
    "'",
    "\r",
    "\n",
];

/// The words share the first few of `LETTERS`, so that some groups are all ASCII. A few have counts past a byte.
fn group() -> impl Strategy<Value = Vec<String>> {
    let longest = prop_oneof![99 => Just(12), 1 => Just(2000)];
    (2..=LETTERS.len(), longest)
        .prop_flat_map(|(letters, longest)| vec(arbitrary::word(&LETTERS[..letters], longest), 1..=3))
}

proptest! {
    #![proptest_config(seeded::cases(3000))]

    #[test]
    fn bags_agree_with_a_map_of_counts(words in group()) {
        let rules = LetterRules::default();
        let mut common = Bag::of(&words[0], rules);
        words.iter().for_each(|word| common.intersect(&Bag::of(word, rules)));
        let expected = reference::common_letters(&words);
        prop_assert_eq!((common.to_string(), common.len()), (expected.concat(), expected.len()));
    }
}

#[test]
fn folding_keeps_the_number_of_letters() {
    let rules = LetterRules::default().ignore_case(true);
    for (word, letters) in
        [("Straße", "aerstß"), ("ẞß", "ßß"), ("İI\u{307}Iı", "iiiı"), ("Σσς", "σσσ"), ("J\u{30C}ǰ", "ǰǰ")]
    {
        assert_eq!(Bag::of(word, rules).to_string(), letters);
    }
    assert_eq!(Bag::of("l'été-2 b", rules.letters_only(true)).to_string(), "bltéé");
    assert_eq!([rules, rules.code_points(true)].map(|rules| Bag::of("🇩🇪q\u{307}", rules).len()), [2, 4]);
}

proptest! {
    #![proptest_config(seeded::cases(3000))]

    #[test]
    fn cards_agree_with_a_replay(
        (width, height) in (1..=6_usize, 1..=6_usize),
        numbers in vec(0..40_u32, 36),
        balls in vec(0..40_u32, 0..60),
        // Large balls are looked up in another way than small ones.
        scale in select(&[1, 100_000_000][..]),
    ) {
        let card: Vec<u32> = numbers[..width * height].iter().map(|number| number * scale).collect();
        let calls: Vec<u32> = balls.iter().map(|ball| ball * scale).collect();
        let ways = reference::rows_and_columns(width, height);
        let progress = Card::new(width, card.iter().copied().map(Cell::Number).collect())
            .unwrap()
            .play(&Calls::new(calls.clone()), &"rows,columns".parse().unwrap());
        let replayed = reference::replay(&card.iter().copied().map(Some).collect::<Vec<_>>(), &calls, &ways);
        match (progress.unwrap(), replayed) {
            (Progress::Won(win), Some(expected)) => prop_assert_eq!((win.call, win.number, win.score), expected),
            (Progress::ToGo(to_go), None) => {
                let lacking = |way: &Vec<usize>| -> HashSet<u32> {
                    way.iter().map(|&cell| card[cell]).filter(|ball| !calls.contains(ball)).collect()
                };
                prop_assert_eq!(Some(to_go), ways.iter().map(|way| lacking(way).len()).min());
            }
            different => prop_assert!(false, "{:?}", different),
        }
    }
}
