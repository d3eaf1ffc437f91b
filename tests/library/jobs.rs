//! Each job of `batch` gives the rows of its command, and each option does what its flag does.

use std::num::NonZeroUsize;
use std::process::Command;

use gridtally::batch::*;
use gridtally::bingo::Calls;
use gridtally::game::{Notation, Rules};
use gridtally::words::LetterRules;

const RULES: Rules = Rules::TIC_TAC_TOE;

/// Cargo runs a test in the package's folder, so both find `data` there.
#[track_caller]
fn assert_same_as_command(run: Run<impl Job>, line: &str) {
    let output = Command::new(env!("CARGO_BIN_EXE_gridtally")).args(line.split(' ')).arg("--raw").output().unwrap();
    let mut reader = csv::Reader::from_reader(&output.stdout[..]);
    let header = reader.headers().unwrap().clone();
    let mut printed = reader.into_records().map(Result::unwrap).peekable();
    assert!(printed.peek().is_some(), "{line} lists nothing: {}", output.stderr.escape_ascii());
    let compare = |row: Row| {
        assert_eq!(header, row.columns().collect::<Vec<_>>(), "{line}");
        for (value, cell) in row.values().zip(&printed.next().expect("the command has as many rows")) {
            let spelt = match value {
                // The command rounds, and the library does not.
                Value::Decimal(number) if cell.contains('e') => format!("{number:e}"),
                Value::Decimal(number) => format!("{number:.*}", cell.split_once('.').map_or(0, |(_, end)| end.len())),
                _ => value.to_string(),
            };
            assert_eq!(spelt, cell, "{line}: {row:?}");
        }
    };
    let totals = run.for_each_row(compare).unwrap();
    assert_eq!((printed.next(), output.status.code()), (None, Some((totals.problems > 0).into())), "{line}");
}

#[test]
fn moves() {
    let check = |job: Moves, flags: &str| {
        assert_same_as_command(Run::new(job).file("data/tournament.csv"), &format!("moves data/tournament.csv {flags}"))
    };
    check(Moves::new(RULES).review(true).expect("result"), "--review --expect result");
    check(Moves::new(RULES).expect("result").labels(["X=B"]), "--expect result --label X=B");
    check(Moves::new(RULES).standings("first", "second"), "--standings first,second");
    check(Moves::new(RULES).notation(Notation::Magic).move_columns(["moves"]), "--notation magic --moves moves");
    check(Moves::new(RULES).base(0).skip_illegal(true), "--base 0 --on-illegal skip");
    assert_same_as_command(
        Run::new(Moves::new(RULES).opening_plies(2).symmetry(true))
            .file("data/moves.txt")
            .count_by(["opening", "result"]),
        "moves data/moves.txt --opening-plies 2 --symmetry --by opening,result",
    );
    assert_same_as_command(
        Run::new(Moves::new(RULES).long(true)).file("data/attempts.csv"),
        "moves data/attempts.csv --long",
    );
}

#[test]
fn queries() {
    let run = || Run::new(Moves::new(RULES)).file("data/tournament.csv");
    assert_same_as_command(run().summary(), "moves data/tournament.csv --summary");
    assert_same_as_command(
        run().id(["first", "id"]).filter("result=A|B").filter("plies<8").unique(["second"]).select(["file", "game"]),
        "moves data/tournament.csv --id first,id --where result=A|B --where plies<8 --unique second --select file,game",
    );
}

#[test]
fn boards_and_enumeration() {
    let boards = |job: Boards| Run::new(job).file("data/boards.txt");
    assert_same_as_command(boards(Boards::new(RULES).solve(true)), "boards data/boards.txt --solve");
    assert_same_as_command(boards(Boards::new(RULES).first(First::O)), "boards data/boards.txt --first o");
    assert_same_as_command(boards(Boards::new(RULES).marks("O", "X")), "boards data/boards.txt --marks O,X");
    assert_same_as_command(Run::new(Enumerate::new(RULES).optimal(true)).summary(), "enumerate --optimal --summary");
    assert_same_as_command(
        Run::new(Enumerate::new(RULES).positions(true).symmetry(true).max_plies(3)),
        "enumerate --positions --symmetry --max-plies 3",
    );
}

#[test]
fn words() {
    let find = || Find::new(WordOptions::default().rules(LetterRules::default().fold_accents(true)));
    for (job, flags) in [
        (find().matching("?a*e").exclude("t"), "--match ?a*e --exclude t"),
        (find().only("aeinrt").require("n"), "--only aeinrt --require n"),
    ] {
        assert_same_as_command(
            Run::new(job).file("data/words.txt"),
            &format!("words find data/words.txt --fold-accents {flags}"),
        );
    }
    assert_same_as_command(
        Run::new(Rack::among("rat?", find().require("e")).tile_values([("r", 1), ("a", 1), ("t", 1)]))
            .file("data/words.txt"),
        "words rack rat? data/words.txt --require e --tiles data/tiles.csv",
    );
    assert_same_as_command(
        Run::new(Letters::new(WordOptions::default()).positions(true)).file("data/words.txt"),
        "words letters data/words.txt --positions",
    );
    let (all, list) = (WordOptions::default, "data/words.txt");
    let folded = all().rules(LetterRules::default().ignore_case(true));
    assert_same_as_command(
        Run::new(CommonLetters::new(folded).first_word_order(true)).file("data/groups.txt"),
        "words common data/groups.txt --ignore-case --order first",
    );
    assert_same_as_command(
        Run::new(CommonLetters::new(all()).whole_file(true)).file(list),
        "words common data/words.txt --whole-file",
    );
    assert_same_as_command(
        Run::new(Anagrams::new(all().min_length(6))).file(list),
        "words anagrams data/words.txt --min-length 6",
    );
    assert_same_as_command(
        Run::new(Rack::new("retina?", all().max_length(6))).file(list),
        "words rack retina? data/words.txt --max-length 6",
    );
    assert_same_as_command(
        Run::new(Rack::for_each_in("data/racks.txt", Find::new(all()).in_list(list))).file(list).summary(),
        "words rack --racks data/racks.txt data/words.txt --in data/words.txt -s",
    );
    assert_same_as_command(
        Run::new(Find::new(all()).sets("data/sets.csv").not_in_list("data/frequencies.txt")).file(list),
        "words find --sets data/sets.csv data/words.txt --not-in data/frequencies.txt",
    );
    assert_same_as_command(
        Run::new(Letters::new(all().columns(["first"]))).file("data/tournament.csv"),
        "words letters data/tournament.csv --column first",
    );
}

#[test]
fn bingo() {
    let (usual, deck) = (DeckOptions::default, "data/deck.txt");
    let corners = usual().pattern("corners".parse().unwrap());
    assert_same_as_command(Run::new(Score::new(usual())).file(deck).summary(), "bingo score data/deck.txt --summary");
    assert_same_as_command(
        Run::new(Score::new(corners).top(NonZeroUsize::MIN)).file(deck),
        "bingo score data/deck.txt --pattern corners --top 1",
    );
    assert_same_as_command(Run::new(Check::new("2", usual())).file(deck), "bingo check 2 data/deck.txt --format csv");
    assert_same_as_command(
        Run::new(Audit::new(usual())).file(deck).file(deck),
        "bingo audit data/deck.txt data/deck.txt",
    );
    let replay = Replay::new("data/deck-75.csv", usual().in_play("card!=1")).call_columns(["calls"]).long(false);
    assert_same_as_command(
        Run::new(replay.prizes([("line", "line".parse().unwrap())]).expect("winner")).file("data/bingo-games.csv"),
        "bingo replay --deck data/deck-75.csv data/bingo-games.csv --in-play card!=1 --prizes line --expect winner",
    );
    assert_same_as_command(
        Run::new(Simulate::new(usual()).games(50).seed(7).balls(80)).file("data/deck-75.csv"),
        "bingo simulate data/deck-75.csv --games 50 --seed 7 --balls 80",
    );
    let prizes = || ["line", "corners"].map(|name| (name, name.parse().unwrap()));
    assert_same_as_command(
        Run::new(Prizes::new(usual(), prizes())).file(deck),
        "bingo score data/deck.txt --prizes line,corners",
    );
    assert_same_as_command(
        Run::new(Simulate::new(usual()).games(9).prizes(prizes()).cards([1, 3])).file(deck),
        "bingo simulate data/deck.txt --games 9 --prizes line,corners --cards 1,3",
    );

    assert_same_as_command(Run::new(Odds::seventy_five_balls()), "bingo odds");
    assert_same_as_command(
        Run::new(Odds::ninety_balls().pattern("full-house".parse().unwrap())).summary(),
        "bingo odds --balls 90 --pattern full-house --summary",
    );
}

fn rows(run: Run<impl Job>) -> Vec<String> {
    let mut rows = Vec::new();
    run.for_each_row(|row| rows.push(row.values().map(|value| value.to_string()).collect::<Vec<_>>().join(",")))
        .unwrap();
    rows
}

#[test]
fn a_deck_takes_its_calls_as_values() {
    let deck = DeckOptions::default().size(2, 2).calls(Calls::new([4, 9, 3]));
    assert_eq!(
        rows(Run::new(Score::new(deck)).reader("deck", &b"1 2\n3 4\n\n4 5\n6 7\n"[..])),
        ["1,3,3,9,,0", "2,,,,,1"]
    );
}

#[test]
fn a_deck_of_words_takes_them_as_calls() {
    let deck = || DeckOptions::default().size(2, 2).holds_words(true).called_words(["Fig", "nut", "tea"]);
    let cards = &b"tea,fig\nrye,oat\n\ntea,fig\nrye,yam\n"[..];
    assert_eq!(
        rows(Run::new(Check::new("2", deck()).on_last_call(true)).reader("deck", cards)),
        ["2,yes,3,tea,,0,tea fig,"]
    );
    let findings = Run::new(Audit::new(deck()).thorough(true)).reader("deck", cards).select(["card", "problem"]);
    assert_eq!(rows(findings), ["2,near-duplicate", "2,shared-line"]);
}

#[test]
fn merge_takes_the_guard_off_unless_the_parts_are_raw() {
    let part = &b"note,count,share\n'=x,3,0.75\ny,1,0.25\n"[..];
    let merged = |job: Merge| rows(Run::new(job).reader("one", part).reader("two", part));
    assert_eq!(merged(Merge::default()), ["=x,6,0.75", "y,2,0.25"]);
    assert_eq!(merged(Merge::default().raw(true)), ["'=x,6,0.75", "y,2,0.25"]);
}

#[test]
fn players() {
    let (games, file) = (Moves::new(RULES), "data/tournament.csv");
    let standings = Standings::new(games.clone().seat_advantage(true)).score_by(ScoreBy::Record);
    assert_same_as_command(
        Run::new(standings).file(file),
        &format!("standings {file} --seat-advantage --score-by recorded"),
    );
    let compare = Compare::new(games.clone(), "noisy", "random").sprt(0.0, 50.0);
    assert_same_as_command(Run::new(compare).file(file), &format!("compare noisy random {file} --sprt 0,50"));
    assert_same_as_command(
        Run::new(Review::new(games.clone())).file(file).count_by(["phase"]),
        &format!("review {file} --by phase"),
    );
    assert_same_as_command(
        Run::new(Plies::new(games.write_base(0))).file(file),
        &format!("plies {file} --write-base 0"),
    );
}
