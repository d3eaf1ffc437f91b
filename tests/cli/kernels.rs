//! Each kernel, at each vector width, against the general parsers, on inputs that are damaged here and there.
//! Equal outputs prove nothing if no kernel ran, so each comparison also checks how much one read.

use crate::reference::Dice;
use crate::support::*;

/// Changes, drops or adds a character in about one line in `rarity`, below the first few.
pub fn damaged(text: &str, rarity: usize, dice: &mut Dice) -> String {
    let marks: Vec<char> = "0123459999 ,,;\"\"[]{}()#\\-.:?a\n\té\u{301}'\u{A0}".chars().collect();
    let damage = |(index, line): (usize, &str)| {
        let mut line: Vec<char> = line.chars().collect();
        let place = dice.below(line.len().max(1));
        match dice.below(3 * rarity) {
            0 if index > 20 => line.insert(place, dice.pick(&marks)),
            1 if index > 20 && !line.is_empty() => line[place] = dice.pick(&marks),
            2 if index > 20 && !line.is_empty() => line = [&line[..place], &line[place + 1..]].concat(),
            _ => {}
        }
        String::from_iter(line)
    };
    lines(text.lines().enumerate().map(damage))
}

/// Runs with `--verbose`, and takes out of its messages the share of the records that a kernel read.
fn run_counting_kernel(folder: &Folder, line: &str) -> (Ran, Option<f64>) {
    let ran = folder.run(&format!("{line} --verbose"));
    let Some((before, rest)) = ran.err.split_once("gridtally: a vector kernel read ") else { return (ran, None) };
    let (counts, after) = rest.split_once(" records\n").unwrap();
    let (read, all) = counts.split_once(" of ").unwrap();
    let [read, all] = [read, all].map(|count| count.replace(',', "").parse::<f64>().unwrap());
    (Ran { err: [before, after].concat(), ..ran }, Some(read / all))
}

pub fn assert_kernels_agree(text: &str, commands: &[&str]) {
    let mut dice = Dice(text.len() as u64);
    // A kernel leaves damaged records to the general parser, and under `--on-illegal skip` the illegal fifth too.
    assert_kernels_agree_on(&damaged(text, 8, &mut dice), 0.0, commands);
    assert_kernels_agree_on(&damaged(text, 400, &mut dice).replace('\n', "\r\n"), 0.5, commands);
    assert_kernels_agree_on(&text.replace('\n', "\r"), 0.75, commands);
}

/// Compares on the text as it is. A kernel must read more than `least_share` of its records.
pub fn assert_kernels_agree_on(text: &str, least_share: f64, commands: &[&str]) {
    assert!(text.len() > 70_000, "kernels are used only on inputs longer than the sample");
    let (folder, first_line) = (Folder::new().with("data", text), text.split(['\r', '\n']).next());
    for command in commands {
        let (general, share) =
            run_counting_kernel(&folder, &format!("GRIDTALLY_SIMD=off GRIDTALLY_CHUNK_BYTES=30000 {command} data"));
        assert!(general.code < 2, "{command}: {}", general.err);
        assert_eq!(share, None, "{command} ran a kernel that was turned off");
        for level in ["best", "portable", "baseline"] {
            let line = format!("GRIDTALLY_SIMD={level} GRIDTALLY_CHUNK_BYTES=30000 {command} data");
            let (vector, share) = run_counting_kernel(&folder, &line);
            let difference = vector.out.lines().zip(general.out.lines()).find(|(left, right)| left != right);
            assert!(vector == general, "{line} on {first_line:?}: {difference:?}\n{}\n{}", vector.err, general.err);
            assert!(share > Some(least_share), "{line} on {first_line:?}: a kernel read a share of {share:?}");
        }
    }
}

fn games(flags: &str) -> String {
    run(&format!("generate moves --illegal 0.2 {flags}")).out
}

#[test]
fn games_a_line() {
    let (pairs, cells) = (games("-n 3000"), games("-n 10000 --notation cells"));
    let spaced = lines(cells.lines().map(|game| join(game.chars(), " ")));
    let listed = lines(cells.lines().map(|game| format!("[{}]", join(game.chars(), ", "))));
    let tuples = pairs.replace(',', ", ").replace('[', "(").replace(']', ")");
    let mixed = lines(pairs.lines().zip(tuples.lines()).flat_map(|(left, right)| [left, right]));
    for text in [&pairs, &cells, &spaced, &listed, &tuples, &mixed, &games("-n 4000 --notation algebraic")] {
        assert_kernels_agree(text, &["moves", "moves --by problem,plies"]);
    }
    assert_kernels_agree(
        &cells,
        &[
            "moves --review",
            "moves --by opening,result --opening-plies 3 --symmetry",
            "moves --on-illegal skip --format jsonl",
            "moves --notation magic",
            "moves --where result=B --where game>5000 --select plies,game",
            "moves --unique win_line,plies",
            "moves --where problem= --where plies<7 --summary",
        ],
    );
}

#[test]
fn every_game_of_tic_tac_toe() {
    let games = lines(run("enumerate").column("moves"));
    let folder = Folder::new().with("data", games);
    let (vector, share) = run_counting_kernel(&folder, "moves --review data");
    assert!(share > Some(0.99), "a kernel read a share of {share:?}");
    assert_eq!((vector, None), run_counting_kernel(&folder, "GRIDTALLY_SIMD=off moves --review data"));
}

#[test]
fn tables_and_json_lines() {
    let cells = games("-n 3500 --notation cells --format csv");
    let wide = cells
        .lines()
        .skip(1)
        .map(|row| row.rsplit_once(',').unwrap())
        .map(|(start, game)| format!("{start},{}", join(game.chars().chain(['?'; 10]).take(10), ",")));
    let wide = format!("id,first,second,{}\n{}", join((1..=10).map(|ply| format!("move{ply}")), ","), lines(wide));
    let json = games("-n 1500 --format jsonl");
    let spaced = json.replace("]}", "],\"meta\":{\"won\":null}}").replace(':', ": ").replace(',', ", ");
    for text in [
        &games("-n 2000 --format csv"),
        &cells,
        &cells.replace(',', "; "),
        &wide,
        &wide.replace('?', ""),
        &wide.replace('?', "NA"),
        &json,
        &spaced,
        &games("-n 1500 --notation cells --format jsonl"),
    ] {
        assert_kernels_agree(text, &["moves --keep first,second", "moves --summary"]);
    }
    for text in [&cells, &wide, &json] {
        assert_kernels_agree(
            text,
            &["moves --where result=A --where first>h --unique second,plies --select first,game"],
        );
    }
}

#[test]
fn notes_of_many_lines_where_one_scan_ends_and_the_next_begins() {
    let note = |row: usize| join((0..=row % 11).map(|line| "some words ".repeat(30 + (row + line) % 70)), "\n");
    let log = format!("id,note,moves\n{}", lines((0..500).map(|row| format!("{row},\"{}\",0 3 1 4 2", note(row)))));
    assert_eq!(pipe("moves --summary", &log).clean().column("count"), ["500"]);
}

#[test]
fn groups_of_words() {
    let groups = |alphabet: &str| run(&format!("generate words -n 2500 --alphabet {alphabet}")).out;
    let english = groups("aabcdeeffg")
        + &lines([300, 600, 100].map(|length| "a".repeat(length) + " " + &"ab".repeat(length / 2) + &" aa".repeat(30)))
        + "a ab\n";
    let quoted = lines(english.lines().map(|group| format!("[\"{}\"]", group.replace(' ', "\", \""))));
    let wide: String = ('а'..='я').chain('А'..='Я').chain('ა'..='ჰ').collect();
    for text in [&english, &quoted, &groups("aAbBßäÄ'-1"), &groups(&wide[..80]), &groups(&wide)] {
        assert_kernels_agree(text, &["words common", "words common -i --letters-only --summary"]);
    }
    assert_kernels_agree(
        &english,
        &[
            "words common --where common=a|ae",
            "words common --where length>1 --select group",
            "words common --unique common",
        ],
    );
}

#[test]
fn grids() {
    let deck = run("generate bingo -n 1500").out;
    let (calls, cards) = deck.split_once('\n').unwrap();
    let tight = |separator: &str| {
        format!("{calls}\n{}", lines(cards.lines().map(|row| join(row.split_whitespace(), separator))))
    };
    let in_progress = format!("{}\n{cards}", join(calls.split(',').take(40), ","));
    for text in [&deck, &tight(" "), &tight(","), &in_progress] {
        assert_kernels_agree(
            text,
            &["bingo score", "bingo score --summary", "bingo score --top 9 -p two-lines", "bingo score --by call"],
        );
    }
    assert_kernels_agree(
        &in_progress,
        &[
            "bingo score --where to_go=1 --select card",
            "bingo score --where call>30 --summary",
            "bingo score --unique call --top 9",
            "bingo score --prizes line,two-lines,corners",
            "bingo score --by waiting_for",
        ],
    );
}

/// The legal games of `generate`, each as its moves.
pub fn legal_games(flags: &str) -> Vec<Vec<String>> {
    let games = run(&format!("generate moves {flags}")).out;
    let moves = |game: &str| {
        if game.contains(' ') {
            game.split(' ').map(String::from).collect()
        } else {
            game.chars().map(String::from).collect()
        }
    };
    games.lines().map(moves).collect()
}

#[test]
fn json_arrays_and_objects() {
    let games = legal_games("-n 2500 --notation cells");
    let object = |(ply, cell): (usize, &String)| {
        let cell = cell.parse::<usize>().unwrap() - 1;
        format!(
            r#"{{"ply": {}, "row": {}, "col": {}, "player": "{}"}}"#,
            ply + 1,
            cell / 3,
            cell % 3,
            ["X", "O"][ply % 2]
        )
    };
    let record = |(id, game): (usize, &Vec<String>)| {
        format!(r#"{{"id": {id}, "moves": [{}], "by": "p{}"}}"#, game.join(", "), id % 7)
    };
    let records: Vec<String> = games.iter().enumerate().map(record).collect();
    let objects = games
        .iter()
        .map(|game| format!(r#"{{"by": "a", "moves": [{}]}}"#, join(game.iter().enumerate().map(object), ", ")));
    assert_kernels_agree(&lines(objects), &["moves --keep by", "moves --summary"]);
    // A damaged bracket ends the run, and must end it alike on both paths.
    let array = format!("[\n{}\n]\n", records.join(",\n"));
    let keyed = format!(
        "{{\n{}\n}}\n",
        join(records.iter().enumerate().map(|(id, game)| format!(r#""k{id}": {game}"#)), ",\n")
    );
    for text in [&array, &keyed, &array.replace(", ", ",\n    "), &array.replace('\n', "")] {
        let mut dice = Dice(1);
        for (text, least_share) in
            [(text.clone(), Some(0.9)), (damaged(text, 400, &mut dice), None), (damaged(text, 2000, &mut dice), None)]
        {
            let folder = Folder::new().with("data", text);
            let read = |level: &str| {
                run_counting_kernel(
                    &folder,
                    &format!("GRIDTALLY_SIMD={level} GRIDTALLY_CHUNK_BYTES=30000 moves --keep by data"),
                )
            };
            let ((general, _), (vector, share)) = (read("off"), read("best"));
            assert!(vector == general && share >= least_share, "{share:?}\n{}\n{}", vector.err, general.err);
        }
    }
}

#[test]
fn a_row_per_move() {
    let games = legal_games("-n 3000 --notation cells");
    let table = |header: &str, row: &dyn Fn(usize, usize, usize) -> String| {
        let rows = games
            .iter()
            .enumerate()
            .flat_map(|(id, game)| game.iter().enumerate().map(move |(ply, cell)| row(id, ply, cell.parse().unwrap())));
        format!("{header}{}", lines(rows))
    };
    let mark = |ply: usize| ["X", "O"][ply % 2];
    for text in [
        table("game,ply,player,row,col,by\n", &|id, ply, cell| {
            format!("{id},{},{},{},{},p{}", ply + 1, mark(ply), (cell - 1) / 3, (cell - 1) % 3, id % 5)
        }),
        table("by;game;player;move\n", &|id, ply, cell| {
            format!("p;\"a long name for game {id}\"; a player with a long name {}; {cell}", ply % 2)
        }),
        table("", &|id, ply, cell| format!(r#"{{"game": "g{id}", "ply": {ply}, "by": null, "cell": {cell}}}"#)),
    ] {
        assert_kernels_agree(&text, &["moves --long", "moves --long --by by,result"]);
    }
}

#[test]
fn other_boards() {
    for (rules, notation) in [
        ("--game connect-four", "cells"),
        ("--game connect-four", "pairs"),
        ("--board 5x4 --connect 3 --gravity", "algebraic"),
        ("--board 4x4 --connect 4", "cells"),
        ("--board 20x11 --connect 3", "cells"),
        ("--board 11x18 --connect 3 --exact", "algebraic"),
        ("--game gomoku", "pairs"),
    ] {
        let count = if rules.contains("gomoku") { 1200 } else { 4000 };
        let text = run(&format!("generate moves -n {count} --illegal 0.03 --notation {notation} {rules}")).out;
        let review = if rules.contains("gravity") || rules.contains("four") { "--review" } else { "" };
        let commands = [
            format!("moves {rules} {review}"),
            format!("moves {rules} --by first_move,result"),
            format!("moves {rules} -s"),
        ];
        assert_kernels_agree(&text, &commands.each_ref().map(String::as_str));
    }
}

#[test]
fn counts_by_input_columns() {
    let text = games("-n 4000 --notation cells --format csv");
    let quoted = lines(text.lines().map(|row| format!("\"{}\"", row.replace(',', "\",\""))));
    for text in [&text, &quoted] {
        assert_kernels_agree(
            text,
            &["moves --by first,second,result", "moves --by id,plies --where first>h", "moves --by file,second"],
        );
    }
}

#[test]
fn boards() {
    let positions = run("enumerate --positions --max-plies 3").column("cells");
    let mut dice = Dice(7);
    let boards: Vec<String> = (0..9000)
        .map(|index| match index % 50 {
            0 => "XXXOOO...".to_owned(),
            _ => positions[dice.below(positions.len())].replace('/', ""),
        })
        .collect();
    let each = |header: &str, write: &dyn Fn(&String) -> String| format!("{header}{}", lines(boards.iter().map(write)));
    for text in [
        each("", &String::clone),
        each("c1,c2,c3,c4,c5,c6,c7,c8,c9,by\n", &|board| format!("{},p", join(board.replace('.', "b").chars(), ","))),
        each("board,by\n", &|board| format!("\"{}\",p", board.replace('.', " "))),
        each("", &|board| format!(r#"{{"by": "p", "board": ["{}"]}}"#, join(board.chars(), "\", \""))),
    ] {
        assert_kernels_agree(&text, &["boards --solve", "boards --by problem,result"]);
    }
}

#[test]
fn word_lists() {
    let words = |alphabet: &str| {
        let groups = run(&format!("generate words -n 3000 --alphabet {alphabet}")).out;
        lines(
            groups
                .split_whitespace()
                .enumerate()
                .map(|(index, word)| word.repeat(1 + 4 * usize::from(index % 90 == 0))),
        )
    };
    let english = words("aabcdeeffgAB'");
    let counted = lines(english.lines().map(|word| format!("{word} 12")));
    let table = format!("id,word\n{}", lines(english.lines().map(|word| format!("7,{word}"))));
    for text in [&english, &counted, &table, &words("aAbBßäÄ-"), &words("абвгдеabc")] {
        assert_kernels_agree(
            text,
            &[
                "words letters",
                "words letters -i --letters-only --min-length 5",
                "words rack aabcdeä??",
                "words find --require aä --exclude b",
                "words find -i --match *a?b",
            ],
        );
    }
}

#[test]
fn cards_in_tables() {
    for (balls, patterns) in [(75, ["line", "corners"]), (90, ["line", "two-lines"])] {
        let deck = run(&format!("generate bingo --balls {balls} -n 1800")).out;
        let calls = |count: usize| join((0..count).map(|call| call * 7 % balls + 1), ",");
        let commands = [
            format!("bingo score -c {} -p {}", calls(40), patterns[0]),
            format!("bingo score -c {} -p {} --summary", calls(balls), patterns[1]),
        ];
        for text in [deck.clone(), deck.replace("FREE", "0"), deck.replace(',', "; ").replace("; ;", "; NA;")] {
            assert_kernels_agree(&text, &commands.each_ref().map(String::as_str));
        }
    }
}

#[test]
fn compressed_files_side_by_side() {
    let mut folder = Folder::new();
    for (seed, illegal) in [(1, 0.0), (2, 0.0005), (3, 0.0), (4, 0.01)] {
        let text = run(&format!("generate moves -n 6000 --format csv --seed {seed} --illegal {illegal}")).out;
        folder = folder
            .with(&format!("packed/{seed}"), zstd::encode_all(text.as_bytes(), 1).unwrap())
            .with(&format!("plain/{seed}"), text);
    }
    let read = |inputs: &str| {
        folder.run(&format!(
            "GRIDTALLY_CHUNK_BYTES=9000 moves {inputs} -j 3 --by file,first,result --rejects rejects.csv"
        ))
    };
    let (plain, plain_rejects) = (read("plain"), folder.read("rejects.csv"));
    let (packed, packed_rejects) = (read("packed"), folder.read("rejects.csv"));
    assert!(plain.code == 1 && plain_rejects.lines().count() > 30);
    assert_eq!(
        [packed.out, packed.err, packed_rejects].map(|text| text.replace("packed", "plain")),
        [plain.out, plain.err, plain_rejects]
    );
}

#[test]
fn a_row_for_each_move() {
    let table = run("generate moves --illegal 0.05 -n 4000 --notation cells --format csv").out;
    let commands = [
        "plies --solve --format jsonl",
        "plies --where flag!= --select flag,game,canonical --write-as pairs",
        "plies --by second,flag",
        "plies --summary",
        "plies --players first,second --where player>h --by player,flag",
        "moves --reaches 5,1 --symmetry",
        "explore --from 5 --symmetry --where first>h",
    ];
    assert_kernels_agree(&table, &commands);
    assert_kernels_agree(
        &run("generate moves --illegal 0.05 -n 10000 --notation cells").out,
        &["plies", "plies --unique position"],
    );
}

#[test]
fn moves_counted_by_player_and_by_columns_of_the_log() {
    // One name is missing, and one is too long for the table of short texts.
    let renamed = |log: String| log.replace("alpha", "").replace("bravo", &"long-name-".repeat(4));
    let commands = [
        "review",
        "review --format jsonl --by player,phase,second",
        "review --by first --where ply>2",
        "review --by mover --where player>d --where second<h",
        "review --by flag --where player=",
        "review --by player,first,second,moves",
        "review --by player,file --where player!=",
        "review --by player --unique position",
        "plies --players first,second --where player<e --select game,ply,player",
    ];
    let log = renamed(run("generate moves --illegal 0.05 -n 4000 --notation cells --format csv").out);
    assert_kernels_agree(&log, &commands);
    let log = renamed(run("generate moves --game connect-four -n 3000 --format csv").out);
    assert_kernels_agree(&log, &["plies --game connect-four --players first,second --by player,flag"]);
}
