//! Bytes, encodings, chunks and limits, which every command shares.

use std::io::Write;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::*;
use crate::{arbitrary, seeded};

const LOG: &str =
    "id,player,moves\n007,Zoë,\"[[0,0],[1,1]]\"\n#8,\"a\nb\",\"[[0,0],[0,0]]\"\n# note\n,,\n9,\"say \"\"hi\"\"\",[]\n";
const ROWS: &str = "game,result,plies,win_line,problem,player\n007,Pending,2,,,Zoë\n\"#8\",Invalid,1,,occupied,\"a\nb\"\n9,Pending,0,,,\"say \"\"hi\"\"\"\n";

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn compression_and_encodings_are_known_by_content() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let marked = format!("\u{FEFF}{LOG}");
    let files = [
        marked.clone().into_bytes(),
        [gzip(&LOG.as_bytes()[..30]), gzip(&LOG.as_bytes()[30..])].concat(),
        zstd::encode_all(LOG.as_bytes(), 1).unwrap(),
        utf16(&marked, u16::to_le_bytes),
        gzip(&utf16(&marked, u16::to_be_bytes)),
        utf16(LOG, u16::to_le_bytes),
        LOG.chars().map(|character| character as u8).collect(),
    ];
    for file in &files {
        assert_eq!(pipe("moves --keep player", file).says("<stdin>:3:").out, ROWS);
    }
    pipe("moves", &files[6]).says("Windows-1252");
    assert_eq!(pipe("words common --encoding windows-1251", b"\xE4\xE0 \xE0\xE4").column("common"), ["ад"]);
    assert_eq!(pipe("moves", format!("{LOG}{marked}")).rows().len(), 6);
}

#[test]
fn a_late_byte_that_is_not_utf8_is_never_silent() {
    let late = |first: &str| [first.as_bytes(), "ab ba\n".repeat(20_000).as_bytes(), b"\xE9 \xE9\n"].concat();
    assert_eq!(
        pipe("words common", late("e e\n")).clean().says("<stdin>:20002: bytes that are not UTF-8").rows()[20_001],
        "20002,2,é,1,"
    );
    assert_eq!(pipe("words common", late("é é\n")).says("--encoding").rows()[20_001], "20002,,,,unreadable");
}

#[test]
fn what_is_not_text_is_named() {
    pipe("moves", b"PK\x03\x04....xl/workbook.xml").refuses("the workbook cannot be read");
    pipe("boards", b"PK\x03\x04....log.txt").refuses("zip archive");
    pipe("words letters", [0, 1, 2, 3, 200, 0, 7].repeat(50)).refuses("binary data");
    run("moves missing.txt").refuses("cannot read missing.txt");
    run("moves .").clean().says("the folder has no files");
    let games = run("generate moves -n 20000").out;
    for packed in [gzip(games.as_bytes()), zstd::encode_all(games.as_bytes(), 1).unwrap()] {
        pipe("moves -s", &packed[..packed.len() - 5]).refuses("truncated");
    }
    pipe("moves -s -q", "[{\"moves\": \"19\"}, {\"moves\": \"1").refuses("not closed");
    pipe("moves -s -q", "[{\"moves\": \"19\"},\n{\"moves\": \"19\"}]\n[{\"moves\": \"19\"}]").refuses("after the end");
}

#[test]
fn output_is_the_same_however_the_work_is_split() {
    let jobs = [
        ("moves", "moves --illegal 0.1"),
        ("moves --keep first", "moves --format csv"),
        ("moves --review", "moves --format jsonl"),
        ("words common", "words"),
        ("bingo score", "bingo"),
    ];
    for (command, data) in jobs {
        let small = run(&format!("generate {data} -n 200")).out;
        let expected = pipe(command, &small);
        for (text, split) in [
            (small.clone(), "1"),
            (small.replace('\n', "\r\n"), "7"),
            (small.replace('\n', "\r"), "64"),
            (small.trim_end().to_owned(), "33"),
        ] {
            assert_eq!(
                pipe(&format!("GRIDTALLY_CHUNK_BYTES={split} {command} -j 3"), text),
                expected,
                "{command} in chunks of {split}"
            );
        }
        let large = run(&format!("generate {data} -n 9000")).out;
        let (expected, folder) = (pipe(&format!("{command} -j 1"), &large), Folder::new().with("data", &large));
        for flags in ["-j 2", "-j 7"] {
            let ran = folder.run(&format!("GRIDTALLY_CHUNK_BYTES=3000 {command} data {flags}"));
            assert_eq!(
                (ran.out, ran.err.replace("data", "<stdin>")),
                (expected.out.clone(), expected.err.clone()),
                "{command} {flags}"
            );
        }
    }
}

#[test]
fn ordinals_run_on_over_inputs_of_different_layouts() {
    let folder = Folder::new().with("a", "19\n29\n").with("empty", "").with("b", "moves;n\n0-0;1\n");
    assert_eq!(
        folder.pipe("moves a empty - b --keep file", "b2").rows(),
        ["1,Pending,2,,,a", "2,Pending,2,,,a", "3,Pending,1,,,<stdin>", "4,Pending,1,,,b"]
    );
}

#[test]
fn limits_are_refused_and_a_stray_quote_is_not() {
    let long = "a".repeat((16 << 20) + 1);
    pipe("words common -s", format!("a b\n{long}\n")).refuses("<stdin>:2: a record is longer than the limit of 16 MiB");
    pipe("words common -s", long.repeat(2)).refuses("16 MiB");
    let nested = |depth: usize| {
        format!("{{\"moves\":\"19\"}}\n{{\"moves\":\"19\",\"x\":{}{}}}\n", "[".repeat(depth - 1), "]".repeat(depth - 1))
    };
    pipe("moves -s", nested(64)).clean();
    pipe("moves -s", nested(65)).refuses("64 levels");
    let stray = format!("id,note,moves\n1,\"oops,19\n{}", format!("2,{},19\n", "x".repeat(1000)).repeat(20_000));
    assert_eq!(pipe("moves -s -q", stray).column("count"), ["1", "20000"]);
}

/// Fuzzing found detection taking time in the square of a table's width.
#[test]
fn a_very_wide_table_is_read() {
    let table =
        format!("id,{}\nA,{}\n", join((0..20_000).map(|column| format!("x{column}y")), ","), join(1..=20_000, ","));
    assert_eq!(pipe("bingo score --calls 1 --pattern blackout", &table).column("card"), ["A"]);
    pipe("moves", &table).refuses("cannot find the moves");
}

/// What the readers give a meaning to.
const PIECES: &[&str] = &[
    "\n", "\n", "\n\n", "\r", ",", ",", ";", "\"", " ", "[", "]", "{", "}", ":", "1", "0", "25", "X", "o", "-", "|",
    "/", "é", "\u{FEFF}", "#", "moves", "id", "FREE", "B1", "\\", "\u{301}", "sep=", "Card ",
];

const READERS: &[&str] = &[
    "moves",
    "moves --long --id 1 --moves 2",
    "boards",
    "words common",
    "words anagrams",
    "bingo score -c 1,0",
    "bingo audit",
    "bingo score",
    "merge",
];

proptest! {
    #![proptest_config(seeded::cases(700))]

    #[test]
    fn arbitrary_bytes_never_crash_a_reader(
        command in select(READERS),
        text in arbitrary::word(PIECES, 60),
        stray_byte in prop::option::weighted(0.3, any::<(Index, u8)>()),
    ) {
        let mut bytes = text.into_bytes();
        if let Some((place, byte)) = stray_byte {
            *place.get_mut(&mut bytes) = byte;
        }
        let ran = pipe(command, &bytes);
        prop_assert!(ran.code < 2 || ran.err.contains("gridtally: "), "{:?}", ran);
    }
}

#[test]
fn a_file_that_shrinks_while_it_is_read_is_an_error() {
    use std::io::Read;
    let folder = Folder::new().with("games.txt", "14253\n".repeat(3_000_000));
    let mut child = folder.command("moves games.txt --base 1").spawn().unwrap();
    // The pipe is soon full, so the run waits there with most of the file unread.
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 100]).unwrap();
    std::fs::File::options().write(true).open(folder.0.path().join("games.txt")).unwrap().set_len(600).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("games.txt"));
}

#[test]
fn form_feeds_are_no_records_however_many_there_are() {
    for count in [3, 300_000] {
        assert_eq!(pipe("moves", "\x0C".repeat(count)).clean().out, "game,result,plies,win_line,problem\n");
    }
}
