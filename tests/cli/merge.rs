use crate::support::*;

/// Checks that the merged outputs of `command` on each part equal its output on all of them.
fn assert_merges(command: &str, format: &str, parts: &[String]) {
    let mut folder = Folder::new();
    for (index, part) in parts.iter().enumerate() {
        folder = folder.with(&format!("in{index}"), part);
        assert!(folder.run(&format!("{command} {format} in{index} -o out{index}")).code < 2);
    }
    let names = |stem: &str| join((0..parts.len()).map(|index| format!("{stem}{index}")), " ");
    assert_eq!(
        folder.run(&format!("merge {format} {}", names("out"))).clean().out,
        folder.run(&format!("{command} {format} {}", names("in"))).out,
        "{command} {format}"
    );
}

fn split(table: &str) -> Vec<String> {
    let rows: Vec<&str> = table.lines().collect();
    [&rows[1..40], &[], &rows[40..]].map(|part| lines(rows[..1].iter().chain(part))).into()
}

#[test]
fn parts_merge_to_the_whole_byte_for_byte() {
    let log = run("generate moves -n 300 --format csv --illegal 0.1").out;
    let names = [
        ("alpha", "=a"),
        ("bravo", "'=a"),
        ("charlie", "\"#c, \"\"d\"\" \""),
        ("delta", "10"),
        ("echo", "9.0"),
        ("foxtrot", ""),
        ("golf", "-1"),
    ];
    let log = names.iter().fold(log, |log, (old, new)| log.replace(old, new));
    let deck = run("generate bingo -n 300 --balls 75").out;
    for format in ["", "--raw", "--format jsonl"] {
        for by in ["--summary", "--by first,plies", "--by problem,second,win_line", "--by first_mistake --review"] {
            assert_merges(&format!("moves {by}"), format, &split(&log));
        }
        assert_merges(
            &format!("bingo score --summary --calls {}", join((1..=75).map(|ball| ball * 7 % 76), ",")),
            format,
            &split(&deck),
        );
    }
}

#[test]
fn tables_of_other_shapes_are_refused_by_name() {
    let folder = Folder::new()
        .with("a", "result,count,share\nA,1,1\n")
        .with("b", "plies,count,share\n")
        .with("rows", "game,result\n")
        .with("cut", "result,count,share\nA,")
        .with("empty", "");
    folder.run("merge a b").refuses("b has the columns plies,count,share, but a has result,count,share");
    folder.run("merge rows").refuses("rows has the columns");
    folder.run("merge a cut").refuses("cut:2:");
    folder.run("merge a empty").refuses("empty is empty");
    pipe("merge", format!("k,count,share\na,{},1\na,1,1\n", u128::MAX)).refuses("128 bits");
}
