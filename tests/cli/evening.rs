//! Prizes, waiting cards, claims and thorough audits against naive references, and the decks that are printed.

use std::collections::BTreeSet;

use crate::reference::Dice;
use crate::support::*;

/// Row by row. 0 is a free cell or a blank.
type Card = Vec<usize>;
type Line = BTreeSet<usize>;

fn cards(balls: usize, count: usize, seed: usize) -> Vec<Card> {
    let deck = run(&format!("generate bingo --balls {balls} -n {count} --seed {seed}"));
    let card = |row: &&str| {
        let cells: Card = row.split(',').skip(1).map(|cell| cell.parse().unwrap_or(0)).collect();
        if balls == 75 { (0..25).map(|cell| cells[cell % 5 * 5 + cell / 5]).collect() } else { cells }
    };
    deck.rows().iter().map(card).collect()
}

fn table(cards: &[Card]) -> String {
    let width = if cards[0].len() == 25 { 5 } else { 9 };
    let header = join((0..cards[0].len()).map(|cell| format!("r{}c{}", cell / width + 1, cell % width + 1)), ",");
    let cells =
        |card: &Card| join(card.iter().map(|&ball| if ball == 0 { String::new() } else { ball.to_string() }), ",");
    format!("id,{header}\n{}", lines(cards.iter().zip(1..).map(|(card, id)| format!("{id},{}", cells(card)))))
}

/// The sets of balls that win.
fn ways(card: &Card, pattern: &str) -> Vec<Line> {
    let balls = |cells: &mut dyn Iterator<Item = usize>| {
        cells.map(|cell| card[cell]).filter(|&ball| ball > 0).collect::<Line>()
    };
    let width = if card.len() == 25 { 5 } else { 9 };
    let rows = (0..card.len() / width).map(|row| balls(&mut (row * width..(row + 1) * width)));
    let columns = (0..5).map(|column| balls(&mut (column..25).step_by(5)));
    match (pattern, width) {
        ("rows", _) | ("line" | "rows,columns", 9) => rows.collect(),
        ("rows,columns", _) => rows.chain(columns).collect(),
        ("line", _) => {
            rows.chain(columns).chain([balls(&mut (0..25).step_by(6)), balls(&mut (4..21).step_by(4))]).collect()
        }
        ("two-lines", _) => {
            let lines = ways(card, "line");
            (0..lines.len())
                .flat_map(|one| (0..one).map(move |other| (one, other)))
                .map(|(one, other)| &lines[one] | &lines[other])
                .collect()
        }
        ("corners", 5) => vec![balls(&mut [0, 4, 20, 24].into_iter())],
        ("corners", _) => {
            let rows: Vec<Line> = rows.collect();
            vec![
                [&rows[0], &rows[2]]
                    .into_iter()
                    .flat_map(|row| [*row.first().unwrap(), *row.last().unwrap()])
                    .collect(),
            ]
        }
        _ => vec![balls(&mut (0..card.len()))],
    }
}

fn has_won(ways: &[Line], calls: &[usize]) -> bool {
    ways.iter().any(|way| way.iter().all(|ball| calls.contains(ball)))
}

fn winning_call(ways: &[Line], calls: &[usize]) -> Option<usize> {
    (1..=calls.len()).find(|&count| has_won(ways, &calls[..count]))
}

#[test]
fn prizes_go_to_the_first_cards_to_complete_each_pattern() {
    let mut dice = Dice(1);
    for (balls, count, called) in
        [(75, 5, 75), (75, 1200, 75), (75, 300, 30), (90, 6, 90), (90, 1500, 90), (90, 600, 40)]
    {
        let (cards, calls) = (cards(balls, count, called), &dice.shuffled(1..=balls)[..called]);
        let folder = Folder::new().with("deck", table(&cards)).with("calls", lines(calls));
        for prizes in [&["line", "two-lines", "full-house"][..], &["corners", "rows"]] {
            let mut expected = Vec::new();
            for prize in prizes {
                let wins: Vec<Option<usize>> =
                    cards.iter().map(|card| winning_call(&ways(card, prize), calls)).collect();
                let Some(&first) = wins.iter().flatten().min() else { continue };
                let winners = (1..=count).filter(|card| wins[card - 1] == Some(first));
                expected.extend(winners.map(|card| format!("{prize},{card},{first},{}", calls[first - 1])));
            }
            for setting in ["", "GRIDTALLY_SIMD=off GRIDTALLY_CHUNK_BYTES=3000"] {
                let ran =
                    folder.run(&format!("{setting} bingo score deck -c calls --prizes {}", prizes.join(","))).clean();
                assert_eq!(ran.rows(), expected, "{balls} balls, {count} cards, {setting}");
                assert_eq!(ran.err.contains("not yet won"), called < 50 && prizes.len() == 3, "{}", ran.err);
            }
        }
    }
    let grids = "1,2,3,4\n\n1 3\n9 8\n\n2 1\n3 4\n";
    assert_eq!(
        pipe("bingo score --prizes columns+rows,blackout", grids).out,
        "prize,card,call,number\ncolumns+rows,2,2,2\nblackout,2,4,4\n"
    );
    pipe("bingo score --prizes line,line", grids).refuses("'line' twice");
}

#[test]
fn a_card_waits_for_every_ball_that_would_win() {
    let mut dice = Dice(2);
    for (balls, pattern, called) in [(75, "line", 35), (75, "two-lines", 42), (90, "line", 50), (90, "corners", 50)] {
        let (cards, calls) = (cards(balls, 1000, 1), &dice.shuffled(1..=balls)[..called]);
        let waiting_for = |card: &Card| {
            let ways = ways(card, pattern);
            let would_win = |ball: &usize| card.contains(ball) && has_won(&ways, &[calls, &[*ball]].concat());
            if has_won(&ways, calls) { String::new() } else { join((1..=balls).filter(would_win), " ") }
        };
        let expected: Vec<String> = cards.iter().map(waiting_for).collect();
        let folder = Folder::new().with("deck", table(&cards)).with("calls", lines(calls));
        let run = |command: &str| folder.run(&format!("bingo {command} deck -c calls -p {pattern}"));
        assert_eq!(run("score --keep waiting_for").column("waiting_for"), expected);
        let waiting = expected.iter().filter(|balls| !balls.is_empty());
        assert_eq!(run("score --where waiting_for!= --select waiting_for").rows(), Vec::from_iter(waiting));
        let (card, most) = (1..).zip(&expected).max_by_key(|(_, balls)| balls.len()).unwrap();
        assert_eq!(run(&format!("check {card} --format csv")).column("waiting_for"), [most.as_str()]);
        assert!(pattern == "corners" || run(&format!("check {card}")).out.ends_with(&format!("would win: {most}\n")));
    }
}

#[test]
fn a_late_claim_is_not_good() {
    let check = |flags: &str| pipe(&format!("bingo check 1 {flags}"), "1 2\n3 4\n");
    assert_eq!(
        ["-c 1,2,9", "-c 9,1,2 --on-last-call", "-c 1,2,9 --on-last-call", "-c 1 --on-last-call"]
            .map(|flags| check(flags).code),
        [0, 0, 1, 1]
    );
    assert!(check("-c 1,2,9 --on-last-call").out.contains("claims too late: it won on call 2 of 3 (ball 2)"));
    assert_eq!(check("-c 1,2,9 --on-last-call --format csv").rows(), ["1,no,2,2,14,0,1 2,"]);
}

#[test]
fn a_ticket_has_its_own_corners_and_no_columns() {
    let ticket = table(&cards(90, 1, 5));
    for pattern in ["columns", "frame", "stamp", "x", "diagonals"] {
        pipe(&format!("bingo score -c 1 -p {pattern}"), &ticket).refuses("does not fit a 90-ball ticket; use line");
    }
    // The last of four balls among ninety comes on call 4 * 91 / 5 on average.
    assert_eq!(run("bingo odds --balls 90 -p corners -s").column("mean"), ["72.800000"]);
    let card = &cards(90, 1, 5)[0];
    let mask = join(
        card.chunks(9).map(|row| {
            join(row.iter().map(|ball| if ways(card, "corners")[0].contains(ball) { 'X' } else { '.' }), "")
        }),
        "/",
    );
    let simulate = |pattern: &str| pipe(&format!("bingo simulate --games 500 -p {pattern}"), &ticket).clean().out;
    assert_eq!(simulate("corners"), simulate(&mask));
}

#[test]
fn a_simulation_of_prizes_and_cards_equals_a_run_for_each() {
    let free_cross = "1,2,3,4\n\n1 FREE 2\nFREE FREE FREE\n3 FREE 4\n\n5 6 7\n8 FREE 9\n1 2 3\n";
    assert_eq!(
        pipe("bingo simulate -p two-lines", free_cross).out,
        pipe("bingo simulate -p two-lines,two-lines", free_cross).out
    );
    for balls in [75, 90] {
        let (cards, prizes) = (cards(balls, 300, 1), ["line", "two-lines", "corners", "full-house"]);
        let folder = Folder::new().with("deck", table(&cards));
        let all = folder
            .run(&format!("bingo simulate deck --games 1100 --cards 300,7 --prizes {} --report page", prizes.join(",")))
            .clean();
        assert!(all.out.starts_with("cards,game,prize,call,winners\n300,1,line,"));
        for (count, prize) in [300, 7].into_iter().flat_map(|count| prizes.map(|prize| (count, prize))) {
            // A pattern that is named twice is played way by way, with no short cut.
            let alone = pipe(&format!("bingo simulate --games 1100 -p {prize},{prize}"), table(&cards[..count]));
            let rows = all.rows().into_iter().filter_map(|row| row.strip_prefix(&format!("{count},")));
            let rows: Vec<String> = rows
                .filter_map(|row| row.split_once(&format!(",{prize},")))
                .map(|(game, rest)| format!("{game},{rest}"))
                .collect();
            assert_eq!(rows, alone.rows(), "{balls} balls, {count} cards, {prize}");
            let mut calls: Vec<usize> = alone.column("call").iter().map(|call| call.parse().unwrap()).collect();
            calls.sort_unstable();
            let said = all
                .err
                .lines()
                .find(|line| line.contains(&format!("with {count} cards, the game for {prize} ")))
                .unwrap();
            assert!(
                said.ends_with(&format!("median is {} calls, and the 90th percentile {}", calls[549], calls[989])),
                "{said}"
            );
            let cells = format!(">{}</td><td class=\"number\">{}<", calls[549], calls[989]);
            assert!(folder.read("page").contains(&cells));
        }
        assert!(
            folder.run("bingo simulate deck --games 9 --cards 5,9 -s").out.starts_with("cards,call,count,share\n5,")
        );
        folder.run("bingo simulate deck -p line --cards 301").refuses("the deck has 300");
    }
}

fn thorough_findings(cards: &[Card], index: usize) -> BTreeSet<&'static str> {
    let (card, earlier, is_ticket) = (&cards[index], &cards[..index], cards[index].len() == 27);
    let balls = |card: &Card| ways(card, "full-house").remove(0);
    let is_new = earlier.iter().all(|other| balls(other) != balls(card));
    let shares_line =
        |other: &Card| ways(other, "rows,columns").iter().any(|line| ways(card, "rows,columns").contains(line));
    let columns: Vec<Vec<usize>> =
        (0..9).map(|column| card.iter().skip(column).step_by(9).copied().filter(|&ball| ball > 0).collect()).collect();
    let strip = || cards[index - 5..=index].iter().flat_map(balls).collect::<Line>();
    let findings = [
        (
            "near-duplicate",
            is_new
                && earlier
                    .iter()
                    .any(|other| (&balls(card) - &balls(other)).len() == 1 && balls(card).len() == balls(other).len()),
        ),
        ("shared-line", is_new && earlier.iter().any(shares_line)),
        ("empty-column", is_ticket && columns.iter().any(Vec::is_empty)),
        ("column-order", is_ticket && columns.iter().any(|column| !column.is_sorted())),
        ("strip", is_ticket && index % 6 == 5 && strip().len() < 90),
    ];
    findings.into_iter().filter(|(_, applies)| *applies).map(|(code, _)| code).collect()
}

#[test]
fn a_thorough_audit_equals_a_comparison_of_all_pairs() {
    let (mut dice, mut kinds) = (Dice(4), BTreeSet::new());
    for (balls, width) in [(75, 5), (90, 9)] {
        let mut cards = cards(balls, 120, 2);
        for _ in 0..25 {
            let (index, cell) = (dice.below(120), dice.below(cards[0].len() - width));
            let fresh = dice.shuffled(1..=balls).into_iter().find(|ball| !cards[index].contains(ball)).unwrap();
            let (mut card, to) = (cards[index].clone(), dice.below(120));
            match dice.below(4) {
                _ if card[cell] == 0 => {}
                0 if card[cell + width] > 0 => card.swap(cell, cell + width),
                1 if balls == 90 => (0..27).filter(|other| other % 9 == cell % 9).for_each(|other| card[other] = 0),
                _ => card[cell] = fresh,
            }
            cards[to] = card;
        }
        let ran = pipe("GRIDTALLY_CHUNK_BYTES=1000 bingo audit --thorough", table(&cards));
        let (ids, codes, usual) =
            (ran.column("card"), ran.column("problem"), pipe("bingo audit", table(&cards)).column("problem"));
        for index in 0..cards.len() {
            let own =
                ids.iter().zip(&codes).filter(|(id, code)| **id == (index + 1).to_string() && !usual.contains(code));
            let expected = thorough_findings(&cards, index);
            assert_eq!(own.map(|(_, code)| code.as_str()).collect::<BTreeSet<_>>(), expected, "card {}", index + 1);
            kinds.extend(expected);
        }
    }
    assert_eq!(kinds.len(), 5, "{kinds:?}");
    assert_eq!(pipe("bingo audit --thorough", table(&cards(90, 14, 1))).clean().says("only 2 tickets").rows(), [""; 0]);
}

#[test]
fn sheets_hold_whole_cards_with_their_ids() {
    for (balls, count, sheets) in [(75, 9, 3), (90, 12, 2)] {
        let cards = cards(balls, count, 1);
        let page = pipe("GRIDTALLY_CHUNK_BYTES=200 bingo print", table(&cards)).clean().out;
        assert_eq!((page.matches("<section>").count(), page.matches("</html>").count()), (sheets, 1));
        assert_eq!(page.matches("<article").count(), count);
        for ((article, card), id) in page.split("<article").skip(1).zip(&cards).zip(1..) {
            let printed: Vec<usize> = article.split(['<', '>']).filter_map(|text| text.parse().ok()).collect();
            assert_eq!(printed, Vec::from_iter([id].into_iter().chain(card.iter().copied().filter(|&ball| ball > 0))));
        }
    }
    let page = pipe("bingo print --title <i>", "<b>x,a&b,c\nd,e,f\ng,h,<script>\n").clean().out;
    assert!(
        page.contains(">&lt;b&gt;x<")
            && page.contains(">a&amp;b<")
            && !page.contains("<script")
            && !page.contains("<i>")
    );
    let ran = pipe("bingo print", "1 2\n3 4\n\n5 6\n7\n\n1 2\n8 9\n").says("it is not printed");
    assert_eq!((ran.code, ran.out.matches("<article").count(), ran.out.contains("<b>3</b>")), (1, 2, true));
}

#[test]
fn a_deck_without_a_seed_is_told_to_be_everyones() {
    let (without, with) =
        (run("generate bingo --balls 75").says("without --seed"), run("generate bingo --balls 75 --seed 1"));
    assert_eq!((without.out, with.err.as_str()), (with.out, ""));
}
