//! A record is not taken for a header or a comment, nor a header for a record.

use crate::support::*;

#[test]
fn a_first_board_of_mostly_zeros_is_a_board() {
    let ran = pipe("boards --marks 1,2", "0,0,0,0,1,0,0,0,0\n2,2,0,1,1,1,0,0,0\n");
    assert_eq!(ran.clean().column("cells"), [".../.X./...", "OO./XXX/..."]);
}

#[test]
fn a_first_board_of_mostly_empty_fields_is_a_board() {
    assert_eq!(pipe("boards", ",,X,,,,,,\nO,,X,,X,,,,\n").clean().column("cells"), ["..X/.../...", "O.X/.X./..."]);
}

#[test]
fn a_first_game_of_mostly_padding_is_a_game() {
    let ran = pipe("moves --base 1 --moves 2,3,4,5,6", "r1,9,?,?,?,?\nr2,7,1,8,2,9\n");
    assert_eq!(ran.clean().column("result"), ["Pending", "A"]);
}

#[test]
fn a_first_row_with_a_typo_is_a_bad_record() {
    let ran = pipe("moves --base 1 --moves 3", "r1,ann,71q29\nr2,bob,71829\nr3,bob,5328\n");
    assert_eq!(ran.column("result"), ["Invalid", "A", "Pending"]);
    assert_eq!(ran.code, 1);
}

#[test]
fn a_lone_board_of_numbers_asks_for_its_marks() {
    pipe("boards", "2,0,1,0,1,0,0,2,1\n").says("--marks");
}

#[test]
fn ids_that_all_start_with_a_hash_are_not_comments() {
    assert_eq!(pipe("moves --base 1", "#,moves\n#10,517392\n#11,71829\n").clean().column("result"), ["B", "A"]);
}

#[test]
fn a_pandas_index_beside_one_column_is_not_a_word() {
    assert_eq!(pipe("words anagrams", ",word\n0,stone\n1,notes\n").clean().column("words"), ["stone notes"]);
}

#[test]
fn r_row_names_are_not_moves() {
    let ran = pipe("moves", lines([r#""","moves""#, r#""1","5 1 7 3 9 2""#, r#""2","7 1 8 2 9""#]));
    assert_eq!(ran.clean().column("result"), ["B", "A"]);
}

#[test]
fn the_label_and_index_of_a_pandas_series_are_not_calls() {
    let folder = Folder::new().with("drawn.csv", ",0\n0,21\n1,22\n2,23\n");
    let deck = "0 1 2\n31 32 33\n34 35 36\n\n24 25 26\n21 22 23\n27 28 29\n";
    let ran = folder.pipe("bingo score --calls drawn.csv --top 1", deck).clean();
    assert_eq!([ran.column("card"), ran.column("call")], [["2"], ["3"]]);
}

#[test]
fn the_default_labels_of_pandas_are_not_a_card() {
    let card = |first: usize| join((0..25).map(|cell| first + cell / 5 * 15 + cell % 5), ",");
    let ran = pipe("bingo score --calls 2,3,4,5,6 --pattern line", lines([join(0..25, ","), card(9), card(2)]));
    assert_eq!(ran.clean().column("call"), ["", "5"]);
}

#[test]
fn a_header_may_be_shorter_than_its_rows() {
    let ran = pipe("boards", "Squares,Victor\nO,X,X,O,X, ,O, , ,O\nX,O, ,X,O, ,X, , ,X\n");
    assert_eq!(ran.clean().column("result"), ["O", "X"]);
}

#[test]
fn two_stray_quotes_do_not_swallow_a_row_in_silence() {
    pipe("moves --base 1", "id,venue,moves\n1,Hall,71829\n2,\",5328\n3,\",517392\n").says("quot");
}

#[test]
fn numpys_header_counts_above_a_single_row() {
    let ran = pipe("boards --marks 1,2", "# BR BM BL MR MM ML TR TM TL\n0 0 0 0 0 0 0 0 1\n");
    assert_eq!(ran.clean().column("cells"), ["X../.../..."]);
}

#[test]
fn the_row_names_of_rs_table_of_one_column_are_no_moves() {
    let ran = pipe("moves --base 1", "\"moves\"\n\"1\" \"71829\"\n\"2\" \"53\"\n");
    assert_eq!(ran.clean().column("plies"), ["5", "2"]);
}

#[test]
fn bars_part_the_words_of_a_group_with_no_header() {
    for text in ["bella|llama|roller\ncool|lock|cook\n", "\"bella\"|\"llama\"|\"roller\"\n\"cool\"|\"lock\"|\"cook\"\n"]
    {
        assert_eq!(pipe("words common", text).column("common"), ["ll", "co"]);
    }
}

#[test]
fn a_first_game_with_moves_in_column_m_is_no_header() {
    let ran = pipe("moves --game gomoku", "m7,n6,h12,i8,m10,l7,m9,k9,j3\nm4,g7,j9,k5,j5,h6,i9,l5,h5\n");
    assert_eq!(ran.clean().column("plies"), ["9", "9"]);
}
