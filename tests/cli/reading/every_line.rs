//! Every line is a record, or is known for what else it is.

use crate::kernels::assert_kernels_agree_on;
use crate::support::{Folder, pipe};

#[test]
fn a_spreadsheets_error_is_a_record() {
    for error in ["#N/A", "#REF!", "#DIV/0!", "#NAME?", "#WERT!", "#NV"] {
        let ran = pipe("moves --base 1", format!("moves\n14253\n{error}\n# a remark\n#TODO\n142596\n"));
        assert_eq!(ran.column("result"), ["A", "Invalid", "B"], "{error}");
    }
}

#[test]
fn a_header_that_comes_again_is_known_in_any_quoting() {
    let log =
        "id,first,moves\ng1,ann,14253\n\"id\",\"first\",\"moves\"\ng2,bob,14253\nID,First,Moves\ng3,first,14253\n";
    assert_eq!(pipe("moves --base 1 --select first", log).clean().rows(), ["ann", "bob", "first"]);
    assert_eq!(pipe("moves --base 1", "moves\n14253\n\"moves\"\n142596\n").clean().column("result"), ["A", "B"]);

    let words = "word,count\ncat,3\n\"word\",\"count\"\nWORD,COUNT\nword,9\ncounter,1\nowl,2\n".repeat(4000);
    assert_eq!(pipe("words find --unique word", &words).clean().column("word"), ["cat", "word", "counter", "owl"]);
    assert_kernels_agree_on(&words, 0.1, &["words letters"]);
}

#[test]
fn a_header_in_another_order_ends_the_input() {
    let log = "id,first,second,moves\ng1,ann,bob,14253\nid,second,first,moves\ng2,bob,ann,14253\n";
    pipe("moves --base 1", log).refuses("<stdin>:3: the header comes again with its columns in another order");
}

#[test]
fn a_word_that_is_also_the_header_is_named() {
    pipe("words find", format!("word\n{}word\n", "cat\n".repeat(30))).says(":32: a line that repeats the header");
}

#[test]
fn names_may_be_numbers_or_start_with_one() {
    let log = "1,2,3,4,5,6,7,8,9,Winner\n5,1,3,2,7,,,,,1\n9,1,8,2,4,3,,,,-1\n";
    assert_eq!(pipe("moves", log).clean().column("result"), ["A", "B"]);
    let boards = "side1_kind,3x3_final_grid\nbot,[1 1 1 2 2 0 0 0 0]\nbot,[1 1 0 2 2 2 1 0 0]\n";
    assert_eq!(pipe("boards --marks 1,2", boards).clean().column("result"), ["X", "O"]);
}

#[test]
fn a_dictionarys_licence_is_no_word() {
    assert_eq!(pipe("words find", "2\n/ free to use\n/\ncat/S\ndog\n").clean().column("word"), ["cat", "dog"]);
    let folder = Folder::new().with("a.txt", "owl\n").with("b.dic", "1\ncat/S\n");
    folder.run("words find a.txt b.dic").says("is read as a Hunspell dictionary");
}
