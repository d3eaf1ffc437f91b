use proptest::prelude::*;

use crate::reference::{Grid, flags};
use crate::support::*;
use crate::{arbitrary, seeded};

fn counts(flags: &str) -> Vec<u64> {
    run(&format!("enumerate {flags}")).clean().column("count").iter().map(|count| count.parse().unwrap()).collect()
}

fn total(flags: &str) -> u64 {
    counts(&format!("{flags} --summary")).iter().sum()
}

#[test]
fn published_counts_of_tic_tac_toe() {
    assert_eq!(run("enumerate --summary").rows(), ["A,131184,0.514108", "B,77904,0.305305", "Draw,46080,0.180587"]);
    assert_eq!(counts("--by plies,result"), [1440, 5328, 47_952, 72_576, 81_792, 46_080]);
    assert_eq!(
        ["--positions", "--positions --symmetry", "--symmetry", "--optimal"].map(total),
        [5478, 765, 26_830, 3584]
    );
    assert_eq!(counts("--positions --symmetry --by plies"), [1, 3, 12, 38, 108, 174, 204, 153, 57, 15]);
}

#[test]
fn published_counts_under_gravity() {
    assert_eq!(
        counts("--game connect-four --positions --max-plies 8 --by plies"),
        [1, 7, 49, 238, 1120, 4263, 16_422, 54_859, 184_275]
    );
    assert_eq!(total("--board 4x4 --connect 4 --gravity --positions"), 161_029);
}

#[test]
fn listings_read_back_to_the_same_counts() {
    for (rules, scope) in [
        ("", ""),
        ("", "--symmetry"),
        ("", "--optimal"),
        ("--game connect-four", "--max-plies 4"),
        ("--game gomoku", "--max-plies 2 --symmetry"),
        ("--board 26x26 --connect 2", "--max-plies 1"),
    ] {
        for (what, reader) in [("", "moves"), ("--positions", "boards")] {
            let command = format!("enumerate {rules} {scope} {what}");
            let read_back = pipe(&format!("{reader} {rules} --summary"), run(&command).out).clean();
            assert_eq!(read_back.out, run(&format!("{command} --summary")).out, "{command}");
        }
    }
    assert_eq!(run("enumerate -j 1").out, run("enumerate -j 5").out);
}

proptest! {
    #![proptest_config(seeded::cases(20))]

    #[test]
    fn positions_agree_with_a_search(rules in arbitrary::rules(3)) {
        let mut expected: Vec<String> = Grid::reachable(rules).iter().map(Grid::spelt).collect();
        let mut listed = run(&format!("enumerate --positions {}", flags(rules))).column("cells");
        expected.sort();
        listed.sort();
        prop_assert_eq!(listed, expected);
    }
}

#[test]
fn hopeless_jobs_are_refused_with_a_hint() {
    run("enumerate --board 4x4 --connect 4").refuses("--summary");
    run("enumerate --game connect-four --summary").refuses("--max-plies");
    run("enumerate --game gomoku --positions").refuses("--max-plies");
    run("enumerate --game connect-four --optimal").refuses("16 cells");
    run("enumerate --by player").refuses("have only: game, moves, result, plies");
}

#[test]
fn the_largest_boards_are_refused_whatever_is_asked() {
    for rules in ["--connect 5", "--connect 26", "--connect 5 --gravity"] {
        for scope in ["--symmetry", "--symmetry -s", "--positions --symmetry -s", "--positions"] {
            run(&format!("enumerate --board 26x26 {rules} {scope}")).refuses("--max-plies");
        }
    }
    assert_eq!(counts("--board 26x26 --connect 5 --positions --symmetry --max-plies 1 --by plies"), [1, 91]);
}
