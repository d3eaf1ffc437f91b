//! A deck or its calls are never read so that the wrong card wins.

use crate::support::*;

const TWO_GRIDS: &str = "9 8 7\n6 5 4\n3 2 1\n\n21 22 23\n24 25 26\n27 28 29\n";

/// A table of 75-ball cards with these centres. The other numbers of the middle column are 31, 32, 34 and 35.
fn cards_with_centres(centres: &[&str]) -> String {
    let names = (0..25).map(|cell| format!("{}{}", &"BINGO"[cell / 5..][..1], cell % 5 + 1));
    let cards = centres.iter().zip(1..).map(|(centre, id)| {
        let cells = (0..25).map(|cell| match cell {
            0 => (5 + id).to_string(),
            12 => centre.to_string(),
            _ => (cell / 5 * 15 + cell % 5 + 1).to_string(),
        });
        format!("{id},{}", join(cells, ","))
    });
    format!("id,{}\n{}", join(names, ","), lines(cards))
}

fn score_with_calls(calls: &str) -> Ran {
    Folder::new().with("drawn.csv", calls).pipe("bingo score --calls drawn.csv", TWO_GRIDS)
}

#[test]
fn a_sheet_may_have_a_row_for_each_row_of_a_card() {
    let rows = ["3,16,31,46,61", "4,17,32,47,62", "5,18,FREE,48,63", "6,19,34,49,64", "7,20,35,50,65"];
    let sheet = format!("card,B,I,N,G,O\n{}", lines(rows.map(|row| format!("2,{row}"))));
    // The first call is the card's id, which is not a cell.
    let ran = pipe("bingo score --calls 2,4,17,32,47,62 --pattern line", sheet).clean();
    assert_eq!([ran.column("card"), ran.column("call")], [["2"], ["6"]]);
}

#[test]
fn a_sheet_may_have_a_row_for_each_cell() {
    let ran = pipe("bingo score --calls 8,5,7", "card,row,col,number\nz,1,1,5\nz,1,2,6\nz,2,1,7\nz,2,2,8\n").clean();
    assert_eq!([ran.column("card"), ran.column("call")], [["z"], ["3"]]);
}

#[test]
fn the_calls_of_two_games_are_not_joined_in_silence() {
    score_with_calls("game,ball\n1,4\n2,5\n2,6\n").says("game");
}

#[test]
fn balls_marked_as_not_called_do_not_win_in_silence() {
    score_with_calls("Number,Called\n4,no\n5,no\n6,no\n").says("Called");
}

#[test]
fn a_ball_that_the_game_does_not_have_is_told() {
    pipe("bingo score --calls 31,88,32 --pattern line", cards_with_centres(&["FREE"])).says("88");
}

#[test]
fn one_number_in_a_centre_leaves_the_other_centres_free() {
    let ran = pipe("bingo score --calls 31,32,34,35 --pattern line", cards_with_centres(&["0", "0", "0", "40"]));
    assert_eq!(ran.clean().column("call"), ["4", "4", "4", ""]);
}

#[test]
fn with_cards_of_one_row_the_first_line_is_a_card() {
    let ran = pipe("bingo score --size 5x1 --calls 6,15,25,35,45,5 --top 1", "5,15,25,35,45\n6,16,26,36,46\n").clean();
    assert_eq!([ran.column("card"), ran.column("call")], [["1"], ["6"]]);
}

#[test]
fn a_deck_with_no_free_centre_at_all_is_sound() {
    let deck = lines((4..14).map(|first| join((0..5).map(|column| first + column * 15), " ")));
    assert_eq!(pipe("bingo audit", deck).clean().column("problem"), [""; 0]);
}

#[test]
fn cells_that_are_objects_stand_where_they_say() {
    let cell =
        |at: usize| format!(r#"{{"row": {}, "col": {}, "number": {}}}"#, at % 3, at / 3, at % 3 * 3 + at / 3 + 1);
    let cells = (0..9).map(cell).collect::<Vec<_>>().join(",");
    let deck = lines(["a", "b"].map(|id| format!(r#"{{"id": "{id}", "cells": [{cells}]}}"#)));
    assert_eq!(pipe("bingo score -c 1,2,3,4,7 -p rows", deck).clean().column("call"), ["3", "3"]);
}

#[test]
fn a_list_of_cards_is_never_taken_for_one_card_with_rows_of_rows() {
    let ticket =
        "[[3,11,20,null,null,null,null,71,81],[4,null,22,null,45,52,65,null,null],[9,18,26,null,null,55,null,null,86]]";
    let deck = format!(r#"{{"status": "ok", "response": {{"page": 1, "cards": [{ticket}, {ticket}, {ticket}]}}}}"#);
    assert_eq!(pipe("bingo score -c 3,11,20,71,81 -p line", deck).clean().column("call"), ["5", "5", "5"]);
}
