use std::collections::HashMap;

use gridtally::game::Rules;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::reference::{Grid, flags};
use crate::support::*;
use crate::{arbitrary, seeded};

#[test]
fn the_classic_games() {
    let games = [
        "([0,0],[2,0],[1,1],[2,1],[2,2])",
        "([0,0],[1,1],[0,1],[0,2],[1,0],[2,0])",
        "([0,0],[1,1],[2,0],[1,0],[1,2],[2,1],[0,1],[0,2],[2,2])",
        "([0,0],[1,1])",
        "([1,1],[0,0],[2,2],[0,1],[1,0],[0,2])",
    ];
    let expected =
        "game,result,plies,win_line,problem\n1,A,5,1 5 9,\n2,B,6,3 5 7,\n3,Draw,9,,\n4,Pending,2,,\n5,B,6,1 2 3,\n";
    assert_eq!(pipe("moves", lines(games)), Ran { code: 0, out: expected.into(), err: String::new() });
}

#[test]
fn one_game_in_every_spelling_and_layout() {
    let inputs = [
        "[[0,0],[2,0],[1,1],[2,1],[2,2]]",
        "(0, 0) (2, 0) (1, 1) (2, 1) (2, 2)",
        "0,0 2,0 1,1 2,1 2,2",
        "0-0 2-0 1-1 2-1 2-2",
        r#"{"moves": ["0,0", "2,0", "1,1", "2,1", "2,2"]}"#,
        "['0,0','2,0','1,1','2,1','2,2']",
        r#"[["0","0"],["2","0"],["1","1"],["2","1"],["2","2"]]"#,
        r#"["1","7","5","8","9"]"#,
        "1 1; 3 1; 2 2; 3 2; 3 3",
        "17589",
        "17589.0",
        "1 7 5 8 9",
        "1->7->5->8->9",
        "[0, 6, 4, 7, 8]",
        "a3 a1 b2 b1 c1",
        "1. A3 A1 2. B2 B1 3. C1",
        "moves\n\"1,7,5,8,9\"",
        "ID;Moves\n1;[[0,0],[2,0],[1,1],[2,1],[2,2]]",
        "sep=|\nCup results|\n|\ngame | moves |\n1 | 1 7 5 8 9 |",
        "| id | moves |\n|----|-------|\n| 1 | 17589 |\n| 2 | |\n",
        "move3,move1,move2,move4,move5,move6,move7,move8,move9\n5.0,1.0,7,8E+00,9,?,---,NA,",
        "Winner,Move 1-X (Row-Col),Move 2-O (Row-Col),Move 3-X (Row-Col),Move 4-O (Row-Col),Move 5-X (Row-Col),Move 6-O (Row-Col)\nX,0-0,2-0,1-1,2-1,2-2,---",
        "0,6,4,7,8,?,?,win",
        "1,17589",
        r#"{"meta": {"id": 9, "tags": ["a"]}, "moves": [[0,0],[2,0],[1,1],[2,1],[2,2]]}"#,
        "```json\n[\n {\n  \"moves\": [\"a3\", \"a1\", \"b2\", \"b1\", \"c1\"]\n },\n]\n```",
        "{\n \"moves\": [{\"row\":0,\"col\":0},{\"col\":0,\"row\":2},{\"row\":1,\"col\":1},{\"row\":2,\"col\":1},{\"row\":2,\"col\":2}]\n}",
        "[\n[[0,0],[2,0],[1,1],[2,1],[2,2]]\n]",
    ];
    for input in inputs {
        assert_eq!(pipe("moves", input).clean().rows()[0], "1,A,5,1 5 9,", "{input}");
    }
    assert_eq!(pipe("moves --notation magic", "2 6 5 1 8").rows(), ["1,A,5,1 5 9,"]);
}

#[test]
fn each_problem_has_its_code_and_its_line() {
    let ran = pipe("moves", "# log\n51937\n\n5 1 5\n5 10\n142536\n5 1 x\n[5, 1\n5,,1\n");
    assert_eq!(
        ran.rows()[1..],
        [
            "2,Invalid,2,,occupied",
            "3,Invalid,1,,off-board",
            "4,A,5,1 2 3,after-end",
            "5,Invalid,2,,unreadable",
            "6,Invalid,2,,unreadable",
            "7,Invalid,1,,unreadable"
        ]
    );
    assert_eq!(ran.says("<stdin>:4: move 3 of '5 1 5' is illegal").says("6 of 7 records").code, 1);
    assert_eq!(pipe("moves --game connect-four", "1111111\n18").column("problem"), ["column-full", "off-board"]);
    assert_eq!(pipe("moves --game connect-four", "d1 d3").column("problem"), ["floating"]);
    assert_eq!(pipe("moves", "id,moves\n1,519\n2,5,1,9\n3").column("problem"), ["", "unreadable", "unreadable"]);
}

#[test]
fn detection_is_told_when_it_guesses_and_is_not_flipped_by_one_record() {
    assert_eq!(
        pipe("moves", "12\n34\n56\n78\n25\n05\n").says("--base 1").column("problem"),
        ["", "", "", "", "", "off-board"]
    );
    assert_eq!(pipe("moves -q", "12").err, "");
    pipe("moves -v", "id;moves\n1;0-0 1-1")
        .says("--delimiter ';' --header --id id --moves moves --notation pairs --base 0");
    pipe("moves", "lorem ipsum\n".repeat(100_000)).refuses("no game can be read");
    pipe("moves", "who,what\nann,519\n").says("pin it with --moves what");
    pipe("moves", "id,what\n1,519x\n").refuses("the columns are: id, what; name them with --moves");
    pipe("moves", "game,move\n1,5\n1,1\n2,9\n2,1\n").says("--long");
}

#[test]
fn a_row_per_move_with_retries_and_recorded_results() {
    let log = "run,n,r,c,end\nx,1,2,2,first\nx,1,2,2,\nx,1,-1,-1,\nx,1,1,2,\nx,1,1,1,\nx,1,2,1,\nx,1,3,3,\nx,2,1,1,X\ny,2,1,1,crash\n";
    let flags = "moves --long --id run,n --moves r,c --base 1 --expect end --label first=A --keep end";
    for chunk in [1, 20, 1000] {
        let ran = pipe(&format!("GRIDTALLY_CHUNK_BYTES={chunk} {flags} --on-illegal skip"), log)
            .says("'crash' (1)")
            .says("<stdin>:9: the log records A");
        assert_eq!(
            ran.rows(),
            ["x_1,A,5,1 5 9,,2,A,first", "x_2,Pending,1,,mismatch,0,A,X", "y_2,Pending,1,,,0,,crash"]
        );
    }
    pipe(flags, log).says("<stdin>:3: move 2");
    pipe("moves --long", "id,move\n1,5\n2,9\n1,1\n").says("an id comes back");
}

#[test]
fn the_published_review() {
    assert_eq!(pipe("moves --review", "142596").rows(), ["1,B,6,4 5 6,,1,0,0,1,1,1,2"]);
    assert!(!pipe("moves --review --game gomoku", "h8").out.contains("mistakes"));
}

const REVIEW_COLUMNS: [&str; 6] =
    ["missed_wins_a", "missed_wins_b", "missed_blocks_a", "missed_blocks_b", "mistakes_a", "mistakes_b"];

/// Whether the reference can search the whole game, as it must to tell a mistake.
fn is_small(rules: Rules) -> bool {
    rules.width() * rules.height() <= 9
}

/// Plays the legal move that each of `picks` points at, until the game ends. Gives its line and `REVIEW_COLUMNS`.
fn play_and_review(rules: Rules, picks: &[Index], known: &mut HashMap<Grid, i8>) -> (String, [usize; 6]) {
    let (mut grid, mut moves, mut counts) = (Grid::new(rules), Vec::new(), [0; 6]);
    for pick in picks {
        if grid.result() != "Pending" {
            break;
        }
        let ((choice, next), seat) = (pick.get(&grid.children()).clone(), moves.len() % 2);
        let wins = |mark| {
            (0..grid.cells.len())
                .filter(|&choice| grid.with(choice, mark).is_some_and(|after| after.has_line(mark)))
                .collect::<Vec<_>>()
        };
        let (mine, theirs) = (wins(['X', 'O'][seat]), wins(['O', 'X'][seat]));
        counts[seat] += usize::from(!mine.is_empty() && !mine.contains(&choice));
        counts[2 + seat] += usize::from(mine.is_empty() && !theirs.is_empty() && !theirs.contains(&choice));
        counts[4 + seat] += usize::from(is_small(rules) && next.value(known) != grid.value(known));
        moves.push(choice + 1);
        grid = next;
    }
    (join(moves, " "), counts)
}

proptest! {
    #![proptest_config(seeded::cases(40))]

    #[test]
    fn reviews_agree_with_a_grid(
        rules in prop_oneof![arbitrary::rules(3), arbitrary::rules(7)],
        games in vec(vec(any::<Index>(), 1..80), 1..25),
    ) {
        let mut known = HashMap::new();
        let (log, reviews): (Vec<_>, Vec<_>) =
            games.iter().map(|picks| play_and_review(rules, picks, &mut known)).unzip();
        let ran = pipe(&format!("moves --review --notation cells --base 1 {}", flags(rules)), lines(&log)).clean();
        for (index, name) in REVIEW_COLUMNS.iter().enumerate().take(if is_small(rules) { 6 } else { 4 }) {
            let expected: Vec<String> = reviews.iter().map(|counts| counts[index].to_string()).collect();
            prop_assert_eq!(ran.column(name), expected, "{} of {:?}", name, log);
        }
    }
}

#[test]
fn openings_merge_by_position() {
    let games = run("enumerate --max-plies 3").out;
    let openings = |flags: &str| pipe(&format!("moves --by opening {flags}"), &games).clean().column("opening");
    assert_eq!((openings("").len(), openings("--symmetry")), (9, ["1", "2", "5"].map(String::from).to_vec()));
    assert_eq!([2, 3].map(|plies| openings(&format!("--symmetry --opening-plies {plies}")).len()), [12, 38]);
    let ran = pipe("moves --game connect-four --by opening --symmetry --opening-plies 3", "443\n445\n344\n544\n711\n");
    assert_eq!(ran.rows(), ["1 7 7,1,0.200000", "3 4 4,2,0.400000", "4 4 3,2,0.400000"]);
}

#[test]
fn standings_do_not_depend_on_the_order_of_games() {
    let games = ["ace,bot,14253", "bot,ace,142596", "bot,cub,152374698", "cub,bot,14253", "cub,ace,55", "ace,cub,5"];
    let standings = |games: Vec<&str>| pipe("moves --standings x,o --review", format!("x,o,moves\n{}", lines(games)));
    let ran = standings(games.into());
    assert_eq!(ran.out, standings(games.into_iter().rev().collect()).out);
    assert!(ran.out.starts_with("player,games,wins,draws,losses,unfinished,score,elo,"));
    assert!(ran.rows()[0].starts_with("ace,4,2,0,0,2,1.0000,"), "{}", ran.out);
    assert_eq!((ran.column("games_a"), ran.column("missed_wins")[2].as_str()), (vec!["2".to_owned(); 3], "1"));
    let elos: Vec<f64> = ran.column("elo").iter().map(|elo| elo.parse().unwrap()).collect();
    assert!(elos[0] < 2000.0 && (elos.iter().sum::<f64>() - 4500.0).abs() < 0.2, "{elos:?}");
}
