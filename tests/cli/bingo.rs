use crate::support::*;

const DECK: &str = "0,1,1,2,3,5\n\n1 2\n3 4\n\n0 1\n9 8\n\n7 7\n7\n\n5 3\n6 7\n\n1 0\n6 7\n\n8 9\n7 5\n";

fn numbers(ran: &Ran, column: &str) -> Vec<f64> {
    ran.column(column).iter().map(|cell| cell.parse().unwrap()).collect()
}

#[test]
fn scores_summaries_and_the_top() {
    let ran =
        pipe("bingo score", DECK).says("called more than once: 1").says("<stdin>:9: the card has 1 cell in row 2");
    assert_eq!(
        ran.rows(),
        ["1,4,2,14,,0", "2,2,1,17,,0", "3,,,,wrong-shape,", "4,6,5,65,,0", "5,2,1,13,,0", "6,,,,,1"]
    );
    for chunk in [1, 1000] {
        let rows =
            |flags: &str| pipe(&format!("GRIDTALLY_CHUNK_BYTES={chunk} bingo score {flags}"), DECK).rows().join(" ");
        assert_eq!(rows("--summary"), "first,2,2,1,17,2 last,4,6,5,65,1");
        assert_eq!(rows("--top 1"), "2,2,1,17,,0 5,2,1,13,,0");
        assert_eq!(rows("--top 3"), "2,2,1,17,,0 5,2,1,13,,0 1,4,2,14,,0");
        assert_eq!(rows("--summary --calls 44"), "first,,,,,0 last,,,,,0");
    }
    assert_eq!(
        pipe("bingo score", "1,4294967295\n\n1 4294967295\n4294967294 4294967293").column("score"),
        ["36893488117354332165"]
    );
}

#[test]
fn each_pattern_needs_its_own_cells() {
    let card = lines((0..5).map(|row| join((1..=5).map(|column| row * 5 + column), " ")));
    let calls = join([1, 7, 13, 19, 25, 5, 21, 9, 17, 2, 6].into_iter().chain(1..=25), ",");
    let patterns = [
        ("diagonals", 5),
        ("line", 5),
        ("corners", 7),
        ("x", 9),
        ("two-lines", 9),
        ("stamp", 11),
        ("rows,columns", 15),
        ("two-rows", 21),
        ("frame", 35),
        ("full-house", 35),
        ("....X/...../...../...../..... --rotate", 1),
    ];
    for (pattern, call) in patterns {
        assert_eq!(
            pipe(&format!("bingo score --calls {calls} --pattern {pattern}"), &card).column("call"),
            [call.to_string()],
            "{pattern}"
        );
    }
    pipe("bingo score --calls 1 --pattern X./.X", &card).refuses("a 2x2 mask does not fit a 5x5 card");
    assert!(run("bingo patterns").out.contains("x: both diagonals (1 way)\n  X . . . X\n  . X . X .\n"));
}

#[test]
fn calls_as_callers_write_them() {
    for calls in [
        "7,22,63",
        "7 22\r\n63\r\n",
        "B-7, i22\nO 63",
        "[7, 22, 63]",
        "ball\n7\n22\n63",
        "call,ball\n1,7\n2,22\n3,63",
        "1,7\n2,22\n3,63",
    ] {
        assert_eq!(
            Folder::new().with("calls", calls).pipe("bingo score --calls calls", "22 63\n1 2").rows(),
            ["1,3,63,189,,0"],
            "{calls}"
        );
    }
    pipe("bingo score", "7,4,x\n\n7 4\n1 2").refuses("line 1: 'x' is not a ball");
    assert_eq!(pipe("bingo score", "7\n\n7 x\n1 2\n\n3 4\n5 6").column("problem"), ["unreadable", ""]);
    pipe("bingo score --calls B-70", "1").refuses("wrong letter");
    pipe("bingo score --calls calls.txt", "1").refuses("is not a file");
    pipe("bingo score", "1 2\n3 4\n\n5 6\n7 8").refuses("--calls");
}

#[test]
fn claims_are_checked() {
    let good = pipe("bingo check 2", DECK).clean();
    assert!(good.out.contains("│ [0] │ [1] │") && good.out.contains("has won, on call 2 of 6"), "{}", good.out);
    let bad = pipe("GRIDTALLY_CHUNK_BYTES=4 bingo check 6 --format csv", DECK);
    assert_eq!((bad.code, bad.rows()), (1, vec!["6,no,,,,1,7,7 9"]));
    assert_eq!(["3", "7"].map(|card| pipe(&format!("bingo check {card}"), DECK).code), [2, 2]);
    assert_eq!(pipe("bingo check 007 -c 1,2", "Card 7\n3 4\n5 6\n\nCard 007\n1 2\n3 4").code, 0);
}

#[test]
fn published_odds() {
    let cumulative = numbers(&run("bingo odds --pattern line").says("41.3686"), "cumulative");
    assert_eq!(
        [19, 20, 25, 75].map(|call| format!("{:.6}", cumulative[call - 1])),
        ["0.017993", "0.022874", "0.063961", "1.000000"]
    );
    assert_eq!(run("bingo odds --pattern blackout --summary").column("mean"), ["72.960000"]);
    // The last of k numbers among n balls comes on average at k (n + 1) / (k + 1).
    assert_eq!(run("bingo odds --balls 90 --pattern full-house --summary").column("mean"), ["85.312500"]);
    assert_eq!(run("bingo odds --pattern corners --summary").column("mean"), ["60.800000"]);
    run("bingo odds --balls 90 --pattern X......../........./.........").refuses("blanks");
}

#[test]
fn simulating_one_card_agrees_with_the_odds() {
    for (balls, pattern) in [(75, "line"), (75, "stamp"), (90, "two-rows")] {
        let card = run(&format!("generate bingo --balls {balls} -n 1")).out;
        let simulated = pipe(&format!("bingo simulate --games 50000 --pattern {pattern} --summary"), card).clean();
        let exact = numbers(&run(&format!("bingo odds --balls {balls} --pattern {pattern}")), "cumulative");
        let mut cumulative = 0.0;
        for (call, share) in numbers(&simulated, "call").into_iter().zip(numbers(&simulated, "share")) {
            cumulative += share;
            // The Kolmogorov-Smirnov bound at one in a thousand.
            assert!((cumulative - exact[call as usize - 1]).abs() < 1.95 / 50_000_f64.sqrt(), "{pattern} at {call}");
        }
    }
}

#[test]
fn simulations_share_one_call_order_at_any_thread_count() {
    let deck = run("generate bingo --balls 75 -n 20").out;
    let games = |flags: &str| pipe(&format!("bingo simulate --games 2500 {flags}"), &deck).clean();
    assert_eq!(games("-j 1"), games("-j 4"));
    assert_ne!(games("--seed 1").out, games("--seed 2").out);
    assert_eq!(games("").column("game")[2499], "2500");
    let copies = pipe("bingo simulate --by winners --games 10", "1 2\n3 4\n\n".repeat(600));
    assert_eq!(copies.rows(), ["600,10,1.000000"]);
    for balls in [4, 1000] {
        assert_eq!(
            pipe(&format!("bingo simulate --by winners --games 300 --balls {balls}"), "1 2\n3 4\n\n1 3\n2 4").rows(),
            ["2,300,1.000000"]
        );
    }
}

#[test]
fn generated_decks_audit_clean_and_planted_faults_are_found() {
    let [cards, tickets] = [75, 90].map(|balls| run(&format!("generate bingo --balls {balls} -n 600")).out);
    for deck in [&cards, &tickets] {
        assert_eq!(pipe("bingo audit", deck).clean().out, "card,problem,detail\n");
    }
    let planted = |deck: &str, plant: &dyn Fn(&mut Vec<Vec<&str>>)| {
        let mut rows: Vec<Vec<&str>> = deck.lines().map(|row| row.split(',').collect()).collect();
        plant(&mut rows);
        let ran = pipe("GRIDTALLY_CHUNK_BYTES=999 bingo audit", lines(rows.iter().map(|row| row.join(","))));
        assert_eq!(ran.code, 1);
        ran.rows().join(" ")
    };
    let copy = planted(&cards, &|rows| {
        rows[500] = [&["x"], &rows[3][1..]].concat();
        rows[500].swap(1, 2);
    });
    assert_eq!(copy, "x,duplicate-card,the same numbers as card 3");
    assert_eq!(planted(&cards, &|rows| rows[400][0] = "9"), "9,duplicate-id,the card at position 9 has this id too");
    assert!(planted(&cards, &|rows| rows[1][2] = rows[1][1]).starts_with("1,repeated-cell"));
    assert_eq!(
        planted(&cards, &|rows| rows[2][1] = "76"),
        "2,out-of-range,\"76 in row 1, column 1 is not from 1 to 15\""
    );
    assert!(planted(&cards, &|rows| rows[2][13] = "99").contains("out-of-range"));
    assert!(planted(&cards, &|rows| rows[7].truncate(20)).starts_with("7,wrong-shape"));
    assert!(planted(&cards, &|rows| rows[7][0] = "Total").contains("unreadable"));
    let short_row = planted(&tickets, &|rows| *rows[5][1..].iter_mut().find(|cell| !cell.is_empty()).unwrap() = "");
    assert_eq!(short_row, "5,row-count,row 1 has 4 numbers instead of 5");
}
