//! Feeds arbitrary bytes to whole commands. The first byte picks the command, and the rest is its input.
//! `FUZZ_COMMAND=bingo` keeps to the commands that start so.
#![no_main]

/// `FILE` is the input. A few inputs are repeated past the sample, so that the kernels run too.
const COMMANDS: [&str; 16] = [
    "moves FILE --review",
    "moves FILE --long --on-illegal skip --keep 1",
    "moves FILE --game connect-four --by opening,result --symmetry --opening-plies 4",
    "moves FILE --standings 1,2 --expect 3 --format table",
    "boards FILE --solve",
    "boards FILE --board 4x2 --connect 2 --gravity --exact --marks 1,2",
    "words common FILE -i --order first",
    "words common FILE --letters-only",
    "words anagrams FILE --code-points",
    "words rack ab? FILE --column 2",
    "bingo score FILE --top 2",
    "bingo score FILE --calls 1,2,3,0 --pattern line",
    "bingo audit FILE",
    "bingo check 1 FILE --calls FILE",
    "bingo simulate FILE --games 1 --size 2x2",
    "merge FILE FILE",
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, input)) = data.split_first() else { return };
    let wanted = std::env::var("FUZZ_COMMAND").unwrap_or_default();
    let commands: Vec<_> = COMMANDS.iter().filter(|command| command.starts_with(&wanted)).collect();
    let repeats = if choice >= 240 && input.len() % 16 == 15 && input.len() > 200 { 70_000 / input.len() } else { 1 };
    let file = std::env::temp_dir().join(format!("gridtally-fuzz-{}", std::process::id()));
    std::fs::write(&file, input.repeat(repeats)).unwrap();
    let line = format!("gridtally {} -j 1 -o /dev/null", commands[usize::from(choice) % commands.len()]);
    gridtally::run(line.split(' ').map(|word| if word == "FILE" { file.as_os_str() } else { word.as_ref() }));
});
