//! `plies`, `explore`, `--reaches` and the columns that spell a game, against a naive reference.

use std::collections::{BTreeMap, HashMap};

use gridtally::game::Rules;

use crate::reference::{Dice, Grid, flags};
use crate::support::*;

fn boards() -> [Rules; 6] {
    let rules = |width, height, connect| Rules::new(width, height, connect).unwrap();
    let falling = |width, height, connect| rules(width, height, connect).with_gravity(true);
    [
        Rules::TIC_TAC_TOE,
        rules(4, 2, 3),
        falling(4, 3, 3),
        Rules::CONNECT_FOUR,
        rules(5, 5, 3).with_exact(true),
        rules(6, 4, 4),
    ]
}

/// A random legal game, as each grid that it passes and the choice that led there.
struct Played {
    grids: Vec<Grid>,
    choices: Vec<usize>,
}

impl Played {
    fn random(rules: Rules, dice: &mut Dice) -> Self {
        let (mut game, most) = (Self { grids: vec![Grid::new(rules)], choices: Vec::new() }, 1 + dice.below(40));
        while let children @ [_, ..] = &game.grids[game.choices.len()].children()[..]
            && game.choices.len() < most
        {
            // Few openings, so that many games share a position.
            let among = if game.choices.len() < 3 { children.len().min(4) } else { children.len() };
            let (choice, child) = dice.pick(&children[..among]);
            game.grids.push(child);
            game.choices.push(choice);
        }
        game
    }

    fn text(&self, plies: usize) -> String {
        join(self.choices[..plies].iter().map(|choice| choice + 1), ",")
    }

    fn result(&self) -> &'static str {
        seat_name(self.grids[self.choices.len()].result())
    }
}

fn seat_name(mark: &'static str) -> &'static str {
    [("X", "A"), ("O", "B")].into_iter().find(|(own, _)| *own == mark).map_or(mark, |(_, seat)| seat)
}

fn log(rules: Rules, count: usize) -> (Vec<Played>, String, String) {
    let mut dice = Dice(rules.width() as u64);
    let games: Vec<Played> = (0..count).map(|_| Played::random(rules, &mut dice)).collect();
    let text = lines(games.iter().map(|game| format!("[{}]", game.text(game.choices.len()))));
    (games, text, format!("{} --notation cells --base 1 --records lines", flags(rules)))
}

fn spelt(grid: &Grid) -> String {
    join(grid.cells.chunks(grid.rules.width()).map(String::from_iter), "/")
}

/// The grid under each symmetry, the identity first.
fn images(grid: &Grid) -> Vec<Grid> {
    let (width, height) = (grid.rules.width(), grid.rules.height());
    let moved = |grid: &Grid, from: &dyn Fn(usize, usize) -> usize| Grid {
        rules: grid.rules,
        cells: (0..width * height).map(|cell| grid.cells[from(cell / width, cell % width)]).collect(),
    };
    let mut images = vec![grid.clone(), moved(grid, &|row, column| row * width + width - 1 - column)];
    if !grid.rules.has_gravity() {
        images.extend(
            images.clone().iter().map(|image| moved(image, &|row, column| (height - 1 - row) * width + column)),
        );
    }
    if !grid.rules.has_gravity() && width == height {
        images.extend(images.clone().iter().map(|image| moved(image, &|row, column| column * width + row)));
    }
    images
}

fn flag(before: &Grid, choice: usize) -> &'static str {
    let wins = |mark: char| -> Vec<usize> {
        (0..before.cells.len())
            .filter(|&choice| before.with(choice, mark).is_some_and(|after| after.has_line(mark)))
            .collect()
    };
    let (own, others) = (wins(before.mover()), wins(if before.mover() == 'X' { 'O' } else { 'X' }));
    match (own.contains(&choice), own.is_empty(), others.is_empty() || others.contains(&choice)) {
        (true, ..) => "win",
        (_, false, _) => "missed-win",
        (.., false) => "missed-block",
        _ => "",
    }
}

#[test]
fn plies_agree_with_the_reference() {
    for rules in boards() {
        let ((games, text, flags), mut known, mut expected) = (log(rules, 40), HashMap::new(), Vec::new());
        let solves = rules.width() * rules.height() <= 12;
        for (game, number) in games.iter().zip(1..) {
            for (ply, (pair, &choice)) in game.grids.windows(2).zip(&game.choices).enumerate() {
                let (mover, position, flag) = (["A", "B"][ply % 2], spelt(&pair[0]), flag(&pair[0], choice));
                let canonical = images(&pair[0]).iter().map(spelt).min().unwrap();
                let mut row =
                    format!("{number},{},{mover},{},{position},{flag},{}", ply + 1, choice + 1, game.result());
                if solves {
                    let [before, after] = [0, 1].map(|step| pair[step].value(&mut known));
                    let best = pair[0].children().into_iter().filter(|(_, child)| child.value(&mut known) == before);
                    let (best, name) = (join(best.map(|(choice, _)| choice + 1), " "), |value: i8| {
                        ["B", "Draw", "A"][(value + 1) as usize]
                    });
                    row += &format!(",{},{},{best},{}", name(before), name(after), u8::from(before != after));
                }
                expected.push(format!("{row},{canonical}"));
            }
        }
        let ran =
            pipe(&format!("plies {flags} --keep canonical {}", if solves { "--solve" } else { "" }), text).clean();
        assert_eq!(ran.rows(), expected, "{rules}");
    }
}

#[test]
fn explore_and_reaches_agree_with_the_reference() {
    for rules in boards() {
        let (games, text, flags) = log(rules, 150);
        for (example, plies, symmetry) in [(0, 0, true), (1, 1, true), (2, 2, false), (3, 3, false), (4, 3, true)] {
            let example = games[example..].iter().find(|game| game.choices.len() > plies).unwrap();
            let (target, views) = (&example.grids[plies], if symmetry { 8 } else { 1 });
            let is_like = |grid: &Grid, other: &Grid| images(grid).iter().take(views).any(|image| image == other);
            let passes = |game: &Played| game.grids.get(plies).is_some_and(|grid| is_like(grid, target));
            let (from, symmetry) = (example.text(plies), if symmetry { "--symmetry" } else { "" });

            let kept: Vec<String> = games
                .iter()
                .zip(1..)
                .filter(|(game, _)| passes(game))
                .map(|(_, number): (_, u32)| number.to_string())
                .collect();
            assert_eq!(pipe(&format!("moves {flags} --reaches={from} {symmetry}"), &text).clean().column("game"), kept);

            let mut counts = BTreeMap::<usize, [usize; 4]>::new();
            for game in games.iter().filter(|game| passes(game) && game.choices.len() > plies) {
                let turned = images(&game.grids[plies]).into_iter().zip(images(&game.grids[plies + 1])).take(views);
                let afters: Vec<Grid> = turned.filter(|(before, _)| before == target).map(|(_, after)| after).collect();
                let (choice, _) = target.children().into_iter().find(|(_, child)| afters.contains(child)).unwrap();
                let order = [["A", "Draw", "B", "Pending"], ["B", "Draw", "A", "Pending"]][plies % 2];
                counts.entry(choice + 1).or_default()
                    [order.iter().position(|&result| result == game.result()).unwrap()] += 1;
            }
            let mut counts = Vec::from_iter(counts);
            counts.sort_by_key(|(_, counts)| std::cmp::Reverse(counts.iter().sum::<usize>()));
            let row = |&(choice, [wins, draws, losses, unfinished]): &(usize, [usize; 4])| {
                let finished = wins + draws + losses;
                let score = if finished > 0 {
                    format!("{:.4}", (wins as f64 + draws as f64 / 2.0) / finished as f64)
                } else {
                    String::new()
                };
                format!("{choice},{},{wins},{draws},{losses},{unfinished},{score}", finished + unfinished)
            };
            let ran = pipe(&format!("explore {flags} --from={from} {symmetry}"), &text).clean();
            assert_eq!(ran.rows(), counts.iter().map(row).collect::<Vec<_>>(), "{rules} from {from} {symmetry}");
        }
    }
}

#[test]
fn games_are_written_so_that_they_read_back() {
    for rules in boards() {
        let (games, text, reading) = log(rules, 200);
        let positions: Vec<String> = games.iter().map(|game| spelt(&game.grids[game.choices.len()])).collect();
        for notation in ["cells", "pairs", "algebraic"] {
            for columns in ["played", "game,result,win_line,played"] {
                let written =
                    pipe(&format!("moves {reading} --write-as {notation} --select {columns}"), &text).clean().out;
                let read = pipe(&format!("moves {} --select position", flags(rules)), written).clean();
                assert_eq!(read.column("position"), positions, "{rules} as {notation}");
            }
        }
    }
}

#[test]
fn an_opening_under_symmetry_can_be_played_and_reaches_the_same_position() {
    for rules in boards() {
        let (_, text, flags) = log(rules, 200);
        let first =
            pipe(&format!("moves {flags} --symmetry --opening-plies 42 --select opening,canonical"), text).clean();
        let again = pipe(
            &format!("moves {flags} --select canonical"),
            lines(first.column("opening").iter().map(|moves| format!("[{moves}]"))),
        )
        .clean();
        assert_eq!(again.column("canonical"), first.column("canonical"), "{rules}");
    }
    let opening = pipe("moves --base 1 --symmetry --opening-plies 9 --select opening", "4618237").column("opening");
    assert_eq!(pipe("moves --base 1", &opening[0]).clean().column("plies"), ["7"]);
}

#[test]
fn tic_tac_toe_has_627_positions_to_move_from_or_4520_without_symmetry() {
    let folder = Folder::new().with("games.csv", run("enumerate").out);
    for (column, count) in [("canonical", 627), ("position", 4520)] {
        assert_eq!(folder.run(&format!("plies games.csv --solve --unique {column}")).clean().rows().len(), count);
    }
}

#[test]
fn an_illegal_attempt_has_a_row_with_the_ply_that_it_tried_for() {
    let log = "game,first,second,move,ms\n7,ann,bob,5,10\n7,,,5,20\n7,,,12,30\n7,,,1,40\n";
    let read = |flags: &str| {
        pipe(
            &format!("plies --long --base 1 --players first,second --select ply,player,move,flag,result,ms {flags}"),
            log,
        )
    };
    let skipping = read("--on-illegal skip").clean();
    assert_eq!(
        skipping.rows(),
        ["1,ann,5,,Pending,10", "2,bob,5,illegal,Pending,20", "2,bob,12,illegal,Pending,30", "2,bob,1,,Pending,40"]
    );
    let losing = read("--on-illegal lose");
    assert_eq!((losing.code, losing.rows()), (1, vec!["1,ann,5,,A,10", "2,bob,5,illegal,A,20"]));
}

#[test]
fn a_forfeit_names_its_problem_and_its_player() {
    let ran =
        pipe("moves --base 1 --on-illegal lose --select result,problem,illegal_a,illegal_b", "55\n515\n142536\n5 x\n");
    assert_eq!(ran.rows(), ["A,occupied,0,1", "B,occupied,1,0", "A,after-end,0,1", "Invalid,unreadable,0,0"]);
}

#[test]
fn an_input_column_wins_over_a_new_optional_one() {
    let log = "position,played,illegal_a,moves\n=left,yes,no,14253\n";
    assert_eq!(pipe("moves --base 1 --by position,played,illegal_a", log).clean().rows(), ["'=left,yes,no,1,1.000000"]);
    assert_eq!(pipe("moves --base 1 --keep canonical", log).clean().column("canonical"), [".../.OO/XXX"]);
    let folder = Folder::new().with("a.csv", log).with("b.csv", "moves\n14253\n");
    assert_eq!(folder.run("moves a.csv b.csv --base 1 --by position").says("only some inputs have").code, 1);
}

#[test]
fn every_cell_is_spelt_as_asked() {
    let read = |notation: &str| {
        pipe(
            &format!("moves --game connect-four --write-as {notation} --select win_line,opening,first_move"),
            "4455667",
        )
    };
    assert_eq!(read("algebraic").rows(), ["d1 e1 f1 g1,d1,d1"]);
    assert_eq!(read("pairs").rows(), [r#""[[5,3],[5,4],[5,5],[5,6]]","[[5,3]]","[5,3]""#]);
    let solved =
        pipe("moves --base 1 --solve --write-as algebraic --select value,best_moves,plies_left", "[1]\n[1,2]\n");
    assert_eq!(solved.rows(), ["Draw,b2,8", "A,a2 b2 a1,5"]);
}

#[test]
fn recorded_results_may_be_numbers_rewards_or_names() {
    for labels in [
        ["1", "-1", "0"],
        ["1.0", "0.0", "0.5"],
        ["1", "2", "0"],
        ["[1; -1]", "[-1.0; 1.0]", "(0; 0)"],
        ["ann", "bob", "tie"],
        ["Black", "White", "draw"],
    ] {
        let rows = labels
            .iter()
            .zip(["14253", "142596", "123546879"])
            .map(|(label, game)| format!("ann,bob,\"{}\",{game}", label.replace(';', ",")));
        let ran = pipe("moves --base 1 --expect winner", format!("first,second,winner,moves\n{}", lines(rows))).clean();
        assert_eq!(ran.column("recorded_result"), ["A", "B", "Draw"], "{labels:?}");
    }
}

#[test]
fn a_summary_shows_the_review_and_can_be_merged() {
    let summary = |games: &str| pipe("moves --base 1 --review --summary", games).clean().out;
    let part = summary("142596\n14253\n");
    assert_eq!(part.lines().nth(2), Some("B,1,0.500000,1,0,0,1,1,1"));
    let merged = Folder::new().with("a", &part).with("b", summary("142596\n")).run("merge a b").clean();
    assert_eq!(merged.out, summary("142596\n14253\n142596\n"));
}
