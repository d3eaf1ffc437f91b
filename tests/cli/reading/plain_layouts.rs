//! What is plain to a person is read with no flag.

use crate::support::*;

#[test]
fn a_score_after_a_game_is_not_a_move() {
    let ran = pipe("moves --game connect-four", "7162 -2\n443355 18\n12774 5\n");
    assert_eq!(ran.clean().column("plies"), ["4", "6", "5"]);
}

#[test]
fn a_label_after_spaced_cells_is_not_a_cell() {
    let ran = pipe("boards --marks 1,-1", "0 1 0 0 -1 0 0 0 0 7\n-1 0 0 0 1 0 1 0 0 3\n");
    assert_eq!(ran.clean().column("cells"), [".X./.O./...", "O../.X./X.."]);
}

#[test]
fn ragged_semicolons_outweigh_the_comma_in_each_date() {
    let log = "May 7, 2021;ann;bob;517392;\nMay 8, 2021;bob;ann;71829;\nMay 9, 2021;ann;bob;71829\n";
    assert_eq!(pipe("moves", log).clean().column("result"), ["B", "A", "A"]);
}

#[test]
fn a_padded_drawing_keeps_its_empty_row() {
    assert_eq!(pipe("boards", " O | X |   \n   |   | X \n   |   |   \n").clean().column("cells"), ["OX./..X/..."]);
}

#[test]
fn axis_numbers_are_not_cells() {
    let rule = "  -------------";
    let drawing = ["Position:", "    0   1   2", rule, "0 | X |   | O |", rule, "1 |   |   |   |", rule];
    let ran = pipe("boards", lines(drawing) + &lines(["2 | X | X | O |", rule]));
    assert_eq!(ran.clean().column("cells"), ["X.O/.../XXO"]);
}

#[test]
fn a_zero_among_crosses_and_spaces_is_a_nought() {
    assert_eq!(pipe("boards", "| 0 | X | X |\n| 0 | X |   |\n| 0 |   |   |\n").clean().column("result"), ["O"]);
}

#[test]
fn colour_codes_are_not_moves() {
    assert_eq!(pipe("moves --base 1", "\x1b[1;31m71829\x1b[0m\n").clean().column("result"), ["A"]);
}
