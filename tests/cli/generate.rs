//! Generated data is promised never to change, so these bytes must never be edited.

use xxhash_rust::xxh3::xxh3_64;

use crate::support::*;

#[test]
fn a_seed_gives_the_same_bytes_in_every_release() {
    let pinned: [(&str, u64); 8] = [
        ("moves", 0x75CA59AEFA30D55F),
        ("moves --game connect-four --format csv --illegal 0.1", 0x61B3BC1C8F0DDB82),
        ("moves --game gomoku --notation algebraic --format jsonl", 0xC1BEB98CDD12E7FE),
        ("words", 0x9B9225B4C22CC6E7),
        ("words --alphabet äжz", 0x2DC11A87B26DD5F3),
        ("bingo", 0xFC1B230701508969),
        ("bingo --balls 75", 0x83FB53934C495CF3),
        ("bingo --balls 90", 0x2075C6F0916AFF81),
    ];
    assert_eq!(
        pinned.map(|(kind, _)| (kind, xxh3_64(run(&format!("generate {kind} --count 300 --seed 42")).out.as_bytes()))),
        pinned
    );
}

#[test]
fn generated_games_are_legal_in_every_notation() {
    for rules in ["", "--game connect-four", "--board 12x5 --connect 4 --exact"] {
        let judged = |notation: &str| {
            pipe(&format!("moves {rules}"), run(&format!("generate moves {rules} --notation {notation}")).out)
                .clean()
                .out
        };
        assert!(judged("pairs") == judged("cells") && judged("cells") == judged("algebraic"), "{rules}");
    }
    assert_eq!(
        pipe("moves --notation magic", run("generate moves --notation magic").out).out,
        pipe("moves", run("generate moves").out).out
    );
    assert!(!pipe("moves", run("generate moves --illegal 1").out).column("problem").contains(&String::new()));
}
