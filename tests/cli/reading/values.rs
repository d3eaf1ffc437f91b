//! JSON and quoted fields are read as values, once, and in the spellings of the usual tools.

use crate::support::*;

#[test]
fn text_inside_a_move_is_not_a_move() {
    let log = r#"{"id":3,"moves":[{"why":"not, col: 0","row":1,"col":1},{"row":0,"col":2}]}"#;
    assert_eq!(pipe("moves --keep first_move", log).clean().column("first_move"), ["5"]);
}

#[test]
fn an_object_inside_a_move_is_not_a_move() {
    let log = r#"{"id":3,"moves":[{"row":1,"col":1,"clock":{"ms":40}},{"row":0,"col":2,"clock":{"ms":7}}]}"#;
    assert_eq!(pipe("moves", log).clean().column("plies"), ["2"]);
}

#[test]
fn null_is_not_a_word() {
    let ran = pipe("words common", r#"{"words":["tea","eat",null]}"#).clean();
    assert_eq!([ran.column("words"), ran.column("common")], [["2"], ["aet"]]);
}

#[test]
fn an_escaped_slash_is_a_slash() {
    let ran = pipe("boards", r#"["OO.\/XXX\/...","X..\/.O.\/..."]"#);
    assert_eq!(ran.clean().column("result"), ["X", "Pending"]);
}

#[test]
fn a_numpy_array_of_floats_is_padded_with_nan() {
    let ran = pipe("moves", "[ 6.  0.  7.  1.  8. nan nan]\n").clean();
    assert_eq!([ran.column("result"), ran.column("plies")], [["A"], ["5"]]);
}

#[test]
fn numpy_scalars_are_numbers() {
    let log = format!("[{}]\n", join([6, 0, 7, 1, 8].map(|cell| format!("np.int64({cell})")), ", "));
    assert_eq!(pipe("moves", log).clean().column("result"), ["A"]);
}

#[test]
fn minus_one_is_padding() {
    let log = "move1,move2,move3,move4,move5,move6\n8,0,2,-1,-1,-1\n6,0,7,1,8,-1\n";
    assert_eq!(pipe("moves", log).clean().column("result"), ["Pending", "A"]);
}

#[test]
fn pandas_writes_json_column_by_column() {
    let ran = pipe("moves", r#"{"id":{"0":"p","1":"q"},"moves":{"0":[5,1,7,3,9,2],"1":[7,1,8,2,9]}}"#).clean();
    assert_eq!([ran.column("game"), ran.column("result")], [["p", "q"], ["B", "A"]]);
}

#[test]
fn games_may_stand_under_their_ids() {
    let ran = pipe("moves", r#"{"semi":{"moves":[5,1,7,3,9,2]},"final":{"moves":[7,1,8,2,9]}}"#).clean();
    assert_eq!([ran.column("game"), ran.column("result")], [["semi", "final"], ["B", "A"]]);
}

#[test]
fn cards_may_stand_under_their_ids_with_numbered_rows() {
    let deck = r#"{"40":{"0":[21,22,23],"1":[24,25,26],"2":[27,28,29]},"41":{"0":[9,8,7],"1":[6,5,4],"2":[3,2,1]}}"#;
    let ran = pipe("bingo score --calls 4,5,6", deck).clean();
    assert_eq!([ran.column("card"), ran.column("call")], [["40", "41"], ["", "3"]]);
}

#[test]
fn the_list_of_records_may_have_any_key() {
    let deck = r#"{"printed":[[[21,22,23],[24,25,26],[27,28,29]],[[9,8,7],[6,5,4],[3,2,1]]]}"#;
    assert_eq!(pipe("bingo score --calls 4,5,6", deck).clean().column("call"), ["", "3"]);
}

#[test]
fn moves_under_an_unknown_key_are_found_in_indented_json() {
    let log = serde_json::to_string_pretty(&serde_json::json!([{"game": 4, "trail": [7, 1, 8, 2, 9]}])).unwrap();
    assert_eq!(pipe("moves", log + "\n").clean().column("result"), ["A"]);
}

#[test]
fn one_quoted_column_is_unquoted_as_csv() {
    let ran = pipe("words rack ?????? --raw", lines([r#""12""lp""#, r#""x\n,y""#]));
    assert_eq!(ran.clean().column("word"), [r#"12"lp"#, r"x\n,y"]);
}
