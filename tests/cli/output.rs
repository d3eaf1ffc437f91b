//! Counts, formats, rejects and files, which every command shares.

use std::io::{Read, Write};

use crate::support::*;

const LOG: &str = "id,n,result,moves\n=1+1,10,x,14253\n-5,9,y,14253\n@a,9,x,19\n日本,,\u{1b}[0m,11\n";

#[test]
fn counts_are_sorted_by_value_and_shared_within_their_family() {
    assert_eq!(
        pipe("moves --by n,result", LOG).out,
        "n,result,count,share\n,Invalid,1,1.000000\n9,A,1,0.500000\n9,Pending,1,0.500000\n10,A,1,1.000000\n"
    );
    assert_eq!(pipe("moves --by RESULT", LOG).column("count"), ["1", "2", "1"]);
    assert_eq!(
        pipe("GRIDTALLY_CHUNK_BYTES=2 moves --by game", "19\n".repeat(11)).column("game"),
        (1..=11).map(|game| game.to_string()).collect::<Vec<_>>()
    );
    pipe("moves --by nobody", LOG).refuses("the columns are: id, n, result, moves");
    assert_eq!(
        pipe("moves --by id", format!("id,moves\n{}", lines((0..40_000).map(|id| format!("{},19", id % 20_000)))))
            .column("count"),
        vec!["2"; 20_000]
    );
}

#[test]
fn text_stays_text_in_every_format() {
    assert_eq!(pipe("moves", LOG).column("game"), ["'=1+1", "-5", "'@a", "日本"]);
    assert_eq!(pipe("moves --raw", LOG).column("game")[0], "=1+1");
    let json = pipe("moves --format jsonl --keep result", LOG).out;
    assert_eq!(
        json.lines().last().unwrap(),
        r#"{"game":"日本","result":"Invalid","plies":1,"win_line":null,"problem":"occupied","input_result":"\u001b[0m"}"#
    );
    assert!(
        pipe("moves --format table --keep 3", LOG)
            .out
            .ends_with("日本  Invalid      1            occupied  \\u{1b}[0m\n")
    );
    assert!(!pipe("moves", "19\n\u{1b}[2J\n").err.contains('\u{1b}'));
    let table = "result    count   share\nA       131,184  51.41%  ██████████▎\nB        77,904  30.53%  ██████▏\nDraw     46,080  18.06%  ███▋\n";
    assert_eq!(run("enumerate --summary --format table").out, table);
}

#[test]
fn ten_problems_are_explained_and_all_are_listed() {
    let folder = Folder::new().with("log", "19\n=x\n".repeat(25));
    let ran = folder.run("GRIDTALLY_CHUNK_BYTES=9 moves log --rejects bad.csv --quiet").says("25 of 50 records");
    assert_eq!((ran.code, ran.err.lines().count(), ran.rows().len()), (1, 11, 50));
    let rejects = Ran { out: folder.read("bad.csv"), ..ran };
    assert!(rejects.out.starts_with("file,line,problem,message,text\nlog,2,unreadable,"));
    assert_eq!((&*rejects.column("line")[24], rejects.column("text")), ("50", vec!["'=x".to_owned(); 25]));
    let strict = folder.run("moves log --strict");
    assert_eq!(strict.rows(), ["1,Pending,2,,"]);
    strict.refuses("log:2:");
}

#[test]
fn a_failed_run_leaves_the_old_file_and_no_litter() {
    let folder = Folder::new().with("log", "19\n11\n").with("out.csv", "old");
    folder.run("moves log -o out.csv --strict --report page.html").refuses("--strict");
    folder.run("moves log -o ./log").refuses("is also an input");
    folder.run("moves log -o new --rejects ./new").refuses("two outputs");
    folder.run("moves log -o nowhere/out.csv").refuses("cannot write nowhere/out.csv");
    assert_eq!((folder.read("out.csv"), folder.names()), ("old".into(), vec!["log".into(), "out.csv".into()]));
    assert_eq!(folder.run("moves log -o out.csv").out, "");
    assert_eq!(folder.read("out.csv"), folder.run("moves log").out);
}

#[cfg(target_os = "linux")]
#[test]
fn interruptions_devices_links_and_modes() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new().with("out.csv", "old");
    let mut child = folder.command("moves -o out.csv").spawn().unwrap();
    // Once this much has gone through the pipe, rows have been written.
    child.stdin.as_mut().unwrap().write_all("51937\n".repeat(500_000).as_bytes()).unwrap();
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -TERM {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    let _open = child.stdin.take();
    assert_eq!((child.wait().unwrap().code(), folder.read("out.csv"), folder.names().len()), (None, "old".into(), 1));

    pipe("moves -o /dev/full", "19").refuses("No space left");
    assert_eq!(pipe("moves -o /dev/stdout", "19").rows(), ["1,Pending,2,,"]);
    let target = folder.0.path().join("out.csv");
    std::fs::set_permissions(&target, PermissionsExt::from_mode(0o640)).unwrap();
    symlink("out.csv", folder.0.path().join("link")).unwrap();
    folder.pipe("moves -o link", "19").clean();
    assert_eq!(
        (folder.read("out.csv").lines().count(), target.metadata().unwrap().permissions().mode() & 0o777),
        (2, 0o640)
    );
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::new().with("log", "51937\n".repeat(200_000));
    for command in ["enumerate", "moves log", "generate words -n 1000000"] {
        let mut child = folder.command(command).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{command}");
    }
}

#[test]
fn usage_errors_completions_and_the_manual() {
    assert_eq!(
        [
            "moves --threads 0",
            "moves --base 2",
            "moves --board 4x4",
            "moves --board 27x3 --connect 3",
            "moves -s --keep x",
            "frobnicate"
        ]
        .map(|line| run(line).code),
        [2; 6]
    );
    assert!(run("completions bash").clean().out.contains("--on-illegal"));
    assert!(run("man bingo score").clean().out.contains("gridtally\\-bingo\\-score"));
}
