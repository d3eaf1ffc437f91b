//! The name of an output picks its format, and no flag is passed over in silence.

use std::io::Read;

use crate::support::{Folder, pipe, run};

fn unpacked(folder: &Folder, name: &str) -> String {
    let bytes = std::fs::read(folder.0.path().join(name)).unwrap();
    let mut text = String::new();
    if name.ends_with(".gz") {
        flate2::read::GzDecoder::new(&bytes[..]).read_to_string(&mut text).unwrap();
    } else {
        zstd::Decoder::new(&bytes[..]).unwrap().read_to_string(&mut text).unwrap();
    }
    text
}

#[test]
fn the_ending_picks_the_format_and_the_packing() {
    let folder = Folder::new().with("log.txt", "14253\n142596\n".repeat(50_000));
    let as_flagged = |format: &str| folder.run(&format!("moves log.txt --format {format}")).out;
    for name in ["a.jsonl", "a.JSONL.gz", "a.csv.zst", "b.jsonl --format csv"] {
        folder.run(&format!("moves log.txt -o {name}")).clean();
    }
    assert_eq!(folder.read("a.jsonl"), as_flagged("jsonl"));
    assert_eq!(unpacked(&folder, "a.JSONL.gz"), as_flagged("jsonl"));
    assert_eq!(unpacked(&folder, "a.csv.zst"), as_flagged("csv"));
    assert_eq!(folder.read("b.jsonl"), as_flagged("csv"));

    folder.run("moves log.txt --summary -o counts.csv").clean();
    folder.run("merge counts.csv -o counts.jsonl.gz").clean();
    assert!(unpacked(&folder, "counts.jsonl.gz").starts_with("{\"result\":\"A\""));
}

#[test]
fn another_ending_gets_csv_and_a_notice() {
    let folder = Folder::new().with("log.txt", "14253\n");
    for command in ["moves log.txt -o out.xlsx", "generate bingo --balls 75 -o out.xlsx"] {
        folder.run(command).clean().says("the output is CSV, although its name ends in .xlsx");
        assert!(folder.read("out.xlsx").contains(','));
    }
    folder.run("moves log.txt --rejects bad.jsonl").says("the file of --rejects is plain CSV");
}

#[test]
fn generated_records_are_the_same_in_every_format() {
    let folder = Folder::new().with("items.txt", crate::support::lines((0..30).map(|item| format!("word{item}"))));
    for (generate, read) in [
        ("moves --notation cells -n 5000", "moves --base 1 --select game,first,played"),
        ("bingo --balls 75", "bingo score --calls 1,2,3,16,31,46,61"),
        ("bingo --balls 90", "bingo score --calls 1,2,3,16,31,46,61"),
        ("bingo --items items.txt --size 3x3", "bingo score --calls word1,word2"),
    ] {
        let as_table = if generate.starts_with("moves") { "--format csv" } else { "" };
        folder.run(&format!("generate {generate} {as_table} -o out.csv")).clean();
        for name in ["out.parquet", "out.jsonl", "out.jsonl.zst"] {
            folder.run(&format!("generate {generate} -o {name}")).clean();
            assert_eq!(folder.run(&format!("{read} {name}")).out, folder.run(&format!("{read} out.csv")).out, "{name}");
        }
    }
    folder.run("generate words -o words.parquet").clean();
    assert_eq!(folder.run("words common words.parquet").out, pipe("words common", run("generate words").out).out);
    folder.run("generate bingo -o grids.parquet").refuses("pass --balls or --items");
}

#[test]
fn merged_parquet_keeps_the_types_of_its_keys() {
    let folder = Folder::new().with("log.csv", "room,moves\n7,14253\n7,142596\n8,\n");
    let count = "moves log.csv --base 1 --by room,plies,first_move";
    folder.run(&format!("{count} -o full.parquet")).clean();
    folder.run(&format!("{count} --where plies=9 -o empty.parquet")).clean();
    let merged = folder.run("merge empty.parquet full.parquet --format jsonl").clean();
    assert_eq!(merged.out, folder.run(&format!("{count} --format jsonl")).out);
}

#[test]
fn a_flag_that_has_no_effect_is_named() {
    pipe("moves --sheet 2", "14253\n").says("--sheet has no effect on text");
    pipe("moves --base 0", "(;GM[4];B[hh])").says("--base has no effect");
    pipe("moves --skip-lines 1", "(;GM[4];B[hh])").says("--skip-lines has no effect on SGF");
    pipe("show 1 --keep who", "who,moves\nann,14253\n").says("--keep has no effect");
    pipe("words rack cat,dog", "goat\n").says("are one rack");
    assert_eq!(pipe("words rack c,a,t", "cat\n").err, "");
    run("generate bingo --balls 75 --size 3x3").refuses("--size is for cards of --items");
    run("generate bingo --balls 90 --free-centre").refuses("no centre");
    run("generate bingo --balls 75 --size 5x5 --free-centre").clean();
}

#[test]
fn a_column_names_the_flag_that_it_needs() {
    pipe("plies --where mistake=1", "14253\n").refuses("'mistake', which needs --solve");
    pipe("plies --by player", "14253\n").refuses("'player', which needs --players");
    pipe("moves --select value", "14253\n").refuses("needs --solve");
    pipe("boards --by best_moves", "X../.../...\n").refuses("needs --solve");
    assert_eq!(pipe("moves --base 1 --select value", "moves,value\n14253,high\n").clean().rows(), ["high"]);
}
