//! A program that uses every public item of the released library. Half of the test is that it compiles:
//! the types are spelt out, and a `match` has no wildcard where the release needed none.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::ExitCode;
use std::str::FromStr;

use gridtally::bingo::{Calls, Card, Cell, InvalidPattern, Pattern, Progress, Win};
use gridtally::game::{Game, IllegalMove, InvalidRules, Outcome, Rules};
use gridtally::words::{Bag, LetterRules};

/// Fails to compile unless the type has the traits, and those that every released type has.
macro_rules! implements {
    ($type:ty: $($traits:tt)+) => {
        const _: () = {
            const fn check<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + $($traits)+>() {}
            check::<$type>();
        };
    };
}

implements!(Game: 'static);
implements!(Outcome: Copy + Eq + Hash);
implements!(IllegalMove: Copy + Eq + Hash + Error);
implements!(Rules: Copy + Eq + Hash + Display);
implements!(InvalidRules: Copy + Eq + Error);
implements!(Bag: Default + Eq + Display);
implements!(LetterRules: Copy + Default + Eq);
implements!(Calls: 'static);
implements!(Card: Eq);
implements!(Cell: Copy + Eq + Hash);
implements!(Pattern: Eq + FromStr<Err = InvalidPattern>);
implements!(InvalidPattern: Eq + Error);
implements!(Progress: Copy + Eq);
implements!(Win: Copy + Eq);

const _: fn(usize, usize, usize) -> Result<Rules, InvalidRules> = Rules::new;
const _: fn(Rules) -> Game = Game::new;
const _: fn(&mut Game, usize) -> Result<(), IllegalMove> = Game::play;
const _: fn(&mut Game) = Game::restart;
const _: fn(&Game) -> Outcome = Game::outcome;
const _: fn(&Game) -> usize = Game::plies;
const _: fn(&Game) -> Vec<usize> = Game::winning_cells;
const _: fn(&str, LetterRules) -> Bag = Bag::of;
const _: fn(&Bag) -> usize = Bag::len;
const _: fn(&Bag) -> bool = Bag::is_empty;
const _: fn(&mut Bag, &Bag) = Bag::intersect;
const _: fn(&Bag, &Bag) -> usize = Bag::missing_from;
const _: fn(usize, Vec<Cell>) -> Option<Card> = Card::new;
const _: fn(&Card, &Calls, &Pattern) -> Result<Progress, InvalidPattern> = Card::play;
const _: fn(Pattern, bool) -> Pattern = Pattern::with_rotations;

fn played(rules: Rules, choices: &[usize]) -> Game {
    let mut game = Game::new(rules);
    choices.iter().for_each(|&choice| game.play(choice).unwrap());
    game
}

#[test]
fn rules() {
    const fn parts(rules: Rules) -> (usize, usize, usize, bool, bool) {
        (rules.width(), rules.height(), rules.connect(), rules.has_gravity(), rules.is_exact())
    }
    const VARIED: Rules = Rules::GOMOKU.with_gravity(true).with_exact(true);

    assert_eq!(parts(Rules::TIC_TAC_TOE), (3, 3, 3, false, false));
    assert_eq!(parts(Rules::CONNECT_FOUR), (7, 6, 4, true, false));
    assert_eq!(parts(Rules::GOMOKU), (15, 15, 5, false, false));
    assert_eq!(parts(VARIED), (15, 15, 5, true, true));
    assert_eq!(Rules::new(26, 2, 4).map(parts), Ok((26, 2, 4, false, false)));
    assert_eq!(Rules::new(27, 3, 3), Err(InvalidRules::Size));
    assert_eq!(Rules::new(3, 3, 4), Err(InvalidRules::Connect));
    assert!(Rules::CONNECT_FOUR.to_string().contains("7x6"));
    // A constant can be a pattern only while its type derives equality.
    assert!(matches!(Rules::new(3, 3, 3), Ok(Rules::TIC_TAC_TOE)));
}

#[test]
fn outcomes() {
    let name = |choices: &[usize]| match played(Rules::TIC_TAC_TOE, choices).outcome() {
        Outcome::AWins => "A",
        Outcome::BWins => "B",
        Outcome::Draw => "draw",
        Outcome::Pending => "pending",
    };
    assert_eq!(name(&[0, 6, 4, 7, 8]), "A");
    assert_eq!(name(&[0, 3, 1, 4, 8, 5]), "B");
    assert_eq!(name(&[0, 4, 1, 2, 6, 3, 5, 8, 7]), "draw");
    assert_eq!(name(&[]), "pending");
    assert_eq!([Outcome::AWins, Outcome::BWins, Outcome::Draw, Outcome::Pending].map(|it| it as u8), [0, 1, 2, 3]);
}

#[test]
fn games() {
    let mut game = played(Rules::CONNECT_FOUR, &[3, 3, 4, 4, 5, 5, 6]);
    assert_eq!((game.plies(), game.winning_cells()), (7, vec![38, 39, 40, 41]));
    assert_eq!(game.play(0), Err(IllegalMove::AfterEnd));
    game.restart();
    assert_eq!((game.outcome(), game.plies(), game.winning_cells()), (Outcome::Pending, 0, vec![]));

    assert_eq!(played(Rules::TIC_TAC_TOE, &[4]).play(4), Err(IllegalMove::Occupied));
    assert_eq!(played(Rules::TIC_TAC_TOE, &[]).play(9), Err(IllegalMove::OffBoard));
    assert_eq!(played(Rules::CONNECT_FOUR, &[0; 6]).play(0), Err(IllegalMove::ColumnFull));
    // No move by column floats, but a program may name the variant.
    assert!(!IllegalMove::Floating.to_string().is_empty());
}

#[test]
fn bags() {
    const fn every_option(rules: LetterRules) -> LetterRules {
        rules.ignore_case(true).letters_only(true).code_points(true)
    }
    let plain = LetterRules::default();
    assert_eq!(Bag::of("L'e\u{301}té", plain).to_string(), "'Ltéé");
    assert_eq!(Bag::of("L'e\u{301}té", every_option(plain)).to_string(), "ltéé");
    assert_eq!([plain, plain.code_points(true)].map(|rules| Bag::of("🇩🇪", rules).len()), [1, 2]);
    assert_eq!(Bag::of("listen", plain), Bag::of("silent", plain));
    assert_eq!(Bag::of("letter", plain).missing_from(&Bag::of("tel", plain)), 3);

    let mut common = Bag::of("bella", plain);
    common.intersect(&Bag::of("roller", plain));
    assert_eq!((common.to_string().as_str(), common.len(), common.is_empty()), ("ell", 3, false));
    assert!(Bag::default().is_empty());
}

#[test]
fn cards() -> Result<(), InvalidPattern> {
    let cells = vec![Cell::Number(10), Cell::Number(20), Cell::Free, Cell::Blank];
    let number = |cell: &Cell| match *cell {
        Cell::Number(number) => Some(number),
        Cell::Free | Cell::Blank => None,
    };
    assert_eq!(cells.iter().filter_map(number).sum::<u32>(), 30);
    assert_eq!(Card::new(3, cells.clone()), None);

    let card = Card::new(2, cells).unwrap();
    let describe = |progress| match progress {
        Progress::Won(Win { call, number, score, .. }) => {
            let win: (u32, u32, u128) = (call, number, score);
            format!("won {win:?}")
        }
        Progress::ToGo(balls) => format!("{} to go", usize::to_string(&balls)),
        Progress::Unwinnable => "unwinnable".to_owned(),
    };
    assert_eq!(describe(card.play(&Calls::new([7, 7, 10]), &"columns".parse()?)?), "won (3, 10, 200)");
    assert_eq!(describe(card.play(&Calls::new(1..5), &"blackout".parse()?)?), "2 to go");
    assert_eq!(describe(card.play(&Calls::new(vec![10]), &"../XX".parse()?)?), "unwinnable");

    let corner = Pattern::from_str("X./..")?;
    assert_eq!(describe(card.play(&Calls::new([20]), &corner)?), "1 to go");
    assert_eq!(describe(card.play(&Calls::new([20]), &corner.with_rotations(true))?), "won (1, 20, 200)");
    Ok(())
}

#[test]
fn patterns() {
    let names = "rows,columns,diagonals,line,two-rows,two-lines,corners,x,frame,stamp,blackout,full-house";
    assert!(Pattern::from_str(names).is_ok());
    assert!(Pattern::from_str("no-such-pattern").is_err());
    let oblong = Card::new(3, (1..=6).map(Cell::Number).collect()).unwrap();
    assert!(oblong.play(&Calls::new([]), &"diagonals".parse().unwrap()).is_err());
}

#[test]
fn the_command_as_a_function() {
    let folder = tempfile::tempdir().unwrap();
    let (log, counts) = (folder.path().join("log.txt"), folder.path().join("counts.csv"));
    let arguments = ["gridtally", "moves", log.to_str().unwrap(), "--base", "1", "-s", "-o", counts.to_str().unwrap()];

    assert_eq!(gridtally::run(arguments), ExitCode::from(2));
    std::fs::write(&log, "1 4 2 5 3\n5 5\n").unwrap();
    assert_eq!(gridtally::run(arguments.map(String::from).iter()), ExitCode::from(1));
    std::fs::write(&log, "1 4 2 5 3\n").unwrap();
    assert_eq!(gridtally::run(arguments.map(std::ffi::OsString::from).to_vec()), ExitCode::SUCCESS);
    assert_eq!(std::fs::read_to_string(&counts).unwrap(), "result,count,share\nA,1,1.000000\n");
}
