//! Word lists, and groups of words.
//!
//! Any text can be a word. So an unknown one-word header, such as R's `x`, is left out, and so are ids of text
//! and a second column of words with no header above them.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::draw::Draw;
use crate::extras::multiplied;
use crate::frame::{Frame, Written, numbered};
use crate::reference::common_letters;
use crate::text::{self, join, python};
use crate::trial::{Task, Trial};

fn word(draw: &mut Draw) -> String {
    let syllable = |draw: &mut Draw| {
        let onset = draw.pick(&["b", "d", "l", "m", "n", "r", "s", "t", "st", "ch"]);
        onset.to_owned() + draw.pick(&["a", "a", "e", "e", "i", "o", "o", "u", "en", "ar", "é"])
    };
    let stem: String = (0..2 + draw.below(3)).map(|_| syllable(draw)).collect();
    match draw.below(40) {
        0 => stem + "'s",
        1 => stem[..1].to_uppercase() + &stem[1..],
        _ => stem,
    }
}

fn count(draw: &mut Draw) -> usize {
    let bound = draw.pick(&[9, 500, 90_000]);
    1 + draw.below(bound)
}

pub fn list_trial(draw: &mut Draw) -> Trial {
    let (mut seen, records) = (HashSet::new(), draw.records);
    let words: Vec<String> =
        std::iter::repeat_with(|| word(draw)).filter(|word| seen.insert(word.clone())).take(records).collect();
    let mut frame = Frame::of_column(draw.pick(&["word", "word", "Word", "words"]), words.iter().map(|it| json!(it)));
    let (spelling, written) = match draw.below(10) {
        0 => ("frequency list", frequency_list(draw, &words)),
        1 => ("Hunspell", hunspell(draw, &words)),
        2..6 => ("one column", frame.write(draw, "words")),
        _ => {
            frame.push("count", std::iter::repeat_with(|| json!(count(draw))));
            if draw.sometimes(3, "text column") {
                frame.push("pos", std::iter::repeat_with(|| json!(draw.pick(&["noun", "verb"]))));
                frame.needs_names = true;
            }
            if draw.sometimes(3, "id column") {
                frame.identify(draw.pick(&["id", "rank"]), draw.numeric_ids());
            }
            ("several columns", frame.write(draw, "words"))
        }
    };
    // A search's rows have no id.
    Trial::new(draw, Task::WordList, spelling, Written { ids: None, ..written }, words)
}

fn frequency_list(draw: &mut Draw, words: &[String]) -> Written {
    let style = draw.below(4);
    let line = |word: &String| match (style, count(draw)) {
        (0 | 1, count) => format!("{word} {count}"),
        (2, count) => format!("{count} {word}"),
        (_, count) => format!("{count:7} {word}"),
    };
    let lines = words.iter().map(line).collect();
    text::lines(draw, lines, true)
}

fn hunspell(draw: &mut Draw, words: &[String]) -> Written {
    let (remark, per_file) = (draw.pick(&["", "", " # made by a script"]), draw.per_file);
    let endings = ["", "/S", "/SM", "/A,B", "/12", "/S po:noun", "\tpo:verb"];
    let words = multiplied(words, draw.copies);
    let file = |words: &[String]| {
        let entries = words.iter().map(|word| format!("{word}{}\n", draw.pick(&endings)));
        format!("{}{remark}\n{}", words.len(), join(entries, ""))
    };
    Written { container: "dictionary", files: words.chunks(per_file).map(file).collect(), ids: None }
}

pub fn group_trial(draw: &mut Draw) -> Trial {
    let is_even = draw.one_in(2);
    let group = |draw: &mut Draw| (0..if is_even { 3 } else { 2 + draw.below(4) }).map(|_| word(draw)).collect();
    let groups: Vec<Vec<String>> = (0..draw.records).map(|_| group(draw)).collect();
    let (spelling, written) = if draw.one_in(3) { group_lines(draw, &groups) } else { group_frame(draw, &groups) };
    let row = |group: &Vec<String>| format!("{},{},", group.len(), common_letters(group).concat());
    Trial::new(draw, Task::WordGroups, spelling, written, groups.iter().map(row).collect())
}

fn group_lines(draw: &mut Draw, groups: &[Vec<String>]) -> (&'static str, Written) {
    let spelling = draw.pick(&["separated", "separated", "separated", "tuple", "Python list", "JSON list"]);
    let between = draw.pick(&[" ", " ", ",", ", ", ";", "\t"]);
    let line = |group: &Vec<String>| match spelling {
        "separated" => group.join(between),
        "tuple" => format!("({})", join(group.iter().map(|word| json!(word)), ", ")),
        "Python list" => python(&json!(group)),
        _ => json!(group).to_string(),
    };
    // A title would itself be a group of words.
    (spelling, text::lines(draw, groups.iter().map(line).collect(), false))
}

fn group_frame(draw: &mut Draw, groups: &[Vec<String>]) -> (&'static str, Written) {
    let width = groups.iter().map(Vec::len).max().unwrap();
    let padded = |group: &Vec<String>| (0..width).map(|at| json!(group.get(at))).collect::<Vec<Value>>();
    let (spelling, mut frame) = match draw.below(3) {
        0 => ("a list in a column", Frame::of_column("words", groups.iter().map(|group| json!(group)))),
        1 => ("text in a column", Frame::of_column("words", groups.iter().map(|group| json!(group.join(" "))))),
        _ => ("a column per word", Frame::of_rows(numbered("word", width), groups.iter().map(padded))),
    };
    // With no ids, a JSON list of such texts is one group of phrases.
    if spelling == "text in a column" || draw.sometimes(2, "id column") {
        frame.identify("id", draw.numeric_ids());
    }
    frame.title_is_a_record = true;
    (spelling, frame.write(draw, "groups"))
}
