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
