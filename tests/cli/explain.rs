//! `--explain`, and that its flags fix a reading.

use crate::support::{BINARY, Folder, pipe};

#[test]
fn it_shows_the_flags_the_first_records_and_the_unused_columns() {
    let log = format!(
        "Spring cup\nid;who;note;moves\ng1;ann;;0 3 1 4 2\ng2;bob;;0 0\ng3;cy;;soon\n{}",
        "g4;di;;8\n".repeat(9)
    );
    let ran = pipe("moves --explain --keep who", log).clean();
    let expected = [
        "--encoding utf-8 --skip-lines 1 --delimiter ';' --header --id id --moves moves --notation cells --base 0",
        "<stdin>:3: g1: 1 4 2 5 3 (A)",
        "<stdin>:4: g2: 1 (move 2 is occupied)",
        "<stdin>:5: g3: unreadable, since 'soon' is not moves in a known notation",
        "<stdin>:6: g4: 9 (Pending)",
        "<stdin>:7: g4: 9 (Pending)",
        "unused columns: note",
    ];
    assert_eq!(ran.out.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn it_reads_only_the_sample_and_writes_no_file() {
    let folder =
        Folder::new().with("log.txt", "14253\n".repeat(100_000) + &"x".repeat(17 << 20)).with("out.csv", "old");
    assert_eq!(folder.run("moves log.txt --explain -o out.csv --report r.html").clean().out.lines().count(), 7);
    assert_eq!((folder.read("out.csv").as_str(), folder.names().len()), ("old", 2));
}

#[test]
fn its_flags_hold_for_a_shard_that_would_be_read_otherwise() {
    let flags = pipe("moves --explain", "0 3 1 4 2\n").out.lines().next().unwrap().to_owned();
    assert_eq!(pipe(&format!("moves {flags}"), "1 4 2 5 3\n").clean().column("result"), ["Pending"]);
}

#[test]
fn its_flags_fix_what_numbers_mean_as_results() {
    let explain = |log| pipe("moves --expect score --explain", log).out.lines().next().unwrap().to_owned();
    let flags = explain("moves,score\n1 4 2 5 3,1\n1 4 2 5 9 6,0\n1 2 3 5 4 6 8 7 9,0.5\n");
    assert!(flags.ends_with(" --label=0.5=Draw,0=B,1=A"), "{flags}");
    // Without a 0.5 beside it, a 0 would be a draw.
    let shard = pipe(&format!("moves --expect score {}", flags.replace('\'', "")), "moves,score\n1 4 2 5 9 6,0\n");
    assert_eq!(shard.clean().column("recorded_result"), ["B"]);
    // A name has no fixed seat.
    assert!(!explain("first,second,moves,score\n1,2,1 4 2 5 3,1\n").contains("--label"));
}

/// Runs `command` on every file of the releases that it can read: as it is, and through a shell with the flags added.
#[cfg(unix)]
fn assert_flags_change_nothing(command: &str, min_files: usize) {
    let shell = |line: String| std::process::Command::new("sh").args(["-c", &line]).output().unwrap();
    let mut files_read = 0;
    for release in ["9df8cea", "ffd2897"] {
        let folder = format!("{}/tests/released/{release}/files", env!("CARGO_MANIFEST_DIR"));
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file())
        {
            let run = format!("'{BINARY}' {command} '{}'", path.display());
            let plain = shell(run.clone());
            if plain.status.code() != Some(0) {
                continue;
            }
            let explained = String::from_utf8(shell(format!("{run} --explain")).stdout).unwrap();
            let pinned = shell(format!("{run} {}", explained.lines().next().unwrap_or_default()));
            assert_eq!(String::from_utf8(pinned.stdout), String::from_utf8(plain.stdout), "{run}\n{explained}");
            assert!(!String::from_utf8_lossy(&pinned.stderr).contains("no effect"), "{run}\n{explained}");
            files_read += 1;
        }
    }
    assert!(files_read >= min_files, "{command} read only {files_read} files");
}

#[cfg(unix)]
#[test]
fn its_flags_give_the_same_rows() {
    assert_flags_change_nothing("moves", 10);
    assert_flags_change_nothing("moves --game connect-four", 5);
    assert_flags_change_nothing("boards", 3);
    assert_flags_change_nothing("words find", 10);
    assert_flags_change_nothing("words common", 10);
    assert_flags_change_nothing("bingo score --calls 1,2,3", 5);
}

#[test]
fn every_command_that_reads_records_has_it() {
    let (deck, game) = ("id,n1,n2,n3,n4,n5,n6,n7,n8,n9\nA,1,2,3,4,5,6,7,8,9\n", "moves\n14253\n");
    for (commands, input, record) in [
        (&["plies", "explore", "show 1", "moves --standings moves,moves"][..], game, "1 4 2 5 3 (A)"),
        (&["boards"], "X../.O./...\n", "X../.O./..."),
        (&["words letters", "words anagrams", "words rack a", "words common"], "cat\n", "'cat'"),
        (&["bingo audit", "bingo print", "bingo simulate", "bingo check A -c 1"], deck, "A: 1 2 3 / 4 5 6 / 7 8 9"),
    ] {
        for command in commands {
            let ran = pipe(&format!("{command} --explain"), input).clean();
            assert!(ran.out.lines().nth(1).is_some_and(|line| line.ends_with(record)), "{command}: {ran:?}");
        }
    }
}
