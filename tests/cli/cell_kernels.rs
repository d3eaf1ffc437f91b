//! The fast paths for large boards, for cards that are lists, and for weights and positions, against the general path.

use crate::kernels::{assert_kernels_agree, assert_kernels_agree_on, damaged};
use crate::reference::Dice;
use crate::support::*;

/// A board of `X`, `O` and `.`, from stones put down in turn, with no regard for lines. One in eight then has a cell
/// changed, so that every problem occurs.
fn random_board(width: usize, height: usize, has_gravity: bool, dice: &mut Dice) -> Vec<char> {
    let mut cells = vec!['.'; width * height];
    let mut marks = ['X', 'O'].into_iter().cycle();
    for _ in 0..dice.below(cells.len()) {
        let mut cell = dice.below(cells.len());
        while has_gravity && cells.get(cell + width) == Some(&'.') {
            cell += width;
        }
        if cells[cell] == '.' {
            cells[cell] = marks.next().unwrap();
        }
    }
    if dice.below(8) == 0 {
        cells[dice.below(width * height)] = dice.pick(&['X', 'O', '.']);
    }
    cells
}

/// Enough lines to be longer than the sample.
fn long_text(mut line: impl FnMut() -> String) -> String {
    let mut text = String::new();
    while text.len() < 300_000 {
        text += &(line() + "\n");
    }
    text
}

/// Each cell as one of the texts for X, O and an empty cell.
fn spelt(board: &[char], texts: [&str; 3]) -> Vec<String> {
    board.iter().map(|&cell| texts["XO.".find(cell).unwrap()].to_owned()).collect()
}

fn flat(cells: &[String]) -> String {
    format!("[{}]", cells.join(", "))
}

fn nested(cells: &[String], width: usize) -> String {
    format!("[{}]", join(cells.chunks(width).map(flat), ", "))
}

fn rows(board: &[char], width: usize, mark: &str) -> String {
    join(board.chunks(width).map(String::from_iter), mark)
}

#[test]
fn boards_of_each_size_under_each_rule() {
    let mut dice = Dice(22);
    for (width, height, rules) in [
        (7, 6, "--connect 4 --gravity"),
        (4, 4, "--connect 3 --first any"),
        (8, 8, "--connect 5 --exact --first o"),
        (9, 8, "--connect 4 --gravity --first any"),
        (15, 15, "--connect 5"),
        (26, 11, "--connect 6 --gravity"),
    ] {
        let text = long_text(|| String::from_iter(random_board(width, height, rules.contains("gravity"), &mut dice)));
        let command = format!("boards --board {width}x{height} {rules}");
        assert_kernels_agree(&text, &[&command, &format!("{command} --by result,problem")]);
    }
}

#[test]
fn boards_in_each_form() {
    let mut dice = Dice(23);
    let mut check = |flags: &str, write: &dyn Fn(&[char]) -> String| {
        let text = long_text(|| write(&random_board(7, 6, true, &mut dice)));
        assert_kernels_agree(&text, &[&format!("boards --game connect-four {flags}")]);
    };
    let in_json = |board: String| format!(r#"{{"id": 7, "board": {board}, "by": "ann"}}"#);
    check("", &|board| spelt(board, ["x", "o", "b"]).join(",") + ",win");
    check("--marks 1,-1", &|board| spelt(board, ["1.0", "-1.0", "0.0"]).join(","));
    check("--order columns-up", &|board| join((0..42).map(|index| board[(5 - index % 6) * 7 + index / 6]), ","));
    check("", &|board| rows(board, 7, "/"));
    check("", &|board| rows(board, 7, "|"));
    check("", &|board| rows(board, 7, ",") + ",win");
    check("", &|board| in_json(format!("\"{}\"", rows(board, 7, "/").replace('.', " "))));
    check("", &|board| in_json(format!("[\"{}\"]", rows(board, 7, "\", \""))));
    check("", &|board| in_json(nested(&spelt(board, ["\"X\"", "\"O\"", "null"]), 7)));
    check("--marks 1,2", &|board| in_json(flat(&spelt(board, ["1", "2", "0"]))));
    check("", &|board| format!("ann;\"{}\"", nested(&spelt(board, ["'X'", "'O'", "' '"]), 7)));
}

#[test]
fn cards_as_lists() {
    let command = format!("bingo score -c {}", join((0..45).map(|call| call * 7 % 75 + 1), ","));
    let check = |balls: usize, gap: &str, write: &dyn Fn(&[String]) -> String| {
        let deck = run(&format!("generate bingo --balls {balls} -n 1500")).out;
        let cards = deck.lines().skip(1).map(|row| {
            let cell = |text: &str| if text.parse::<u8>().is_ok() { text } else { gap }.to_owned();
            let cells: Vec<String> = row.split(',').map(cell).collect();
            write(&cells[cells.len() - if balls == 75 { 25 } else { 27 }..])
        });
        // With more damage, the sample has so many misspelt keys that they are taken for the rows of a card.
        let text = damaged(&lines(cards), 100, &mut Dice(25));
        assert_kernels_agree_on(&text, 0.75, &[&command, &format!("{command} --summary")]);
    };
    let in_json = |card: String| format!(r#"{{"id": 7, "cells": {card}, "by": "ann"}}"#);
    let without_gaps = |cells: &[String]| Vec::from_iter(cells.iter().filter(|cell| !cell.is_empty()).cloned());
    for gap in ["0", "null", "\"FREE\""] {
        check(75, gap, &|cells| in_json(nested(cells, 5)));
    }
    check(75, "", &|cells| in_json(flat(&without_gaps(cells))));
    check(75, "'FREE'", &|cells| format!("ann,\"{}\"", flat(cells)));
    check(75, "FREE", &|cells| format!("ann,{}", cells.join(" ")));
    check(90, "null", &|cells| in_json(nested(cells, 9)));
    check(90, "", &|cells| in_json(format!("\"{}\"", cells.join(","))));
}

#[test]
fn weights_and_positions() {
    let mut dice = Dice(24);
    let weights = ["1", "7", "0", "99999", "2.5", "1e-7", "0.333", "4294967297", "1000000000000000", "12", "3", "40"];
    let commands = [
        "words letters --weighted",
        "words letters --positions",
        "words letters --weighted --positions -i --letters-only --max-length 6",
    ];
    let many_letters: String = ('а'..='я').chain('a'..='z').collect();
    for (alphabet, form) in [
        ("aabcdeeffgAB'", "{word} {weight}"),
        ("aAbBßäÄ-", "{word},{weight}"),
        (&many_letters, r#"{"word": "{word}", "count": {weight}}"#),
        ("aabcdeeffg", "{count} {word}"),
    ] {
        let groups = run(&format!("generate words -n 3000 --alphabet {alphabet}")).out;
        let text = lines(groups.split_whitespace().map(|word| {
            let weighted = form.replace("{word}", word).replace("{weight}", dice.pick(&weights));
            weighted.replace("{count}", &dice.below(500).to_string())
        }));
        assert_kernels_agree(&text, &commands);
    }
}

#[test]
fn a_report_on_common_letters() {
    let groups = run("generate words -n 5000 --alphabet aabcdeeffgä").out + &"ab# ab\n".repeat(50);
    let folder = Folder::new().with("data", groups);
    let report = |level: &str| {
        let ran = folder.run(&format!("GRIDTALLY_SIMD={level} words common data --report page.html --verbose"));
        (ran.err.contains("a vector kernel read"), folder.read("page.html"))
    };
    assert_eq!(report("best"), (true, report("off").1));
}
