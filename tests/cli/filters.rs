//! `--select`, `--where` and `--unique` on every command that lists rows, against a naive filter of all its rows.

use std::collections::{BTreeMap, HashSet};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::reference::Dice;
use crate::seeded;
use crate::support::*;

type Row = Vec<String>;

/// Flags for any table: each index picks one of its columns, or the row that lends a value.
#[derive(Clone, Debug)]
struct Query {
    conditions: Vec<(Index, &'static str, Vec<Index>)>,
    unique: Vec<Index>,
    shown: Vec<Index>,
    is_counted: bool,
    chunk_bytes: usize,
    threads: usize,
}

fn query() -> impl Strategy<Value = Query> {
    let picks = |sizes| vec(any::<Index>(), sizes);
    let condition = (any::<Index>(), select(&["=", "!=", "<", "<=", ">", ">="][..]), picks(1..3));
    let unique = prop_oneof![picks(0..1), picks(1..3)];
    let running = (select(&[262_144, 20_000, 700][..]), 1..=3_usize);
    (vec(condition, 0..3), unique, picks(0..4), prop::bool::weighted(0.3), running).prop_map(
        |(conditions, unique, shown, is_counted, (chunk_bytes, threads))| Query {
            conditions,
            unique,
            is_counted: is_counted && !shown.is_empty(),
            shown,
            chunk_bytes,
            threads,
        },
    )
}

fn holds(cell: &str, sign: &str, values: &[&str]) -> bool {
    let number = |text: &str| text.parse::<f64>().ok().filter(|number| number.is_finite());
    let compare = |value: &str| match number(value) {
        _ if cell.is_empty() => value.is_empty().then_some(std::cmp::Ordering::Equal),
        Some(value) => number(cell)?.partial_cmp(&value),
        None => Some(cell.cmp(value)),
    };
    let spelt = |ordering: std::cmp::Ordering| ["<", "=", ">"][(ordering as i8 + 1) as usize];
    let matches = values.iter().filter_map(|value| compare(value)).any(|ordering| sign.contains(spelt(ordering)));
    matches != (sign == "!=")
}

/// The header, and the rows below it.
fn table(text: &str) -> (Row, Vec<Row>) {
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    let mut rows = reader.into_records().map(|row| row.unwrap().iter().map(str::to_owned).collect());
    (rows.next().expect("a table has a header"), rows.collect())
}

fn cells(row: &Row, columns: &[usize]) -> Row {
    columns.iter().map(|&column| row[column].clone()).collect()
}

/// For flags that have spaces in them.
fn run_with(folder: &Folder, line: &str, flags: &[impl AsRef<std::ffi::OsStr>]) -> Ran {
    let output = folder.command(line).args(flags).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// `kept` are the optional and input columns that the queries may name besides the usual ones.
fn assert_filters_agree(command: &str, kept: &[&str], input: &str) {
    let (folder, command) = (Folder::new().with("data", input), format!("{command} --raw --quiet"));
    let keep: Vec<String> = kept.iter().map(|column| format!("--keep={column}")).collect();
    let whole = run_with(&folder, &format!("GRIDTALLY_SIMD=off {command}"), &keep);
    assert!(whole.code < 2, "{command}: {}", whole.err);
    let (header, rows) = table(&whole.out);
    assert!(rows.len() > 5, "{command} lists too few rows to filter");

    proptest!(seeded::cases(32), |(query in query())| {
        let (mut flags, mut passing) = (Vec::new(), rows.iter().collect::<Vec<_>>());
        for (column, sign, lenders) in &query.conditions {
            let column = column.index(header.len());
            let values: Vec<&str> = lenders.iter().map(|lender| &*lender.get(&rows)[column]).collect();
            // Nothing is less or more than an empty cell, and asking is refused.
            let sign = if values.contains(&"") && *sign != "!=" { "=" } else { sign };
            flags.push(format!("--where={}{sign}{}", header[column], values.join("|")));
            passing.retain(|row| holds(&row[column], sign, &values));
        }
        let [unique, mut shown] = [&query.unique, &query.shown].map(|picks| {
            let mut seen = HashSet::new();
            picks.iter().map(|pick| pick.index(header.len())).filter(|&column| seen.insert(column)).collect::<Vec<_>>()
        });
        if !unique.is_empty() {
            flags.push(format!("--unique={}", cells(&header, &unique).join(",")));
            let mut seen = HashSet::new();
            passing.retain(|row| seen.insert(cells(row, &unique)));
        }
        if shown.is_empty() {
            shown.extend(0..header.len() - kept.len());
        } else {
            let flag = if query.is_counted { "by" } else { "select" };
            flags.push(format!("--{flag}={}", cells(&header, &shown).join(",")));
        }

        let line = format!("GRIDTALLY_CHUNK_BYTES={} {command} --threads {}", query.chunk_bytes, query.threads);
        let ran = run_with(&folder, &line, &flags);
        prop_assert_eq!((ran.code, &ran.err), (whole.code, &whole.err), "{} {:?}", line, flags);
        let (listed_header, mut listed) = table(&ran.out);
        let mut expected: Vec<Row> = passing.iter().map(|row| cells(row, &shown)).collect();
        if query.is_counted {
            let mut counts = BTreeMap::<Row, usize>::new();
            expected.into_iter().for_each(|key| *counts.entry(key).or_default() += 1);
            expected = counts.into_iter().map(|(key, count)| [key, vec![count.to_string()]].concat()).collect();
            listed.iter_mut().for_each(|row| row.truncate(shown.len() + 1));
            listed.sort();
        } else {
            prop_assert_eq!(listed_header, cells(&header, &shown));
        }
        let difference = listed.iter().zip(&expected).find(|(listed, expected)| listed != expected);
        prop_assert_eq!((listed.len(), difference), (expected.len(), None), "{} {:?}", line, flags);
    });
}

/// Long enough for the kernels, as are the other inputs that have one.
fn games(flags: &str) -> String {
    run(&format!("generate moves --illegal 0.1 {flags}")).out
}

/// Half its calls are made, so some cards have not won.
fn deck_in_progress() -> String {
    let deck = run("generate bingo -n 1200").out;
    let (calls, cards) = deck.split_once('\n').unwrap();
    format!("{}\n{cards}\n1 2 3\n", join(calls.split(',').take(50), ","))
}

fn word_table() -> String {
    let mut dice = Dice(1);
    let mut word =
        || (0..2 + dice.below(4)).map(|_| dice.pick(&['a', 'e', 'r', 's', 't', 'é', 'z'])).collect::<String>();
    format!("word,level\n{}", lines((0..600).map(|index| format!("{},{}", word(), index % 12))))
}

#[test]
fn games_a_line() {
    assert_filters_agree("moves data", &["opening", "first_move", "file"], &games("-n 9000 --notation cells"));
    assert_filters_agree("moves data --review", &[], &games("-n 2000"));
}

#[test]
fn games_in_a_table_where_some_have_no_id() {
    let log = games("-n 3000 --notation cells --format csv");
    let blank_some = |(index, row): (usize, &str)| match row.split_once(',') {
        Some((_, rest)) if index % 7 == 3 => format!(",{rest}"),
        _ => row.to_owned(),
    };
    assert_filters_agree("moves data", &["first", "second"], &lines(log.lines().enumerate().map(blank_some)));
}

#[test]
fn boards() {
    let positions = run("enumerate --positions").column("cells");
    let boards = lines(positions.iter().step_by(9)) + "XXX/XXX/...\nnone\n";
    assert_filters_agree("boards data --solve", &["file"], &boards);
}

#[test]
fn enumerated_games_and_positions() {
    assert_filters_agree("enumerate --symmetry --max-plies 6", &[], "");
    assert_filters_agree("enumerate --positions --symmetry", &[], "");
}

#[test]
fn common_letters() {
    assert_filters_agree("words common data", &["file"], &run("generate words -n 2500 --alphabet aabcdeé").out);
}

#[test]
fn word_lists() {
    assert_filters_agree("words anagrams data", &[], &word_table());
    assert_filters_agree("words rack stare? data", &["level"], &word_table());
    assert_filters_agree("words find --require t data", &["level"], &word_table());
    assert_filters_agree("words letters data", &[], &word_table());
}

#[test]
fn scored_cards() {
    assert_filters_agree("bingo score data", &["file"], &deck_in_progress());
}

#[test]
fn audits_simulations_and_odds() {
    let deck = include_str!("../../data/deck-75.csv");
    let repeats = lines(deck.lines().skip(1).step_by(2)).replace(",12,", ",70,");
    assert_filters_agree("bingo audit data", &["B1"], &format!("{deck}{repeats}"));
    assert_filters_agree("bingo simulate data --games 3000", &[], deck);
    assert_filters_agree("bingo simulate data --games 700 --cards 3,9 --prizes line,x", &[], deck);
    assert_filters_agree("bingo odds", &[], "");
}

#[test]
fn the_top_and_the_summary_of_a_deck_are_of_the_cards_that_pass() {
    let folder = Folder::new().with("data", deck_in_progress());
    for filter in ["--where call>30", "--where card>=700", "--where score>30000", "--unique number --where call!=50"] {
        let (_, mut winners) = table(&folder.run(&format!("bingo score data {filter}")).out);
        winners.retain(|card| !card[1].is_empty());
        winners.sort_by_key(|card| card[1].parse::<u32>().unwrap());
        let tied = |with: &Row| winners.iter().filter(|card| card[1] == with[1]).count();
        let place = |name, card: &Row| format!("{name},{},{}", card[..4].join(","), tied(card));
        let places = [place("first", &winners[0]), place("last", winners.last().unwrap())];
        let top = &winners[..=winners.iter().rposition(|card| card[1] == winners[4][1]).unwrap()];
        for setting in ["GRIDTALLY_SIMD=off", "GRIDTALLY_CHUNK_BYTES=9000"] {
            let score = |flag: &str| folder.run(&format!("{setting} bingo score data {filter} {flag}"));
            assert_eq!(score("--summary").rows(), places, "{setting} {filter}");
            assert_eq!(table(&score("--top 5").out).1, top, "{setting} {filter}");
        }
    }
}

/// Runs `command` with `filter` on `whole` and without it on `part`, and compares the outputs and the reports.
#[track_caller]
fn assert_same_as_on_part(command: &str, filter: &str, whole: &str, part: &str) {
    let outputs = |input: &str, filter: &str| {
        let folder = Folder::new().with("data", input);
        (folder.run(&format!("{command} data --report page.html {filter}")).out, folder.read("page.html"))
    };
    let (filtered, expected) = (outputs(whole, filter), outputs(part, ""));
    assert_eq!(filtered, expected);
    assert_ne!(filtered.1, outputs(whole, "").1, "the filter drops nothing");
}

#[test]
fn summaries_standings_and_reports_are_of_the_rows_that_pass() {
    let log = include_str!("../../data/tournament.csv");
    let without_minimax = lines(log.lines().filter(|row| !row.contains("minimax")));
    for command in ["moves --summary", "moves --standings first,second --review"] {
        assert_same_as_on_part(command, "--where first!=minimax --where second!=minimax", log, &without_minimax);
    }
    let groups = run("generate words -n 3000").out;
    let first_groups = lines(groups.lines().take(2000));
    assert_same_as_on_part("words common --summary", "--where group<=2000", &groups, &first_groups);
    let deck = run("generate bingo -n 1200").out;
    let first_cards = join(deck.split("\n\n").take(1 + 300), "\n\n");
    assert_same_as_on_part("bingo score --summary", "--where card<=300", &deck, &first_cards);
}

#[test]
fn ordinals_problems_and_the_exit_code_are_those_of_the_whole_input() {
    let folder = Folder::new().with("one", "19\n11\n").with("two", "19\n14253\n");
    let ran = folder.run("moves one two --where result=A --select game,file --rejects bad.csv");
    assert_eq!((ran.code, &*ran.out), (1, "game,file\n4,two\n"));
    ran.says("one:2:").says("1 of 4 records");
    assert!(folder.read("bad.csv").contains("\none,2,occupied,"));
    assert_eq!(folder.run("moves one two --unique result").column("game"), ["1", "2", "4"]);
    folder.run("moves one two --where result=A --strict").refuses("one:2:");
}

#[test]
fn conditions_compare_numbers_as_numbers_and_the_rest_as_text() {
    let long = "9".repeat(45);
    let values = ["9", "10", "1e1", "", "ten", "9007199254740992", "9007199254740993", &long];
    let log = lines(('a'..).zip(values).map(|(id, value)| format!("{id},{value},19")));
    let folder = Folder::new().with("log", format!("id,n,moves\n{log}"));
    for (condition, ids) in [
        ("n=10", "bc"),
        (" n = 9 | ten ", "ae"),
        ("n!=9|10", "defgh"),
        ("n<10", "a"),
        ("n>=t", "e"),
        ("n=", "d"),
        ("n=|9", "ad"),
        ("n!=", "abcefgh"),
        ("n=9007199254740993", "g"),
        ("n>9007199254740992", "gh"),
        (&format!("n>{}8", &long[1..]), "h"),
        ("plies<2.5", "abcdefgh"),
        ("plies<=-1", ""),
    ] {
        let passing = run_with(&folder, "moves log --where", &[condition]).clean().column("game");
        assert_eq!(passing.concat(), ids, "{condition}");
    }
}

#[test]
fn a_notice_says_that_no_row_passed() {
    for (flags, header) in [("--select game", "game\n"), ("--summary", "result,count,share\n")] {
        assert_eq!(
            pipe(&format!("moves --base 1 --where result=a {flags}"), "14253\n").clean().says("'result=a'").out,
            header
        );
        assert_eq!(pipe(&format!("moves --base 1 --where result=A {flags}"), "14253\n").err, "");
    }
}

#[test]
fn an_output_column_wins_a_clash_and_a_prefix_reaches_the_input() {
    let log = "id,result,moves\ng1,B,14253\ng2,A,19\n";
    assert_eq!(pipe("moves --where result=A --select game,input_result", log).out, "game,input_result\ng1,B\n");
    assert_eq!(pipe("moves --where input_result=A --select result,game", log).out, "result,game\nPending,g2\n");
}

#[test]
fn a_malformed_query_is_refused_before_any_file_is_opened() {
    for (flags, words) in [
        ("--where plies", "has no sign"),
        ("--where =5", "names no column"),
        ("--where plies<", "needs one sign and then a value"),
        ("--where result==A", "has two signs"),
        ("--where plies>many", "give a number"),
    ] {
        run(&format!("moves missing {flags}")).says("game, result, plies, win_line, problem").refuses(words);
    }
    for (command, words) in [
        ("moves missing --select game --keep first", "--keep"),
        ("moves missing --select game,plies,game", "twice"),
        ("moves missing --select game --summary", "lists none"),
        ("moves missing --select game --by result", "lists none"),
        ("moves missing --select game --standings first,second", "lists none"),
        ("bingo odds --summary --where call<9", "every call"),
        ("bingo odds --summary --unique call", "every call"),
    ] {
        run(command).refuses(words);
    }
}

#[test]
fn an_unknown_column_is_refused_with_the_columns_there_are() {
    let folder = Folder::new()
        .with("log", "id,first,moves\ng1,dqn,11\n")
        .with("boards", "XO./.../...\n")
        .with("words", "tea\neat\n")
        .with("deck", include_str!("../../data/deck.txt"));
    for (command, columns) in [
        ("moves log", "id, first, moves; the job adds: game, result, plies"),
        ("boards boards", "board, cells, result, problem"),
        ("enumerate", "game, moves, result, plies"),
        ("words common words", "group, words, common, length, problem"),
        ("words anagrams missing", "letters, size, words"),
        ("words rack tea words", "word, length, blanks"),
        ("words letters missing", "letter, count, words, min, max"),
        ("bingo score deck", "card, call, number, score, problem, to_go"),
        ("bingo audit deck", "card, problem, detail"),
        ("bingo simulate missing", "game, call, winners"),
        ("bingo odds", "call, probability, cumulative"),
    ] {
        for flag in ["--select nobody", "--where nobody=1", "--unique nobody"] {
            let ran = folder.run(&format!("{command} {flag} --quiet"));
            assert_eq!(ran.out, "", "{command} {flag}");
            ran.says("'nobody'").refuses(columns);
        }
    }
}
