//! Each kernel, at each vector width, against the general parsers, on inputs that are damaged here and there.
//! Equal outputs prove nothing if no kernel ran, so each comparison also checks how much one read.

use crate::reference::Dice;
use crate::support::*;

/// Changes, drops or adds a character in about one line in `rarity`, below the first few.
fn damaged(text: &str, rarity: usize, dice: &mut Dice) -> String {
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

fn assert_kernels_agree(text: &str, commands: &[&str]) {
    let mut dice = Dice(text.len() as u64);
    assert!(text.len() > 70_000, "kernels are used only on inputs longer than the sample");
    // A kernel leaves damaged records to the general parser, and under `--on-illegal skip` the illegal fifth too.
    for (text, least_share) in [
        (damaged(text, 8, &mut dice), 0.0),
        (damaged(text, 400, &mut dice).replace('\n', "\r\n"), 0.5),
        (text.replace('\n', "\r"), 0.75),
    ] {
        let (folder, first_line) = (Folder::new().with("data", &text), text.split(['\r', '\n']).next());
        for command in commands {
            let (general, share) = run_counting_kernel(&folder, &format!("GRIDTALLY_SIMD=off {command} data"));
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
        ],
    );
}
