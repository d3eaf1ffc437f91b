//! Searches, tiles, weights and long groups, each against a naive reference on seeded random lists.

use std::collections::{BTreeMap, BTreeSet};

use crate::reference::Dice;
use crate::support::*;

const LETTERS: [char; 12] = ['a', 'a', 'b', 'c', 'e', 'e', 'h', 'l', 'l', 'l', 'é', '\''];

fn text(dice: &mut Dice, from: &[char], least: usize, most: usize) -> String {
    (0..least + dice.below(most - least + 1)).map(|_| dice.pick(from)).collect()
}

/// No word starts with an apostrophe, which would open a quote.
fn words(dice: &mut Dice, count: usize) -> Vec<String> {
    (0..count).map(|_| text(dice, &LETTERS[..11], 1, 1) + &text(dice, &LETTERS, 0, 5)).collect()
}

fn each_once(words: &[String]) -> impl Iterator<Item = &String> {
    let mut seen = BTreeSet::new();
    words.iter().filter(move |word| seen.insert(*word))
}

fn fits(shape: &[char], word: &[char]) -> bool {
    match (shape, word) {
        ([], _) => word.is_empty(),
        (['*', rest @ ..], _) => (0..=word.len()).any(|taken| fits(rest, &word[taken..])),
        (_, []) => false,
        ([sign, rest @ ..], [letter, others @ ..]) => {
            (sign == letter || (*sign == '?' && letter.is_alphabetic())) && fits(rest, others)
        }
    }
}

#[test]
fn find_equals_a_naive_search() {
    let (mut dice, mut found) = (Dice(17), 0);
    // The long list is read by the kernel.
    for list in [words(&mut dice, 300), words(&mut dice, 20_000)] {
        let folder = Folder::new().with("list", lines(&list));
        for _ in 0..40 {
            let folds = dice.below(2) == 0;
            let fold = |text: &str| -> Vec<char> {
                text.chars().map(|letter| if folds && letter == 'é' { 'e' } else { letter }).collect()
            };
            let mut maybe = |from: &[char], most: usize| {
                let letters = text(&mut dice, from, 1, most);
                if dice.below(2) == 0 { Some(letters) } else { None }
            };
            let wish =
                [maybe(&['?', '?', '*', 'a', 'l', 'é'], 4), maybe(&LETTERS, 2), maybe(&LETTERS, 2), maybe(&LETTERS, 9)];
            let flags = ["match", "require", "exclude", "only"].iter().zip(&wish);
            let flags = join(flags.filter_map(|(flag, text)| Some(format!("--{flag} {}", text.as_ref()?))), " ");
            let [shape, required, excluded, only] = wish.map(|text| text.map(|text| fold(&text)));
            let passes = |word: &&String| {
                let word = fold(word);
                let times = |letters: &[char], letter: &char| letters.iter().filter(|other| *other == letter).count();
                shape.iter().all(|shape| fits(shape, &word))
                    && required.iter().all(|all| all.iter().all(|letter| times(&word, letter) >= times(all, letter)))
                    && excluded
                        .iter()
                        .flatten()
                        .all(|letter| times(&word, letter) <= times(shape.as_deref().unwrap_or_default(), letter))
                    && only.iter().all(|only| word.iter().all(|letter| only.contains(letter)))
            };
            let expected: Vec<String> =
                each_once(&list).filter(passes).map(|word| format!("{word},{}", word.chars().count())).collect();
            let ran = folder.run(&format!("words find list {flags} {}", if folds { "--fold-accents" } else { "" }));
            assert_eq!(ran.clean().rows(), expected, "{flags}, folding: {folds}");
            found += usize::from(!expected.is_empty());
        }
    }
    assert!(found > 40, "only {found} searches found anything");
}

/// The blanks and the score of every way to lay `word`.
fn plays(word: &str, rack: &[&str], tiles: &[(&str, u32)]) -> Vec<(usize, u32)> {
    if word.is_empty() {
        return vec![(0, 0)];
    }
    let mut all = Vec::new();
    for &(tile, value) in tiles.iter().filter(|(tile, _)| word.starts_with(tile)) {
        for used in [tile, "?"].into_iter().filter(|&used| used != "?" || tile != "'") {
            let Some(place) = rack.iter().position(|&own| own == used) else { continue };
            let rest = plays(&word[tile.len()..], &[&rack[..place], &rack[place + 1..]].concat(), tiles);
            all.extend(
                rest.into_iter()
                    .map(|(blanks, score)| if used == "?" { (blanks + 1, score) } else { (blanks, score + value) }),
            );
        }
    }
    all
}

#[test]
fn racks_equal_a_naive_search() {
    let all = [
        ("a", 1),
        ("b", 3),
        ("c", 2),
        ("e", 1),
        ("h", 4),
        ("l", 1),
        ("é", 7),
        ("'", 5),
        ("ll", 8),
        ("ch", 5),
        ("lla", 2),
    ];
    let (mut dice, values) = (Dice(3), lines(all.map(|(tile, value)| format!("\"{}\",{value}", tile.to_uppercase()))));
    for list in [words(&mut dice, 300), words(&mut dice, 20_000)] {
        let folder = Folder::new().with("list", lines(&list)).with("tiles", &values);
        for has_values in [true, false].repeat(10) {
            let (tiles, blanks) = (&all[..if has_values { 11 } else { 8 }], dice.below(3));
            let rack: Vec<&str> = (0..5).map(|_| dice.pick(tiles).0).chain(vec!["?"; blanks]).collect();
            let row = |word: &String| {
                let (blanks, score) =
                    plays(word, &rack, tiles).into_iter().min_by_key(|&(blanks, score)| (blanks, u32::MAX - score))?;
                Some(format!(
                    "{word},{},{blanks}{}",
                    word.chars().count(),
                    if has_values { format!(",{score}") } else { String::new() }
                ))
            };
            let typed: String = rack
                .iter()
                .map(|&tile| if tile.chars().count() > 1 { format!("[{tile}]") } else { tile.into() })
                .collect();
            let barred = dice.pick(&['h', 'z', 'z']);
            let flag = if barred == 'h' { "--exclude h" } else { "" };
            let line = format!("words rack {typed} list {flag} {}", if has_values { "--tiles tiles" } else { "" });
            let expected: Vec<String> =
                each_once(&list).filter(|word| !word.contains(barred)).filter_map(row).collect();
            assert_eq!(folder.run(&line).clean().rows(), expected, "{line}");
        }
    }
}

#[test]
fn tile_files_as_programs_write_them_and_their_faults() {
    let rack = |tiles: &str, values: &str| {
        Folder::new().with("tiles", values).pipe(&format!("words rack {tiles} --tiles tiles"), "cat\n")
    };
    for values in [
        "tile,value\nc,3\na,1\nt,1\n?,0\n",
        ",letter,count,points\r\n0,C,2,3\r\n1,A,9,1\r\n2,T,6,1.0\r\n",
        "\"\",\"tile\",\"value\"\n\"1\",\"c\",3\n\"2\",\"a\",1\n\"3\",\"t\",1\n",
        "C\t3\nA\t1\nT\t1\n",
    ] {
        assert_eq!(rack("ca?", values).clean().rows(), ["cat,3,1,4"], "{values}");
    }
    rack("cat", "c,3\na,1\n").refuses("the tile 't', and --tiles gives it no value");
    rack("cat", "c,3\na,one\n").refuses("tiles: line 2");
    rack("cat", "c,3\nc,4\n").refuses("more than one value");
    rack("c[at", "c,3\n").refuses("a [ with no ]");
    pipe("words rack a[ll]", "all\n").refuses("needs --tiles");
}

#[test]
fn accents_fold_and_other_marks_stay() {
    let folded = |word: &str| {
        pipe("words common --fold-accents --order first", format!("{word} {word}")).column("common").remove(0)
    };
    for (word, plain) in
        [("Çafé", "Cafe"), ("cafe\u{301}", "cafe"), ("Łódź", "Lodz"), ("Việt", "Viet"), ("ёж", "еж"), ("ά", "α")]
    {
        assert_eq!(folded(word), plain);
    }
    for word in ["Straße", "ばば", "किताब", "한글", "≠"] {
        assert_eq!(folded(word), word);
    }
    assert_eq!(pipe("words anagrams --fold-accents", "côte\nécot\n").rows(), ["ceot,2,côte écot"]);
    pipe("words find --exclude E", "tree\nleaf\n").says("the letters are in the other case");
}

#[test]
fn weights_and_positions_equal_naive_counts() {
    let mut dice = Dice(5);
    let list: Vec<(String, usize)> = words(&mut dice, 400).into_iter().map(|word| (word, dice.below(5000))).collect();
    let (mut letters, mut positions) =
        (BTreeMap::<char, (usize, usize)>::new(), BTreeMap::<(usize, char), usize>::new());
    for (word, weight) in &list {
        word.chars().zip(1..).for_each(|(letter, place)| *positions.entry((place, letter)).or_default() += weight);
        for letter in word.chars().collect::<BTreeSet<_>>() {
            let (count, words) = letters.entry(letter).or_default();
            (*count, *words) = (*count + weight * word.matches(letter).count(), *words + weight);
        }
    }
    let rows = |row: fn(usize, &str, usize) -> String| {
        lines(list.iter().enumerate().map(|(rank, (word, weight))| row(rank, word, *weight)))
    };
    for (text, flag) in [
        (rows(|_, word, weight| format!("{word} {weight}")), "--weighted"),
        (rows(|_, word, weight| format!("{weight:7} {word}")), "--weighted"),
        (rows(|rank, word, weight| format!("{}\t{word}\t{weight}", rank + 1)), "--weighted"),
        (format!(",word,count\n{}", rows(|rank, word, weight| format!("{rank},{word},{weight}.0"))), "--weighted"),
        (
            rows(|rank, word, weight| format!(r#"{{"word":"{word}","year":{},"uses":{weight}}}"#, rank % 7)),
            "--weight uses",
        ),
    ] {
        let run = |flags: &str| pipe(&format!("GRIDTALLY_CHUNK_BYTES=900 words letters {flag} {flags}"), &text).clean();
        let expected = letters.iter().map(|(letter, (count, words))| format!("{letter},{count},{words}"));
        assert_eq!(run("--select letter,count,words").rows(), Vec::from_iter(expected), "{}", &text[..9]);
        let expected = positions.iter().map(|((place, letter), count)| format!("{place},{letter},{count}"));
        assert_eq!(run("--positions").rows(), Vec::from_iter(expected));
    }
    assert_eq!(pipe("words letters --positions", "ab\nb\n").out, "position,letter,count\n1,a,1\n1,b,1\n2,b,1\n");
    assert_eq!(pipe("words letters --weighted", "aa 0.1\nab 0.2\n").rows(), ["a,0.4,0.3,1,2", "b,0.2,0.2,0,1"]);
    pipe("words letters --weighted", "tea\neat\n").refuses("no counts to weigh");
    pipe("words letters --weighted", "word,a,b\ntea,5,6\neat,3,2\n").refuses("--weight");
    let ran = pipe("words letters --weighted", "word,count\na,5\nb,many\nc,1\n").says(":3: 'many' is not a weight");
    assert_eq!((ran.code, ran.column("letter")), (1, vec!["a".to_owned(), "c".to_owned()]));
}

#[test]
fn a_row_for_each_word_gives_the_groups_of_a_line_each() {
    let mut dice = Dice(9);
    let groups: Vec<Vec<String>> = (0..300).map(|group| words(&mut dice, 2 + group % 3)).collect();
    let expected = pipe("words common", lines(groups.iter().map(|group| group.join(" ")))).clean();
    let table = |header: &str, row: fn(usize, usize, &str) -> String| {
        let rows = groups.iter().zip(1..).flat_map(|(group, id)| group.iter().map(move |word| (id, word)));
        format!("{header}{}", lines(rows.enumerate().map(|(index, (id, word))| row(index, id, word))))
    };
    for text in [
        table("group,word\n", |_, id, word| format!("{id},{word}")),
        table("", |_, id, word| format!("{id};{word}")),
        table("id,word,group\n", |index, id, word| format!("{index},{word},{id}")),
        table("\"\",\"set\",\"word\"\n", |index, id, word| format!("\"{}\",{id},\"{word}\"", index + 1)),
        table("", |_, id, word| format!(r#"{{"word": "{word}", "group": {id}}}"#)),
    ] {
        assert_eq!(pipe("GRIDTALLY_CHUNK_BYTES=500 words common --long", &text), expected, "{}", &text[..9]);
    }
    assert_eq!(pipe("words common --long", "group,word\nx,ice cream\nx,a c\n").rows(), ["x,2,\" ac\",3,"]);
    pipe("words common", "group,word\n1,tea\n1,eat\n").says("--long joins rows");
    pipe("words common --long", "tea\neat\n").refuses("--long needs a group and a word");
}

#[test]
fn phrases_stay_apart_in_the_list_of_a_class() {
    let ran = pipe("words anagrams --letters-only --keep word_list", "dormitory\ndirty room\ndirty \"room\"\nother\n");
    let list: Vec<String> = serde_json::from_str(&ran.column("word_list")[0]).unwrap();
    assert_eq!(list, ["dormitory", "dirty room", "dirty \"room\""]);
}
