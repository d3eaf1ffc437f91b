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
        for by in ["", "--by mover,phase", "--by ply,second", "--game gomoku"] {
            assert_merges(&format!("review {by}"), format, &split(&log));
        }
        assert_merges(
            &format!("bingo score --summary --calls {}", join((1..=75).map(|ball| ball * 7 % 76), ",")),
            format,
            &split(&deck),
        );
    }
}

#[test]
fn a_review_of_no_games_merges_wherever_it_stands() {
    let mut parts = split(&run("generate moves -n 100 --format csv").out);
    parts.swap(0, 1);
    assert_merges("review", "", &parts);
}

#[test]
fn letter_counts_merge_to_the_whole_byte_for_byte() {
    // Every word has an e. So has every word of the first part an l, and no other word.
    let parts = ["word,count\nlevel,0.1\nle-é,12345.678\n", "word,count\n", "word,count\n\"e'= e\",0.2\nbee,7\n"];
    for format in ["", "--raw", "--format jsonl"] {
        for flags in ["", "--positions", "--weighted", "--weighted --positions"] {
            assert_merges(&format!("words letters {flags}"), format, &parts.map(str::to_owned));
        }
    }
}

#[test]
fn reviews_and_letter_counts_merge_from_parquet_and_from_a_spreadsheet() {
    let folder = Folder::new().with("log", run("generate moves -n 100 --format csv").out).with("list", "a-b\nbb\n");
    for (command, input) in
        [("review --by ply", "log"), ("words letters", "list"), ("words letters --positions", "list")]
    {
        let twice = folder.run(&format!("{command} {input} {input}")).clean().out;
        folder.run(&format!("{command} {input} -o part.parquet")).clean();
        let saved = folder.run(&format!("{command} {input}")).out.replace(',', ";").replace('\n', "\r\n");
        assert_eq!(folder.pipe("merge part.parquet -", saved).clean().out, twice, "{command}");
    }
}

#[test]
fn the_summaries_of_replay_merge() {
    let deck = run("generate bingo -n 30 --balls 75").out;
    let log = format!("game,calls\n1,{}\n2,1 2 2\n", join(1..=75, " "));
    let folder = Folder::new().with("deck", deck).with("log", log);
    let command = "bingo replay --deck deck --prizes line,full-house --summary";
    folder.run(&format!("{command} log -o part"));
    assert_eq!(folder.run("merge part part").clean().out, folder.run(&format!("{command} log log")).out);
}

#[test]
fn a_table_that_does_not_add_up_is_refused_with_what_to_do() {
    let folder = Folder::new().with("log", run("generate moves -n 100 --format csv").out).with("list", "tea\n");
    for (command, advice) in [
        ("standings log", "--standings FIRST,SECOND"),
        ("standings log --head-to-head", "--standings FIRST,SECOND"),
        ("review log --select player,accuracy", "without --select"),
        ("explore log", "--by opening,result"),
        ("words rack --racks list list --summary", "split the racks"),
        ("words letters list --select letter,count", "all the columns"),
    ] {
        folder.pipe("merge", folder.run(command).clean().out).refuses(advice);
    }
    pipe("merge", "letter,count,words,min,max\na,1.2E+11,1,0,1\n").refuses("<stdin>:2: the count '1.2E+11'");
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

#[test]
fn a_record_over_the_limit_is_refused_with_its_line() {
    const LIMIT: usize = 16 << 20;
    let (letters, cells) = ("a".repeat(LIMIT + 1), "1,".repeat(LIMIT / 2 + 1));
    let (header, object) = ("k,count,share\r\n\r\n", "{\"k\":\"a\",\"count\":1,\"share\":1}\n");
    for (part, line) in [
        (letters.clone(), 1),
        (cells.clone(), 1),
        (format!("{header}{cells}"), 3),
        (format!("{header}\"a\nb\",1,1\n\"{}", "a\n".repeat(LIMIT / 2)), 5),
        (format!("{{\"k\":\"{letters}"), 1),
        (format!("{object}\n{{\"k\":\"{letters}"), 3),
    ] {
        pipe("merge", part).refuses(&format!("<stdin>:{line}: a record is longer than the limit of 16 MiB"));
    }
    let longest = &letters[..LIMIT - ",1,1".len()];
    assert_eq!(pipe("merge", format!("{header}{longest},1,1\r\n")).clean().column("count"), ["1"]);
}

#[test]
fn a_long_first_row_is_read_and_a_very_wide_one_is_refused() {
    let key = "a".repeat(200_000);
    let object = format!("{{\"k\":\"{key}\",\"count\":2,\"share\":1}}\n");
    assert_eq!(pipe("merge", object.repeat(2)).clean().column("count"), ["4"]);
    let cells = "1,".repeat(100_000);
    pipe("merge", &cells).refuses("<stdin>:1: the column names are longer than the limit of 64 KiB");
    pipe("merge", format!("{{{}\"a\":1}}", "\"a\":1,".repeat(100_000))).refuses("<stdin>:1: the column names");
    pipe("merge", format!("k,count,share\n{cells}")).refuses("<stdin>:2: the row does not have");
}

#[test]
fn damaged_text_is_refused_with_its_line() {
    pipe("merge", b"k,count,share\n\xC3\xA9\xC3\xA9,1,1\n\xFF,1,1\n").refuses("<stdin>:3: the text is not valid");
}
