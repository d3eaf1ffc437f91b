//! A word list never gives an empty answer with no reason.

use crate::support::*;

#[test]
fn a_rack_in_the_other_case_is_told() {
    pipe("words rack tea", "ATE\nEAT\nOWL\n").says("--ignore-case");
}

#[test]
fn an_underscore_is_a_blank() {
    assert_eq!(pipe("words rack o_l", "ant\nowl\n").clean().column("word"), ["owl"]);
}

#[test]
fn a_definition_is_not_part_of_its_word() {
    let list = "NO a refusal [n -S]\nON in contact with [prep]\nOWL a night bird [n -S]\nTON a weight, or a lot [n]\n";
    assert_eq!(pipe("words rack NOT", list).clean().column("word"), ["NO", "ON", "TON"]);
}

#[test]
fn a_hunspell_count_may_have_a_remark() {
    assert_eq!(pipe("words rack ugle", "2 # sorted by hand\nmus/4\nugle/7\n").clean().column("word"), ["ugle"]);
}

#[test]
fn hunspell_fields_after_a_word_are_not_part_of_it() {
    let ran = pipe("words anagrams", "3\nstone/M # rock\nnotes 41\nonset/S\n");
    assert_eq!(ran.clean().column("words"), ["stone notes onset"]);
}
