//! A guess is told, checked against the rest of the input, and mended by the flag that is named.

use crate::support::*;

#[test]
fn a_base_that_the_sample_left_open_is_checked_against_the_rest() {
    let log = "14253\n".repeat(20_000) + &"04152\n".repeat(50);
    pipe("moves -s", &log).says("more than one reading").says("the whole input fits --base 0 better");
    assert_eq!(pipe("moves -s --base 0", &log).clean().err, "");
}

#[test]
fn a_flag_is_named_only_if_it_works() {
    let connect_four = "4455667\n1212121\n3343536\n7172737\n2233445\n";
    pipe("moves", connect_four).says("with --game connect-four");
    let ran = pipe("moves", "[99,98]\n".repeat(4) + "[500,400,300]\n".repeat(6).as_str());
    assert!(!ran.says("most of the sample").err.contains("reads well"));
}

#[test]
fn records_under_many_ids_are_all_read() {
    for count in [3, 40, 3000] {
        let games = join((1..=count).map(|id| format!(r#""k{id}": {{"by": "ann", "moves": [1,4,2,5,3]}}"#)), ",");
        assert_eq!(pipe("moves --base 1 -s", format!("{{{games}}}")).clean().column("count")[0], count.to_string());
    }
}

#[test]
fn cards_may_have_ids_like_the_names_of_cells() {
    let card = |first: usize| join(first..first + 25, ",");
    let deck = format!(r#"{{"c1": [{}], "c2": [{}], "c3": [{}]}}"#, card(1), card(2), card(3));
    assert_eq!(pipe("bingo score -c 1 --order rows", deck).clean().column("card"), ["c1", "c2", "c3"]);
}

#[test]
fn a_title_may_stand_above_the_calls() {
    let ran = pipe("bingo score", "Club night, week 12\n\n1,2,9,8,7,6\n\n1 2\n3 4\n\n5 6\n7 8\n").clean().says("title");
    assert_eq!(ran.column("call"), ["2", "5"]);
}

#[test]
fn an_index_beside_an_id_is_no_header() {
    let ran = pipe("words common", "0,1,bella label\n1,2,cool lock\n2,3,tin nit\n").clean();
    assert_eq!(ran.rows().len(), 3);
}

#[test]
fn a_bare_na_among_quoted_words_is_missing() {
    let ran = pipe("words common", "\"bella\" \"label\" NA\n\"cool\" \"lock\" \"cook\"\n").clean();
    assert_eq!(ran.column("common"), ["abell", "co"]);
}

#[test]
fn a_sign_is_no_digit_of_an_escape() {
    let ran = pipe("moves --base 1", r#"{"id": "\u+041", "moves": [5, 1]}"#).clean();
    assert_eq!(ran.column("game"), [r"\u+041"]);
}

#[test]
fn an_affix_file_gives_the_encoding_and_the_forbidden_words() {
    let ran = Folder::new()
        .with("pl.aff", "SET ISO8859-2\nFORBIDDENWORD !\n")
        .with("pl.dic", b"3\n\xB3\xB1ka/A\nbad/A!\nkot\n")
        .run("words rack ???? pl.dic")
        .clean()
        .says("FORBIDDENWORD");
    assert_eq!(ran.column("word"), ["łąka", "kot"]);
}

#[test]
fn an_object_of_equally_long_lists_may_be_a_table() {
    let object = r#"{"visits":[106041,105634],"player":["ann","bob"],"moves":[7,7]}"#;
    pipe("moves --game connect-four", object).says("pass --records columns");
    assert_eq!(pipe("moves --game connect-four --base 1 --records .", object).clean().err, "");
}

#[test]
fn an_open_base_is_told_in_a_rare_layout_too() {
    let log = "# id move1 move2 move3 move4 move5 move6 move7\n1001 8 3 6 1 7 2 nan\n";
    pipe("moves", log).says("--base 0 would give other answers");
}

#[test]
fn a_name_before_a_game_is_not_the_player_of_its_first_move() {
    let ran = pipe("moves --game connect-four", "\"Lee, Bo\",6 4; 6 7; 5 4; 5 7; 6 3\n");
    assert_eq!(ran.column("plies"), ["5"]);
}

#[test]
fn tables_of_one_record_are_read_like_longer_ones() {
    let labelled = "0\n\"[[1, 4], [2, 3], [1, 0], [2, 1]]\"\n";
    assert_eq!(pipe("moves --game connect-four", labelled).column("plies"), ["4"]);
    let quoted = "\"bella\";\"roller\";\"\";\"\"\n";
    assert_eq!(pipe("words common --select words,common", quoted).rows(), ["2,ell"]);
    pipe("words find", "Spring cup\n\"\",\"V1\"\n\"1\",\"label\"\n").says("several cells in quotes");

    let names = join((1..=9).map(|cell| format!("\"n{cell}\"")), " ");
    let deck = format!("\"card\" {names}\n\"1\" 17 1 2 3 4 5 6 7 8 9\n");
    let folder = Folder::new().with("calls", "1 2 3\n").with("deck", deck);
    assert_eq!(folder.run("bingo score deck --calls calls --select card,call").rows(), ["17,3"]);
}
