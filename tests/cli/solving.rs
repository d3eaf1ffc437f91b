//! `--solve` on boards that take a search: Connect Four against published results, and wins by fours against a
//! naive reference.

use std::collections::HashMap;

use gridtally::game::Rules;

use crate::reference::{Dice, Grid, flags};
use crate::support::*;

const CONNECT_FOUR: &str = "--game connect-four --notation cells --base 1 --solve";

/// Allis and Allen, 1988. The second player wins after an opening at the edge or next to it, in 40 and 42 plies.
#[test]
fn the_first_player_wins_connect_four_in_41_plies_by_the_middle_alone() {
    let empty = ["......."; 6].join("/");
    assert_eq!(
        pipe("boards --game connect-four --solve --select value,best_moves,plies_left", empty).clean().rows(),
        ["X,4,41"]
    );
    let ran = pipe(&format!("moves {CONNECT_FOUR} --select value,plies_left"), lines(1..=7)).clean();
    assert_eq!(ran.rows(), ["B,39", "B,41", "Draw,41", "A,40", "Draw,41", "B,41", "B,39"]);
    let ran = pipe(&format!("explore {CONNECT_FOUR}"), lines(1..=4)).clean();
    assert_eq!(ran.column("value"), ["B", "B", "Draw", "A"]);
}

/// The second player wins on 6x4, and 5x4 and 5x5 are draws, as in Tromp's table.
#[test]
fn smaller_boards_have_their_published_values() {
    for (width, height, value) in [(5, 4, "Draw"), (5, 5, "Draw"), (6, 4, "O"), (4, 6, "Draw")] {
        let empty = vec![".".repeat(width); height].join("/");
        let ran = pipe(&format!("boards --board {width}x{height} --connect 4 --gravity --solve --select value"), empty);
        assert_eq!(ran.clean().rows(), [value], "{width}x{height}");
    }
}

#[test]
fn a_perfect_opponent_wins_connect_four_from_the_first_seat() {
    let ran = pipe(
        "play --game connect-four --opponent perfect --second --seed 1",
        lines((0..200).map(|turn| turn * 3 % 7 + 1)),
    );
    assert!(ran.out.starts_with("X plays 4.") && ran.out.ends_with("X wins!\n"), "{ran:?}");
}

#[test]
fn every_command_and_thread_count_finds_the_same_mistakes() {
    let log = run("generate moves --game connect-four --notation cells -n 12 --seed 5").clean().out;
    let plies = pipe(&format!("plies {CONNECT_FOUR} -j 1"), &log).clean();
    for setting in ["GRIDTALLY_CHUNK_BYTES=50", "GRIDTALLY_SIMD=baseline"] {
        assert_eq!(pipe(&format!("{setting} plies {CONNECT_FOUR} -j 3"), &log), plies);
    }
    // A review goes backwards and asks only for signs, while each board is solved by itself for its score.
    let boards = pipe("boards --game connect-four --solve", lines(plies.column("position"))).clean();
    let as_seats = boards.column("value").into_iter().map(|value| value.replace('X', "A").replace('O', "B"));
    assert_eq!(
        (Vec::from_iter(as_seats), boards.column("best_moves")),
        (plies.column("value_before"), plies.column("best_moves"))
    );

    let review = pipe(&format!("moves {CONNECT_FOUR} --review"), &log).clean();
    let total = |counts: Vec<String>| counts.iter().map(|count| count.parse::<usize>().unwrap()).sum::<usize>();
    let mistakes = total(plies.column("mistake"));
    assert!(mistakes > 20);
    assert_eq!(total(review.column("mistakes_a")) + total(review.column("mistakes_b")), mistakes);
    let shown = pipe(&format!("show 3 {CONNECT_FOUR}"), &log).clean();
    let of_game = pipe(&format!("plies {CONNECT_FOUR} --where game=3 --where mistake=1"), &log).clean();
    assert_eq!(shown.out.matches("mistake (").count(), of_game.rows().len());
}

#[test]
fn a_condition_on_an_input_column_changes_no_value() {
    let log = "id,bot,moves\ng1,ann,4455\ng2,bob,1234567\ng3,ann,7\n";
    let all = pipe(&format!("moves {CONNECT_FOUR}"), log).clean();
    let some = pipe(&format!("moves {CONNECT_FOUR} --where bot=ann"), log).clean();
    assert_eq!(some.rows(), [all.rows()[0], all.rows()[2]]);
}

#[test]
fn a_review_does_not_search_unless_asked() {
    assert!(!pipe("moves --game connect-four --review", "4455667\n").out.contains("mistakes_a"));
    pipe("moves --game connect-four --by mistakes_a", "4455667\n").refuses("add --solve");
    pipe("moves --game gomoku --solve --by mistakes_a", "h8\n").refuses("needs perfect play");
}

#[test]
fn an_open_three_that_is_not_made_a_four_is_a_missed_forced_win() {
    let ran = pipe("plies --game gomoku --solve --write-as algebraic --where ply=7", "h8 a1 i8 a3 j8 a5 o15\n").clean();
    let row =
        ["flag", "value_before", "value_after", "best_moves", "mistake"].map(|column| ran.column(column).remove(0));
    assert_eq!(row, ["missed-forced-win", "A", "", "g8 k8", ""]);
}

/// The plies of the shortest win by fours, for each position.
#[derive(Default)]
struct NaiveFours(HashMap<Grid, Option<usize>>);

impl NaiveFours {
    fn wins(grid: &Grid, mark: char) -> Vec<usize> {
        let choices = if grid.rules.has_gravity() { grid.rules.width() } else { grid.cells.len() };
        (0..choices).filter(|&choice| grid.with(choice, mark).is_some_and(|after| after.has_line(mark))).collect()
    }

    /// For the player to move.
    fn attack(&mut self, grid: &Grid) -> Option<usize> {
        if let Some(&known) = self.0.get(grid) {
            return known;
        }
        let plies = grid.children().iter().filter_map(|(_, child)| self.after(child)).min().map(|plies| plies + 1);
        *self.0.entry(grid.clone()).or_insert(plies)
    }

    /// For the player who has just moved.
    fn after(&mut self, grid: &Grid) -> Option<usize> {
        let (defender, attacker) = if grid.mover() == 'X' { ('X', 'O') } else { ('O', 'X') };
        if grid.has_line(attacker) {
            return Some(0);
        }
        match Self::wins(grid, attacker)[..] {
            [] => None,
            _ if !Self::wins(grid, defender).is_empty() => None,
            [four] => self.attack(&grid.with(four, defender).unwrap()).map(|plies| plies + 1),
            _ => Some(2),
        }
    }

    fn value(&mut self, grid: &Grid) -> (&'static str, Option<usize>) {
        let (mover, other) = if grid.mover() == 'X' { ("A", "B") } else { ("B", "A") };
        match (self.attack(grid), self.after(grid)) {
            (Some(plies), _) => (mover, Some(plies)),
            (_, Some(plies)) => (other, Some(plies)),
            _ if grid.result() == "Draw" => ("Draw", Some(0)),
            _ => ("", None),
        }
    }
}

#[test]
fn wins_by_fours_agree_with_the_reference() {
    let rules = |width, height, connect| Rules::new(width, height, connect).unwrap();
    let boards = [
        rules(5, 5, 4),
        rules(7, 4, 4).with_exact(true),
        rules(9, 2, 3).with_exact(true),
        rules(6, 5, 5),
        rules(6, 4, 3).with_gravity(true),
        rules(9, 4, 4).with_gravity(true),
        rules(6, 5, 4).with_gravity(true).with_exact(true),
    ];
    let (mut missed, mut longest) = (0, 0);
    for rules in boards {
        let (mut naive, mut dice) = (NaiveFours::default(), Dice(rules.width() as u64));
        let (mut games, mut rows, mut starts, mut ends) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for _ in 0..12 {
            let (mut grid, mut choices) = (Grid::new(rules), Vec::new());
            while let children @ [_, ..] = &grid.children()[..] {
                let (choice, child) = dice.pick(children);
                let most = if naive.attack(&grid) == Some(1) { 0 } else { usize::MAX };
                let keeps_win = |(_, child): &&(usize, Grid)| naive.after(child).is_some_and(|plies| plies <= most);
                let best = children.iter().filter(keeps_win).map(|(choice, _)| choice + 1);
                let (best, misses) = (join(best, " "), naive.attack(&grid).is_some() && naive.after(&child).is_none());
                let (value, plies) = naive.value(&child);
                rows.push((format!("{},{value},{best}", naive.value(&grid).0), misses));
                choices.push(choice + 1);
                starts.push(format!("{choices:?}"));
                ends.push(format!("{value},{}", join(plies, "")));
                (grid, longest) = (child, longest.max(plies.unwrap_or(0)));
            }
            games.push(format!("{choices:?}"));
        }
        let flags = format!("{} --notation cells --base 1 --records lines --solve", flags(rules));
        let ran =
            pipe(&format!("plies {flags} --select value_before,value_after,best_moves,flag"), lines(games)).clean();
        assert_eq!(ran.rows().len(), rows.len());
        for (row, (values, misses)) in ran.rows().into_iter().zip(rows) {
            let (own, flag) = row.rsplit_once(',').unwrap();
            assert_eq!(own, values, "{rules}");
            if !["missed-win", "missed-block"].contains(&flag) {
                assert_eq!(flag == "missed-forced-win", misses, "{rules}: {row}");
                missed += usize::from(misses);
            }
        }
        assert_eq!(
            pipe(&format!("moves {flags} --select value,plies_left"), lines(starts)).clean().rows(),
            ends,
            "{rules}"
        );
    }
    assert!(missed > 50 && longest >= 7, "{missed} missed, and the longest has {longest} plies");
}

#[test]
fn a_filter_that_spares_the_search_leaves_the_same_rows() {
    let log = run("generate moves --game gomoku --notation algebraic -n 12").out;
    for (command, column, most) in [("plies", "ply", 20), ("moves", "plies", 110)] {
        let line = format!("{command} --game gomoku --solve");
        let all = pipe(&line, &log).clean();
        let rows = all.rows().into_iter().zip(all.column(column));
        let wanted = Vec::from_iter(rows.filter(|(_, ply)| ply.parse::<usize>().unwrap() <= most).map(|(row, _)| row));
        assert!(!wanted.is_empty() && wanted.len() < all.rows().len());
        assert_eq!(pipe(&format!("{line} --where {column}<={most}"), &log).clean().rows(), wanted);
    }
}
