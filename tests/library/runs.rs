//! What a run of any job does: its inputs, its callbacks, and the ways in which it stops.

use std::error::Error as _;
use std::io::{self, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::Command;

use gridtally::batch::*;
use gridtally::game::Rules;

fn moves<'a>() -> Run<'a, Moves> {
    Run::new(Moves::new(Rules::TIC_TAC_TOE))
}

fn column(run: Run<impl Job>, name: &str) -> Vec<String> {
    let mut cells = Vec::new();
    run.for_each_row(|row| cells.push(row.get(name).unwrap().to_string())).unwrap();
    cells
}

fn failure(run: Run<impl Job>) -> Error {
    run.for_each_row(|_| {}).unwrap_err()
}

/// Several chunks, so that several threads have work.
fn long_log() -> String {
    "51937\n14253\n515\n".repeat(60_000)
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn values_are_typed_and_text_has_no_guard() {
    let log = &b"id,note,moves\n=1+1,,14253\n"[..];
    let run = moves().reader("log", log).select(["game", "plies", "problem", "note"]);
    let totals = run.for_each_row(|row| {
        let values: Vec<_> = row.values().collect();
        assert_eq!(values, [Value::Text("=1+1"), Value::Integer(5), Value::Empty, Value::Text("")]);
        assert_eq!(
            (values[0].as_text(), values[0].as_integer(), values[1].as_integer()),
            (Some("=1+1"), None, Some(5))
        );
        assert_eq!(row.get("result"), None);
    });
    assert_eq!(totals.unwrap().records, 1);
    let shares = column(moves().reader("log", &b"19\n19\n14253\n"[..]).summary(), "share");
    assert_eq!(shares, [1.0 / 3.0, 2.0 / 3.0].map(|share: f64| share.to_string()));
}

#[test]
fn files_and_readers_are_one_input_in_their_order() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(b"19\n").unwrap();
    let gzip = gzip.finish().unwrap();
    let run = moves().reader("packed", &gzip[..]).file("data/moves.txt").reader("empty", io::empty());
    let run = run.reader("pieces", (&b"14"[..]).chain(&b"253"[..])).unique(["file"]).select(["game", "file"]);
    let mut firsts = Vec::new();
    run.for_each_row(|row| firsts.extend(row.values().map(|value| value.to_string()))).unwrap();
    assert_eq!(firsts, ["1", "packed", "2", "data/moves.txt", "10", "pieces"]);
    assert_eq!(moves().for_each_row(|row| panic!("{row:?} came from no input")).unwrap(), Totals::default());
}

#[test]
fn reading_options_replace_detection() {
    let job = Moves::new(Rules::TIC_TAC_TOE).move_columns(["2"]);
    let run = Run::new(job).reader("log", &b"\xff:19\n\xe0:14253\n"[..]).encoding("windows-1251").delimiter(':');
    assert_eq!(column(run.header(false).id(["1"]), "game"), ["я", "а"]);
}

#[test]
fn every_row_and_problem_comes_in_input_order() {
    for threads in [1, 3] {
        let (log, mut games, mut problems) = (long_log(), Vec::new(), Vec::new());
        let run = moves().reader("log", log.as_bytes()).on_problem(|problem| problems.push(problem.clone()));
        let totals =
            on_threads(threads, || run.for_each_row(|row| games.extend(row.get("game").unwrap().as_integer())));
        assert_eq!(totals.map(|totals| (totals.records, totals.problems)).unwrap(), (180_000, 60_000));
        assert!(games.into_iter().eq(1..=180_000));
        assert!(problems.iter().map(|problem| problem.line).eq((3..=180_000).step_by(3)));
        let last = problems.pop().unwrap();
        assert_eq!((&*last.file, last.code, &*last.text), ("log", "occupied", "515"));
        assert_eq!(last.to_string(), format!("log:180000: {} (occupied)", last.message));
    }
}

#[test]
fn totals_are_of_the_whole_input_and_notices_reach_their_callback() {
    let mut notices = Vec::new();
    let run =
        moves().reader("log", &b"19\n11\n"[..]).filter("result=B").on_notice(|text| notices.push(text.to_owned()));
    let totals = run.for_each_row(|row| panic!("{row:?} passed")).unwrap();
    assert_eq!((totals.records, totals.problems), (2, 1));
    assert!(notices.iter().any(|notice| notice.contains("'result=B'")), "{notices:?}");
}

struct Unplugged;

impl Read for Unplugged {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::TimedOut.into())
    }
}

#[test]
fn each_way_to_stop_has_its_kind() {
    let log = || moves().reader("log", &b"19\n11\n"[..]);
    let (rules, deck) = (Rules::TIC_TAC_TOE, DeckOptions::default);
    let usage = [
        failure(log().filter("plies")),
        failure(log().encoding("morse")),
        failure(log().delimiter('é')),
        failure(log().summary().count_by(["plies"])),
        failure(log().summary().select(["plies"])),
        failure(Run::new(Moves::new(rules).base(2))),
        failure(Run::new(Boards::new(rules).marks("x", "X"))),
        failure(Run::new(Letters::new(WordOptions::default().min_length(3).max_length(2)))),
        failure(Run::new(Score::new(deck().size(0, 5))).file("data/deck.txt")),
        failure(Run::new(Check::new("1", deck())).file("data/deck.txt").filter("won=yes")),
        failure(Run::new(Merge::default()).filter("count>1")),
    ];
    let others = [
        (failure(log().select(["nobody"])), ErrorKind::UnknownColumn),
        (failure(moves().file("data/missing")), ErrorKind::Read),
        (failure(Run::new(Merge::default()).file("data/tournament.csv")), ErrorKind::Unrecognised),
        (failure(Run::new(Enumerate::new(Rules::CONNECT_FOUR))), ErrorKind::Limit),
        (failure(log().strict(true)), ErrorKind::BadRecord),
    ];
    for (error, kind) in usage.map(|error| (error, ErrorKind::Usage)).into_iter().chain(others) {
        assert_eq!(error.kind(), kind, "{error}");
    }
}

#[test]
fn a_reader_that_fails_is_the_source_of_the_error() {
    for before in [String::new(), long_log()] {
        let error = failure(moves().reader("cable", before.as_bytes().chain(Unplugged)));
        let source = error.source().and_then(|source| source.downcast_ref::<io::Error>());
        assert_eq!((error.kind(), source.map(io::Error::kind)), (ErrorKind::Read, Some(io::ErrorKind::TimedOut)));
        assert!(error.to_string().contains("cable"), "{error}");
    }
}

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

#[test]
fn the_first_error_of_a_callback_ends_the_run_and_comes_back() {
    let (log, mut rows) = (long_log(), 0);
    let take = |_: Row| {
        rows += 1;
        if rows < 70_000 { Ok(()) } else { Err(Stop::Enough) }
    };
    let result = on_threads(3, || moves().reader("log", log.as_bytes()).try_for_each_row(take));
    assert_eq!((result, rows), (Err(Stop::Enough), 70_000));
    assert_eq!(moves().file("data/missing").try_for_each_row(|_| Ok(())), Err(Stop::Run(ErrorKind::Read)));
}

#[test]
fn a_panic_in_a_callback_reaches_the_caller() {
    let log = long_log();
    let run = moves().reader("log", log.as_bytes()).filter("game=70000");
    let work = || on_threads(3, || run.for_each_row(|_| std::panic::resume_unwind(Box::new("planted"))));
    assert_eq!(catch_unwind(AssertUnwindSafe(work)).unwrap_err().downcast_ref(), Some(&"planted"));
}

/// The test runs itself again, since only a parent can see what is written straight to the standard streams.
#[test]
fn nothing_is_printed() {
    const IS_CHILD: &str = "GRIDTALLY_TEST_CHILD";
    if std::env::var_os(IS_CHILD).is_some() {
        print!("<runs>");
        assert_eq!(column(moves().reader("log", &b"12\n11\n"[..]), "problem"), ["", "occupied"]);
        assert_eq!(column(Run::new(Odds::seventy_five_balls()), "call").len(), 75);
        assert_eq!(failure(moves().file("data/missing")).kind(), ErrorKind::Read);
        return println!("</runs>");
    }
    let mut child = Command::new(std::env::current_exe().unwrap());
    let output =
        child.args(["--exact", "runs::nothing_is_printed", "--nocapture"]).env(IS_CHILD, "1").output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(out.contains("<runs></runs>") && err.is_empty(), "{out}{err}");
}
