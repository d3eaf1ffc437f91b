//! A program that uses every public item that this release added to the library. Half of the test is that
//! it compiles: the types are spelt out, and a `match` has no wildcard where the release needed none.

use std::error::Error as StdError;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};

use gridtally::batch::{
    Anagrams, Audit, Boards, Check, CommonLetters, DeckOptions, Enumerate, Error, ErrorKind, Explore, Find, First, Job,
    Letters, Merge, Moves, Odds, Order, Plies, Prizes, Problem, Rack, Row, Run, Score, Simulate, Totals, Value,
    WordOptions,
};
use gridtally::bingo::{Calls, Pattern};
use gridtally::game::{Cell, Game, IllegalMove, InvalidGame, Notation, Outcome, Player, Rules, Solution, Solver};
use gridtally::words::{Bag, LetterRules};

/// Fails to compile unless each type has the traits, and those that every type here has.
macro_rules! implements {
    ($($type:ty),+: $($traits:path)|+) => {
        const _: () = {
            const fn check<T: Debug + Send + Sync + Unpin $(+ $traits)+>() {}
            $(check::<$type>();)+
        };
    };
}

/// The traits of a type that is only data.
trait Plain: Clone + UnwindSafe + RefUnwindSafe {}
impl<T: Clone + UnwindSafe + RefUnwindSafe> Plain for T {}

implements!(Moves, Plies, Explore, Boards, Enumerate, Merge: Plain | Job);
implements!(CommonLetters, Anagrams, Find, Rack, Letters: Plain | Job);
implements!(Score, Prizes, Check, Audit, Simulate, Odds: Plain | Job);
implements!(Merge, WordOptions, DeckOptions: Plain | Default);
implements!(First, Totals: Plain | Copy | Default | Eq);
implements!(Order: Plain | Copy | Eq);
implements!(Row<'static>: Plain | Copy);
implements!(Value<'static>: Plain | Copy | PartialEq | Display);
implements!(Problem: Plain | Eq | Display);
implements!(Error: StdError);
implements!(ErrorKind, Notation: Plain | Copy | Eq | Hash);
implements!(Cell, Player: Plain | Copy | Ord | Hash);
implements!(InvalidGame: Plain | Copy | Eq | StdError);
implements!(Solution: Plain | Eq);
implements!(Solver: UnwindSafe | RefUnwindSafe);

/// A run can be made on one thread and run on another.
const _: () = {
    const fn check<T: Send + Unpin>() {}
    check::<Run<'static, Moves>>();
};

/// Fails to compile unless each method takes its type and one value, and gives its type back.
macro_rules! setters {
    ($type:ty: $($method:ident($value:ty)),+) => {
        $(const _: fn($type, $value) -> $type = <$type>::$method;)+
    };
}

setters!(Moves: notation(Notation), write_as(Notation), base(u16), padding(i16), opening_plies(usize));
setters!(Moves: long(bool), skip_illegal(bool), illegal_loses(bool), review(bool), symmetry(bool), solve(bool));
setters!(Moves: score_by_recorded(bool), seat_advantage(bool), head_to_head(bool), skip_i(bool));
setters!(Moves: fixed_board(bool), fixed_connect(bool));
setters!(Moves: expect(String), reaches(String), move_columns(Vec<String>), labels(Vec<String>));
setters!(Boards: first(First), solve(bool), order(Order), cell_columns(Vec<String>));
setters!(Enumerate: positions(bool), symmetry(bool), optimal(bool), max_plies(usize), max_memory_gib(f64));
setters!(Merge: raw(bool), seat_advantage(bool), head_to_head(bool));
setters!(WordOptions: rules(LetterRules), min_length(usize), max_length(usize), columns(Vec<String>));
setters!(CommonLetters: long(bool), whole_file(bool), first_word_order(bool));
setters!(Find: matching(String), require(String), exclude(String), only(String));
setters!(Rack: tile_values(Vec<(String, u32)>));
setters!(Letters: weighted(bool), positions(bool), weight(String));
setters!(DeckOptions: calls(Calls), pattern(Pattern), by_columns(bool), free_centre(bool), holds_words(bool));
setters!(DeckOptions: called_words(Vec<String>), cell_columns(Vec<String>));
setters!(Score: top(NonZeroUsize));
setters!(Check: on_last_call(bool));
setters!(Audit: thorough(bool));
setters!(Simulate: games(u64), seed(u64), balls(u32), prizes(Vec<(String, Pattern)>), cards(Vec<usize>));
setters!(Odds: pattern(Pattern));
setters!(Run<'static, Moves>: file(PathBuf), file(&'static str), file(&'static Path), sheet(String));
setters!(Run<'static, Moves>: encoding(String), delimiter(char), header(bool), skip_lines(usize), records(String));
setters!(Run<'static, Moves>: id(Vec<String>), strict(bool), select(Vec<String>), filter(String));
setters!(Run<'static, Moves>: unique(Vec<String>), count_by(Vec<String>));
setters!(LetterRules: fold_accents(bool));

const _: fn(Moves, String, String) -> Moves = Moves::players;
const _: fn(Moves, String, String) -> Moves = Moves::standings;
const _: fn(Merge, String, String) -> Merge = Merge::standings;
const _: fn(Boards, String, String) -> Boards = Boards::marks;
const _: fn(String, WordOptions) -> Rack = Rack::new;
const _: fn(String, Find) -> Rack = Rack::among;
const _: fn(DeckOptions, usize, usize) -> DeckOptions = DeckOptions::size;
const _: fn(DeckOptions, Vec<(String, Pattern)>) -> Prizes = Prizes::new;
const _: fn(&str, DeckOptions) -> Check = Check::new;
const _: fn(&Error) -> ErrorKind = Error::kind;
const _: fn(Value<'static>) -> Option<u128> = Value::as_integer;
const _: fn(Value<'static>) -> Option<&'static str> = Value::as_text;
const _: fn(&Row<'static>, &str) -> Option<Value<'static>> = Row::get;
const _: fn(&mut Game, Cell) -> Result<(), IllegalMove> = Game::play_at;
const _: fn(&Game) -> Rules = Game::rules;
const _: fn(&Game) -> Option<Player> = Game::mover;
const _: fn(Notation, &str, Rules) -> Result<Game, InvalidGame> = Notation::read;
const _: fn(Notation, &Game) -> Option<String> = Notation::write;
const _: fn(Rules) -> Option<Solver> = Solver::new;
const _: fn(&Solver, &Game) -> Option<Solution> = Solver::solve;

const RULES: Rules = Rules::TIC_TAC_TOE;

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/ffd2897/files").join(name)
}

fn on<J: Job>(job: J, name: &str) -> Run<'static, J> {
    Run::new(job).file(path(name))
}

fn on_text<J: Job>(job: J, text: &str) -> Run<'_, J> {
    Run::new(job).reader("text", text.as_bytes())
}

fn moves() -> Moves {
    Moves::new(RULES).base(1)
}

/// Checks some columns of every row. Commas part the cells, semicolons the rows, and a decimal has one place.
#[track_caller]
fn gives(run: Run<'_, impl Job>, columns: &str, expected: &str) {
    let mut rows = Vec::new();
    let spell = |row: Row<'_>, column| match row.get(column) {
        Some(Value::Decimal(number)) => format!("{number:.1}"),
        Some(value) => value.to_string(),
        None => format!("<no {column}>"),
    };
    run.for_each_row(|row| {
        rows.push(columns.split(',').map(|column| spell(row, column)).collect::<Vec<_>>().join(","))
    })
    .unwrap();
    assert_eq!(rows.join("; "), expected);
}

fn failure(run: Run<'_, impl Job>) -> Error {
    run.for_each_row(|_| {}).unwrap_err()
}

#[test]
fn rows_and_values() -> Result<(), Error> {
    let mut rows = 0;
    let run = on_text(moves(), "id,note,moves\n=1+1,,1 4 2 5 3\n").select(["game", "plies", "problem", "note"]);
    run.for_each_row(|row: Row<'_>| {
        rows += 1;
        assert_eq!((row.columns().len(), row.values().len()), (4, 4));
        assert_eq!(row.columns().collect::<Vec<&str>>(), ["game", "plies", "problem", "note"]);
        let values: Vec<Value<'_>> = row.values().collect();
        assert_eq!(values, [Value::Text("=1+1"), Value::Integer(5_u128), Value::Empty, Value::Text("")]);
        assert_eq!((row.get("plies"), row.get("result")), (Some(values[1]), None));
        assert_eq!((values[0].as_text(), values[0].as_integer()), (Some("=1+1"), None));
        assert_eq!((values[1].as_text(), values[1].as_integer()), (None, Some(5)));
    })?;
    assert_eq!(rows, 1);

    let mut shares: Vec<f64> = Vec::new();
    on_text(moves(), "1 9\n1 9\n1 4 2 5 3\n").summary().for_each_row(|row| {
        if let Some(Value::Decimal(share)) = row.get("share") {
            shares.push(share);
        }
    })?;
    assert_eq!(shares, [1.0 / 3.0, 2.0 / 3.0]);
    let values = [Value::Empty, Value::Integer(7), Value::Decimal(0.25), Value::Text("=x")];
    assert_eq!(values.map(|value| value.to_string()), ["", "7", "0.25", "=x"]);
    Ok(())
}

#[test]
fn queries() {
    let cup = || on(moves(), "cup.csv");
    gives(cup().filter("result=A|B").filter("plies<6"), "game,result,plies,win_line", "g1,A,5,1 2 3; g5,A,5,1 2 3");
    gives(cup().unique(["first"]).select(["game", "first"]), "game,first", "g1,ann; g2,bob; g3,cy");
    gives(cup().count_by(["round"]), "round,count,share", "1,4,0.5; 2,3,0.4; 10,1,0.1");
    gives(cup().summary(), "result,count", "A,4; B,2; Draw,1; Pending,1");
    gives(cup().id(["round", "id"]).filter("round=10"), "game", "10_g7");
}

#[test]
fn inputs() {
    let both = on_text(moves(), "1 4 2 5 3\n").reader(String::from("more"), io::Cursor::new(b"5 1 9\n".to_vec()));
    gives(both.select(["game", "file"]), "game,file", "1,text; 2,more");
    gives(on(moves(), "logs"), "result", "A; B");
    gives(on(Boards::new(RULES), "book.xlsx").sheet("Boards"), "cells", "XO./.../...");
    gives(on(moves(), "nested.json").records(".heats[]"), "game,plies", "h1,3");
    gives(on(moves(), "stored/games.parquet").filter("result=B"), "game", "g2; g8");

    let bytes = &b"a:1 2\n\xff:1 9\n\xe0:1 4 2 5 3\n"[..];
    let run = Run::new(moves().move_columns(["2"])).reader("log", bytes).encoding("windows-1251").delimiter(':');
    gives(run.skip_lines(1).header(false).id(["1"]), "game,plies", "я,2; а,5");
}

#[test]
fn problems_notices_and_totals() -> Result<(), Error> {
    let (mut problems, mut notices) = (Vec::new(), 0);
    let totals: Totals = on_text(moves(), "1 4 2 5 3\n5 1 5\n")
        .filter("result=B")
        .on_problem(|problem: &Problem| problems.push(problem.clone()))
        .on_notice(|notice: &str| notices += usize::from(!notice.is_empty()))
        .for_each_row(|row| panic!("{row:?} passed"))?;
    let counts = |Totals { records, problems, bad_inputs, .. }| -> [u64; 3] { [records, problems, bad_inputs] };
    assert_eq!((counts(totals), counts(Totals::default())), ([2, 1, 0], [0; 3]));
    assert!(notices > 0);

    assert_eq!(problems.len(), 1);
    assert!(!problems[0].to_string().is_empty());
    let Problem { file, line, code, message, text, .. } = problems.remove(0);
    let parts: (String, u64, &'static str, String) = (file, line, code, text);
    assert_eq!(parts, ("text".to_owned(), 2, "occupied", "5 1 5".to_owned()));
    assert!(!String::is_empty(&message));

    let totals = on_text(moves(), "1 4 2 5 3\n").reader("cable", Unplugged).for_each_row(|_| {})?;
    assert_eq!(counts(totals), [1, 1, 1]);
    Ok(())
}

struct Unplugged;

impl Read for Unplugged {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::TimedOut.into())
    }
}

#[test]
fn errors() {
    let faults = || on(moves(), "faults.csv");
    for (error, kind) in [
        (failure(faults().filter("plies")), ErrorKind::Usage),
        (failure(faults().select(["nobody"])), ErrorKind::UnknownColumn),
        (failure(on(moves(), "missing.csv")), ErrorKind::Read),
        (failure(on(Merge::default(), "cup.csv")), ErrorKind::Unrecognised),
        (failure(Run::new(Enumerate::new(Rules::CONNECT_FOUR))), ErrorKind::Limit),
        (failure(faults().strict(true)), ErrorKind::BadRecord),
    ] {
        assert_eq!(error.kind(), kind, "{error}");
        assert!(!error.to_string().is_empty());
    }
    // No run of the library ends with these, but a program may name them.
    assert_ne!(ErrorKind::Write, ErrorKind::ClosedPipe);

    let error = failure(Run::new(moves()).reader("cable", Unplugged));
    let source = error.source().and_then(|source| source.downcast_ref::<io::Error>());
    assert_eq!(source.map(io::Error::kind), Some(io::ErrorKind::TimedOut));
}

#[test]
fn a_program_has_errors_of_its_own() {
    #[derive(Debug, PartialEq)]
    enum Stop {
        Enough,
        Run(ErrorKind),
    }
    impl From<Error> for Stop {
        fn from(error: Error) -> Self {
            Self::Run(error.kind())
        }
    }

    let mut rows = 0;
    let result: Result<Totals, Stop> = on(moves(), "cup.csv").try_for_each_row(|_| {
        rows += 1;
        if rows < 2 { Ok(()) } else { Err(Stop::Enough) }
    });
    assert_eq!((result, rows), (Err(Stop::Enough), 2));
    assert_eq!(on(moves(), "missing.csv").try_for_each_row(|_| Ok(())), Err(Stop::Run(ErrorKind::Read)));
    let boxed: Result<Totals, Box<dyn StdError + Send + Sync>> = on(moves(), "cup.csv").try_for_each_row(|_| Ok(()));
    assert_eq!(boxed.unwrap().records, 8);
}

#[test]
fn games_are_read() {
    gives(on_text(Moves::new(RULES).base(0), "1 4 2 5 3\n"), "result", "Pending");
    gives(on_text(moves().notation(Notation::Magic), "2 7 9 5 4\n"), "result,win_line", "A,1 2 3");
    gives(on(moves().padding(99), "padded.jsonl"), "game,result,problem", "p1,A,; p2,B,");
    let attempts = moves().long(true).skip_illegal(true).expect("outcome").labels(["won=A"]);
    gives(on(attempts, "attempts.csv"), "result,skipped,recorded_result", "A,1,A");
    gives(on(moves().illegal_loses(true), "faults.csv").filter("problem!="), "game,result", "f2,A; f4,B");
    let lettered = Moves::new(Rules::GOMOKU).skip_i(true).write_as(Notation::Algebraic);
    gives(on(lettered, "go-letters.txt"), "win_line", "g8 h8 j8 k8 l8");

    gives(on(Moves::new(Rules::GOMOKU), "small.sgf"), "win_line", "21 30 39 48 57");
    gives(on(Moves::new(Rules::GOMOKU).fixed_board(true), "small.sgf"), "win_line", "33 48 63 78 93");
    let six = Moves::new(Rules::new(9, 9, 6).unwrap());
    gives(on(six.clone(), "small.sgf"), "result", "A");
    gives(on(six.fixed_connect(true), "small.sgf"), "result", "Pending");
}

#[test]
fn games_are_analysed() {
    let cup = |job: Moves| on(job, "cup.csv");
    gives(cup(moves().review(true)).filter("game=g2"), "missed_wins_a,missed_blocks_b,first_mistake", "1,1,2");
    gives(cup(moves().solve(true)).filter("game=g7"), "value,best_moves,plies_left", "Draw,2 3 4 6 7 8 9,7");
    gives(cup(moves().opening_plies(2)).filter("game=g6").select(["opening"]), "opening", "9 5");
    gives(cup(moves().reaches("5 9").symmetry(true)), "game", "g3; g7");

    let plies = Plies::new(moves().players("first", "second").solve(true));
    let mistakes = on(plies, "cup.csv").filter("game=g2").filter("mistake=1");
    gives(
        mistakes,
        "ply,player,move,position,flag,best_moves",
        "2,cy,4,X../.../...,,5; 5,bob,9,XX./OO./...,missed-win,3",
    );
    let explore = Explore::new(moves().reaches("1 4 2 5").solve(true));
    gives(on(explore, "cup.csv"), "move,games,wins,losses,score,value", "3,2,2,0,1.0,A; 9,1,0,1,0.0,B");
}

#[test]
fn standings_whole_and_merged() {
    let whole = || moves().standings("first", "second");
    let merged = || Merge::default().standings("first", "second");
    let parts = |job: Merge| on(job, "stored/counts-1.parquet").file(path("stored/counts-2.parquet"));

    let (columns, ranks) = ("player,games,wins,elo", "ann,6,3,1572.9; cy,4,2,1551.9; bob,6,1,1375.3");
    gives(on(whole(), "cup.csv"), columns, ranks);
    gives(parts(merged()), columns, ranks);
    let (columns, duels) = ("player,opponent,wins", "ann,bob,2; ann,cy,1; bob,ann,1; bob,cy,0; cy,ann,0; cy,bob,2");
    gives(on(whole().head_to_head(true), "cup.csv"), columns, duels);
    gives(parts(merged().head_to_head(true)), columns, duels);
    let (column, seats) = ("seat_advantage", "144.6; 144.6; 144.6");
    gives(on(whole().seat_advantage(true), "cup.csv"), column, seats);
    gives(parts(merged().seat_advantage(true)), column, seats);
    gives(on(whole().expect("result").score_by_recorded(true), "disputed.csv"), "player,wins", "bob,2; ann,0");
}

#[test]
fn merging() {
    let part = "note,count,share\n'=x,4,0.8\ny,1,0.2\n";
    let merged = |job: Merge| on_text(job, part).reader("two", part.as_bytes());
    gives(merged(Merge::default()), "note,count,share", "=x,8,0.8; y,2,0.2");
    gives(merged(Merge::default().raw(true)), "note,count", "'=x,8; y,2");
}

#[test]
fn boards() {
    let job = || Boards::new(RULES);
    gives(
        on(job().solve(true), "boards.csv"),
        "board,result,value,best_moves",
        "b1,Pending,X,4 5 7; b2,Pending,O,4 8; b3,X,X,",
    );
    assert_eq!(First::default(), First::X);
    for (first, problems) in [(First::X, "1,; 2,turn-order"), (First::O, "1,turn-order; 2,"), (First::Any, "1,; 2,")] {
        gives(on_text(job().first(first), "X../.../...\nO../.../...\n"), "board,problem", problems);
    }
    let marked = job().marks("R", "Y").cell_columns(["after"]);
    gives(on_text(marked, "before,after\nR........,RY.......\n"), "cells", "XO./.../...");
    for (order, cells) in [(Order::Rows, "XO./X../..."), (Order::ColumnsUp, ".../O../XX.")] {
        gives(on(Boards::new(RULES.with_gravity(true)).order(order), "columns-up.txt"), "cells", cells);
    }
}

#[test]
fn enumeration() {
    let job = || Enumerate::new(RULES);
    gives(Run::new(job().max_memory_gib(0.5)).summary(), "result,count", "A,131184; B,77904; Draw,46080");
    gives(Run::new(job().optimal(true)).summary(), "result,count", "Draw,3584");
    let positions = job().positions(true).symmetry(true).max_plies(2);
    gives(Run::new(positions).count_by(["plies"]), "plies,count", "0,1; 1,3; 2,12");
}

#[test]
fn words() {
    const fn fold(rules: LetterRules) -> LetterRules {
        rules.fold_accents(true)
    }
    let all = WordOptions::default;
    let folded = fold(LetterRules::default());
    assert_eq!(Bag::of("café", folded), Bag::of("face", folded));

    let find = |job: Find| on(job, "words.txt");
    gives(find(Find::new(all()).matching("?a?e").exclude("f")), "word,length", "late,4; tale,4");
    gives(find(Find::new(all()).require("ll")), "word", "llama; mall");
    gives(find(Find::new(all().rules(folded)).only("acef")), "word", "café; face");
    gives(find(Find::new(all().min_length(5))), "word", "llama");
    gives(on(Rack::new("te?", all().max_length(3)), "words.txt"), "word,blanks", "tea,1; eat,1; ate,1");
    let rack = Rack::among("ma[ll]a", Find::new(all()).matching("m*")).tile_values([("m", 3), ("a", 1), ("ll", 8)]);
    gives(on(rack, "words.txt"), "word,score", "mall,12");
    gives(on(Anagrams::new(all()), "words.txt"), "letters,size,words", "aet,3,tea eat ate; aelt,2,late tale");

    let letters = || Letters::new(all());
    gives(on(letters().weighted(true), "frequencies.txt"), "letter,count,max", "a,55,1; e,50,1; l,10,2; t,50,1");
    gives(on(letters().positions(true), "frequencies.txt").filter("letter=l"), "position,count", "2,1; 3,1");
    let weighed = Letters::new(all().columns(["word"])).weight("rate");
    gives(on(weighed, "weights.csv").filter("letter=a"), "count", "1.8");

    let common = || CommonLetters::new(all());
    gives(on(common().long(true), "groups.csv"), "group,words,common", "k1,3,ell; k2,2,clo");
    gives(on_text(common().whole_file(true).first_word_order(true), "tea\nate\n"), "words,common", "2,tea");
}

fn pattern(name: &str) -> Pattern {
    name.parse().unwrap()
}

#[test]
fn bingo() {
    let called = |balls: &[u32]| DeckOptions::default().calls(Calls::new(balls.iter().copied()));
    let deck = || called(&[1, 2, 3, 7, 9]);
    gives(on(Score::new(deck()), "deck.csv"), "card,call,number,score,to_go", "c1,3,3,117,0; c2,3,3,297,0; c3,,,,1");
    gives(on(Score::new(deck().pattern(pattern("corners"))).top(NonZeroUsize::MIN), "deck.csv"), "card,call", "c1,5");
    let prizes = Prizes::new(deck(), [("small", pattern("line")), ("big", pattern("corners"))]);
    gives(on(prizes, "deck.csv"), "prize,card,call,number", "small,c1,3,3; small,c2,3,3; big,c1,5,9");
    gives(on(Check::new("c1", deck()), "deck.csv"), "card,won,numbers", "c1,yes,1 2 3");
    gives(on(Check::new("c1", deck()).on_last_call(true), "deck.csv"), "won", "no");
    let audit = Audit::new(DeckOptions::default());
    gives(on(audit.clone(), "deck.csv"), "card", "");
    gives(on(audit.thorough(true), "deck.csv"), "card,problem", "c2,shared-line; c3,near-duplicate; c3,shared-line");

    let cells = ["a", "b", "c", "d", "e", "f", "g", "h", "i"];
    let by_columns = called(&[2, 8]).cell_columns(cells).size(3, 3).by_columns(true).pattern(pattern("rows"));
    for (is_free, to_go) in [(true, "0; 2"), (false, "1; 3")] {
        let job = Score::new(by_columns.clone().free_centre(is_free));
        gives(on(job, "titled-deck.txt").skip_lines(1), "to_go", to_go);
    }
    let words = DeckOptions::default().holds_words(true).called_words(["Fig", "apple", "green tea"]);
    gives(on(Score::new(words), "word-deck.csv"), "card,call,number,score", "w1,3,green tea,; w2,,,");
}

#[test]
fn chances() {
    let job = || Simulate::new(DeckOptions::default()).games(2).seed(5);
    gives(on(job().balls(30), "deck.csv"), "game,call,winners", "1,6,2; 2,10,1");
    let evening = job().cards([3]).prizes([("line", pattern("line")), ("house", pattern("full-house"))]);
    gives(
        on(evening, "deck.csv"),
        "cards,game,prize,call,winners",
        "3,1,line,6,1; 3,1,house,15,1; 3,2,line,6,1; 3,2,house,13,2",
    );

    let columns = "mean,median,earliest,latest";
    gives(Run::new(Odds::seventy_five_balls().pattern(pattern("line"))).summary(), columns, "41.4,42,4,71");
    gives(Run::new(Odds::ninety_balls().pattern(pattern("full-house"))).summary(), columns, "85.3,87,15,90");
}

#[test]
fn a_game_shows_its_mover_cells_and_history() {
    const BOTTOM: Cell = Cell::new(5, 3);
    const PLACE: (usize, usize) = (BOTTOM.row(), BOTTOM.column());
    assert_eq!(PLACE, (5, 3));
    assert!(Cell::new(0, 6) < Cell::new(1, 0) && Player::A < Player::B);

    let mut game = Game::new(Rules::CONNECT_FOUR);
    let mover = |game: &Game| match game.mover() {
        Some(Player::A) => "A",
        Some(Player::B) => "B",
        None => "nobody",
    };
    assert_eq!((game.rules(), mover(&game)), (Rules::CONNECT_FOUR, "A"));
    assert_eq!(game.play_at(Cell::new(4, 3)), Err(IllegalMove::Floating));
    game.play_at(BOTTOM).unwrap();
    assert_eq!((mover(&game), game.cells().len(), game.history().len()), ("B", 42, 1));
    assert_eq!(game.history().collect::<Vec<Cell>>(), [BOTTOM]);
    let cells: Vec<(Cell, Option<Player>)> = game.cells().collect();
    assert_eq!((cells[1], cells[38]), ((Cell::new(0, 1), None), (BOTTOM, Some(Player::A))));
    assert_eq!(mover(&Notation::Cells.read("14253", RULES).unwrap()), "nobody");
    assert_eq!([Player::A, Player::B].map(|player| player as u8), [0, 1]);
}

#[test]
fn notations() {
    let game = Notation::Cells.read("5 1 8", RULES).unwrap();
    for (notation, text) in [
        (Notation::Pairs, "[[1,1],[0,0],[2,1]]"),
        (Notation::Cells, "518"),
        (Notation::Algebraic, "b2 a3 b1"),
        (Notation::Magic, "521"),
    ] {
        assert_eq!(notation.write(&game).as_deref(), Some(text));
        assert!(notation.read(text, RULES).unwrap().history().eq(game.history()));
    }
    assert_eq!(Notation::Magic.write(&Game::new(Rules::GOMOKU)), None);

    let error = |text| Notation::Cells.read(text, RULES).unwrap_err();
    assert_eq!(error("5 1 5"), InvalidGame::Illegal { ply: 3_usize, why: IllegalMove::Occupied });
    assert_eq!(error("5 x 1"), InvalidGame::Unreadable { ply: 2_usize });
}

#[test]
fn solving() {
    let solve = |text, rules| -> (Outcome, Vec<Cell>, usize) {
        let game = Notation::Cells.read(text, rules).unwrap();
        let Solution { outcome, best_moves, plies_left, .. } = Solver::new(rules).unwrap().solve(&game).unwrap();
        (outcome, best_moves, plies_left)
    };
    assert_eq!(solve("1", RULES), (Outcome::Draw, vec![Cell::new(1, 1)], 8));
    assert_eq!(solve("14253", RULES), (Outcome::AWins, vec![], 0));
    assert_eq!(solve("112233", Rules::CONNECT_FOUR), (Outcome::AWins, vec![Cell::new(5, 3)], 1));
    assert!(Solver::new(Rules::GOMOKU).is_none());
    assert_eq!(Solver::new(RULES).unwrap().solve(&Game::new(Rules::GOMOKU)), None);
}
