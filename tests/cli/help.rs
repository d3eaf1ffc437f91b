//! The help of every command: its length, and its examples, which are run in a shell.
#![cfg(unix)]

use crate::support::*;

const MAX_SHORT_HELP_LINES: usize = 36;

/// Each command from `path` down, with the line that the help above it has for it.
fn commands(path: &str, about: Option<String>) -> Vec<(String, Option<String>)> {
    let help = run(&format!("{path} -h")).clean().out;
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let mut all = vec![(path.to_owned(), about)];
    for line in listed.filter(|line| !line.starts_with("  help")) {
        assert!(!line.starts_with("   "), "the description of a command takes two lines: {help}");
        let (name, about) = line.trim().split_once(' ').unwrap();
        all.extend(commands(&format!("{path} {name}"), Some(about.trim().to_owned())));
    }
    all
}

fn examples(help: &str) -> Vec<&str> {
    help.lines().filter(|line| line.starts_with("  gridtally ")).collect()
}

/// Has the files that the examples name.
fn folder_of_inputs() -> Folder {
    let data = [
        ("log.csv", "tournament.csv"),
        ("games.txt", "moves.txt"),
        ("deck.csv", "deck-75.csv"),
        ("calls.txt", "all-calls.txt"),
    ];
    let same = "boards.txt deck.txt frequencies.txt groups.txt items.txt racks.txt sets.csv tiles.csv words.txt";
    let mut folder = Folder::new().with("signs.csv", "1,-1,0,0,1,0,-1,0,1\n");
    for (name, source) in data.into_iter().chain(same.split(' ').map(|name| (name, name))) {
        folder = folder.with(name, std::fs::read(format!("{}/data/{source}", env!("CARGO_MANIFEST_DIR"))).unwrap());
    }
    for part in ["part-1.csv", "part-2.csv"] {
        folder.run(&format!("moves log.csv --by first,second,result -o {part}")).clean();
    }
    let calls = join(folder.read("calls.txt").split_whitespace(), " ");
    let game = |(step, first, second, moves)| {
        format!(r#"{{"step":{step},"first":"{first}","second":"{second}","moves":{moves}}}"#)
    };
    let games = [(1, "alpha", "beta", "[3,3,4,4,5,5,6]"), (2, "beta", "alpha", "[0,1,0,1,0,1,0]")];
    folder
        .with("calls.csv", format!("game,winner,calls\n1,28,{calls}\n"))
        .with("selfplay.jsonl", lines(games.map(game)))
}

#[test]
fn each_short_help_fits_a_screen_and_lists_the_flags_of_its_examples() {
    let commands = commands("", None);
    assert!(commands.len() > 30);
    for (path, about) in commands {
        let help = run(&format!("{path} -h")).clean().out;
        assert!(help.lines().count() <= MAX_SHORT_HELP_LINES, "{help}");
        assert!(about.is_none_or(|about| help.starts_with(&about)), "{help}");
        if !help.contains("Commands:") {
            let (flags, examples) = help.split_once("Examples:").unwrap();
            let own_words = examples.lines().flat_map(|line| line.split(' ').take_while(|&word| word != "|"));
            for flag in own_words.filter(|word| word.starts_with("--")) {
                assert!(flags.contains(&format!("{flag} ")), "{flag} is not in {help}");
            }
        }
    }
}

#[test]
fn the_long_help_has_the_layout_flags() {
    let [short, long] = ["-h", "--help"].map(|flag| run(&format!("moves {flag}")).clean().out);
    for flag in ["--delimiter", "--base", "--skip-lines", "--threads"] {
        assert!(long.contains(flag) && !short.contains(flag), "{flag}");
    }
}

#[test]
fn every_example_runs() {
    let folder = folder_of_inputs();
    for (path, _) in commands("", None) {
        let help = run(&format!("{path} --help")).clean().out;
        assert!(!examples(&help).is_empty(), "{path} has no examples");
        for example in examples(&help) {
            let ran = folder.shell(example);
            // A thorough audit finds shared lines in any deck.
            let expected = i32::from(example.contains("--thorough"));
            assert_eq!(ran.code, expected, "{example}: {ran:?}");
            let writes_a_file = example.contains(" -o ") || example.contains(" > ");
            assert!(writes_a_file || !ran.out.is_empty(), "{example} printed nothing");
        }
    }
}
