//! Each guess can be overridden, and a flag that settles a doubt ends its notice.

use crate::support::*;

#[test]
fn skip_lines_passes_over_any_text() {
    let ran = pipe("moves --skip-lines 2 --base 1", "123\n456\n14253\n").clean();
    assert_eq!((ran.rows(), ran.err.as_str()), (vec!["1,A,5,1 2 3,"], ""));
}

#[test]
fn records_picks_one_list_of_an_object() {
    let json = r#"{"heats": [{"moves": [1,4,2,5,3]}], "finals": [{"moves": [1,4,2,5,9,6]}]}"#;
    for (list, result) in [("heats", "A"), ("finals", "B")] {
        let ran = pipe(&format!("moves --base 1 --records .{list}[]"), json).clean();
        assert_eq!((ran.column("result"), ran.err.as_str()), (vec![result.to_owned()], ""));
    }
    pipe("moves", json).says("--records");
}

#[test]
fn no_delimiter_keeps_a_line_whole() {
    assert_eq!(pipe("words rack ?????? --delimiter none", "ab,cd\n").clean().column("word"), ["ab,cd"]);
}

#[test]
fn padding_may_be_any_number() {
    let ran = pipe("moves --padding 99 --base 1", "[1,4,2,5,3,99,99]\n").clean();
    assert_eq!(ran.rows(), ["1,A,5,1 2 3,"]);
}

#[test]
fn a_board_may_go_up_its_columns() {
    let board = format!("XO....X.....{}\n", ".".repeat(30));
    let cells = pipe("boards --game connect-four --order columns-up", board).clean().column("cells");
    assert_eq!(cells, ["......./......./......./......./O....../XX....."]);
}
