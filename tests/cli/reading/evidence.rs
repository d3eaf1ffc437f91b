//! What else a file says, such as ply numbers and players, is used or checked.

use crate::support::*;

const LONG: &str = "moves --long --base 1";

#[track_caller]
fn assert_out_of_turn(ran: Ran) {
    assert_eq!([ran.column("result"), ran.column("problem")], [["Invalid"], ["turn-order"]]);
    assert_eq!(ran.code, 1);
}

#[test]
fn ply_numbers_put_the_moves_in_order() {
    assert_eq!(pipe(LONG, "game,ply,move\n4,1,7\n4,3,8\n4,2,1\n4,5,9\n4,4,2\n").clean().column("result"), ["A"]);
}

#[test]
fn a_player_column_shows_two_moves_in_a_row() {
    assert_out_of_turn(pipe(LONG, "game,player,move\n4,X,7\n4,O,1\n4,X,8\n4,X,9\n4,O,2\n"));
}

#[test]
fn the_players_inside_moves_show_two_moves_in_a_row() {
    let moves = [(1, 1, 'X'), (0, 0, 'O'), (2, 0, 'X'), (2, 2, 'X'), (0, 1, 'O')]
        .map(|(row, column, player)| format!(r#"{{"row":{row},"col":{column},"player":"{player}"}}"#));
    assert_out_of_turn(pipe("moves", format!(r#"{{"moves":[{}]}}"#, moves.join(","))));
}

#[test]
fn an_id_on_the_first_row_holds_for_the_rows_below() {
    assert_eq!(pipe(LONG, "game,move\n4,7\n,1\n,8\n,2\n,9\n").clean().column("result"), ["A"]);
}

#[test]
fn games_that_are_all_one_move_long_suggest_a_row_per_move() {
    pipe("moves --base 1", "move\n7\n1\n8\n2\n9\n").says("--long");
}

#[test]
fn counting_by_a_column_that_varies_within_a_game_is_told() {
    pipe(&format!("{LONG} --by clock"), "game,move,clock\n4,7,fine\n4,1,late\n4,8,fine\n").clean().says("clock");
}

#[test]
fn pairs_under_gravity_may_be_a_player_and_a_column() {
    let log = r#"[{"winner": 1, "moves": [[1, 3], [2, 0], [1, 3], [2, 0], [1, 3], [2, 6], [1, 3]]}]"#;
    let ran = pipe("moves --game connect-four", log).clean();
    assert_eq!([ran.column("result"), ran.column("plies")], [["A"], ["7"]]);
}

#[test]
fn b_beside_w_is_black_and_not_the_second_player() {
    let log = "moves,winner\na1 d5 c1 e5 e1 f5 g1 g5 j1 h5,W\nd5 a1 e5 c1 f5 e1 g5 g1 h5,B\n";
    let ran = pipe("moves --game gomoku --expect winner", log).clean();
    assert_eq!([ran.column("result"), ran.column("problem")], [["B", "A"], ["", ""]]);
}

#[test]
fn forty_two_cells_suggest_connect_four() {
    let cells = format!("{:b<12}{:b<6}{:b<24}", "xo", "oxx", "o");
    pipe("boards", format!("{},loss\n", join(cells.chars(), ","))).says("connect-four");
}
