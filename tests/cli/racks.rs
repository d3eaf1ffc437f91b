//! `words rack --racks` and `words find --sets`, and the flags that clean and compare lists.

use crate::reference::Dice;
use crate::support::*;

const LETTERS: [&str; 12] = ["a", "a", "e", "e", "l", "l", "s", "t", "A", "é", "'", "q\u{303}"];
const TILES: &str = "a,1\ne,1\nl,2\ns,3\nt,4\né,5\n',0\nq\u{303},9\n";

fn random_text(letters: &[&str], max_length: usize, dice: &mut Dice) -> String {
    (0..=dice.below(max_length)).map(|_| dice.pick(letters)).collect()
}

/// A list with repeated words, and a column of points.
fn folder(dice: &mut Dice) -> Folder {
    let words = (0..1500).map(|_| format!("{},{}", random_text(&LETTERS, 5, dice), dice.below(4)));
    let words = words.filter(|row| !row.starts_with('\''));
    Folder::new()
        .with("list.csv", format!("word,points\n{}", lines(words)))
        .with("tiles", TILES)
        .with("long-tiles", format!("{TILES}ll,8\nl's,7\n"))
}

/// The rows of one run for each search, with the search's name before each.
fn one_by_one(folder: &Folder, searches: &[(String, String)], flags: &str) -> Vec<String> {
    let mut rows = Vec::new();
    for (name, arguments) in searches {
        let ran = folder.run(&format!("words {arguments} list.csv --raw {flags}")).clean();
        rows.extend(ran.rows().iter().map(|row| format!("{name},{row}")));
        if flags.contains("--by") && ran.rows().is_empty() {
            rows.push(format!("{name},,0,"));
        }
    }
    rows
}

fn assert_counts_match_rows(folder: &Folder, command: &str, searches: &[(String, String)], flags: &str) {
    let count = |search: &(String, String)| one_by_one(folder, std::slice::from_ref(search), flags).len();
    let expected: Vec<String> = searches.iter().map(|search| format!("{},{}", search.0, count(search))).collect();
    assert_eq!(folder.run(&format!("{command} -s {flags}")).clean().rows(), expected, "{flags}");
}

#[test]
fn a_file_of_racks_equals_a_run_for_each() {
    let mut dice = Dice(25);
    let folder = folder(&mut dice);
    for flags in [
        "",
        "-i --fold-accents --unique folded --keep letters",
        "--letters-only --min-length 2 --max-length 4",
        "--tiles tiles --where score>4",
        "--tiles long-tiles -i",
        "--match [^a]* --exclude t --require e",
        "--keep points --where points>0",
        "--by length",
        "--by points --where blanks=0",
    ] {
        let mut tiles = [&LETTERS[..10], &["?", "?"]].concat();
        if flags.contains("long-tiles") {
            tiles.push("[ll]");
        }
        let racks: Vec<String> = (0..14).map(|_| random_text(&tiles, 7, &mut dice)).collect();
        let searches: Vec<_> = racks.iter().map(|rack| (rack.clone(), format!("rack {rack}"))).collect();
        std::fs::write(folder.0.path().join("racks"), format!("rack\n{}", lines(&racks))).unwrap();
        let command = "GRIDTALLY_CHUNK_BYTES=20 words rack --racks racks list.csv --raw";
        let ran = folder.run(&format!("{command} {flags}")).clean();
        assert!(ran.rows().len() >= racks.len(), "{flags}");
        assert_eq!(ran.rows(), one_by_one(&folder, &searches, flags), "{flags}");
        if !flags.contains("--by") && !flags.contains("--keep") {
            assert_counts_match_rows(&folder, command, &searches, flags);
        }
    }
}

#[test]
fn a_file_of_sets_equals_a_run_for_each() {
    let mut dice = Dice(26);
    let folder = folder(&mut dice);
    for flags in ["", "-i --min-length 3", "--unique letters", "--by length"] {
        let draw = |_| (random_text(&LETTERS[..10], 6, &mut dice), ["", "a", "e", "ll", "z"][dice.below(5)]);
        let sets: Vec<(String, &str)> = (0..14).map(draw).collect();
        let search =
            |(set, required): &(String, &str)| (set.clone(), format!("find --only {set} --require={required}"));
        let searches: Vec<_> = sets.iter().map(search).collect();
        let rows = sets.iter().map(|(set, required)| format!("{set},{required}"));
        std::fs::write(folder.0.path().join("sets"), format!("set,require\n{}", lines(rows))).unwrap();
        let command = "words find --sets sets list.csv --raw";
        assert_eq!(folder.run(&format!("{command} {flags}")).clean().rows(), one_by_one(&folder, &searches, flags));
        if !flags.contains("--by") {
            assert_counts_match_rows(&folder, command, &searches, flags);
        }
    }
}

#[test]
fn an_alphabet_may_have_more_letters_than_a_mask_has_bits() {
    let letters: Vec<char> = ('一'..).take(200).collect();
    let words = (0..200).map(|first| format!("{}{}", letters[first], letters[(first + 64) % 200]));
    let racks = format!("{}\n{}?\n", String::from_iter(&letters[..130]), letters[0]);
    let folder = Folder::new().with("list", lines(words)).with("racks", racks);
    assert_eq!(folder.run("words rack --racks racks list -s").clean().column("count"), ["66", "2"]);
}

#[test]
fn racks_and_sets_are_read_as_people_save_them() {
    let counts = |flag: &str, text: &str| {
        let folder = Folder::new().with("list", "at\ntea\ntat\n").with("file", text);
        folder.run(&format!("words {flag} file list -s")).clean().column("count")
    };
    for racks in [
        "ta\naet?\n",
        "Racks of round 1\n\nta\r\n\r\naet?\r\n",
        "id;Rack\n1;ta\n2;aet?\n",
        ",0\n0,ta\n1,aet?\n",
        "\"x\"\n\"1\" \"ta\"\n\"2\" \"aet?\"\n",
        "{\"rack\":\"ta\"}\n{\"rack\":[\"a\",\"e\",\"t\",\"?\"]}\n",
        "[\"ta\",\"aet_\"]\n",
        "t a\na,e,t,?\n",
    ] {
        assert_eq!(counts("rack --racks", racks), ["1", "3"], "{racks}");
    }
    for sets in
        ["at\naet,e\n", "at\naet e\n", "at;\naet;e\n", "\"at\",\"\"\n\"aet\",\"e\"\n", "require,set\n,at\ne,aet\n"]
    {
        assert_eq!(counts("find --sets", sets), ["2", "1"], "{sets}");
    }
}

#[test]
fn counts_include_zero_and_a_bad_rack_costs_only_itself() {
    let folder = Folder::new().with("list", "at\ntea\n").with("racks", "ta\nt3a\nzzz\n[ll]a\ncat,dog\neat\n");
    let ran = folder
        .run("words rack --racks racks list -s")
        .says("racks:2: the rack has '3'")
        .says("racks:4:")
        .says("racks:5:");
    assert_eq!((ran.code, ran.rows()), (1, vec!["ta,1", "t3a,", "zzz,0", "[ll]a,", ",", "eat,2"]));
    assert_eq!(folder.run("words rack --racks racks list --strict").says("racks:2").rows(), ["ta,at,2,0"]);

    let folder = folder.with("sets", "aet,z\naet,e\n").with("capitals", "TEA\nEAT\n");
    assert_eq!(
        folder.run("words find --sets sets list --by require").clean().out,
        "set,require,count\naet,z,0\naet,e,1\n"
    );
    folder.run("words rack --racks capitals list").says("the racks are in the other case");
    folder.run("words rack --racks -").refuses("cannot both come from standard input");
    folder.run("words rack --racks racks list -o racks").refuses("racks");
}

#[test]
fn a_shape_may_have_classes_and_places_letters_that_are_excluded_elsewhere() {
    let find =
        |flags: &str| pipe(&format!("words find {flags}"), "crane\nrebut\ntrace\nreset\nReact\nr'ant\n").column("word");
    assert_eq!(find("--match [^r]???? --require r"), ["crane", "trace"]);
    assert_eq!(find("--match [^R]???? -i"), ["crane", "trace"]);
    assert_eq!(find("--match [a-d]*[et]"), ["crane"]);
    assert_eq!(find("--match r[^e]*"), [""; 0]);
    assert_eq!(find("--match re??t --exclude se -i"), ["rebut", "React"]);
    assert_eq!(pipe("words find --match a[b", "a[b\nab\n").column("word"), ["a[b"]);
    assert_eq!(pipe("words find --match a[-x]b", "a-b\naxb\nacb\n").column("word"), ["a-b", "axb"]);
}

#[test]
fn lists_are_cleaned_and_compared_by_their_folded_words() {
    let folder = Folder::new().with("a", "Tea\ntea\nÉté\neat\nzoo\n").with("b.csv", "id,word\n1,TEA\n2,ete\n");
    let find = |flags: &str| folder.run(&format!("words find a {flags}")).clean().rows().join(" ");
    assert_eq!(find("-i --unique folded --select folded"), "tea été eat zoo");
    assert_eq!(find("-i --unique letters --select letters"), "aet té oz");
    assert_eq!(find("-i --fold-accents --in b.csv --select word"), "Tea tea Été");
    assert_eq!(find("-i --not-in b.csv --select word"), "Été eat zoo");
    assert_eq!(folder.run("words find b.csv --column word -i --in a").clean().column("word"), ["TEA"]);
    assert_eq!(pipe("words find --select letters", "word,letters\ntea,3\n").rows(), ["3"]);
}
