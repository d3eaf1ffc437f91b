//! Counts by input columns: the fast path against the general one, and the order of many groups.

use std::collections::BTreeMap;

use crate::reference::Dice;
use crate::support::*;

const GAMES: usize = 12_000;

/// A log whose names come from `player_count` players. A few names are blank, or too long for a combination.
fn tournament(player_count: usize) -> String {
    let mut dice = Dice(player_count as u64);
    let name = |dice: &mut Dice| match dice.below(100) {
        0 => String::new(),
        1 => "a-model-with-a-name-of-more-than-32-bytes".to_owned(),
        _ => format!("player-{}", dice.below(player_count)),
    };
    let games = run(&format!("generate moves -n {GAMES} --notation cells --illegal 0.05")).out;
    let row = |moves: &str| format!("{},{},{},{moves}", name(&mut dice), name(&mut dice), dice.below(3));
    format!("first,second,round,moves\n{}", lines(games.lines().map(row)))
}

#[test]
fn every_tally_of_a_run_is_the_same_on_the_fast_path() {
    let commands = [
        "--standings first,second --review --report page.html",
        "--standings first,second --review --where round!=1 --where first!=player-2 --where plies>5 --report page.html",
        "--standings first,second --head-to-head --by round --report page.html",
        "--standings first,second --review --by file,round",
        "--by second,plies --where file=one --report page.html",
        "--keep first --where round=2 --review --report page.html",
        "--summary --where first=nobody",
    ];
    // These fill the dense counts, the sparse ones, and all the numbers for texts.
    for player_count in [5, 100, 6000] {
        let log = tournament(player_count);
        let folder = Folder::new().with("one", &log).with("two", &log).with("page.html", "");
        for (command, inputs) in commands.iter().zip(["one", "one two"].iter().cycle()) {
            let line = format!("GRIDTALLY_CHUNK_BYTES=30000 moves {command} {inputs}");
            let general = folder.run(&format!("GRIDTALLY_SIMD=off {line}"));
            let general_page = folder.read("page.html");
            assert_eq!(general.code, 1, "{line}: {}", general.err);

            let fast = folder.run(&format!("{line} --verbose"));
            assert!(fast.out == general.out && folder.read("page.html") == general_page, "{line}");
            assert_eq!(fast.err.contains("no row has"), general.err.contains("no row has"), "{line}");
            let (_, read) = fast.err.split_once("a vector kernel read ").expect("a kernel ran");
            let read: usize = read.split(' ').next().unwrap().replace(',', "").parse().unwrap();
            assert!(read > GAMES / 2, "{line}: a kernel read {read}");
        }
    }
}

#[test]
fn groups_are_in_the_order_of_each_column_in_turn() {
    // Empty cells come first, then numbers by value, and then text. Many of these share their first eight bytes.
    let rising = [
        "",
        "2",
        "10",
        "1e2",
        "100",
        "90071992547409920",
        "90071992547409921",
        "player-1",
        "player-10",
        "player-100",
        "player-2",
        "é",
    ];
    let mut dice = Dice(1);
    let mut counts: BTreeMap<[usize; 3], usize> = BTreeMap::new();
    let mut log = "a,b,c,moves\n".to_owned();
    for _ in 0..2000 {
        let ranks = [(); 3].map(|()| dice.below(rising.len()));
        *counts.entry(ranks).or_default() += 1;
        log += &format!("{},14253\n", join(ranks.map(|rank| rising[rank]), ","));
    }
    let ran = pipe("moves --base 1 --by a,b,c", log).clean();
    let without_share: Vec<&str> = ran.rows().iter().map(|row| row.rsplit_once(',').unwrap().0).collect();
    let row = |(ranks, count): (&[usize; 3], _)| format!("{},{count}", join(ranks.map(|rank| rising[rank]), ","));
    assert_eq!(without_share, counts.iter().map(row).collect::<Vec<_>>());
}
