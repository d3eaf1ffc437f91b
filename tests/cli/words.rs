use std::collections::{BTreeMap, HashSet};

use proptest::collection::vec;
use proptest::prelude::*;
use unicode_normalization::UnicodeNormalization;

use crate::reference::{common_letters, letter_counts};
use crate::support::*;
use crate::{arbitrary, seeded};

#[test]
fn the_classic_groups() {
    let ran = pipe(
        "words common",
        "bella label roller\n(\"cool\", \"lock\", \"cook\")\nhello,world;pole\nabc def ghi\n['aab', 'aac', 'aaa']\n",
    );
    assert_eq!(
        ran.clean().out,
        "group,words,common,length,problem\n1,3,ell,3,\n2,3,co,2,\n3,3,lo,2,\n4,3,,0,\n5,3,aa,2,\n"
    );
}

#[test]
fn options_of_common() {
    assert_eq!(pipe("words common --order first -i", "Roller label").column("common"), ["lle"]);
    assert_eq!(pipe("words common --min-length 2", "a bc cb").rows(), ["1,2,bc,2,"]);
    assert_eq!(pipe("words common", format!("{} {}", "a".repeat(70_000), "a".repeat(256))).column("length"), ["256"]);
    assert_eq!(pipe("words common", "a a\n[\"ab\", \"b").column("problem"), ["", "unreadable"]);
    assert_eq!(pipe("words common", "{\"id\":\"g\",\"words\":[\"caf\\u00e9\",\"été\"]}").rows(), ["g,2,é,1,"]);
    let folder = Folder::new().with("a", "bella\nlabel\nroller\n").with("b", "cool\nlock\n");
    assert_eq!(
        folder.run("GRIDTALLY_CHUNK_BYTES=3 words common a b --whole-file --keep file").rows(),
        ["1,3,ell,3,,a", "2,2,clo,3,,b"]
    );
    folder.run("words common a").says("--whole-file");
}

#[test]
fn word_lists_as_they_come() {
    let lists: [&[u8]; 8] = [
        "été\ntée\nx\nété\n".as_bytes(),
        "e\u{301}te\u{301}\r\ntée\r\nété\r\n".as_bytes(),
        b"\xE9t\xE9\nt\xE9e\n",
        "3\nété/A,B\ntée po:noun\nx/C\n".as_bytes(),
        "été 120\ntée 7\nx 1\n".as_bytes(),
        "  12 été\n   3 tée\n".as_bytes(),
        "rank;Word\n1;été\n2;tée\n".as_bytes(),
        "[\"été\",\n \"tée\"]".as_bytes(),
    ];
    for list in lists {
        assert_eq!(
            pipe("words rack téé? --min-length 2", list).clean().rows(),
            ["été,3,0", "tée,3,1"],
            "{}",
            list.escape_ascii()
        );
    }
    assert_eq!(pipe("words rack ab --column en --keep de", "de,en\nx,ab\ny,c\n").rows(), ["ab,2,0,x"]);
    pipe("words letters", "de,en,n\nx,ab,1\ny,c,2\n").refuses("--column");
}

fn word_list() -> impl Strategy<Value = Vec<String>> {
    vec(arbitrary::word(&["a", "B", "é", "e\u{301}", "ж", "👍🏽", "q\u{307}"], 5), 1..1000)
}

/// The rows of a command on `words`, which it reads in many chunks.
fn rows_of(command: &str, words: &[String]) -> Vec<String> {
    let ran = pipe(&format!("GRIDTALLY_CHUNK_BYTES=500 words {command}"), lines(words)).clean();
    ran.rows().into_iter().map(String::from).collect()
}

/// Each word once, composed.
fn distinct(words: &[String]) -> Vec<String> {
    let mut seen = HashSet::new();
    words.iter().map(|word| word.nfc().collect::<String>()).filter(|word| seen.insert(word.clone())).collect()
}

proptest! {
    #![proptest_config(seeded::cases(12))]

    #[test]
    fn anagrams_agree_with_maps_of_counts(words in word_list()) {
        let mut classes = BTreeMap::<String, Vec<String>>::new();
        for word in distinct(&words) {
            classes.entry(common_letters(std::slice::from_ref(&word)).concat()).or_default().push(word);
        }
        let mut classes: Vec<_> = classes.into_iter().filter(|(_, words)| words.len() > 1).collect();
        classes.sort_by_key(|(_, words)| std::cmp::Reverse(words.len()));
        let expected = classes.iter().map(|(letters, words)| format!("{letters},{},{}", words.len(), words.join(" ")));
        prop_assert_eq!(rows_of("anagrams", &words), expected.collect::<Vec<_>>());
    }

    #[test]
    fn racks_agree_with_maps_of_counts(words in word_list()) {
        let expected = distinct(&words).into_iter().filter_map(|word| {
            let length: usize = letter_counts(&word).values().sum();
            let blanks = length - common_letters(&[word.clone(), "aaéж".into()]).len();
            (blanks <= 1).then(|| format!("{word},{length},{blanks}"))
        });
        prop_assert_eq!(rows_of("rack aaéж?", &words), expected.collect::<Vec<_>>());
    }

    #[test]
    fn letters_agree_with_maps_of_counts(words in word_list()) {
        let bags: Vec<_> = words.iter().map(|word| letter_counts(word)).collect();
        let expected = letter_counts(&words.concat()).into_keys().map(|letter| {
            let counts = || bags.iter().map(|bag| bag.get(&letter).copied().unwrap_or(0));
            let (total, holders) = (counts().sum::<usize>(), counts().filter(|&count| count > 0).count());
            format!("{letter},{total},{holders},{},{}", counts().min().unwrap(), counts().max().unwrap())
        });
        prop_assert_eq!(rows_of("letters", &words), expected.collect::<Vec<_>>());
    }
}
