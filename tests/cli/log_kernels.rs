//! The fast paths for logs that hold more than their moves, and for the jobs that look at every ply, against the
//! general path.

use crate::kernels::{assert_kernels_agree, assert_kernels_agree_on, legal_games};
use crate::reference::Dice;
use crate::support::*;

const NOTES: [&str; 5] =
    ["ok", "block, then fork", "I take the \"centre\",\nsince it is strong", "{\"moves\": [1]}", "a \\ b é"];

/// A line for each of some games of tic-tac-toe, whose moves are cells from 1.
fn log(count: usize, mut line: impl FnMut(usize, &[String], &mut Dice) -> String) -> String {
    let mut dice = Dice(count as u64);
    let games = legal_games(&format!("-n {count} --notation cells"));
    lines(games.iter().enumerate().map(|(id, game)| line(id, game, &mut dice)))
}

fn in_csv(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// Rust's quoting is also JSON's, for the characters of [`NOTES`].
fn in_json(text: &str) -> String {
    format!("{text:?}")
}

fn as_objects(game: &[String], mut more_members: impl FnMut() -> String) -> String {
    let object = |cell: &String| {
        let cell = cell.parse::<usize>().unwrap() - 1;
        format!(r#"{{"row": {}, "col": {}{}}}"#, cell / 3, cell % 3, more_members())
    };
    format!("[{}]", join(game.iter().map(object), ", "))
}

#[test]
fn json_with_other_values_beside_the_moves() {
    let with_lists = log(1400, |id, game, dice| {
        let values = join((0..dice.below(4)).map(|value| format!("-0.{value}e-3")), ", ");
        let moves = game.join(", ");
        format!(r#"{{"by": "p{id}", "values": [{values}], "moves": [{moves}], "meta": {{"a": [[], {{"b": null}}]}}}}"#)
    });
    let with_escapes = log(1500, |_, game, dice| {
        format!(r#"{{"by": "ann", "note": {}, "moves": [{}]}}"#, in_json(dice.pick(&NOTES)), game.join(", "))
    });
    let in_any_order = log(1700, |id, game, dice| {
        let mut members = vec![format!(r#""id": {id}"#), format!(r#""moves": "{}""#, game.join(" "))];
        members.extend([r#""by": "ann""#, r#""error": null"#].map(String::from).into_iter().take(1 + dice.below(2)));
        members.rotate_left(dice.below(2));
        format!("{{{}}}", members.join(", "))
    });
    let with_thoughts = log(600, |_, game, dice| {
        let moves = as_objects(game, || format!(r#", "thought": {}"#, in_json(dice.pick(&NOTES))));
        format!(r#"{{"by": "ann", "moves": {moves}}}"#)
    });
    for text in [with_lists, with_escapes, in_any_order, with_thoughts] {
        assert_kernels_agree(&text, &["moves --keep by", "moves --by by,result"]);
    }
}

#[test]
fn tables_with_quotes_spaces_or_short_rows() {
    let noted = log(2500, |id, game, dice| format!("g{id},ann,{},{}", in_csv(dice.pick(&NOTES)), game.join(" ")));
    let quoted = log(700, |id, game, _| format!("g{id},ann,{}", in_csv(&as_objects(game, String::new))));
    let spaced = log(5000, |id, game, dice| format!("g{id} p{} {}", dice.below(20), game.concat()));
    let ragged = log(4000, |id, game, dice| format!("g{id},ann,{}{}", game.join(" "), dice.pick(&["", ",late"])));
    // A kept cell with `""` in it sends its row to the general path.
    assert_kernels_agree_on(&format!("id,by,note,moves\n{noted}"), 0.5, &["moves --keep note", "moves --by note"]);
    for (header, rows) in
        [("id,by,note,moves", noted), ("id,by,moves", quoted), ("id by moves", spaced), ("id,by,moves,note", ragged)]
    {
        assert_kernels_agree(&format!("{header}\n{rows}"), &["moves --keep by", "moves --by by,result"]);
    }
}

#[test]
fn a_row_per_move_with_one_id_or_in_any_order() {
    let with_one_id = log(2500, |id, game, _| {
        let id_at = |ply: usize| if ply == 0 { format!("g{id}") } else { String::new() };
        join(game.iter().enumerate().map(|(ply, cell)| format!("{},{},{cell}", id_at(ply), ply + 1)), "\n")
    });
    let rotated = log(2500, |id, game, dice| {
        let mut rows = Vec::from_iter(game.iter().enumerate().map(|(ply, cell)| format!("g{id},{},{cell}", ply + 1)));
        rows.rotate_left(dice.below(game.len()));
        rows.join("\n")
    });
    for rows in [with_one_id, rotated] {
        assert_kernels_agree(&format!("game,ply,move\n{rows}"), &["moves --long --review"]);
    }
}

#[test]
fn recorded_results() {
    let rows = log(4500, |id, game, dice| {
        let likely = ["O", "X"][game.len() % 2];
        format!("g{id},{},{}", game.join(" "), dice.pick(&[likely, likely, likely, "draw", ""]))
    });
    assert_kernels_agree(
        &format!("id,moves,winner\n{rows}"),
        &["moves --expect winner --where problem=", "moves --expect winner --by recorded_result,result,problem"],
    );
}

#[test]
fn every_ply_on_larger_boards() {
    for (rules, notation, count) in [
        ("--game connect-four", "cells", 3600),
        ("--board 9x9 --connect 5 --gravity", "algebraic", 700),
        ("--board 7x6 --connect 4", "algebraic", 1200),
        ("--board 7x7 --connect 3 --exact", "algebraic", 1700),
        ("--game gomoku", "algebraic", 240),
    ] {
        let text = run(&format!("generate moves -n {count} --illegal 0.02 --notation {notation} {rules}")).out;
        let commands = [
            format!("moves {rules} --review"),
            format!("plies {rules} --by ply,flag"),
            format!("plies {rules} --where flag=missed-block --where ply<30"),
        ];
        assert_kernels_agree(&text, &commands.each_ref().map(String::as_str));
    }
}
